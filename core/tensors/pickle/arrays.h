// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/pickle/layers.h"

/// The calls by which NumPy and torch rebuild their arrays, read as descriptions. All of this throws Failures.
namespace assay::tensors::pickle {

struct Context {
    const Pickle& pickle;
    const Storages& storages;
    /// Takes notes on what was assumed.
    Dump& dump;
    Progress& progress;
};

/// The content of bytes, a bytearray, or the text in which protocol 2 wraps them.
Storage bytesOf(const Value& value, const Context& context);

/// An array or a scalar.
bool isNumpyArray(const Value& value);
/// The list of objects in an array of objects; null for any other value.
const Value* objectsOf(const Value& value);
/// Nothing for an array of text or dates.
std::optional<Layer> numpyLayer(const Value& array, const Context& context);

bool isTorchTensor(const Value& value);
Layer torchLayer(const Value& tensor, const Context& context);

} // namespace assay::tensors::pickle
