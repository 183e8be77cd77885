// SPDX-License-Identifier: GPL-3.0-only
#include "core/thresholds/log_formats.h"

#include "core/base/text.h"
#include "core/thresholds/quantity.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <map>
#include <set>
#include <span>

namespace assay::thresholds {
namespace {

/// A line that is not blank, in lower case and without a terminal's colour codes.
struct LogLine {
    std::string text;
    int number = 0;
};

using Lines = std::span<const LogLine>;
using Reading = std::optional<Measurement>;

constexpr auto nowhere = std::string_view::npos;
constexpr std::string_view numberCharacters = "0123456789.,e+-";

std::vector<LogLine> linesOf(std::string_view log)
{
    std::vector<LogLine> lines;
    int number = 0;
    for (auto rest : splitLines(log)) {
        LogLine line{"", ++number};
        for (auto code = rest.find("\033["); code != nowhere; code = rest.find("\033[")) {
            line.text += rest.substr(0, code);
            rest.remove_prefix(std::min(rest.find_first_not_of("0123456789;?", code + 2), rest.size() - 1) + 1);
        }
        line.text = lowerCase(trimmed(line.text.append(rest)));
        if (!line.text.empty()) {
            lines.push_back(std::move(line));
        }
    }
    return lines;
}

Lines lastLines(Lines lines, std::size_t count)
{
    return lines.last(std::min(count, lines.size()));
}

Reading numberIn(std::string_view word, const LogLine& line)
{
    word = word.substr(0, word.find_last_of("0123456789") + 1);
    if (word.empty()) {
        return std::nullopt;
    }
    const auto quantity = parseQuantity(word, DecimalMark::Point);
    if (!quantity || !quantity->unit.empty()) {
        throw Failure({.cause = fmt::format("\"{}\" is not a number", word),
                       .line = line.number,
                       .advice = "Is the log damaged?"});
    }
    return Measurement{.value = quantity->value, .line = line.number};
}

std::string_view wordAtStart(std::string_view text)
{
    return text.substr(0, text.find_first_not_of("abcdefghijklmnopqrstuvwxyz"));
}

Reading numberAt(const LogLine& line, std::size_t start)
{
    const auto rest = trimmed(std::string_view(line.text).substr(start));
    if (const auto word = rest.substr(rest.starts_with('-') || rest.starts_with('+') ? 1 : 0);
        wordAtStart(word) == "nan" || wordAtStart(word) == "inf") {
        return Measurement{.value = *parseNumber(wordAtStart(word)), .line = line.number};
    }
    const auto end = std::min({rest.find_first_not_of(numberCharacters), rest.find("+-"), rest.size()});
    // Taking the hours of "0:10:50" for seconds would pass any limit.
    if (const auto after = rest.substr(end); end > 0 && after.starts_with(':') && parseInteger(after.substr(1, 1))) {
        throw Failure({.cause = fmt::format("\"{}\" is a time of day or a duration, not a number",
                                            rest.substr(0, rest.find(' '))),
                       .line = line.number,
                       .advice = "Log seconds instead."});
    }
    static const std::set<std::string_view> longUnits{"m",   "min",  "mins",  "minute", "minutes", "h",   "hr",
                                                      "hrs", "hour", "hours", "d",      "day",     "days"};
    if (end > 0 && longUnits.contains(wordAtStart(trimmed(rest.substr(end))))) {
        throw Failure({.cause = fmt::format("\"{}\" is not in seconds", rest.substr(0, 40)),
                       .line = line.number,
                       .advice = "Log seconds instead."});
    }
    return numberIn(rest.substr(0, end), line);
}

/// Each number that follows `marker`, on the lines that hold `required`. With a `sign`, it follows the next of those.
Measurements numbersAfter(Lines lines, std::string_view marker, std::string_view sign = {},
                          std::string_view required = {})
{
    Measurements found;
    for (const auto& line : lines) {
        for (auto at = line.text.find(marker); at != nowhere; at = line.text.find(marker, at + 1)) {
            const auto signAt = line.text.find(sign, at + marker.size());
            if (signAt == nowhere || !contains(line.text, required)) {
                break;
            }
            if (const auto number = numberAt(line, signAt + sign.size())) {
                found.push_back(*number);
            }
        }
    }
    return found;
}

Measurements lastOf(const Measurements& all)
{
    return all.empty() ? all : Measurements{all.back()};
}

Measurements sumOf(std::span<const Measurement> all, std::size_t divisor = 1)
{
    double sum = 0;
    for (const auto& one : all) {
        sum += one.value;
    }
    return all.empty() ? Measurements() : Measurements{{.value = sum / double(divisor), .line = all.back().line}};
}

/// "ResNet10" is not named by a line about ResNet101.
bool namesModel(std::string_view line, std::string_view model)
{
    const auto isDigit = [](char c) { return c >= '0' && c <= '9'; };
    for (auto at = line.find(model); at != nowhere && !model.empty(); at = line.find(model, at + 1)) {
        const auto end = at + model.size();
        if (end == line.size() || !isDigit(model.back()) || !isDigit(line[end])) {
            return true;
        }
    }
    return false;
}

/// The first of the table's models that the line names, unless it is only part of a longer one that is named.
std::string modelOn(const LogLine& line, const Table& table)
{
    std::string model;
    for (const auto& range : table.ranges) {
        for (const auto& entry : range.entries) {
            const auto name = entry.key.empty() ? "" : lowerCase(entry.key.front());
            if (name.size() > model.size() && contains(name, lowerCase(model)) && namesModel(line.text, name)) {
                model = entry.key.front();
            }
        }
    }
    return model;
}

Reading p99On(const LogLine& line)
{
    for (auto at = line.text.find("p99"); at != nowhere; at = line.text.find("p99", at + 1)) {
        const auto colon = line.text.find(':', at);
        const auto between = trimmed(std::string_view(line.text).substr(at + 3, colon - at - 3));
        if (colon != nowhere && (between.empty() || between == "latency")) {
            return numberAt(line, colon + 1);
        }
    }
    return std::nullopt;
}

Measurements p99Lines(Lines lines, const Table& table)
{
    std::map<std::string, Measurement> latest;
    std::set<std::string> namedExactly;
    for (const auto& line : lines) {
        if (auto number = p99On(line)) {
            number->key = modelOn(line, table);
            // A line about "VGG13_bn" stands for VGG13 only if no line is about VGG13 itself.
            const std::string name = lowerCase(number->key);
            const bool exact = name.empty() || !(contains(line.text, name + '_') || contains(line.text, name + '-'));
            if (exact) {
                namedExactly.insert(number->key);
            }
            if ((!number->key.empty() || table.keyNames.empty()) && (exact || !namedExactly.contains(number->key))) {
                latest[number->key] = *number;
            }
        }
    }
    Measurements found;
    for (const auto& [model, measurement] : latest) {
        found.push_back(measurement);
    }
    return found;
}

Measurements imagesPerSecond(Lines lines, const Table& /*table*/)
{
    constexpr std::string_view marker = "images/sec:";
    auto total = lastOf(numbersAfter(lastLines(lines, 10), marker));
    if (!total.empty() && total[0].value != 0) {
        return total;
    }
    Measurements steps;
    std::int64_t lastStep = 0;
    for (const auto& line : lines) {
        const auto at = line.text.find(marker);
        const auto before = trimmed(std::string_view(line.text).substr(0, at == nowhere ? 0 : at));
        const auto step = parseInteger(before.substr(before.find_last_of(" \t:>") + 1));
        if (const auto number = step ? numberAt(line, at + marker.size()) : std::nullopt) {
            steps.push_back(*number);
            lastStep = *step;
        }
    }
    if (!steps.empty() && std::ssize(steps) != lastStep / 10 + 1) {
        throwFailure("it has no total, and {} where {} steps call for {}. Is it cut short, or from several runs?",
                     counted(steps.size(), "step line"), lastStep, lastStep / 10 + 1);
    }
    return steps.empty() ? total : sumOf(steps, steps.size());
}

Measurements lastHundred(Lines lines, const Table& /*table*/)
{
    const auto all = numbersAfter(lines, "images/sec:");
    const auto count = std::min<std::size_t>(all.size(), 100);
    return sumOf(std::span(all).last(count), count);
}

Measurements cpuTotal(Lines lines, const Table& /*table*/)
{
    return sumOf(numbersAfter(lines, "cpu(s):", "", "total img/sec on"));
}

Measurements samplesPerSecond(Lines lines, const Table& /*table*/)
{
    Measurements all;
    for (const auto& line : lines) {
        const auto at = line.text.find("samples/sec");
        if (at == nowhere || contains(line.text, "warmup")) {
            continue;
        }
        const auto before = trimmed(std::string_view(line.text).substr(0, at));
        auto word = before.substr(before.find_last_not_of(numberCharacters) + 1);
        word.remove_prefix(std::min(word.find_first_not_of(",e"), word.size()));
        if (const auto number = before.ends_with("nan") ? numberAt(line, before.size() - 3) : numberIn(word, line)) {
            all.push_back(*number);
        }
    }
    return sumOf(all, all.size());
}

Measurements resultsThroughput(Lines lines, const Table& /*table*/)
{
    return lastOf(numbersAfter(lastLines(lines, 20), "__results.throughput__", "="));
}

Measurements tookTime(Lines lines, const Table& /*table*/)
{
    return lastOf(numbersAfter(lines, "took time:"));
}

Measurements epochSummary(Lines lines, const Table& table)
{
    const auto* marker = higherIsBetter(table.passesIf) ? "train-accuracy" : "time cost";
    return lastOf(numbersAfter(lastLines(lines, 500), marker, "="));
}

Measurements billableSeconds(Lines lines, const Table& /*table*/)
{
    auto all = numbersAfter(lines, "billable seconds:");
    all.resize(std::min<std::size_t>(all.size(), 1));
    return all;
}

struct LogFormat {
    std::string_view name;
    std::string_view hint;
    Measurements (*read)(Lines, const Table&);
};

constexpr std::array<LogFormat, 9> knownFormats{{
    {"p99_lines", R"(lines with a model's name and "p99:" or "p99 Latency:")", p99Lines},
    {"tf_images_per_sec", "\"images/sec:\" in the last 10 lines, or after step numbers", imagesPerSecond},
    {"tf_gpu_last_100", "\"images/sec:\"", lastHundred},
    {"tf_cpu_total", "\"Total img/sec on ... CPU(s):\"", cpuTotal},
    {"samples_per_sec", R"("samples/sec" on lines without "warmup")", samplesPerSecond},
    {"results_throughput", "\"__results.throughput__ =\" in the last 20 lines", resultsThroughput},
    {"took_time", "\"took time:\"", tookTime},
    {"mxnet_epoch_summary", R"("Train-accuracy=" or "Time cost=" in the last 500 lines)", epochSummary},
    {"billable_seconds", "\"Billable seconds:\"", billableSeconds},
}};

} // namespace

std::vector<std::string> logFormats()
{
    std::vector<std::string> names;
    names.reserve(knownFormats.size());
    for (const auto& format : knownFormats) {
        names.emplace_back(format.name);
    }
    return names;
}

std::string_view logFormatHint(std::string_view format)
{
    const auto* const found = std::ranges::find(knownFormats, format, &LogFormat::name);
    return found == knownFormats.end() ? "" : found->hint;
}

Result<Measurements> parseLog(std::string_view text, const Table& table)
{
    const auto* const format = std::ranges::find(knownFormats, table.logFormat, &LogFormat::name);
    if (format == knownFormats.end()) {
        return fail("the table {} does not say how to read a log. Give it a \"log_format\": {}.", table.name,
                    join(logFormats(), ", "));
    }
    return guarded([&] { return format->read(linesOf(text), table); });
}

} // namespace assay::thresholds
