// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/fix/text_repairs.h"

#include "core/base/json.h"
#include "core/base/text.h"
#include "core/submission/checks/accuracy_figures.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

constexpr std::string_view jsonSpace = " \t\r\n";

/// The end of the JSON value that starts at `at`.
std::size_t endOfValue(std::string_view json, std::size_t at)
{
    int depth = 0;
    for (bool inString = false; at < json.size(); ++at) {
        const char letter = json[at];
        if (inString) {
            at += letter == '\\' ? 1 : 0;
            inString = letter != '"';
        } else if (depth == 0 && contains(",:} \t\r\n", {&letter, 1})) {
            break;
        } else {
            inString = letter == '"';
            depth += letter == '{' || letter == '[' ? 1 : letter == '}' || letter == ']' ? -1 : 0;
        }
    }
    return at;
}

/// Where a member of the outermost object stands.
struct MemberPlace {
    std::size_t key = 0;
    std::size_t keyEnd = 0;
    std::size_t value = 0;
    std::size_t valueEnd = 0;
};

/// Last first, so that changing one does not move those still to come.
std::vector<MemberPlace> membersOf(std::string_view json)
{
    std::vector<MemberPlace> members;
    for (std::size_t at = json.find_first_not_of(jsonSpace, json.find('{') + 1); at < json.size() && json[at] == '"';) {
        const std::size_t keyEnd = endOfValue(json, at);
        const std::size_t value = json.find_first_not_of(jsonSpace, json.find(':', keyEnd) + 1);
        members.push_back({at, keyEnd, value, endOfValue(json, value)});
        at = json.find_first_not_of(", \t\r\n", members.back().valueEnd);
    }
    std::ranges::reverse(members);
    return members;
}

bool hasKey(std::string_view json, const MemberPlace& member, std::string_view key)
{
    return Json::parse(json.substr(member.key, member.keyEnd - member.key)) == Json(key);
}

std::string jsonLiteral(std::string_view text)
{
    return Json(text).dump(-1, ' ', false, Json::error_handler_t::replace);
}

} // namespace

std::string withJsonString(std::string json, std::string_view key, std::string_view value)
{
    const std::vector<MemberPlace> members = membersOf(json);
    bool found = false;
    for (const MemberPlace& member : members) {
        if (hasKey(json, member, key)) {
            json.replace(member.value, member.valueEnd - member.value, jsonLiteral(value));
            found = true;
        }
    }
    if (found) {
        return json;
    }
    const std::size_t open = json.find('{') + 1;
    const std::string added = fmt::format("{}: {}", jsonLiteral(key), jsonLiteral(value));
    if (members.empty()) {
        return json.insert(open, added);
    }
    return json.insert(members.front().valueEnd,
                       fmt::format(",{}{}", json.substr(open, members.back().key - open), added));
}

std::string withJsonKey(std::string json, std::string_view key, std::string_view renamed)
{
    for (const MemberPlace& member : membersOf(json)) {
        if (hasKey(json, member, key)) {
            json.replace(member.key, member.keyEnd - member.key, jsonLiteral(renamed));
        }
    }
    return json;
}

std::optional<std::string> keyInAnyCase(const Json& object, std::string_view name)
{
    std::optional<std::string> found;
    for (const auto& item : object.items()) {
        if (item.key() == name || (!found && equalsIgnoringCase(trimmed(item.key()), name))) {
            found = item.key();
        }
    }
    return found;
}

std::string withoutNumberWrappers(const std::string& text)
{
    static const QRegularExpression wrapper(QStringLiteral(R"(\b(?:np|numpy)\.(?:float|u?int)\d*\(([-+.\deE]+)\))"));
    return QString::fromStdString(text).replace(wrapper, QStringLiteral("\\1")).toStdString();
}

std::pair<std::string, std::string> aroundHash(std::string text)
{
    const std::string lineEnd = contains(text, "\r\n") ? "\r\n" : "\n";
    std::optional<std::size_t> first;
    for (std::string_view line = hashLineOf(text); !line.empty(); line = hashLineOf(text)) {
        const auto start = static_cast<std::size_t>(line.data() - text.data());
        first = first.value_or(start);
        text.erase(start, line.size() + (text.compare(start + line.size(), 2, "\r\n") == 0 ? 2 : 1));
    }
    if (!first && !text.empty() && !text.ends_with('\n')) {
        text += lineEnd;
    }
    const std::size_t place = first.value_or(text.size());
    return {text.substr(0, place) + "hash=", lineEnd + text.substr(place)};
}

} // namespace assay::submission
