// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/limits.h"
#include "core/tensors/containers/reader.h"
#include "core/tensors/damage.h"
#include "core/tensors/formats/format.h"
#include "core/tensors/formats/stored_array.h"
#include "core/tensors/spool.h"

#include <map>

// Protobuf's own parser would hold a tensor in memory twice. Only the message's fields are found here, so that its
// values can be read in place. The numbers are those of onnx.proto.
namespace assay::tensors {
namespace {

enum ProtoField {
    Dims = 1,
    DataType = 2,
    Floats = 4,
    Int32s = 5,
    Int64s = 7,
    Name = 8,
    RawData = 9,
    Doubles = 10,
    UInt64s = 11,
    ExternalData = 13,
    LastField = 16
};
enum WireType { Varint = 0, Fixed64 = 1, Delimited = 2, Fixed32 = 5 };

std::uint64_t takeVarint(Reader& reader)
{
    std::uint64_t value = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        const auto byte = reader.take<std::uint8_t>();
        value |= static_cast<std::uint64_t>(byte & 0x7f) << shift;
        if (byte < 0x80) {
            return value;
        }
    }
    throwDamage("it is damaged: a number at byte {} does not end", reader.offset());
}

/// Calls `visit(field, offset, size)` for each field. A packed list and a single item are alike: one or more values.
void forEachField(const Bytes& message, Progress& progress,
                  const std::function<void(std::uint64_t, std::uint64_t, std::uint64_t)>& visit)
{
    for (Reader reader(message); reader.left() > 0;) {
        progress.stopIfCancelled();
        const std::uint64_t tag = takeVarint(reader);
        const std::uint64_t wire = tag & 7;
        if (tag >> 3 == 0 || tag >> 3 > LastField || (wire > Delimited && wire != Fixed32)) {
            throwDamage("it is damaged: byte {} starts no field of a TensorProto", reader.offset() - 1);
        }
        const std::uint64_t size = wire == Delimited ? takeVarint(reader) : wire == Fixed32 ? 4 : 8;
        const std::uint64_t start = reader.offset();
        wire == Varint ? void(takeVarint(reader)) : reader.skip(size);
        visit(tag >> 3, start, reader.offset() - start);
    }
}

ElementType protoType(std::uint64_t code)
{
    using enum ElementType;
    static const std::map<std::uint64_t, ElementType> types{
        {1, Float32}, {2, UInt8},   {3, Int8},      {4, UInt16},      {5, Int16},
        {6, Int32},   {7, Int64},   {9, Bool},      {10, Float16},    {11, Float64},
        {12, UInt32}, {13, UInt64}, {16, BFloat16}, {17, Float8E4M3}, {19, Float8E5M2}};
    if (!types.contains(code)) {
        throwFailure("ONNX's element type {} is not supported; convert the tensor before saving it", code);
    }
    return types.at(code);
}

bool holdsVarints(std::uint64_t field)
{
    return field == Int32s || field == Int64s || field == UInt64s;
}

bool holdsValues(std::uint64_t field)
{
    return holdsVarints(field) || field == Floats || field == Doubles || field == RawData;
}

/// The values of all fields, joined. Varints hold the bits of narrow types, float16's too, in their low bytes.
BytesPtr unpackFields(const BytesPtr& message, std::size_t elementSize, std::uint64_t wanted, Progress& progress)
{
    auto values = std::make_shared<Spool>();
    std::string pending;
    const auto add = [&](std::string_view bytes) {
        if (pending += bytes; pending.size() >= 1 << 16) {
            progress.stopIfCancelled();
            values->append(pending.data(), pending.size());
            pending.clear();
        }
    };
    forEachField(*message, progress, [&](std::uint64_t field, std::uint64_t offset, std::uint64_t size) {
        const BytesPtr content = slice(message, offset, size);
        if (holdsVarints(field)) {
            for (Reader reader(*content); reader.left() > 0;) {
                const std::uint64_t value = takeVarint(reader);
                add({reinterpret_cast<const char*>(&value), elementSize});
            }
        } else if (holdsValues(field)) {
            forEachBlock(*content, progress, add);
        }
    });
    values->append(pending.data(), pending.size());
    message->checkUnchanged();
    if (values->size() != wanted) {
        throwDamage("it is damaged: it has {} values, and its shape {}", values->size() / elementSize,
                    wanted / elementSize);
    }
    return values;
}

/// Writers put the dimensions first, then the type, then the values or the name.
bool isTensorProto(const Input& input)
{
    const auto check = [&] {
        const BytesPtr head = memoryBytes(input.head);
        Reader reader(*head);
        std::uint64_t tag = takeVarint(reader);
        for (; tag >> 3 == Dims && ((tag & 7) == Varint || (tag & 7) == Delimited); tag = takeVarint(reader)) {
            const std::uint64_t value = takeVarint(reader);
            reader.skip((tag & 7) == Delimited ? value : 0);
        }
        if (tag != DataType << 3 || takeVarint(reader) > 31) {
            return false;
        }
        const std::uint64_t next = reader.left() > 0 ? takeVarint(reader) >> 3 : std::uint64_t{Name};
        return next >= Floats && next <= LastField;
    };
    return guarded(check).value_or(false);
}

Dump readTensorProto(const Input& input)
{
    const BytesPtr& message = input.bytes;
    std::string name;
    Shape shape;
    std::uint64_t code = 0;
    BytesPtr stored;
    bool inPlace = false;
    std::uint64_t storedBytes = 0;
    forEachField(*message, input.progress, [&](std::uint64_t field, std::uint64_t offset, std::uint64_t size) {
        const BytesPtr content = slice(message, offset, size);
        Reader reader(*content);
        if (field == Dims) {
            while (reader.left() > 0 && shape.size() <= limits::rank) {
                shape.push_back(static_cast<std::int64_t>(takeVarint(reader)));
            }
        } else if (field == DataType) {
            code = takeVarint(reader);
        } else if (field == Name) {
            name = content->head(UINT16_MAX);
        } else if (field == ExternalData) {
            throwFailure("its values lie in another file; save the tensor with its data");
        } else if (holdsValues(field)) {
            inPlace = !stored && !holdsVarints(field);
            stored = content;
            storedBytes += size;
        }
    });
    Dump dump{.format = "ONNX TensorProto"};
    addLayer(dump, name, [&] {
        const ElementType type = protoType(code);
        orThrow(checkShape(shape));
        const std::uint64_t wanted = elementCount(shape) * sizeOf(type);
        if (inPlace ? storedBytes != wanted : storedBytes < elementCount(shape)) {
            throwDamage("it is cut short or damaged: it claims {} of {}, but has {} bytes of values",
                        formatShape(shape), typeName(type), storedBytes);
        }
        const auto unpack = [=](Progress& progress) { return unpackFields(message, sizeOf(type), wanted, progress); };
        return Layer{{}, type, shape, inPlace ? ready(stored) : ByteSource(unpack)};
    });
    return dump;
}

} // namespace

const Format tensorProtoFormat{".pb", isTensorProto, readTensorProto};

} // namespace assay::tensors
