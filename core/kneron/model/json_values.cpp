// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/model/json_values.h"

#include "core/base/encoding.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace assay::kneron {
namespace {

std::string excerpt(const Json& value)
{
    constexpr std::size_t most = 40;
    return std::string(trimmed(formatJson(value, -1)).substr(0, most));
}

} // namespace

Json readJsonFile(const fs::path& path)
{
    return orThrow(readTextFile(path).and_then(parseJson), path);
}

const Json* member(const Json& object, std::string_view key)
{
    if (object.is_object()) {
        for (const auto& [name, value] : object.get_ref<const Json::object_t&>()) {
            if (equalsIgnoringCase(name, key) && !value.is_null()) {
                return &value;
            }
        }
    }
    return nullptr;
}

const Json& requiredMember(const Json& object, std::string_view key, std::string_view what)
{
    const Json* found = member(object, key);
    if (!found) {
        throwFailure("{} has no \"{}\"", what, key);
    }
    return *found;
}

Json firstItem(const Json& value)
{
    return value.is_array() && !value.empty() ? value.front() : value;
}

std::int64_t integerOf(const Json& value, std::string_view what)
{
    if (value.is_number_integer()) {
        return value.get<std::int64_t>();
    }
    const auto number = numberOf(value);
    if (!number || *number != std::floor(*number) || std::abs(*number) > 0x1p62) {
        throwFailure("{} has {} where a whole number belongs", what, excerpt(value));
    }
    return static_cast<std::int64_t>(*number);
}

std::vector<std::int64_t> integersOf(const Json& value, std::string_view what)
{
    std::vector<std::int64_t> integers;
    for (const Json& item : value) {
        integers.push_back(integerOf(item, what));
    }
    return integers;
}

std::vector<std::string> namesOf(const Json& value, std::string_view what)
{
    std::vector<std::string> names;
    for (const Json& item : value) {
        if (!item.is_string()) {
            throwFailure("{} has {} where a name belongs", what, excerpt(item));
        }
        names.push_back(item.get<std::string>());
    }
    return names;
}

} // namespace assay::kneron
