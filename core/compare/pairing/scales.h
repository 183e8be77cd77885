// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dequantise.h"

#include <map>

namespace assay::graph {
struct Graph;
}

namespace assay::compare {

/// How the integer codes of layers stand for real values, by a layer's name on either side.
using Scales = std::map<std::string, tensors::CodeScale, std::less<>>;

/// Takes columns of name, scale and zero point, or JSON.
Result<Scales> parseScales(std::string_view text);
Result<Scales> readScales(const fs::path& path);

/// Those of a quantised model, under the names of the codes and of the values that they are made from.
Scales scalesOf(const graph::Graph& model);

} // namespace assay::compare
