// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/pairing/matching.h"
#include "core/compare/pairing/scales.h"

namespace assay::compare {

/// Two dumps whose paired layers can be compared value by value, after a transposition at most.
struct PairedDumps {
    /// They have the names and indices of the stored dumps. A layer that differs says how in its `conversion`.
    tensors::DumpPtr reference;
    tensors::DumpPtr candidate;
    /// Sentences on what was done.
    std::vector<std::string> notes;
};

struct FormOptions {
    /// Those that the user gave come before those of the model. Codes that have neither get a fitted scale.
    const Scales& given;
    const Scales& ofModel;
    /// Whether to look for padding, blocks and a last token.
    bool findLayouts = true;
};

/// Undoes what devices do to the layers that they dump. Throws a Failure if cancelled.
PairedDumps bringToOneForm(tensors::DumpPtr reference, tensors::DumpPtr candidate, const Matching& matching,
                           const FormOptions& options, Progress& progress);

} // namespace assay::compare
