// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/runs/judge_run.h"

#include "core/submission/checks/result_checks.h"

namespace assay::submission {
namespace {

/// A node that can stand anywhere, since no link is left in it.
NodePtr withoutLinks(const Entry& entry)
{
    NodePtr node = entry.tree().resolve(entry.path()).node;
    if (!node || !node->hasLinks) {
        return node;
    }
    std::vector<Node::Child> children;
    for (const auto& [name, child] : node->children) {
        if (const Entry below = entry / name; below.isFile() || child->isFolder()) {
            children.push_back({name, withoutLinks(below)});
        }
    }
    return Node::folder(std::move(children));
}

/// A made-up tree of one result, in which a run's files lie where the checks look for them.
class StandInResult {
public:
    StandInResult(const Tree& pile, const FoundRun& found)
        : m_pile(pile),
          m_path(fmt::format("closed/-/results/-/-/{}", nameOf(found.record.scenario.value_or(Scenario::Offline))))
    {
        const LooseRun& run = found.run;
        if (found.record.endpoints) {
            place(run.folder, run.mode);
            if (!run.configFile.empty()) {
                place(run.configFile, "config.yaml");
            }
        } else if (run.mode == parts::accuracy) {
            place(*run.logFolder, run.mode);
        } else if (run.mode == parts::performance) {
            place(run.powerFolder.value_or(*run.logFolder), run.powerFolder ? "performance" : "performance/run_1");
        } else {
            place(run.folder, run.mode);
            if (run.logFolder) {
                place(*run.logFolder, run.mode + "/performance/run_1");
                place(*run.logFolder, "performance/run_1"); // So that it gets a value and its headroom too.
            }
        }
    }

    Entry folder() const { return Entry(m_tree) / m_path; }

    /// Where a file of the made-up tree lies in the pile, if it is one of the run's.
    std::optional<std::string> inPile(std::string_view file) const
    {
        for (auto each = m_placed.rbegin(); each != m_placed.rend(); ++each) {
            if (const auto& [origin, target] = *each; isWithin(file, target)) {
                return joinPath(origin, file.substr(std::min(target.size() + 1, file.size())));
            }
        }
        return std::nullopt;
    }

private:
    void place(const std::string& origin, std::string_view part)
    {
        if (std::string target = joinPath(m_path, part); m_tree.canWrite(target)) {
            m_tree = m_tree.with(target, withoutLinks(Entry(m_pile) / origin));
            m_placed.emplace_back(origin, std::move(target));
        }
    }

