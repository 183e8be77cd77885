// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/json.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <map>

namespace assay {
namespace {

/// Builds a document in linear time, which the library's own builder does not: it searches an object for each new key.
class JsonBuilder : public nlohmann::json_sax<Json> {
public:
    JsonBuilder(std::string_view text, bool uniqueKeys) : m_text(text), m_uniqueKeys(uniqueKeys) {}

    Result<Json> build()
    {
        if (trimmed(m_text).empty()) {
            return fail("it is empty, not JSON");
        }
        if (!Json::sax_parse(m_text, this)) {
            return fail(m_error);
        }
        // The library takes one for the end of the text.
        if (contains(m_text, std::string_view("\0", 1))) {
            return fail("it is not valid JSON: zero bytes follow its end");
        }
        return std::move(m_done);
    }

    bool null() override { return add(nullptr); }
    bool boolean(bool value) override { return add(value); }
    bool number_integer(number_integer_t value) override { return add(value); }
    bool number_unsigned(number_unsigned_t value) override { return add(value); }
    bool number_float(number_float_t value, const string_t& /*text*/) override { return add(value); }
    bool string(string_t& value) override { return add(std::move(value)); }
    bool binary(binary_t& /*value*/) override { return false; }
    bool start_object(std::size_t /*size*/) override { return open(); }
    bool start_array(std::size_t /*size*/) override { return open(); }

    bool key(string_t& name) override
    {
        Level& level = m_levels.back();
        const auto [known, isNew] = level.places.try_emplace(std::move(name), level.values.size());
        level.next = known->second;
        return isNew || !m_uniqueKeys ||
               refuse(fmt::format("the key \"{}\" stands twice in one object. Keep one of them", known->first));
    }

    bool end_object() override
    {
        Level level = close();
        std::vector<const std::string*> keys(level.places.size());
        for (const auto& [key, place] : level.places) {
            keys[place] = &key;
        }
        Json::object_t members;
        members.reserve(keys.size());
        for (std::size_t place = 0; place < keys.size(); ++place) {
            members.emplace_back(*keys[place], std::move(level.values[place]));
        }
        return add(std::move(members));
    }

    bool end_array() override { return add(close().values); }

    bool parse_error(std::size_t at, const std::string& /*token*/, const Json::exception& error) override
    {
        // The library puts its own code and the position before the cause.
        std::string_view cause = error.what();
        cause.remove_prefix(cause.find("] ") + 2);
        cause.remove_prefix(cause.starts_with("parse error") ? cause.find(": ") + 2 : 0);
        const std::string_view before = m_text.substr(0, at - std::min<std::size_t>(at, 1));
        m_error.line = 1 + int(std::ranges::count(before, '\n'));
        return refuse(fmt::format("it is not valid JSON at column {}: {}", before.size() - before.rfind('\n'),
                                  cause.substr(0, 240)));
    }

private:
    /// An object or an array that is still open.
    struct Level {
        std::vector<Json> values;
        std::map<std::string, std::size_t> places;
        std::size_t next = SIZE_MAX; ///< The place of the value that follows a key.
    };

    bool open()
    {
        m_levels.emplace_back();
        // Copying and printing a Json recurse.
        return std::ssize(m_levels) <= limits::nesting ||
               refuse(fmt::format("its JSON nests deeper than the limit of {}", limits::nesting));
    }

    Level close()
    {
        Level level = std::move(m_levels.back());
        m_levels.pop_back();
        return level;
    }

    bool add(Json value)
    {
        if (m_levels.empty()) {
            m_done = std::move(value);
        } else if (Level& level = m_levels.back(); level.next < level.values.size()) {
            level.values[level.next] = std::move(value);
        } else {
            level.values.push_back(std::move(value));
        }
        return ++m_count <= limits::jsonValues ||
               refuse(fmt::format("it has more than the limit of {} values", formatNumber(limits::jsonValues)));
    }

    bool refuse(std::string cause)
    {
        m_error.cause = std::move(cause);
        return false;
    }

    std::string_view m_text;
    bool m_uniqueKeys;
    std::vector<Level> m_levels;
    std::size_t m_count = 0;
    Json m_done;
    Error m_error;
};

} // namespace

Result<Json> parseJson(std::string_view text)
{
    return JsonBuilder(text, false).build();
}

Result<Json> parseJsonWithUniqueKeys(std::string_view text)
{
    return JsonBuilder(text, true).build();
}

std::string formatJson(const Json& value, int indent)
{
    const std::string plain = value.dump(indent, ' ', false, Json::error_handler_t::replace);
    // JSON lets the controls U+0080 to U+009F stand as they are, and a terminal would obey them.
    std::string text;
    text.reserve(plain.size() + 1);
    for (const char letter : plain) {
        if (const auto byte = static_cast<unsigned char>(letter); byte < 0xA0 && text.ends_with('\xC2')) {
            text.pop_back();
            text += fmt::format("\\u{:04x}", byte);
        } else {
            text += letter;
        }
    }
    return text + '\n';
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
