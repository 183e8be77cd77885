// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/json.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <set>

namespace assay {
namespace {

/// Copying and printing a Json recurse, so depth is refused before anything is built.
bool nestsTooDeep(std::string_view text)
{
    int depth = 0;
    bool inString = false;
    for (std::size_t i = 0; i < text.size(); ++i) {
        const char c = text[i];
        if (inString) {
            i += c == '\\' ? 1 : 0;
            inString = c != '"';
        } else if (c == '"') {
            inString = true;
        } else if (c == '[' || c == '{') {
            if (++depth > limits::nesting) {
                return true;
            }
        } else if (c == ']' || c == '}') {
            --depth;
        }
    }
    return false;
}

/// Stops at the first key that an object repeats.
class RepeatFinder : public nlohmann::json_sax<Json> {
public:
    std::optional<std::string> repeated;

    bool start_object(std::size_t /*size*/) override
    {
        m_keys.emplace_back();
        return true;
    }
    bool key(string_t& name) override
    {
        if (!m_keys.back().insert(name).second) {
            repeated = name;
        }
        return !repeated;
    }
    bool end_object() override
    {
        m_keys.pop_back();
        return true;
    }

    bool null() override { return true; }
    bool boolean(bool /*value*/) override { return true; }
    bool number_integer(number_integer_t /*value*/) override { return true; }
    bool number_unsigned(number_unsigned_t /*value*/) override { return true; }
    bool number_float(number_float_t /*value*/, const string_t& /*text*/) override { return true; }
    bool string(string_t& /*value*/) override { return true; }
    bool binary(binary_t& /*value*/) override { return true; }
    bool start_array(std::size_t /*size*/) override { return true; }
    bool end_array() override { return true; }
    bool parse_error(std::size_t /*at*/, const std::string& /*token*/, const Json::exception& /*error*/) override
    {
        return false;
    }

private:
    std::vector<std::set<std::string>> m_keys;
};

} // namespace

Result<Json> parseJson(std::string_view text)
{
    if (trimmed(text).empty()) {
        return fail("it is empty, not JSON");
    }
    if (nestsTooDeep(text)) {
        return fail("its JSON nests deeper than the limit of {}", limits::nesting);
    }
    try {
        return Json::parse(text);
    } catch (const Json::exception& exception) {
        std::string_view cause = exception.what();
        cause.remove_prefix(cause.find("] ") + 2);
        if (constexpr std::string_view lead = "parse error "; cause.starts_with(lead)) {
            return fail("it is not valid JSON {}", cause.substr(lead.size(), 240));
        }
        return fail("it is not valid JSON: {}", cause.substr(0, 240));
    }
}

Result<Json> parseJsonWithUniqueKeys(std::string_view text)
{
    auto json = parseJson(text);
    if (RepeatFinder finder; json && !Json::sax_parse(text, &finder) && finder.repeated) {
        return fail("the key \"{}\" stands twice in one object. Keep one of them", *finder.repeated);
    }
    return json;
}

std::string formatJson(const Json& value, int indent)
{
    return value.dump(indent, ' ', false, Json::error_handler_t::replace) + '\n';
}

Json jsonNumber(std::optional<double> value)
{
    if (!value) {
        return nullptr;
    }
    if (std::isnan(*value)) {
        return "nan";
    }
    if (std::isinf(*value)) {
        return *value > 0 ? "inf" : "-inf";
    }
    return *value;
}

std::optional<double> numberOf(const Json& value)
{
    if (value.is_number()) {
        return value.get<double>();
    }
    return value.is_string() ? parseNumber(value.get_ref<const std::string&>()) : std::nullopt;
}

} // namespace assay
