// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/formats/stored_array.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/tensors/damage.h"
#include "core/tensors/gather.h"
#include "core/tensors/views.h"

#include <algorithm>

namespace assay::tensors {
namespace {

/// Whether all of an array's elements lie among the first `available`.
bool liesWithin(const Shape& shape, const Shape& strides, std::uint64_t available)
{
    if (elementCount(shape) == 0) {
        return true;
    }
    std::uint64_t last = 0;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        const std::uint64_t steps = shape[axis] - 1;
        if (steps > 0 && (strides[axis] < 0 || static_cast<std::uint64_t>(strides[axis]) > available / steps)) {
            return false;
        }
        last += steps * strides[axis];
    }
    return last < available;
}

} // namespace

Storage Storage::of(BytesPtr bytes)
{
    const std::uint64_t size = bytes->size();
    return {ready(std::move(bytes)), size};
}

Storage Storage::from(std::uint64_t offset) const
{
    if (offset > size) {
        throwDamage("it is cut short or damaged: values should start at byte {} of {}", offset, size);
    }
    if (offset == 0) {
        return *this;
    }
    const std::uint64_t left = size - offset;
    return {[whole = source, offset, left](Progress& progress) { return slice(whole(progress), offset, left); }, left};
}

Shape fortranStrides(const Shape& shape)
{
    orThrow(checkShape(shape));
    Shape strides = stridesOf(Shape(shape.rbegin(), shape.rend()));
    std::ranges::reverse(strides);
    return strides;
}

Layer layerOf(StoredArray array)
{
    // A stride of 0 repeats values, so a tiny file could claim a layer that fills the disk.
    constexpr std::uint64_t mostRepeated = std::uint64_t{1} << 28;
    orThrow(checkShape(array.shape));
    if (array.strides.empty()) {
        array.strides = stridesOf(array.shape);
    }
    const std::size_t size = sizeOf(array.type);
    const std::uint64_t available = array.storage.size / size;
    if (array.strides.size() != array.shape.size() || !liesWithin(array.shape, array.strides, available) ||
        elementCount(array.shape) > std::max(available, mostRepeated)) {
        throwDamage("it is cut short or damaged: the header claims {} of {}, but {} bytes are there",
                    formatShape(array.shape), typeName(array.type), array.storage.size);
    }
    Layer layer{{}, array.type, array.shape};
    layer.source = [array = std::move(array), size](Progress& progress) {
        BytesPtr bytes = gather(array.storage.source(progress), size, array.shape, array.strides, progress);
        return array.bigEndian && size > 1 ? swappedBytes(std::move(bytes), size) : bytes;
    };
    return layer;
}

void addLayer(Dump& dump, std::string name, const std::function<std::optional<Layer>()>& make)
{
    if (dump.layers.size() == limits::dumpLayers) {
        throwFailure("it has more than the limit of {} layers", limits::dumpLayers);
    }
    std::optional<Layer> layer;
    try {
        layer = make();
    } catch (const Failure& failure) {
        // An error that names the file is about all of it.
        if (failure.error().kind != Error::Kind::Input || !failure.error().file.empty()) {
            throw;
        }
        layer = Layer{.problem = failure.what()};
    }
    if (layer) {
        layer->name = std::move(name);
        dump.layers.push_back(std::move(*layer));
    }
}

void addNote(Dump& dump, std::string note)
{
    constexpr std::size_t mostNotes = 20;
    if (dump.notes.size() < mostNotes && std::ranges::count(dump.notes, note) == 0) {
        dump.notes.push_back(std::move(note));
    }
}

void Skipped::add(std::string name)
{
    constexpr std::size_t mostNamed = 8;
    if (++m_count <= mostNamed) {
        m_first.push_back(std::move(name));
    }
}

void Skipped::report(Dump& dump, std::string_view thing, std::string_view things) const
{
    if (m_count > 0) {
        dump.notes.push_back(fmt::format("Skipped {}: {}{}.", counted(m_count, thing, things), join(m_first, ", "),
                                         m_count > m_first.size() ? " and more" : ""));
    }
}

} // namespace assay::tensors
