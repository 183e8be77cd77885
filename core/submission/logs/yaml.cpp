// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/yaml.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>
#include <yaml-cpp/yaml.h>

#include <charconv>

namespace assay::submission {
namespace {

/// Aliases can make a small file stand for a huge document.
constexpr std::size_t maxYamlValues = 1'000'000;

Json scalarAsJson(const YAML::Node& node)
{
    const std::string& text = node.Scalar();
    if (node.Tag() == "!") {
        return text;
    }
    std::string digits = text;
    std::erase(digits, '_');
    std::uint64_t whole = 0;
    const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), whole);
    if (error == std::errc() && end == digits.data() + digits.size()) {
        return whole;
    }
    if (const auto number = parseNumber(digits)) {
        return *number;
    }
    bool flag = false;
    return YAML::convert<bool>::decode(node, flag) ? Json(flag) : Json(text);
}

Json yamlAsJson(const YAML::Node& node, int depth, std::size_t& values)
{
    if (depth > limits::nesting || ++values > maxYamlValues) {
        throwFailure("It is nested deeper than the limit of {}, or has over {} values.", limits::nesting,
                     maxYamlValues);
    }
    if (node.IsScalar()) {
        return scalarAsJson(node);
    }
    Json json = node.IsMap() ? Json::object() : node.IsSequence() ? Json::array() : Json();
    for (const auto& item : node) {
        if (node.IsMap()) {
            json[item.first.Scalar()] = yamlAsJson(item.second, depth + 1, values);
        } else {
            json.push_back(yamlAsJson(item, depth + 1, values));
        }
    }
    return json;
}

} // namespace

Result<Json> parseYaml(const std::string& text)
{
    return guarded([&]() -> Result<Json> {
        try {
            std::size_t values = 0;
            return yamlAsJson(YAML::Load(text), 0, values);
        } catch (const YAML::Exception& error) {
            return fail("Line {} is not YAML: {}.", error.mark.line + 1, error.msg);
        }
    });
}

} // namespace assay::submission
