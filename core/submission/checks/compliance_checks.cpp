// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/accuracy_figures.h"
#include "core/submission/checks/folder_checks.h"
#include "core/submission/checks/result_checks.h"
#include "core/submission/checks/review_checks.h"
#include "core/submission/checks/run_checks.h"

#include <cmath>

namespace assay::submission {
namespace {

constexpr std::string_view passPhrase = "TEST PASS";

bool hasWholeLine(std::string_view text, std::string_view phrase)
{
    return std::ranges::any_of(splitLines(text), [&](std::string_view line) { return trimmed(line) == phrase; });
}

/// One compliance test of one result.
class TestCheck {
public:
    TestCheck(const Inspector& inspector, ResultSubject& result, Entry folder)
        : m_inspector(inspector), m_result(result), m_folder(std::move(folder)), m_name(m_folder.name())
    {
    }

    void run() const
    {
        if (!m_folder.isFolder()) {
            m_inspector.raise(rules::complianceMissing,
                              {.file = m_folder.path(),
                               .message = fmt::format("The compliance test {} is absent.", m_name),
                               .required = join(m_result.benchmark.compliance, ", ")});
        } else if (m_name == "TEST01") {
            checkTestRun();
            checkOutputs();
        } else if (m_name == "TEST04") {
            checkTestRun();
        } else if (m_name == "TEST06") {
            checkTokens();
        } else {
            requirePass(m_name == "TEST09" ? "verify_output_len.txt" : "verify_accuracy.txt", m_name == "TEST08");
        }
    }

private:
    std::shared_ptr<const DecodedText> verdictText(std::string_view name) const
    {
        requireFiles(m_inspector, rules::complianceMissing, m_folder, {name});
        return m_inspector.text(m_folder / name, [](std::string_view line) {
            return line.starts_with(passPhrase) || contains(line, "check pass:");
        });
    }

    void raiseFailed(std::string_view name, std::string_view text, std::string_view mark, std::string required) const
    {
        Finding finding{.file = joinPath(m_folder.path(), name),
                        .message = fmt::format("{} did not pass.", m_name),
                        .required = std::move(required)};
        const auto lines = splitLines(text);
        const auto line = std::ranges::find_if(lines, [&](std::string_view words) { return contains(words, mark); });
        if (line != lines.end()) {
            finding.line = static_cast<int>(line - lines.begin()) + 1;
            finding.found = trimmed(*line).substr(0, 200);
        }
        m_inspector.raise(rules::complianceFailed, std::move(finding));
    }

    void requirePass(std::string_view name, bool wholeLine) const
    {
        const auto text = verdictText(name);
        if (text && !(wholeLine ? hasWholeLine(text->text, passPhrase) : contains(text->text, passPhrase))) {
            raiseFailed(name, text->text, "TEST FAIL", std::string(passPhrase));
        } else if (text) {
            reviewVerdict(m_inspector, m_result, m_name, m_folder / name, text->text);
        }
    }

    void checkTokens() const
    {
        constexpr std::string_view name = "verify_accuracy.txt";
        const auto text = verdictText(name);
        if (!text) {
            return;
        }
        for (const std::string part : {"First token check pass:", "EOS check pass:", "Sample length check pass:"}) {
            const bool skipped = part.starts_with("First") && hasWholeLine(text->text, part + " Skipped");
            if (!skipped && !hasWholeLine(text->text, part + " True")) {
                raiseFailed(name, text->text, part, part + " True");
            }
        }
        reviewVerdict(m_inspector, m_result, m_name, m_folder / name, text->text);
    }

    void checkTestRun() const
    {
        requirePass("verify_performance.txt", false);
        const Entry run = m_folder / "performance/run_1";
        requireFiles(m_inspector, rules::complianceMissing, run, {names::detailLog, names::summaryLog});
        refuseOtherFiles(m_inspector, run, {names::detailLog, names::summaryLog}, Strict::Always);
        const Entry file = run / names::detailLog;
        if (const auto log = m_inspector.runLog(file)) {
            std::vector<Finding> faults;
            checkRun(m_inspector.into(faults), m_result, *log, file.path());
            raiseRunFaults(*log, std::move(faults));
            reviewTestRun(m_inspector, m_result, m_name, *log, file);
        }
    }

    /// The checker of v6 lets a test's error lines pass, unless it is told to excuse some of them.
    bool toleratesErrorLines(const RunLog& log) const
    {
        const auto isHarmless = [](const RunLog::ErrorLine& error) {
            return contains(error.message, "Multiple conf files");
        };
        return !m_inspector.round.checker.refusesErrorLinesInTests &&
               (!m_inspector.options.submissionExceptions ||
                std::ranges::all_of(unexcusedErrors(log, m_inspector.options), isHarmless));
    }

    /// One finding for the run, since one new run mends all its faults.
    void raiseRunFaults(const RunLog& log, std::vector<Finding> faults) const
    {
        if (faults.empty()) {
            return;
        }
        const auto counts = [&](const Finding& fault) {
            return fault.isError() && !(fault.is(rules::perfLoadgenError) && toleratesErrorLines(log));
        };
        std::ranges::stable_partition(faults, counts);
        const bool tolerated = !counts(faults[0]);
        Finding finding = faults[0];
        finding.message = faults.size() == 1 ? fmt::format("In the run of {}: {}", m_name, finding.message)
                                             : fmt::format("The run of {} has {} faults. The first: {}", m_name,
                                                           faults.size(), finding.message);
        finding.advice.clear();
        if (tolerated) {
            m_inspector.warn(rules::complianceRun, std::move(finding));
        } else {
            m_inspector.raise(rules::complianceRun, std::move(finding));
        }
    }

