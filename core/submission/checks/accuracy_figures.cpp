// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/accuracy_figures.h"

#include "core/base/text.h"
#include "core/submission/checks/wording.h"

namespace assay::submission {

std::vector<std::vector<MetricReading>> readMetrics(std::string_view text, const std::vector<AccuracyTarget>& targets)
{
    const QString characters = QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
    std::vector<std::vector<MetricReading>> readings;
    readings.reserve(targets.size());
    for (const AccuracyTarget& target : targets) {
        readings.push_back(target.pattern->find(characters));
    }
    return readings;
}

std::optional<Finding> findMisreadMetric(const Entry& file, std::string_view text,
                                         const std::vector<AccuracyTarget>& targets)
{
    const QString characters = QString::fromUtf8(text.data(), static_cast<qsizetype>(text.size()));
    for (const AccuracyTarget& target : targets) {
        if (const auto misread = target.pattern->findMisread(characters)) {
            return Finding{.file = file.path(),
                           .line = misread->line,
                           .message =
                               fmt::format("MLCommons' checker would take \"{}\" on line {} of {} for {}.",
                                           excerpt(misread->text, 40), misread->line, file.name(), target.metric),
                           .advice = "Remove that line if it is no result, such as a line that shows progress."};
        }
    }
    return std::nullopt;
}

bool givesMetric(std::string_view line, const std::vector<AccuracyTarget>& targets)
{
    return std::ranges::any_of(readMetrics(line, targets), [](const auto& readings) { return !readings.empty(); });
}

std::string_view hashLineOf(std::string_view text)
{
    constexpr std::string_view start = "hash=";
    const auto isWordLetter = [](char letter) {
        return letter == '_' || (letter >= '0' && letter <= '9') || ((letter | 32) >= 'a' && (letter | 32) <= 'z');
    };
    for (auto place = text.find(start); place != std::string_view::npos; place = text.find(start, place + 1)) {
        const std::string_view line = text.substr(place, text.find_first_of("\r\n", place) - place);
        if ((place == 0 || text[place - 1] == '\n' || text[place - 1] == '\r') && line.size() > start.size() &&
            std::ranges::all_of(line.substr(start.size()), isWordLetter)) {
            return line;
        }
    }
    return {};
}

std::string withPlainHashLine(const std::string& text)
{
    static const QRegularExpression loose(QStringLiteral(R"((*ANYCRLF)(?im)^\h*hash\h*[=:]\h*([0-9a-f]{64})\h*$)"));
    return hashLineOf(text).empty()
               ? QString::fromStdString(text).replace(loose, QStringLiteral("hash=\\1")).toStdString()
               : text;
}

std::optional<Finding> holdToTarget(const Inspector& inspector, ResultRecord& record, const AccuracyTarget& target,
                                    std::span<const MetricReading> readings, const std::string& file)
{
    const auto isLow = [&](const MetricReading& reading) { return target.min && !(reading.value >= *target.min); };
    const auto breaks = [&](const MetricReading& reading) {
        return isLow(reading) || (target.max && !(reading.value <= *target.max));
    };
    const auto failed = std::ranges::find_if(readings, breaks);
    const bool passed = failed == readings.end();
    const MetricReading& shown = passed ? readings.back() : *failed;
    record.accuracy.push_back({target.metric, readings.back().value, readings.back().text});
    record.measures.push_back({&rules::accuracyTarget, target.metric, shown.value, "", target.min, target.max, passed,
                               inspector.isClosed(), file, shown.line});
    if (passed) {
        return std::nullopt;
    }
    const bool low = isLow(shown);
    return Finding{.file = file,
                   .line = shown.line,
                   .message = fmt::format("{} is {}.", target.metric, low ? "below its target" : "above its limit"),
                   .found = shown.text,
                   .required = (low ? "at least " : "at most ") + formatNumber(low ? *target.min : *target.max, 10)};
}

void checkCoverage(const Inspector& inspector, ResultSubject& result, std::optional<double> samples,
                   const std::string& file, int line)
{
    if (!result.isKnown() || inspector.options.skipDatasetSize) {
        return;
    }
    if (const auto& sized = result.benchmark.datasetScenarios; !sized.empty() && !sized.contains(result.scenario())) {
        inspector.raise(
            rules::accuracyCoverage,
            {.file = file,
             .message = fmt::format("{} has no dataset for {}.", result.benchmark.name, nameOf(result.scenario())),
             .advice = "Run one of the benchmark's own scenarios."});
        return;
    }
    const auto wanted = static_cast<double>(result.benchmark.accuracySamples.at(result.scenario()));
    if (samples) {
        result.record.measures.push_back({&rules::accuracyCoverage, "Samples of the accuracy run", *samples, "samples",
                                          wanted, wanted, *samples == wanted, true, file, line});
    }
    if (samples != wanted) {
        inspector.raise(rules::accuracyCoverage,
                        {.file = file,
                         .line = line,
                         .message = !samples            ? "The accuracy run does not say how many samples it had."
                                    : *samples < wanted ? "The accuracy run did not cover the whole dataset."
                                                        : "The accuracy run had more samples than the dataset.",
                         .found = samples ? formatNumber(*samples) + " samples" : "",
                         .required = formatNumber(wanted) + " samples"});
    }
}

} // namespace assay::submission
