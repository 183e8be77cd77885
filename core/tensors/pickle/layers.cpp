// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/pickle/layers.h"

#include "core/base/limits.h"
#include "core/tensors/pickle/arrays.h"
#include "core/tensors/spool.h"
#include "core/tensors/views.h"

#include <algorithm>

namespace assay::tensors::pickle {
namespace {

bool isArray(const Value& value)
{
    return (isNumpyArray(value) && objectsOf(value) == nullptr) || isTorchTensor(value);
}

bool isMapping(const Value& value)
{
    return value.kind == Value::Kind::Dict || value.keyed || value.calls() == "collections.OrderedDict" ||
           value.calls() == "collections.defaultdict";
}

/// The items of a list, a tuple, a deque, a named tuple, or what torch.max and its like return. Otherwise null.
const Value* sequenceOf(const Value& value)
{
    if (value.kind != Value::Kind::Call || !value.items.empty()) {
        return value.isSequence() || value.kind == Value::Kind::Call ? &value : nullptr;
    }
    const Value& arguments = *value.arguments;
    if (!arguments.isSequence() || arguments.items.empty()) {
        return nullptr;
    }
    return value.constructs                                   ? &arguments
           : value.calls().starts_with("torch.return_types.") ? arguments.items[0]
                                                              : nullptr;
}

/// Whether a value could be the type or the shape in one of the lists that OpenVINO's extractor writes.
bool isLabel(const Value& value)
{
    if (value.isSequence()) {
        return value.items.size() <= limits::rank && std::ranges::all_of(value.items, [](const Value* item) {
                   return item->isString() || item->kind == Value::Kind::Integer;
               });
    }
    return value.isString() ||
           (value.kind == Value::Kind::Call && !isArray(value) && !isMapping(value) && sequenceOf(value) == nullptr);
}

/// [precision, shape, array]
bool isThreeElementLayer(const Value& value)
{
    return value.isSequence() && value.items.size() == 3 && isLabel(value.item(0)) && isLabel(value.item(1)) &&
           isArray(value.item(2));
}

/// [port, type, shape, list(array)]
bool isFourElementLayer(const Value& value)
{
    if (!value.isSequence() || value.items.size() != 4 || isArray(value.item(0)) || !isLabel(value.item(1)) ||
        !isLabel(value.item(2))) {
        return false;
    }
    const Value& rows = value.item(3);
    return isArray(rows) || (rows.isSequence() && !rows.items.empty() &&
                             std::ranges::all_of(rows.items, [](const Value* row) { return isArray(*row); }));
}

/// A few rows are read where they lie. Many are copied together, because each might hold a temporary file open.
ByteSource stackedSource(std::vector<ByteSource> rows)
{
    return [rows = std::make_shared<const std::vector<ByteSource>>(std::move(rows))](Progress& progress) -> BytesPtr {
        constexpr std::size_t mostInPlace = 32;
        if (rows->size() <= mostInPlace) {
            std::vector<BytesPtr> parts(rows->size());
            std::ranges::transform(*rows, parts.begin(), [&](const ByteSource& row) { return row(progress); });
            return joinedBytes(std::move(parts));
        }
        auto all = std::make_shared<Spool>();
        for (const ByteSource& row : *rows) {
            const BytesPtr part = row(progress);
            forEachBlock(*part, progress, [&](std::string_view block) { all->append(block.data(), block.size()); });
            part->verify(progress);
        }
        return all;
    };
}

class Walker {
public:
    explicit Walker(const Context& context)
        : m_context(context),
          m_budget(static_cast<std::int64_t>(8 * context.pickle.values->size() +
                                             std::min<std::uint64_t>(context.pickle.end, limits::pickleValues) +
                                             limits::dumpLayers))
    {
    }

    void walk(const Value& value, const std::string& name)
    {
        spend(1 + name.size() / 64);
        const Value* objects = objectsOf(value);
        if (isArray(value) || isThreeElementLayer(value)) {
            add(name, [&] { return layerOfArray(isArray(value) ? value : value.item(2)); });
        } else if (isFourElementLayer(value)) {
            // OpenVINO lists operations from the output backwards, but not strictly so.
            m_context.dump.order = Order::None;
            add(name, [&] { return isArray(value.item(3)) ? layerOfArray(value.item(3)) : stacked(value.item(3)); });
        } else if (std::ranges::count(m_path, &value) > 0) {
            m_skipped.add(name + " (holds itself)");
        } else if (objects != nullptr || isMapping(value)) {
            walkContainer(value, objects != nullptr ? *objects : value, name);
        } else if (const Value* sequence = sequenceOf(value)) {
            walkContainer(value, *sequence, name);
        } else if (value.kind == Value::Kind::Call || value.kind == Value::Kind::Global) {
            const std::string_view type = value.kind == Value::Kind::Call ? value.calls() : value.text;
            m_skipped.add(fmt::format("{} ({}, which is never run)", name.empty() ? "the content" : name,
                                      type.empty() ? "an object" : type));
        } else {
            m_skipped.add(name.empty() ? "the content" : name);
        }
    }

