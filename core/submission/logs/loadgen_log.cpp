// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/loadgen_log.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/submission/logs/line_splitter.h"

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

/// Tells whether bytes that come in blocks are UTF-8.
class Utf8Check {
public:
    void add(std::string_view block)
    {
        const auto continues = [](char byte) { return (byte & 0xC0) == 0x80; };
        for (; !block.empty() && continues(block.front()) && m_last.size() < 8; block.remove_prefix(1)) {
            m_last += block.front();
        }
        if (block.empty()) {
            return;
        }
        // The last character may go on in the next block.
        std::size_t last = block.size() - 1;
        while (last > 0 && block.size() - last < 4 && continues(block[last])) {
            --last;
        }
        m_valid = passed() && simdjson::validate_utf8(block.data(), last);
        m_last = block.substr(last);
    }

    bool passed() const { return m_valid && simdjson::validate_utf8(m_last); }

private:
    std::string m_last;
    bool m_valid = true;
};

class LoadgenParser {
public:
    void add(std::string_view block)
    {
        m_utf8.add(block);
        m_lines.add(block);
    }

    RunLog finish()
    {
        m_lines.finish();
        if (!m_started) {
            throwFailure("It is empty.");
        }
        m_log.encoding = m_utf8.passed() ? Encoding::Utf8 : Encoding::Windows1252;
        m_log.finish();
        return std::move(m_log);
    }

private:
    void take(const LineSplitter::Line& line)
    {
        if (!line.text.starts_with(logMarker)) {
            if (!m_started) {
                throwFailure("Line 1 does not start with {}, so this is not a LoadGen detail log.", logMarker);
            }
            if (line.text.size() >= 3 && logMarker.starts_with(line.text)) {
                throwFailure("Line {} is cut short.", line.number);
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
            throwFailure("Line {} nests deeper than the limit of {}.", number, limits::nesting);
        }
        if (error != simdjson::SUCCESS) {
            throwFailure("Line {} is {}.", number, trimmed(json).ends_with("}}") ? "not JSON" : "cut short");
        }
        if (record["key"].get(key) != simdjson::SUCCESS) {
            throwFailure("Line {} has no key.", number);
        }
        simdjson::dom::element value;
        const bool hasValue = record["value"].get(value) == simdjson::SUCCESS;
        const RunLog::Value kept = hasValue ? valueOf(value) : RunLog::Value();
        if (isKeptLogKey(key)) {
            m_log.add(key, kept, number);
        }
        if (bool isError = false; record["metadata"]["is_error"].get(isError) == simdjson::SUCCESS && isError) {
            const auto* text = std::get_if<std::string_view>(&kept);
            m_log.addError(std::string(text != nullptr ? trimmed(*text) : key), number);
        }
    }

    RunLog m_log;
    Utf8Check m_utf8;
    bool m_started = false;
    std::string m_padded;
    LineSplitter m_lines{[this](const LineSplitter::Line& line) { take(line); }, isUnneeded};
};

bool needsDecoding(std::string_view start)
{
    start = start.substr(0, 4);
    return start.starts_with("\xEF\xBB\xBF") || start.find('\0') != std::string_view::npos;
}

} // namespace

Result<RunLog> parseLoadgenLog(std::string_view bytes)
{
    return guarded([&] {
        const DecodedText decoded = needsDecoding(bytes) ? decodeText(std::string(bytes)) : DecodedText();
        LoadgenParser parser;
        parser.add(needsDecoding(bytes) ? decoded.text : bytes);
        RunLog log = parser.finish();
        log.encoding = decoded.encoding == Encoding::Utf8 ? log.encoding : decoded.encoding;
        return log;
    });
}

Result<RunLog> readLoadgenLog(const Content& content, const BlockSink& observer)
{
    return guarded([&]() -> Result<RunLog> {
        LoadgenParser parser;
        std::optional<bool> encoded;
        std::string whole;
        orThrow(content.stream([&](std::string_view block) {
            if (observer) {
                observer(block);
            }
            encoded = encoded.value_or(needsDecoding(block));
            if (!*encoded) {
                parser.add(block);
            } else if (content.size() <= limits::wholeFileBytes) {
                whole += block;
            } else {
                throwFailure("It is not plain UTF-8, and over the limit of {} for such a file.",
                             formatBytes(limits::wholeFileBytes));
            }
        }));
        return whole.empty() ? parser.finish() : parseLoadgenLog(whole);
    });
}

} // namespace assay::submission
