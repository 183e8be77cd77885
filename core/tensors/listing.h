// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/tensors/dump.h"

namespace assay::tensors {

/// Enough of a layer's values to see that it was read rightly.
struct LayerSummary {
    const Layer* layer = nullptr;
    /// Why it cannot be read; otherwise empty.
    std::string problem;
    double sum = 0;
    /// Up to three values in C order, as formatValue() spells them.
    std::vector<std::string> first;
};

/// One for each layer, pointing into `dump`.
Result<std::vector<LayerSummary>> summariseLayers(const Dump& dump, Progress& progress);
Json listingJson(const Dump& dump, const std::vector<LayerSummary>& summaries);

/// As Python prints a value of this type: in the fewest digits that tell it from any other float32 or float64.
std::string formatValue(ElementType type, double value);

} // namespace assay::tensors