    void finish() const { m_skipped.report(m_context.dump, "value that holds no array", "values that hold no array"); }

private:
    void walkContainer(const Value& owner, const Value& container, const std::string& name)
    {
        if (std::ssize(m_path) >= limits::nesting) {
            throwFailure("it is nested deeper than the limit of {}", limits::nesting);
        }
        const auto& items = container.items;
        const auto below = [&](const std::string& part) { return name.empty() ? part : name + '/' + part; };
        const auto isPlain = [](const Value* item) { return item->kind < Value::Kind::List; };
        spend(items.size());
        m_path.push_back(&owner);
        if (std::ranges::all_of(items, isPlain) && !(isMapping(container) && name.empty())) {
            m_skipped.add(name.empty() ? "the content" : name);
        } else if (isMapping(container)) {
            for (std::size_t i = 0; i + 1 < items.size(); i += 2) {
                walk(*items[i + 1], below(keyName(*items[i], i / 2)));
            }
        } else if (objectsOf(owner) != nullptr && items.size() == 1) {
            // numpy.save wraps a dictionary in an array of one object.
            walk(*items[0], name);
        } else {
            for (std::size_t i = 0; i < items.size(); ++i) {
                walk(*items[i], below(std::to_string(i)));
            }
        }
        m_path.pop_back();
    }

    std::string keyName(const Value& key, std::size_t place) const
    {
        const auto plainName = [&](const Value& part) {
            return part.isString() ? m_context.pickle.textOf(part)
                                   : std::to_string(part.kind == Value::Kind::Integer ? part.integer : place);
        };
        if (key.kind != Value::Kind::Tuple || key.items.size() > limits::rank) {
            return plainName(key);
        }
        std::string name;
        for (const Value* part : key.items) {
            name += (name.empty() ? "" : "/") + plainName(*part);
        }
        return name;
    }

    void add(const std::string& name, const std::function<std::optional<Layer>()>& make)
    {
        const std::size_t before = m_context.dump.layers.size();
        addLayer(m_context.dump, name, make);
        if (m_context.dump.layers.size() == before) {
            m_skipped.add(name);
        }
    }

    std::optional<Layer> layerOfArray(const Value& array) const
    {
        return isTorchTensor(array) ? torchLayer(array, m_context) : numpyLayer(array, m_context);
    }

    /// The array that list() has cut along its first axis.
    std::optional<Layer> stacked(const Value& rows)
    {
        spend(rows.items.size());
        std::optional<Layer> whole;
        std::vector<ByteSource> sources;
        for (const Value* item : rows.items) {
            std::optional<Layer> row = layerOfArray(*item);
            if (!row) {
                return std::nullopt;
            }
            if (whole && (row->type != whole->type || row->shape != whole->shape)) {
                throwFailure("the arrays in a layer's list differ in shape or type");
            }
            sources.push_back(std::move(row->source));
            whole = std::move(row);
        }
        whole->shape.insert(whole->shape.begin(), std::ssize(sources));
        orThrow(checkShape(whole->shape));
        whole->source = stackedSource(std::move(sources));
        return whole;
    }

    /// A few bytes of shared references can spell a tree of any size.
    void spend(std::size_t steps)
    {
        m_context.progress.stopIfCancelled();
        if (m_budget -= static_cast<std::int64_t>(steps); m_budget < 0) {
            throwFailure("it repeats its own parts beyond the limit of {} layers", limits::dumpLayers);
        }
    }

    const Context& m_context;
    std::int64_t m_budget;
    std::vector<const Value*> m_path;
    Skipped m_skipped;
};

} // namespace

void addLayers(Dump& dump, const std::string& name, const Pickle& pickle, const Storages& storages, Progress& progress)
{
    const Context context{pickle, storages, dump, progress};
    Walker walker(context);
    walker.walk(*pickle.root, name);
    walker.finish();
}

} // namespace assay::tensors::pickle
