// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/containers/reader.h"
#include "core/tensors/damage.h"
#include "core/tensors/dequantise.h"
#include "core/tensors/pickle/arrays.h"
#include "core/tensors/views.h"

#include <algorithm>
#include <map>

namespace assay::tensors::pickle {
namespace {

/// From the name of a dtype or of a class of storage: torch.float16, torch.HalfStorage, torch.QInt8Storage.
ElementType torchType(const Value& global)
{
    std::string_view name = global.text;
    name.remove_prefix(name.rfind('.') + 1);
    name.remove_suffix(name.ends_with("Storage") ? 7 : 0);
    name.remove_prefix(name.starts_with('Q') || name.starts_with('q') ? 1 : 0);
    const auto type = name == "Untyped" ? ElementType::UInt8 : parseType(name);
    if (!type) {
        throwFailure("the type {} is not supported; convert the tensor before saving it", global.text);
    }
    return *type;
}

/// An id is ("storage", class, key, device, number of elements).
StoredArray arrayOfId(const Value& id, const Storages& storages)
{
    if (id.kind != Value::Kind::PersistentId || !storages.find) {
        throwDamage("it is damaged: a tensor has no storage");
    }
    return {storages.find(id.argument(2).text), torchType(id.argument(1)), {}, storages.bigEndian};
}

/// In a plain pickle, each storage is a small file of the older kind.
StoredArray embeddedArray(const Storage& file, Progress& progress)
{
    const auto open = [file](Progress& now) {
        const LegacyFile legacy = loadLegacy(file.source(now), now);
        return arrayOfId(*legacy.content.root, legacy.storages);
    };
    StoredArray array = open(progress);
    // It is opened anew for reading, because to keep it would keep all that had to be decoded.
    array.storage.source = [open](Progress& later) { return open(later).storage.source(later); };
    return array;
}

/// A view such as z.conj().imag shares its storage, and has {"neg": True} as its last argument.
bool isNegated(const Value& call, const Context& context)
{
    const Value& flags = *call.arguments->items.back();
    for (std::size_t i = 0; flags.kind == Value::Kind::Dict && i + 1 < flags.items.size(); i += 2) {
        if (context.pickle.textOf(*flags.items[i]) == "neg") {
            return flags.items[i + 1]->asInteger() != 0;
        }
    }
    return false;
}

/// Every _rebuild function of a dense tensor starts with (storage, offset, shape, strides).
Layer denseLayer(const Value& call, const Context& context)
{
    const Value& storage = call.argument(0);
    StoredArray array = storage.calls() == "torch.storage._load_from_bytes"
                            ? embeddedArray(bytesOf(storage.argument(0), context), context.progress)
                            : arrayOfId(storage, context.storages);
    if (call.calls().ends_with("_v3")) {
        array.type = torchType(call.argument(6));
    }
    array.shape = call.argument(2).asIntegers();
    array.strides = call.argument(3).asIntegers();
    const auto offset = static_cast<std::uint64_t>(call.argument(1).asInteger());
    if (std::ranges::count(array.shape, 0) == 0) {
        array.storage = array.storage.from(std::min(offset, array.storage.size + 1) * sizeOf(array.type));
    }
    Layer layer = layerOf(std::move(array));
    if (isNegated(call, context)) {
        layer.source = [stored = layer.source, type = layer.type](Progress& progress) {
            return negatedBytes(stored(progress), type);
        };
    }
    return layer;
}

/// (scheme, scale, zero point), or (scheme, scales, zero points, axis).
CodeScale codeScaleOf(const Value& parameters, const Shape& shape, const Context& context)
{
    if (parameters.item(0).text.starts_with("torch.per_tensor")) {
        return {{static_cast<float>(parameters.item(1).real)}, {static_cast<double>(parameters.item(2).asInteger())}};
    }
    const auto axis = static_cast<std::size_t>(parameters.item(3).asInteger());
    const auto perChannel = [&](const Value& tensor) {
        const Layer layer = denseLayer(tensor, context);
        if (axis >= shape.size() || layer.shape != Shape{shape[axis]}) {
            throwDamage("it is damaged: a quantised tensor has not one scale for each channel");
        }
        return orThrow(readValues(layer, context.progress));
    };
    return {perChannel(parameters.item(1)), perChannel(parameters.item(2)), static_cast<int>(axis)};
}

Layer quantisedLayer(const Value& call, const Context& context)
{
    const Layer codes = denseLayer(call, context);
    return dequantised(codes, codeScaleOf(call.argument(4), codes.shape, context));
}

} // namespace

bool isTorchTensor(const Value& value)
{
    return value.calls().starts_with("torch._utils._rebuild_") ||
           value.calls().starts_with("torch._tensor._rebuild_from_type");
}

Layer torchLayer(const Value& tensor, const Context& context)
{
    constexpr int mostWrappers = 4;
    Value call{.kind = tensor.kind, .callee = tensor.callee, .arguments = tensor.arguments};
    for (int wrappers = 0; wrappers < mostWrappers && isTorchTensor(call); ++wrappers) {
        const std::string_view function = call.calls().substr(call.calls().rfind('.') + 1);
        if (function == "_rebuild_qtensor") {
            return quantisedLayer(call, context);
        }
        if (function.starts_with("_rebuild_tensor")) {
            return denseLayer(call, context);
        }
        if (function.starts_with("_rebuild_parameter")) {
            const Value& data = call.argument(0);
            call = {.kind = data.kind, .callee = data.callee, .arguments = data.arguments};
        } else if (function.starts_with("_rebuild_from_type")) {
            // A subclass, or a tensor with attributes: (function, class, arguments, state).
            call.argument(2);
            call = {.kind = call.kind, .callee = call.arguments->items[0], .arguments = call.arguments->items[2]};
        } else {
            break;
        }
    }
    throwFailure("{} makes no dense tensor; save tensor.to_dense().cpu()", tensor.calls());
}

/// Five pickles (a signature, a version, facts about the machine, the content, the keys of the storages), then each
/// storage after the number of its elements.
LegacyFile loadLegacy(const BytesPtr& file, Progress& progress)
{
    std::uint64_t offset = 0;
    for (int skipped = 0; skipped < 3; ++skipped) {
        offset = load(file, offset, progress).end;
    }
    Pickle content = load(file, offset, progress);
    const Pickle keys = load(file, content.end, progress);
    std::map<std::string, const Value*> classes;
    for (const Value& value : *content.values) {
        if (value.kind == Value::Kind::PersistentId && value.argument(0).text == "storage") {
            classes[value.argument(2).text] = &value.argument(1);
        }
    }
    std::map<std::string, BytesPtr> found;
    Reader reader(*file, keys.end);
    const auto listed = guarded([&] {
        for (const Value* key : keys.root->items) {
            if (!classes.contains(key->text)) {
                throwDamage("it is damaged: it lists a storage that no tensor uses");
            }
            const auto count = reader.take<std::uint64_t>();
            const std::uint64_t size = std::min(count, file->size()) * sizeOf(torchType(*classes[key->text]));
            found[key->text] = slice(file, reader.offset(), size);
            reader.skip(size);
        }
    });
    // Where the file is cut, the tensors before the cut are still good.
    const auto find = [found = std::move(found), listed](const std::string& key) {
        if (!found.contains(key)) {
            orThrow(listed);
            throwDamage("it is damaged: it lacks the values of a tensor");
        }
        return Storage::of(found.at(key));
    };
    return {std::move(content), {find}};
}

} // namespace assay::tensors::pickle