    const Tree& m_pile;
    std::string m_path;
    Tree m_tree;
    std::vector<std::pair<std::string, std::string>> m_placed;
};

bool isTestRun(const LooseRun& run)
{
    return run.mode != parts::performance && run.mode != parts::accuracy;
}

/// The run's benchmark, or the round's defaults, with the run's test as its only one.
Benchmark benchmarkOfTest(const Round& round, const LooseRun& run)
{
    Benchmark benchmark = run.judgedAs != nullptr ? *run.judgedAs : round.unknownModel;
    benchmark.compliance = {run.mode};
    for (const Scenario scenario : allScenarios) {
        benchmark.accuracy.try_emplace(scenario);
        benchmark.accuracySamples.try_emplace(scenario);
    }
    return benchmark;
}

/// A test's log was also checked as a performance run, but binds only as far as it does in a submission.
void relaxForTest(std::vector<Finding>& findings, ResultRecord& record)
{
    // The test's audit.config overrides the settings that the rules fix.
    std::erase_if(findings, [](const Finding& each) { return each.is(rules::reviewSettings); });
    const auto ofRun =
        std::ranges::find_if(findings, [](const Finding& each) { return each.is(rules::complianceRun); });
    if (ofRun == findings.end()) {
        std::erase_if(findings, [](const Finding& each) {
            return each.kind == FaultKind::Run || each.is(rules::perfEqualIssue) || each.is(rules::perfQueryCount);
        });
        std::erase_if(record.measures,
                      [](const Measure& each) { return !each.passed && each.rule != &rules::complianceFailed; });
    } else if (!ofRun->isError()) {
        for (Finding& finding : findings) {
            if (finding.kind == FaultKind::Run) {
                finding.severity = Severity::Warning;
                finding.state = ResultState::Valid;
            }
        }
    }
}

void noteChecksNotMade(const Entry& root, FoundRun& found)
{
    LooseRun& run = found.run;
    const auto leftOut = [&](std::vector<const Rule*> list, const std::string& why) {
        run.notChecked.insert(run.notChecked.end(), list.begin(), list.end());
        run.whyNotChecked += (run.whyNotChecked.empty() ? "" : " ") + why;
    };
    const std::string unknown = "The log does not tell the benchmark.";
    if (run.mode != parts::accuracy) {
        if (run.judgedAs == nullptr && run.logFolder) {
            leftOut({&rules::perfSampleCount, &rules::perfDuration, &rules::perfQueryCount, &rules::perfLatency,
                     &rules::perfTokenLatency, &rules::perfEqualIssue},
                    unknown);
        }
        if (isTestRun(run) && !found.verified) {
            leftOut({&rules::complianceFailed}, "The test's run_verification.py has not been run.");
        }
    } else if (run.judgedAs == nullptr) {
        leftOut({&rules::accuracyMetric, &rules::accuracyTarget, &rules::accuracyCoverage}, unknown);
    } else if (!found.record.endpoints && !(root / run.folder / names::accuracyText).isFile()) {
        leftOut({&rules::accuracyMetric, &rules::accuracyTarget},
                "There is no accuracy.txt: the benchmark's accuracy script writes it.");
    } else if (found.record.benchmark.empty()) {
        leftOut({&rules::accuracyTarget},
                fmt::format("The log does not tell the benchmark, so only the lowest target was checked, that of {}.",
                            run.judgedAs->name));
    }
}

/// What a submission would report as a missing file, and without which there is nothing to judge.
void requireOwnFiles(const Inspector& inspector, const Entry& root, const FoundRun& found)
{
    const LooseRun& run = found.run;
    if (found.record.endpoints && run.mode == parts::performance && run.configFile.empty()) {
        inspector.raise(rules::fileMissing, {.file = joinPath(run.folder, "config.yaml"),
                                             .message = "There is no config.yaml in this folder or the one above."});
    } else if (!found.record.endpoints && run.logFolder && !(root / *run.logFolder / names::detailLog).isFile()) {
        inspector.raise(
            rules::fileMissing,
            {.file = joinPath(*run.logFolder, names::detailLog),
             .message = fmt::format("There is no {}, or it is a link that leaves this folder.", names::detailLog)});
    }
}

std::vector<Finding> findingsOfStoppedRun(const Submission& source, const FoundRun& found)
{
    std::vector<Finding> findings;
    Inspector(*source.round, source.options, *source.cache, findings)
        .about(found.record.path)
        .raise(rules::perfValidity,
               {.file = joinPath(found.run.logFolder.value_or(""), names::detailLog),
                .message = "The run never ended, and has written nothing for hours.",
                .advice = "If it was stopped, run it again. If it is still at work, it is judged when it ends."});
    return findings;
}

} // namespace

std::vector<Finding> judgeRun(const Submission& source, FoundRun& found)
{
    static const SystemFacts anySystem{"closed/-/results/-", std::make_shared<SubmitterFacts>(),
                                       std::make_shared<SystemDescription>()};
    const LooseRun& run = found.run;
    ResultRecord& record = found.record;
    record.description = anySystem.description;
    if (run.running) {
        record.state = ResultState::Incomplete;
        record.valid = false;
        return {};
    }
    if (found.stopped) {
        record.state = ResultState::Failed;
        record.valid = false;
        return findingsOfStoppedRun(source, found);
    }
    CheckOptions options = source.options;
    options.skipCompliance = !isTestRun(run);
    options.skipSampleOutputs = true;
    const auto ofTest = isTestRun(run) ? std::optional(benchmarkOfTest(*source.round, run)) : std::nullopt;
    const StandInResult result(source.tree, found);
    std::vector<Finding> raised;
    const Inspector inspector(*source.round, options, *source.cache, raised);
    ResultRecord checked = checkResult(inspector.about(result.folder().path()), result.folder(), anySystem,
                                       ofTest ? &*ofTest : run.judgedAs);
    if (ofTest) {
        relaxForTest(raised, checked);
    }

    std::vector<Finding> findings;
    requireOwnFiles(inspector.into(findings), Entry(source.tree), found);
    for (Finding& finding : raised) {
        const auto file = result.inPile(finding.file);
        const auto repeats = [&](const Finding& other) {
            return other.file == file && other.message == finding.message;
        };
        if (finding.rule->scope == RuleScope::Run && file && std::ranges::none_of(findings, repeats)) {
            finding.file = *file;
            findings.push_back(std::move(finding));
        }
    }
    for (Finding& finding : findings) {
        finding.path = record.path;
        record.state = std::max(record.state, finding.state);
    }
    std::ranges::stable_partition(findings, &Finding::isError);
    for (Measure& measure : checked.measures) {
        measure.file = result.inPile(measure.file).value_or("");
    }
    record.valid = record.state == ResultState::Valid;
    record.value = checked.value;
    record.unit = checked.value ? checked.unit : "";
    record.accuracy = std::move(checked.accuracy);
    record.power = std::move(checked.power);
    record.measures = std::move(checked.measures);
    noteChecksNotMade(Entry(source.tree), found);
    return findings;
}

} // namespace assay::submission
