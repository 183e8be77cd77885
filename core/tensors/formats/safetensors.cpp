// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/limits.h"
#include "core/tensors/containers/json_walk.h"
#include "core/tensors/containers/reader.h"
#include "core/tensors/damage.h"
#include "core/tensors/formats/format.h"
#include "core/tensors/formats/stored_array.h"

namespace assay::tensors {
namespace {

struct SafetensorsEntry {
    std::string name;
    std::string type;
    Shape shape;
    std::vector<std::uint64_t> offsets;
};

/// Eight bytes give the length of a JSON object. No real header reaches 4 GiB.
bool isSafetensors(const Input& input)
{
    return input.head.size() >= 10 && input.head.compare(4, 5, std::string_view("\0\0\0\0{", 5)) == 0 &&
           std::string_view("\"} \n\r\t").find(input.head[9]) != std::string_view::npos;
}

std::vector<SafetensorsEntry> readSafetensorsHeader(std::string_view text)
{
    std::vector<SafetensorsEntry> entries;
    std::size_t current = SIZE_MAX;
    walkJson(text, [&](const JsonLeaf& leaf) {
        if (leaf.path.size() < 2 || leaf.path[0].key == "__metadata__") {
            return;
        }
        if (std::exchange(current, leaf.path[0].index) != leaf.path[0].index) {
            entries.push_back({leaf.path[0].key});
        }
        const std::string& field = leaf.path[1].key;
        if (field == "dtype") {
            entries.back().type = leaf.text;
        } else if (field == "shape") {
            entries.back().shape.push_back(static_cast<std::int64_t>(leaf.number.value_or(-1)));
        } else if (field == "data_offsets") {
            entries.back().offsets.push_back(leaf.number.value_or(UINT64_MAX));
        }
    });
    return entries;
}

Layer safetensorsLayer(const SafetensorsEntry& entry, const BytesPtr& values)
{
    const auto type = parseType(entry.type);
    if (!type) {
        throwFailure("the type '{}' is not supported; convert the tensor before saving it", entry.type);
    }
    if (entry.offsets.size() != 2 || entry.offsets[1] < entry.offsets[0]) {
        throwDamage("its header is damaged: data_offsets is not a range");
    }
    const std::uint64_t size = entry.offsets[1] - entry.offsets[0];
    Layer layer = layerOf({Storage::of(slice(values, entry.offsets[0], size)), *type, entry.shape});
    if (layer.count() * sizeOf(*type) != size) {
        throwDamage("its header is damaged: {} of {} does not take {} bytes", formatShape(entry.shape), typeName(*type),
                    size);
    }
    return layer;
}

Dump readSafetensors(const Input& input)
{
    Reader reader(*input.bytes);
    const auto length = reader.take<std::uint64_t>();
    if (length <= reader.left() && length > limits::wholeFileBytes) {
        throwFailure("its header has {} bytes, and the limit is {}", length, limits::wholeFileBytes);
    }
    const std::vector<SafetensorsEntry> entries = readSafetensorsHeader(reader.take(length));
    const BytesPtr values = slice(input.bytes, reader.offset(), reader.left());
    Dump dump{.format = "safetensors", .order = Order::None};
    for (const SafetensorsEntry& entry : entries) {
        addLayer(dump, entry.name, [&] { return safetensorsLayer(entry, values); });
    }
    return dump;
}

} // namespace

const Format safetensorsFormat{".safetensors", isSafetensors, readSafetensors};

} // namespace assay::tensors
