// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/formats/npy.h"

#include "core/base/text.h"
#include "core/tensors/containers/reader.h"
#include "core/tensors/damage.h"
#include "core/tensors/formats/format.h"
#include "core/tensors/formats/numpy_types.h"
#include "core/tensors/pickle/layers.h"

namespace assay::tensors {
namespace {

struct NpyHeader {
    std::string descr;
    bool fortran = false;
    Shape shape;
    std::uint64_t size = 0;
};

/// What follows `'key':` in the header, which is a Python dictionary.
std::string_view afterKey(std::string_view text, std::string_view key)
{
    const auto colon = text.find(':', text.find(key));
    if (colon == std::string_view::npos) {
        throwDamage("its .npy header is damaged: it has no '{}'", key);
    }
    return trimmed(text.substr(colon + 1));
}

Shape parseNpyShape(std::string_view text)
{
    const auto end = text.find(')');
    if (!text.starts_with('(') || end == std::string_view::npos) {
        throwDamage("its .npy header is damaged: the shape is not a tuple");
    }
    Shape shape;
    for (const std::string_view word : split(text.substr(1, end - 1), ',')) {
        // Python 2 wrote an L after long integers.
        if (const auto length = parseInteger(word.substr(0, word.find('L')))) {
            shape.push_back(*length);
        } else if (!trimmed(word).empty()) {
            throwDamage("its .npy header is damaged: '{}' is not a length", trimmed(word).substr(0, 40));
        }
    }
    return shape;
}

NpyHeader readNpyHeader(const std::function<std::string(std::size_t)>& head)
{
    constexpr std::size_t usualBytes = 128;
    constexpr std::size_t mostBytes = 1 << 20;
    std::string bytes = head(usualBytes);
    const BytesPtr start = memoryBytes(bytes);
    Reader preamble(*start);
    if (!isNpy(preamble.take(6))) {
        throwDamage("it is damaged: an array lacks the .npy signature");
    }
    const int version = preamble.take<std::uint16_t>() & 0xff;
    if (version < 1 || version > 3) {
        throwFailure("it is of .npy version {}, and only 1 to 3 are known", version);
    }
    const std::size_t length = version == 1 ? preamble.take<std::uint16_t>() : preamble.take<std::uint32_t>();
    const std::size_t size = preamble.offset() + length;
    if (size > bytes.size() && size <= mostBytes) {
        bytes = head(size);
    }
    if (size > bytes.size()) {
        throwDamage("it is cut short or damaged: its .npy header claims {} bytes", size);
    }
    const std::string_view text = std::string_view(bytes).substr(preamble.offset(), length);
    const std::string_view descr = afterKey(text, "descr");
    if (!descr.starts_with('\'') && !descr.starts_with('"')) {
        throwFailure("it holds records, not plain numbers; save each field as an array");
    }
    return {std::string(descr.substr(1, descr.find(descr[0], 1) - 1)),
            afterKey(text, "fortran_order").starts_with("True"), parseNpyShape(afterKey(text, "shape")), size};
}

Dump readNpy(const Input& input)
{
    Dump dump{.format = "NumPy .npy"};
    const auto head = [&](std::size_t count) { return input.bytes->head(count); };
    if (!addNpy(dump, {}, head, Storage::of(input.bytes), input.progress)) {
        throwFailure("its array holds text or dates, not numbers");
    }
    return dump;
}

} // namespace

bool isNpy(std::string_view head)
{
    return head.starts_with("\x93NUMPY");
}

bool addNpy(Dump& dump, const std::string& name, const std::function<std::string(std::size_t)>& head,
            const Storage& file, Progress& progress)
{
    bool usable = true;
    addLayer(dump, name, [&]() -> std::optional<Layer> {
        const NpyHeader header = readNpyHeader(head);
        if (const auto type = typeOfDescr(header.descr, dump)) {
            return layerOf({file.from(header.size), *type, header.shape, header.descr.starts_with('>'),
                            header.fortran ? fortranStrides(header.shape) : Shape()});
        }
        usable = contains(header.descr, "O");
        if (usable) {
            const BytesPtr bytes = file.source(progress);
            bytes->verify(progress);
            pickle::addLayers(dump, name, pickle::load(bytes, header.size, progress), {}, progress);
        }
        return std::nullopt;
    });
    return usable;
}

const Format npyFormat{".npy", [](const Input& input) { return isNpy(input.head); }, readNpy};

} // namespace assay::tensors
