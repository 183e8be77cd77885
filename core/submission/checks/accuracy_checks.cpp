// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/accuracy_figures.h"
#include "core/submission/checks/folder_checks.h"
#include "core/submission/checks/result_checks.h"
#include "core/submission/checks/review_checks.h"
#include "core/submission/checks/run_checks.h"
#include "core/submission/checks/wording.h"

namespace assay::submission {
namespace {

using Form = MetricReading::Form;

/// As MLCommons' summary has them: the metrics with a minimum, in the order of their lines.
std::string accuracyCell(const std::vector<AccuracyTarget>& targets, const std::vector<std::vector<MetricReading>>& all)
{
    std::multimap<int, std::string> byLine;
    for (std::size_t index = 0; index < targets.size(); ++index) {
        if (targets[index].min && !all[index].empty()) {
            byLine.emplace(all[index][0].line, fmt::format("{}: {}", targets[index].metric, all[index].back().text));
        }
    }
    std::string cell;
    for (const auto& [line, text] : byLine) {
        cell += (cell.empty() ? "" : "  ") + text;
    }
    return cell;
}

void checkMetrics(const Inspector& inspector, ResultSubject& result, const Entry& file, std::string_view text)
{
    const auto& targets = result.benchmark.accuracy.at(result.scenario());
    const auto all = readMetrics(text, targets);
    std::map<Form, std::vector<std::string>> byForm;
    std::map<Form, int> lines;
    std::vector<std::string> absent;
    for (std::size_t index = 0; index < targets.size(); ++index) {
        const AccuracyTarget& target = targets[index];
        if (all[index].empty()) {
            if (target.min) {
                absent.push_back(target.metric);
            }
            continue;
        }
        if (const MetricReading& last = all[index].back(); target.min || last.form == Form::Wrapped) {
            byForm[last.form].push_back(target.metric);
            lines[last.form] = last.line;
        }
        if (auto finding = holdToTarget(inspector, result.record, target, all[index], file.path())) {
            inspector.raise(rules::accuracyTarget, std::move(*finding));
        }
    }
    result.record.reportedAccuracy = accuracyCell(targets, all);

    if (auto misread = findMisreadMetric(file, text, targets)) {
        inspector.raise(rules::accuracyMetric, std::move(*misread));
    }
    if (byForm.contains(Form::Wrapped)) {
        inspector.raise(rules::accuracyMetric,
                        {.file = file.path(),
                         .line = lines[Form::Wrapped],
                         .message = fmt::format("MLCommons' checker cannot read {}: the figure is "
                                                "wrapped in the name of its type.",
                                                join(byForm[Form::Wrapped], ", ")),
                         .required = "the plain number",
                         .advice = "Remove the np.float64(...) that NumPy 2 prints around numbers."});
    }
    const bool needsAll = inspector.isClosed() || !(byForm.contains(Form::Plain) || byForm.contains(Form::Wrapped));
    if (needsAll && byForm.contains(Form::Loose)) {
        inspector.raise(rules::accuracyMetric,
                        {.file = file.path(),
                         .line = lines[Form::Loose],
                         .message = fmt::format("MLCommons' checker cannot read {} as written: it "
                                                "takes no other case, quotes, spacing or number format.",
                                                join(byForm[Form::Loose], ", "))});
    }
    if (!absent.empty() && (inspector.isClosed() || byForm.empty())) {
        inspector.raise(rules::accuracyMetric, {.file = file.path(),
                                                .message = fmt::format("accuracy.txt does not give {}.", fewOf(absent)),
                                                .required = join(absent, ", ")});
    }
}

void checkTruncation(const Inspector& inspector, const Entry& log, const Entry& file, const DecodedText* text)
{
    const std::uint64_t limit = inspector.round.maxAccuracyLogBytes;
    if (log.isFile() && log.size() > limit) {
        inspector.raise(rules::accuracyTruncation, {.file = log.path(),
                                                    .message = "The accuracy log is not truncated.",
                                                    .found = bytesBeyond(log.size(), limit),
                                                    .required = "at most " + formatBytes(limit)});
    } else if (text == nullptr || !inspector.isClosed() || !hashLineOf(text->text).empty()) {
        return;
    } else if (withPlainHashLine(text->text) != text->text) {
        inspector.raise(
            rules::accuracyTruncation,
            {.file = file.path(),
             .message =
                 "MLCommons' checker cannot read the hash line of accuracy.txt: it takes no spaces and no other case.",
             .required = "hash=<SHA-256>, alone on its line",
             .advice = "Apply the fix that repairs the line."});
    } else {
        inspector.raise(rules::accuracyTruncation,
                        {.file = file.path(),
                         .message = "accuracy.txt does not give the hash of the accuracy log.",
                         .required = "a line hash=<SHA-256 of the whole log>",
                         .advice = "Apply the fix that adds the hash. If the log is already cut, put the whole log "
                                   "back first: the hash of a cut log would be false."});
    }
}

} // namespace

void checkAccuracy(const Inspector& inspector, ResultSubject& result)
{
    const Entry folder = result.places.result / "accuracy";
    const Names expected{names::accuracyText, names::detailLog, names::summaryLog, names::accuracyLog};
    requireFiles(inspector, rules::fileMissing, folder, expected);
    refuseOtherFiles(inspector, folder, expected, Strict::ByRound);

    const Entry file = folder / names::accuracyText;
    const auto text = inspector.text(file, [&](std::string_view line) {
        return !hashLineOf(line).empty() ||
               (result.isKnown() && givesMetric(line, result.benchmark.accuracy.at(result.scenario())));
    });
    if (text && result.isKnown()) {
        checkMetrics(inspector, result, file, text->text);
    }
    if (text) {
        reviewAccuracyText(inspector, result, file, text->text);
    }
    checkTruncation(inspector, folder / names::accuracyLog, file, text.get());

    const Entry detail = folder / names::detailLog;
    if (const auto log = inspector.runLog(detail)) {
        constexpr std::string_view ownCount = "effective_accuracy_sample_count";
        const std::string_view key = log->has(ownCount) ? ownCount : "qsl_reported_total_count";
        checkCoverage(inspector, result, log->number(key), detail.path(), log->line(key));
        checkErrorLines(inspector, rules::accuracyLoadgenError, *log, detail.path());
        reviewAccuracyRun(inspector, result, *log, detail);
    }
}

} // namespace assay::submission
