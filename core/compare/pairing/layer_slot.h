// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/pairing/one_form.h"

/// The steps of bringToOneForm().
namespace assay::compare {

/// A layer of a pair, and what replaces it once a step has converted it.
struct LayerSlot {
    const tensors::Layer* stored = nullptr;
    std::optional<tensors::Layer> converted;

    const tensors::Layer& layer() const { return converted ? *converted : *stored; }
};

struct SlotPair {
    LayerSlot reference;
    LayerSlot candidate;
};

/// Takes layers out of their padding and blocks, and cuts all tokens to the last, where the values bear that out.
void undoForms(std::vector<SlotPair>& pairs, std::vector<std::string>& notes, Progress& progress);

/// Gives real values to integer codes whose partner has real values.
void dequantiseCodes(std::vector<SlotPair>& pairs, const FormOptions& options, std::vector<std::string>& notes,
                     Progress& progress);

} // namespace assay::compare
