// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/runtime/inputs.h"
#include "core/runtime/random_bits.h"
#include "core/runtime/types.h"

#include <algorithm>
#include <map>

namespace assay::runtime {
namespace {

/// By the name of an open dimension.
using Sizes = std::map<std::string, std::int64_t>;

/// Doubles that depend only on the seed and their place, so that none need be stored.
class RandomBytes final : public tensors::Bytes {
public:
    enum class Kind { Fractions, Bits, Ones };

    RandomBytes(std::uint64_t seed, std::uint64_t count, Kind kind)
        : m_seed(randomBits(seed)), m_count(count), m_kind(kind)
    {
    }

    std::uint64_t size() const override { return m_count * sizeof(double); }

private:
    void readRange(std::uint64_t offset, void* into, std::size_t count) const override
    {
        std::vector<double> values(count / sizeof(double), 1);
        std::uint64_t place = m_seed + offset / sizeof(double);
        if (m_kind != Kind::Ones) {
            for (double& value : values) {
                const std::uint64_t bits = randomBits(place++);
                value = m_kind == Kind::Bits ? double(bits >> 63) : double(bits >> 40) * 0x1p-24;
            }
        }
        std::copy_n(reinterpret_cast<const char*>(values.data()), count, static_cast<char*>(into));
    }

    std::uint64_t m_seed;
    std::uint64_t m_count;
    Kind m_kind;
};

/// For each axis of an input, the name of its open dimension; empty for a fixed one.
std::vector<std::string> dimensionNames(const graph::Model& model, const std::string& input)
{
    const graph::Shape shape = model.graph().value(input).shape.value_or(graph::Shape());
    std::vector<std::string> names = model.axisNames(input);
    names.resize(shape.size());
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] == graph::openSize && names[axis].empty()) {
            names[axis] = fmt::format("{}[{}]", input, axis);
        }
    }
    return names;
}

void sizeInput(const graph::Model& model, const std::string& input, const tensors::Shape& shape, Sizes& sizes)
{
    const graph::Shape declared = model.graph().value(input).shape.value_or(graph::Shape());
    const auto fits = [](std::int64_t fixed, std::int64_t size) { return fixed == graph::openSize || fixed == size; };
    if (!std::ranges::equal(declared, shape, fits)) {
        throwFailure("The input {} has the shape {}, where -1 is open, so it cannot be {}.", input,
                     tensors::formatShape(declared), tensors::formatShape(shape));
    }
    const std::vector<std::string> names = dimensionNames(model, input);
    for (std::size_t axis = 0; axis < names.size(); ++axis) {
        if (!names[axis].empty()) {
            sizes[names[axis]] = shape[axis];
        }
    }
}

Sizes parseSizes(const graph::Model& model, const std::vector<std::string>& items)
{
    const std::vector<OpenDimension> dimensions = openDimensions(model);
    Sizes sizes;
    for (const std::string_view item : items) {
        const std::size_t equals = item.rfind('=');
        if (equals == std::string_view::npos) {
            throwFailure("A size is written NAME=LENGTH or INPUT=SHAPE, not \"{}\".", item);
        }
        const std::string name(trimmed(item.substr(0, equals)));
        const tensors::Shape shape = orThrow(tensors::parseShape(item.substr(equals + 1)));
        if (shape.size() == 1 && std::ranges::count(dimensions, name, &OpenDimension::name) > 0) {
            sizes[name] = shape.front();
        } else if (std::ranges::count(model.graph().inputs, name) > 0) {
            sizeInput(model, name, shape, sizes);
        } else {
            std::vector<std::string> names(dimensions.size());
            std::ranges::transform(dimensions, names.begin(), &OpenDimension::name);
            throwFailure("\"{}\" sizes nothing in {}. Its inputs are {}, and it leaves {} open.", item,
                         model.path().string(), join(model.graph().inputs, ", "),
                         names.empty() ? "nothing" : join(names, ", "));
        }
    }
    return sizes;
}

Sizes completed(const graph::Model& model, Sizes sizes)
{
    std::vector<std::string> lacking;
    for (const OpenDimension& dimension : openDimensions(model)) {
        if (dimension.isBatch) {
            sizes.emplace(dimension.name, 1);
        } else if (!sizes.contains(dimension.name)) {
            lacking.push_back(fmt::format("\"{}\" ({})", dimension.name, dimension.place));
        }
    }
    if (!lacking.empty()) {
        throw Failure(
            {.cause = fmt::format("Random inputs need a size for {}, which {} leaves open.", join(lacking, " and "),
                                  model.path().string()),
             .advice = "Give each a length (--size NAME=224), or its input a shape (--size INPUT=1x3x224x224)."});
    }
    for (const auto& [name, size] : sizes) {
        if (size < 1) {
            throwFailure("The size of {} must be 1 or more, not {}.", name, size);
        }
    }
    return sizes;
}

} // namespace

std::vector<OpenDimension> openDimensions(const graph::Model& model)
{
    std::vector<OpenDimension> dimensions;
    for (const std::string& input : model.graph().inputs) {
        const std::vector<std::string> names = dimensionNames(model, input);
        for (std::size_t axis = 0; axis < names.size(); ++axis) {
            if (!names[axis].empty() && std::ranges::count(dimensions, names[axis], &OpenDimension::name) == 0) {
                dimensions.push_back({names[axis], fmt::format("axis {} of {}", axis, input), axis == 0});
            }
        }
    }
    return dimensions;
}

Feed randomFeed(const graph::Model& model, std::uint64_t seed, const std::vector<std::string>& sizes)
{
    const Sizes all = completed(model, parseSizes(model, sizes));
    Feed feed{fmt::format("seed {}", seed)};
    for (const std::string& input : model.graph().inputs) {
        const graph::Value& declared = model.graph().value(input);
        const auto type = typeOfOnnxName(declared.type);
        if (!type || !declared.shape) {
            throwFailure(
                "The input {} of {} is no tensor of numbers with a known rank, so it cannot be made at random.", input,
                model.path().string());
        }
        tensors::Shape shape = *declared.shape;
        const std::vector<std::string> names = dimensionNames(model, input);
        for (std::size_t axis = 0; axis < names.size(); ++axis) {
            shape[axis] = names[axis].empty() ? shape[axis] : all.at(names[axis]);
        }
        orThrow(tensors::checkShape(shape));
        const auto kind = contains(lowerCase(input), "mask") ? RandomBytes::Kind::Ones
                          : isFloating(*type)                ? RandomBytes::Kind::Fractions
                                                             : RandomBytes::Kind::Bits;
        const auto bytes =
            std::make_shared<RandomBytes>(randomBits(seed) + feed.layers.size(), tensors::elementCount(shape), kind);
        feed.layers.push_back(converted({input, tensors::ElementType::Float64, shape, tensors::ready(bytes)}, *type));
    }
    return feed;
}

} // namespace assay::runtime