    void checkOutputs() const
    {
        constexpr std::string_view name = "verify_accuracy.txt";
        constexpr std::string_view baseline = "baseline_accuracy.txt";
        constexpr std::string_view repeated = "compliance_accuracy.txt";
        const Entry folder = m_folder / "accuracy";
        const auto text = verdictText(name);
        if (!text || hasWholeLine(text->text, passPhrase)) {
            const Names expected{names::accuracyText, names::accuracyLog};
            if (auto missing = findMissing(folder, expected);
                missing && m_inspector.round.checker.needsTest01Accuracy) {
                m_inspector.raise(rules::complianceMissing, std::move(*missing));
            } else if (missing) {
                m_inspector.warn(rules::complianceMissing, std::move(*missing));
            }
            if (text) {
                refuseOtherFiles(m_inspector, folder, expected, Strict::ByRound);
                reviewVerdict(m_inspector, m_result, m_name, m_folder / name, text->text);
            }
        } else if (m_inspector.round.checker.takesPassWithinLine && contains(text->text, passPhrase)) {
            raiseFailed(name, text->text, passPhrase, fmt::format("{} alone on its line, or not at all", passPhrase));
        } else if (!(folder / baseline).exists() && !(folder / repeated).exists()) {
            raiseFailed(
                name, text->text, "TEST FAIL",
                fmt::format("{}, or {} and {} in accuracy/ with close figures", passPhrase, baseline, repeated));
        } else {
            const Names expected{names::accuracyText, names::accuracyLog, baseline, repeated};
            requireFiles(m_inspector, rules::complianceMissing, folder, expected);
            refuseOtherFiles(m_inspector, folder, expected, Strict::Always);
            compareAccuracies(folder / baseline, folder / repeated);
        }
    }

    void compareAccuracies(const Entry& baselineFile, const Entry& repeatedFile) const
    {
        const auto& targets = m_result.benchmark.accuracy.at(m_result.scenario());
        const auto needsLine = [&](std::string_view line) { return givesMetric(line, targets); };
        const auto baselineText = m_inspector.text(baselineFile, needsLine);
        const auto repeatedText = m_inspector.text(repeatedFile, needsLine);
        if (!baselineText || !repeatedText) {
            return;
        }
        for (const auto& [file, text] : {std::pair{&baselineFile, baselineText}, {&repeatedFile, repeatedText}}) {
            if (auto misread = findMisreadMetric(*file, text->text, targets)) {
                m_inspector.raise(rules::accuracyMetric, std::move(*misread));
            }
        }
        const auto baselines = readMetrics(baselineText->text, targets);
        const auto repeats = readMetrics(repeatedText->text, targets);
        const auto isUsable = [](const std::vector<MetricReading>& readings) {
            return !readings.empty() && readings.back().form == MetricReading::Form::Plain &&
                   readings.back().value != 0;
        };
        for (std::size_t index = 0; index < targets.size(); ++index) {
            const AccuracyTarget& target = targets[index];
            if (!target.min) {
                continue;
            }
            if (isUsable(baselines[index]) && isUsable(repeats[index])) {
                compareMetric(target, baselines[index].back(), repeats[index].back(), repeatedFile);
                continue;
            }
            const Entry& file = isUsable(baselines[index]) ? repeatedFile : baselineFile;
            m_inspector.raise(rules::complianceFailed,
                              {.file = file.path(),
                               .message = fmt::format("The outputs of TEST01 differ, and {} gives no {} to compare.",
                                                      file.name(), target.metric)});
        }
    }

    void compareMetric(const AccuracyTarget& target, const MetricReading& baseline, const MetricReading& repeated,
                       const Entry& file) const
    {
        const double percent = std::abs(1 - baseline.value / repeated.value) * 100;
        const bool passed = percent <= target.test01TolerancePercent;
        m_result.record.measures.push_back({&rules::complianceFailed,
                                            "TEST01, change of " + target.metric,
                                            percent,
                                            "%",
                                            {},
                                            target.test01TolerancePercent,
                                            passed,
                                            true,
                                            file.path(),
                                            repeated.line});
        if (!passed) {
            m_inspector.raise(rules::complianceFailed,
                              {.file = file.path(),
                               .line = repeated.line,
                               .message = fmt::format("In TEST01, {} is {}% from the baseline's.", target.metric,
                                                      formatNumber(percent, 3)),
                               .found = repeated.text,
                               .required = fmt::format("within {}% of {}", formatNumber(target.test01TolerancePercent),
                                                       baseline.text)});
        }
    }

    const Inspector& m_inspector;
    ResultSubject& m_result;
    Entry m_folder;
    std::string m_name;
};

} // namespace

void checkCompliance(const Inspector& inspector, ResultSubject& result)
{
    for (const std::string& test : result.benchmark.compliance) {
        TestCheck(inspector, result, result.places.tests / test).run();
    }
}

} // namespace assay::submission
