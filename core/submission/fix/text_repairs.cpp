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

} // namespace

std::string withJsonString(std::string json, std::string_view key, std::string_view value)
{
    const std::string literal = Json(value).dump(-1, ' ', false, Json::error_handler_t::replace);
    const std::size_t open = json.find('{') + 1;
    const std::size_t first = json.find_first_not_of(jsonSpace, open);
    bool found = false;
    for (std::size_t at = first; at < json.size() && json[at] == '"';) {
        const std::size_t keyEnd = endOfValue(json, at);
        const std::size_t start = json.find_first_not_of(jsonSpace, json.find(':', keyEnd) + 1);
        if (Json::parse(json.substr(at, keyEnd - at)) == Json(key)) {
            json.replace(start, endOfValue(json, start) - start, literal);
            found = true;
        }
        at = json.find_first_not_of(", \t\r\n", endOfValue(json, start));
    }
    if (!found) {
        json.insert(open, fmt::format("{}\"{}\": {}{}", json.substr(open, first - open), key, literal,
                                      json[first] == '}' ? "" : ","));
    }
    return json;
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
