// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/power_logs.h"

#include "core/base/text.h"
#include "core/submission/logs/text_lines.h"
#include "core/submission/tree/digest.h"

#include <charconv>
#include <chrono>

namespace assay::submission {
namespace {

/// Hands each line to `sink`, and returns the file's SHA-1.
std::string readLinesAndHash(const Content& content, const LineSplitter::Sink& sink)
{
    Digest digest(Digest::Algorithm::Sha1);
    const Encoding encoding = forEachLine(content, sink, [&](std::string_view block) { digest.add(block); });
    if (encoding != Encoding::Utf8) {
        throwFailure("it is in {}, and the power tools write plain UTF-8", encodingName(encoding));
    }
    return digest.finish();
}

/// The time at the start of a line of the meter's log, which has a fixed width.
constexpr std::string_view meterTimeShape = "00-00-0000 00:00:00.000";

std::optional<std::int64_t> meterTimeOf(const LineSplitter::Line& line)
{
    const std::string_view start = line.text.substr(0, meterTimeShape.size());
    const auto fits = [](char letter, char wanted) {
        return wanted == '0' ? letter >= '0' && letter <= '9' : letter == wanted;
    };
    if (!std::ranges::equal(start, meterTimeShape, fits)) {
        return std::nullopt;
    }
    const auto time = parsePowerTime(start);
    if (!time) {
        refuseLine(line.number, "there is no such date or time");
    }
    return time;
}

bool saysUncertaintyIsChecked(std::string_view words)
{
    constexpr std::string_view start = "Uncertainty checking for Yokogawa";
    const auto place = words.find(start);
    const std::string_view rest = place == std::string_view::npos ? "" : words.substr(place + start.size());
    const auto space = rest.find(' ');
    return space != 0 && space != std::string_view::npos && rest.substr(space).starts_with(" is activated");
}

std::string_view takeCell(std::string_view& line)
{
    const std::string_view cell = line.substr(0, line.find(','));
    line.remove_prefix(std::min(cell.size() + 1, line.size()));
    return cell;
}

std::optional<std::string_view> textAfter(std::string_view line, std::string_view mark)
{
    const auto place = line.find(mark);
    return place == std::string_view::npos ? std::nullopt : std::optional(trimmed(line.substr(place + mark.size())));
}

} // namespace

std::optional<std::int64_t> parsePowerTime(std::string_view text)
{
    std::array<std::uint16_t, 6> parts{};
    const char* at = text.begin();
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const auto [end, error] = std::from_chars(at, text.end(), parts[index]);
        if (error != std::errc() || end == text.end() || *end != "-- ::."[index] ||
            (index == 2 ? end - at != 4 : end - at > 2)) {
            return std::nullopt;
        }
        at = end + 1;
    }
    const auto [month, day, year, hour, minute, second] = parts;
    std::int64_t micros = 0;
    int scale = 1'000'000;
    for (; at != text.end() && *at >= '0' && *at <= '9' && scale > 1; ++at) {
        scale /= 10;
        micros += (*at - '0') * scale;
    }
    const auto date = std::chrono::year(year) / month / day;
    if (scale == 1'000'000 || at != text.end() || !date.ok() || hour > 23 || minute > 59 || second > 59) {
        return std::nullopt;
    }
    const std::int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
    return (((days * 24 + hour) * 60 + minute) * 60 + second) * 1'000'000 + micros;
}

std::optional<double> PowerSamples::meanWatts(const PowerWindow& window) const
{
    double sum = 0;
    std::size_t count = 0;
    for (const Sample& sample : samples) {
        if (window.holds(sample.time) && sample.watts > 0) {
            sum += sample.watts;
            ++count;
        }
    }
    return count == 0 ? std::nullopt : std::optional(sum / static_cast<double>(count));
}

Result<PowerSamples> readPowerSamples(const Content& content)
{
    return guarded([&] {
        PowerSamples read;
        read.sha1 = readLinesAndHash(content, [&](const LineSplitter::Line& line) {
            if (std::string_view cells = line.text; takeCell(cells).starts_with("Time")) {
                const auto time = parsePowerTime(takeCell(cells));
                takeCell(cells);
                const auto watts = parseNumber(takeCell(cells));
                if (!time || !watts) {
                    refuseLine(line.number, "the line does not give a time and the watts");
                }
                for (int skipped = 0; skipped < 5; ++skipped) {
                    takeCell(cells); // Volts, amps, and the label of the power factor.
                }
                read.samples.push_back({*time, *watts, line.number, parseNumber(takeCell(cells)).has_value()});
            }
        });
        return read;
    });
}

Result<MeterLog> readMeterLog(const Content& content)
{
    return guarded([&] {
        MeterLog log;
        std::map<std::string, std::uint32_t, std::less<>> indices;
        log.sha1 = readLinesAndHash(content, [&](const LineSplitter::Line& line) {
            const auto time = meterTimeOf(line);
            const std::string_view words = line.text.substr(time ? meterTimeShape.size() : 0);
            const auto add = [&](MeterLog::Kind kind, std::string_view text) {
                auto known = indices.find(text);
                if (known == indices.end()) {
                    known = indices.emplace(text, log.texts.size()).first;
                    log.texts.emplace_back(text);
                }
                log.events.push_back({kind, line.number, known->second, time});
            };
            constexpr std::string_view start = ": Go with mark ";
            if (time && words.starts_with(start)) {
                add(MeterLog::Kind::Start, trimmed(words.substr(start.size())));
            } else if (time && trimmed(words) == ": Completed test") {
                add(MeterLog::Kind::Completed, "");
            } else if (saysUncertaintyIsChecked(words)) {
                add(MeterLog::Kind::UncertaintyChecking, "");
            }
            if (const auto warning = textAfter(words, "WARNING:")) {
                add(MeterLog::Kind::Warning, *warning);
            }
            if (const auto error = textAfter(words, "ERROR:")) {
                add(MeterLog::Kind::Error, *error);
            }
        });
        log.events.shrink_to_fit();
        return log;
    });
}

} // namespace assay::submission
