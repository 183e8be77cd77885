// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/check.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/submission/checks/checker.h"
#include "core/submission/checks/review_checks.h"
#include "core/submission/checks/tree_checks.h"
#include "core/submission/part.h"
#include "core/submission/warning_policy.h"

namespace assay::submission {
namespace {

void gather(Report& report, const SubmitterReport& submitter)
{
    const auto take = [&](const std::vector<Finding>& findings) {
        report.findings.insert(report.findings.end(), findings.begin(), findings.end());
    };
    report.submitters.push_back({submitter.path, submitter.facts->layout});
    take(submitter.findings);
    for (const SystemReport& system : submitter.systems) {
        take(system.findings);
        for (const auto& model : system.models) {
            take(model->findings);
            report.results.insert(report.results.end(), model->results.begin(), model->results.end());
        }
    }
}

void addExtraWarnings(Report& report, const std::vector<ExtraCheck>& checks)
{
    for (const ExtraCheck& extra : checks) {
        for (const ResultRecord& record : report.results) {
            extra(record, report.findings);
        }
    }
}

Report checkScope(const Submission& submission, Progress& progress)
{
    const std::vector<Entry> submitters = submittersOf(submission.tree, submission.scope);
    std::size_t total = 0;
    for (const Entry& submitter : submitters) {
        total += scenarioFolders(submitter).size();
    }
    requireSoundPolicy(submission.options, submission.round.get());
    Report report{.skipped = skippedBy(submission.options)};
    if (submission.round) {
        report.round = submission.round->name;
        progress.begin("Checking results", total);
        std::vector<std::shared_ptr<const SubmitterReport>> parts(submitters.size());
        parallelFor(parts.size(), [&](std::size_t index) {
            parts[index] = submission.checker->submitter(submission.tree, submitters[index].path(), progress, true);
        });
        report.results.reserve(total);
        for (const auto& part : parts) {
            gather(report, *part);
        }
        if (!std::ranges::is_sorted(report.results, {}, &ResultRecord::path)) {
            std::ranges::sort(report.results, {}, &ResultRecord::path);
        }
        const Inspector inspector = submission.checker->inspector(report.findings);
        checkRoot(inspector, submission.tree, submission.scope);
        reviewPeers(inspector, submission.tree, report.results);
        foldRepeatedWarnings(report.findings);
        addExtraWarnings(report, submission.options.extraChecks);
    } else if (total > 0) {
        throwFailure("The seeds of the performance logs are those of no round that Assay knows. Name the round with "
                     "--version, or give its figures with --rules.");
    }
    std::ranges::copy(submission.archiveFindings, std::back_inserter(report.findings));
    narrowToPart(report, submission.scope);
    applyWarningPolicy(report, submission.options.warnings);
    if (report.results.empty()) {
        std::erase_if(report.findings, [](const Finding& finding) { return finding.is(rules::treeEmpty); });
        report.findings.push_back(emptyTreeFinding(submission.tree, submission.scope));
    }
    std::ranges::stable_sort(report.findings, [](const Finding& a, const Finding& b) {
        return std::tie(a.path, b.severity) < std::tie(b.path, a.severity);
    });
    for (ResultRecord& record : report.results) {
        for (const Finding* finding : report.findingsFor(record)) {
            record.state = std::max(record.state, finding->state);
        }
        record.valid = record.state == ResultState::Valid;
    }
    return report;
}

} // namespace

std::span<const Switch<CheckOptions>> checkSwitches()
{
    using Options = CheckOptions;
    static constexpr Switch<Options> switches[] = {
        {"--skip-extra-accuracy-files-check", "Do not require sample images and videos", &Options::skipSampleOutputs},
        {"--skip_compliance", "Do not check compliance tests", &Options::skipCompliance},
        {"--skip-power-check", "Do not check power sessions", &Options::skipPowerSession},
        {"--skip-check-power-measure-files", "Do not require the power documents", &Options::skipPowerDocuments},
        {"--skip-meaningful-fields-emptiness-check", "Allow empty fields in descriptions", &Options::skipEmptyFields},
        {"--skip-empty-files-check", "Allow empty settings files", &Options::skipEmptyFiles},
        {"--skip-extra-files-in-root-check", "Allow any file in the root", &Options::skipRootFiles},
        {"--skip-all-systems-have-results-check", "Allow systems without results", &Options::skipUnusedSystems},
        {"--skip-calibration-check", "Do not require calibration.md", &Options::skipCalibration},
        {"--skip-dataset-size-check", "Allow accuracy runs over part of the dataset", &Options::skipDatasetSize},
        {"--submission-exceptions", "Excuse a LoadGen built with uncommitted changes", &Options::submissionExceptions},
    };
    return switches;
}

std::vector<std::string> skippedBy(const CheckOptions& options)
{
    std::vector<std::string> flags;
    for (const auto& option : checkSwitches()) {
        if (options.*option.member) {
            flags.emplace_back(option.flag);
        }
    }
    std::vector<std::string> scenarios;
    for (const Scenario scenario : allScenarios) {
        if (std::ranges::count(options.scenariosToSkip, scenario) > 0) {
            scenarios.emplace_back(nameOf(scenario));
        }
    }
    if (!scenarios.empty()) {
        flags.push_back("--scenarios-to-skip=" + join(scenarios, ","));
    }
    return flags;
}

bool Scope::covers(std::string_view divisionName, std::string_view submitterName) const
{
    return ((division.empty() || division == divisionName) && (submitter.empty() || submitter == submitterName)) ||
           reached.contains(joinPath(divisionName, submitterName));
}

Result<Report> check(const Submission& submission, Progress& progress)
{
    return guarded([&] { return checkScope(submission, progress); });
}

bool looksPublished(const Report& report)
{
    std::set<std::string> needing;
    std::set<std::string> lacking;
    for (const Finding& finding : report.findings) {
        if (finding.is(rules::accuracySamples) && finding.found == "none") {
            needing.insert(report.result(finding.path)->benchmark);
            lacking.insert(finding.path);
        }
    }
    return !lacking.empty() && std::ranges::all_of(report.results, [&](const ResultRecord& record) {
        return !needing.contains(record.benchmark) || lacking.contains(record.path);
    });
}

} // namespace assay::submission
