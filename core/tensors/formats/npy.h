// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/formats/stored_array.h"

namespace assay::tensors {

bool isNpy(std::string_view head);

/// Adds the array of a .npy file, or the arrays of the pickle that it holds. `head(count)` gives the file's first
/// bytes. Returns false if it holds neither numbers nor objects. A damaged one becomes a layer with a problem.
bool addNpy(Dump& dump, const std::string& name, const std::function<std::string(std::size_t)>& head,
            const Storage& file, Progress& progress);

} // namespace assay::tensors
