// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dump.h"

/// What the readers of formats build their layers from.
namespace assay::tensors {

/// Bytes whose size is known before they are made ready.
struct Storage {
    ByteSource source;
    std::uint64_t size = 0;

    static Storage of(BytesPtr bytes);
    /// All that lies from `offset` on. Throws a Failure if that is past the end.
    Storage from(std::uint64_t offset) const;
};

/// How an array lies in a file.
struct StoredArray {
    Storage storage;
    ElementType type = ElementType::Float32;
    Shape shape;
    bool bigEndian = false;
    /// In elements. Empty for C order.
    Shape strides;
};

/// The strides of Fortran order. Throws a Failure on a shape that checkShape() refuses.
Shape fortranStrides(const Shape& shape);

/// A layer without a name. Throws a Failure if the storage cannot hold the array.
Layer layerOf(StoredArray array);

/// Adds what `make` returns under this name. If it throws, adds a layer that has that as its problem.
void addLayer(Dump& dump, std::string name, const std::function<std::optional<Layer>()>& make);

/// Adds a note, unless the dump has it already.
void addNote(Dump& dump, std::string note);

/// Gathers the names of what was left out, for one note.
class Skipped {
public:
    void add(std::string name);
    /// "Skipped 2 `things`: a, b." `thing` and `things` say what they are.
    void report(Dump& dump, std::string_view thing, std::string_view things) const;

private:
    std::vector<std::string> m_first;
    std::size_t m_count = 0;
};

} // namespace assay::tensors
