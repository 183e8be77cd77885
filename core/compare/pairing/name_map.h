// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/tensors/shape.h"

#include <map>
#include <optional>
#include <string>

namespace assay::compare {

/// What the user has decided for one layer of the reference.
struct MapEntry {
    /// The candidate's layer. Empty leaves the reference's layer without a partner.
    std::string candidate;
    /// How to transpose the candidate; an empty list keeps it as stored. Unset leaves that to the values.
    std::optional<tensors::Axes> permutation;

    bool operator==(const MapEntry&) const = default;
};

/// Pairs and layouts made by hand, by the name in the reference.
using NameMap = std::map<std::string, MapEntry>;

/// Takes two columns, a JSON object from name to name, or what formatNameMap() writes.
Result<NameMap> parseNameMap(std::string_view text);
Result<NameMap> readNameMap(const fs::path& path);

std::string formatNameMap(const NameMap& map);

/// The same decisions for when reference and candidate change places.
NameMap swapped(const NameMap& map);

} // namespace assay::compare
