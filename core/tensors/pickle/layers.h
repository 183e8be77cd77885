// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/formats/stored_array.h"
#include "core/tensors/pickle/machine.h"

namespace assay::tensors::pickle {

/// The values of torch's tensors, which lie beside the pickle.
struct Storages {
    /// Empty for a plain pickle. Throws a Failure for a key that the file lacks.
    std::function<Storage(const std::string& key)> find;
    bool bigEndian = false;
};

/// Adds a layer for each array in the pickle, named by the keys and places that lead to it from `name`.
void addLayers(Dump& dump, const std::string& name, const Pickle& pickle, const Storages& storages, Progress& progress);

/// What torch.save wrote before it used zip, and still embeds in plain pickles.
struct LegacyFile {
    Pickle content;
    Storages storages;
};

LegacyFile loadLegacy(const BytesPtr& file, Progress& progress);

} // namespace assay::tensors::pickle
