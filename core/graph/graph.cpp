// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/graph.h"

#include <algorithm>

namespace assay::graph {

bool isFixed(const Shape& shape)
{
    return std::ranges::all_of(shape, [](std::int64_t size) { return size >= 0; });
}

Attribute Attribute::ofInteger(std::int64_t value)
{
    return {.kind = Kind::Integer, .integers = {value}};
}

Attribute Attribute::ofIntegers(Integers values)
{
    return {.kind = Kind::IntegerList, .integers = std::move(values)};
}

Attribute Attribute::ofFloat(float value)
{
    return {.kind = Kind::Float, .floats = {value}};
}

Attribute Attribute::ofText(std::string value)
{
    return {.kind = Kind::Text, .text = std::move(value)};
}

std::int64_t Node::integer(std::string_view attribute, std::int64_t fallback) const
{
    const auto found = attributes.find(attribute);
    return found == attributes.end() || found->second.integers.empty() ? fallback : found->second.integers.front();
}

Integers Node::integers(std::string_view attribute, const Integers& fallback) const
{
    const auto found = attributes.find(attribute);
    return found == attributes.end() || found->second.integers.empty() ? fallback : found->second.integers;
}

std::string Node::text(std::string_view attribute, const std::string& fallback) const
{
    const auto found = attributes.find(attribute);
    return found == attributes.end() || found->second.text.empty() ? fallback : found->second.text;
}

const std::string& Node::input(std::size_t position) const
{
    static const std::string none;
    return position < inputs.size() ? inputs[position] : none;
}

const Value& Graph::value(std::string_view valueName) const
{
    static const Value unknown;
    const auto found = values.find(valueName);
    return found == values.end() ? unknown : found->second;
}

std::map<std::string, std::size_t, std::less<>> Graph::producers() const
{
    std::map<std::string, std::size_t, std::less<>> positions;
    for (std::size_t i = 0; i < nodes.size(); ++i) {
        for (const auto& output : nodes[i].outputs) {
            if (!output.empty()) {
                positions.emplace(output, i);
            }
        }
    }
    return positions;
}

} // namespace assay::graph
