// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/loadgen_log.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/submission/logs/text_lines.h"

#include <simdjson.h>

#include <cstring>

namespace assay::submission {
namespace {

constexpr std::string_view logMarker = ":::MLLOG";

/// The key of a line that starts exactly as LoadGen writes it; else empty.
std::string_view plainKeyOf(std::string_view line)
{
    constexpr std::string_view start = R"(:::MLLOG {"key": ")";
    if (!line.starts_with(start)) {
        return {};
    }
    const std::string_view rest = line.substr(start.size(), 200);
    const auto end = rest.find('"');
    return end == std::string_view::npos || contains(rest.substr(0, end), "\\") ? std::string_view()
                                                                                : rest.substr(0, end);
}

bool isUnneeded(std::string_view line)
{
    const std::string_view key = plainKeyOf(line);
    return !key.empty() && !isKeptLogKey(key);
}

/// Whether a line ends as LoadGen ends one that is no error.
bool endsWithoutError(std::string_view line)
{
    constexpr std::string_view before = R"("metadata": )";
    const std::string_view end = line.substr(line.size() - std::min(line.size(), LineSplitter::keptAtEachEnd));
    const auto* brace = sys::findLast(end, '{');
    return brace != nullptr && end.ends_with("}}") && std::string_view(end.begin(), brace).ends_with(before) &&
           std::string_view(brace, end.end()).starts_with(R"({"is_error": false)");
}

RunLog::Value valueOf(simdjson::dom::element value)
{
    using Type = simdjson::dom::element_type;
    switch (value.type()) {
    case Type::BOOL:
        return value.get_bool().value_unsafe();
    case Type::STRING:
        return value.get_string().value_unsafe();
    case Type::INT64:
    case Type::UINT64:
        if (std::uint64_t whole = 0; value.get(whole) == simdjson::SUCCESS) {
            return whole;
        }
        [[fallthrough]];
    case Type::DOUBLE:
        return value.get_double().value_unsafe();
    default:
        return {};
    }
}

simdjson::dom::parser makeParser()
{
    simdjson::dom::parser parser;
    if (parser.allocate(4096, limits::nesting) != simdjson::SUCCESS) {
        throw std::bad_alloc();
    }
    return parser;
}

class LoadgenParser {
public:
    RunLog read(const Content& content, const BlockSink& observer)
    {
        m_log.encoding =
            forEachLine(content, [this](const LineSplitter::Line& line) { take(line); }, observer, isUnneeded);
        if (!m_started) {
            throwFailure("it is empty");
        }
        m_log.finish();
        return std::move(m_log);
    }

private:
    void take(const LineSplitter::Line& line)
    {
        if (!line.text.starts_with(logMarker)) {
            if (!m_started) {
                refuseLine(1, fmt::format("it does not start with {}, so this is not a LoadGen detail log", logMarker));
            }
            if (line.text.size() >= 3 && logMarker.starts_with(line.text)) {
                refuseLine(line.number, "the line is cut short");
            }
            return;
        }
        m_started = true;
        if (isUnneeded(line.text) && endsWithoutError(line.text)) {
            return;
        }
        if (!line.abridged) {
            parse(line.text.substr(logMarker.size()), line.number);
            return;
        }
        const auto afterValue = line.text.rfind(R"(, "time_ms":)");
        const std::string_view rest = afterValue == std::string_view::npos ? "" : line.text.substr(afterValue);
        parse(fmt::format(R"({{"key": "{0}", "value": "{0}"{1})", plainKeyOf(line.text), rest), line.number);
    }

    void parse(std::string_view json, int number)
    {
        thread_local simdjson::dom::parser parser = makeParser();
        m_padded.reserve(json.size() + simdjson::SIMDJSON_PADDING);
        m_padded = json;
        simdjson::dom::element record;
        std::string_view key;
        const auto error = parser.parse(m_padded.data(), m_padded.size(), false).get(record);
        if (error == simdjson::MEMALLOC) {
            throw std::bad_alloc();
        }
        if (error == simdjson::DEPTH_ERROR) {
            refuseLine(number, fmt::format("the line nests deeper than the limit of {}", limits::nesting));
        }
        if (error != simdjson::SUCCESS) {
            refuseLine(number, trimmed(json).ends_with("}}") ? "the line is not JSON" : "the line is cut short");
        }
        if (record["key"].get(key) != simdjson::SUCCESS) {
            refuseLine(number, "the line has no key");
        }
        bool isError = false;
        if (record["metadata"]["is_error"].get(isError) != simdjson::SUCCESS) {
            refuseLine(number, "the line has no metadata with is_error as true or false, so LoadGen did not write it");
        }
        simdjson::dom::element value;
        const bool hasValue = record["value"].get(value) == simdjson::SUCCESS;
        const RunLog::Value kept = hasValue ? valueOf(value) : RunLog::Value();
        if (isKeptLogKey(key)) {
            m_log.add(key, kept, number);
        }
        if (isError) {
            const auto* text = std::get_if<std::string_view>(&kept);
            // Under any other key, the value alone would mean nothing to the reader.
            const std::string prefix = key.starts_with("error") ? "" : fmt::format("{}: ", key);
            m_log.addError(text != nullptr ? prefix + std::string(trimmed(*text)) : std::string(key), number);
        }
    }

    RunLog m_log;
    bool m_started = false;
    std::string m_padded;
};

} // namespace

Result<RunLog> parseLoadgenLog(std::string_view bytes)
{
    return readLoadgenLog(*Content::inMemory(std::string(bytes)));
}

Result<RunLog> readLoadgenLog(const Content& content, const BlockSink& observer)
{
    return guarded([&] { return LoadgenParser().read(content, observer); });
}

} // namespace assay::submission
