// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/damage.h"
#include "core/tensors/formats/numpy_types.h"
#include "core/tensors/pickle/arrays.h"
#include "core/tensors/spool.h"

#include <algorithm>

namespace assay::tensors::pickle {
namespace {

/// The last part of the name of a function in numpy.core or, since NumPy 2, numpy._core.
std::string_view numpyFunction(const Value& value)
{
    const std::string_view name = value.calls();
    return name.starts_with("numpy.core.") || name.starts_with("numpy._core.") ? name.substr(name.rfind('.') + 1) : "";
}

bool continuesCharacter(char byte)
{
    return (byte & 0xc0) == 0x80;
}

/// Protocol 2 has no bytes, so Python writes each byte as the character of that number, in UTF-8.
Storage latin1Storage(const BytesPtr& text, Progress& progress)
{
    std::uint64_t size = text->size();
    forEachBlock(*text, progress, [&](auto block) { size -= std::ranges::count_if(block, continuesCharacter); });
    const auto decode = [text](Progress& later) -> BytesPtr {
        auto bytes = std::make_shared<Spool>();
        std::string decoded;
        unsigned previous = 0;
        forEachBlock(*text, later, [&](std::string_view block) {
            decoded.resize(block.size());
            std::size_t count = 0;
            for (const unsigned char byte : block) {
                decoded[count] = static_cast<char>(byte < 0x80 ? byte : previous << 6 | (byte & 0x3f));
                count += byte < 0xc0 ? 1 : 0;
                previous = byte;
            }
            bytes->append(decoded.data(), count);
        });
        text->checkUnchanged();
        return bytes;
    };
    return {decode, size};
}

/// An array of a dtype, whose shape and strides are still to be set.
std::optional<StoredArray> arrayOfType(const Value& dtype, const Value& data, const Context& context)
{
    if (dtype.calls() != "numpy.dtype") {
        return std::nullopt;
    }
    const Value& code = dtype.argument(0);
    std::optional<ElementType> type;
    if (code.kind == Value::Kind::Global) {
        type = parseType(code.text.substr(code.text.rfind('.') + 1));
        if (!type) {
            throwFailure("the type {} is not supported; convert the array before saving it", code.text);
        }
    } else if (type = typeOfDescr(code.text, context.dump); !type) {
        return std::nullopt;
    }
    return StoredArray{bytesOf(data, context), *type, {}, dtype.state != nullptr && dtype.state->item(1).text == ">"};
}

/// _frombuffer(buffer, dtype, shape, order, axes): with the order K, `shape` is that in memory, and `axes` transposes
/// it.
void shapeBuffer(StoredArray& array, const Value& call)
{
    array.shape = call.argument(2).asIntegers();
    orThrow(checkShape(array.shape));
    const std::string& order = call.argument(3).text;
    if (order == "F") {
        array.strides = fortranStrides(array.shape);
    } else if (order == "K" && call.arguments->items.size() > 4 && call.argument(4).isSequence()) {
        const Shape listed = call.argument(4).asIntegers();
        const Axes axes(listed.begin(), listed.end());
        if (axes.size() != array.shape.size() || !isPermutation(axes)) {
            throwDamage("it is damaged: {} is not an order of an array's axes", formatShape(listed));
        }
        array.strides = permuted(stridesOf(array.shape), axes);
        array.shape = permuted(array.shape, axes);
    }
}

std::optional<StoredArray> describeArray(const Value& call, const Context& context)
{
    const std::string_view function = numpyFunction(call);
    if (function == "scalar") {
        return arrayOfType(call.argument(0), call.argument(1), context);
    }
    if (function == "_frombuffer") {
        auto array = arrayOfType(call.argument(1), call.argument(0), context);
        if (array) {
            shapeBuffer(*array, call);
        }
        return array;
    }
    // The state is (version, shape, dtype, is Fortran, data).
    const Value& state = call.state != nullptr ? *call.state : call;
    auto array = arrayOfType(state.item(2), state.item(4), context);
    if (array) {
        array->shape = state.item(1).asIntegers();
        array->strides = state.item(3).asInteger() != 0 ? fortranStrides(array->shape) : Shape();
    }
    return array;
}

} // namespace

Storage bytesOf(const Value& value, const Context& context)
{
    const auto wraps = [](const Value& call, std::string_view type) {
        return call.calls().ends_with(type) && call.calls().find("builtin") != std::string_view::npos;
    };
    const Value* inner = &value;
    if (wraps(value, ".bytearray") || wraps(value, ".bytes")) {
        if (value.arguments->items.empty()) {
            return Storage::of(memoryBytes({}));
        }
        inner = &value.argument(0);
    }
    if (inner->calls() == "_codecs.encode") {
        inner = &inner->argument(0);
    }
    if (!inner->isString()) {
        throwDamage("it is damaged: an array has no values");
    }
    // A list of scalars would otherwise take a system call for each.
    constexpr std::int64_t scalarBytes = 8;
    const BytesPtr bytes = inner->integer <= scalarBytes ? memoryBytes(inner->text)
                                                         : slice(context.pickle.file, inner->offset, inner->integer);
    return inner->kind == Value::Kind::Text ? latin1Storage(bytes, context.progress) : Storage::of(bytes);
}

bool isNumpyArray(const Value& value)
{
    const std::string_view function = numpyFunction(value);
    return function == "_reconstruct" || function == "_frombuffer" || function == "scalar";
}

const Value* objectsOf(const Value& value)
{
    const bool described =
        numpyFunction(value) == "_reconstruct" && value.state != nullptr && value.state->items.size() == 5;
    return described && value.state->items[4]->kind == Value::Kind::List ? value.state->items[4] : nullptr;
}

std::optional<Layer> numpyLayer(const Value& array, const Context& context)
{
    auto stored = describeArray(array, context);
    if (!stored) {
        return std::nullopt;
    }
    const std::uint64_t size = stored->storage.size;
    Layer layer = layerOf(std::move(*stored));
    if (layer.count() * sizeOf(layer.type) != size) {
        throwDamage("it is damaged: {} of {} does not take {} bytes", formatShape(layer.shape), typeName(layer.type),
                    size);
    }
    return layer;
}

} // namespace assay::tensors::pickle
