// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/power_logs.h"

#include "core/base/text.h"
#include "core/submission/logs/line_splitter.h"
#include "core/submission/tree/digest.h"

#include <charconv>
#include <chrono>

namespace assay::submission {
namespace {

/// Hands each line to `sink`, and returns the file's SHA-1.
std::string readLinesAndHash(const Content& content, LineSplitter::Sink sink)
{
    Digest digest(Digest::Algorithm::Sha1);
    LineSplitter lines(std::move(sink));
    orThrow(content.stream([&](std::string_view block) {
        digest.add(block);
        lines.add(block);
    }));
    lines.finish();
    return digest.finish();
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

std::optional<std::int64_t> parsePowerTime(std::string_view text, std::string_view* rest)
{
    std::array<std::uint16_t, 6> parts{};
    const char* at = text.begin();
    for (std::size_t index = 0; index < parts.size(); ++index) {
        const auto [end, error] = std::from_chars(at, text.end(), parts[index]);
        if (error != std::errc() || end == text.end() || *end != "-- ::."[index]) {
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
    const auto date = std::chrono::year(year % 10000) / (month % 100) / (day % 100);
    if (scale == 1'000'000 || !date.ok() || hour > 23 || minute > 59 || second > 61) {
        return std::nullopt;
    }
    if (rest != nullptr) {
        *rest = {at, text.end()};
    }
    const std::int64_t days = std::chrono::sys_days(date).time_since_epoch().count();
    return (((days * 24 + hour) * 60 + minute) * 60 + second) * 1'000'000 + micros;
}

std::optional<double> PowerSamples::meanWatts(const PowerWindow& window) const
{
    double sum = 0;
    std::size_t count = 0;
    for (const Sample& sample : samples) {
        if (sample.time > window.begin && sample.time < window.end && sample.watts > 0) {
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
                    throwFailure("Line {} does not give a time and the watts.", line.number);
                }
                read.samples.push_back({*time, *watts});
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
            std::string_view words = line.text;
            const auto time = parsePowerTime(line.text, &words);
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
            } else if (const auto warning = textAfter(words, "WARNING:")) {
                add(MeterLog::Kind::Warning, *warning);
            } else if (const auto error = textAfter(words, "ERROR:")) {
                add(MeterLog::Kind::Error, *error);
            } else if (contains(words, "Uncertainty checking for Yokogawa") && contains(words, " is activated")) {
                add(MeterLog::Kind::UncertaintyChecking, "");
            }
        });
        log.events.shrink_to_fit();
        return log;
    });
}

} // namespace assay::submission
