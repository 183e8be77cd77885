// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/result_checks.h"

#include "core/submission/checks/folder_checks.h"
#include "core/submission/checks/opened_files.h"
#include "core/submission/checks/review_checks.h"
#include "core/submission/checks/run_checks.h"

namespace assay::submission {
namespace {

void checkPerformance(const Inspector& inspector, ResultSubject& result)
{
    const Entry folder = result.runFolder();
    const bool power = result.hasPower();
    requireFiles(inspector, rules::fileMissing, folder, {names::detailLog, names::summaryLog});
    if (power) {
        refuseOtherFiles(inspector, folder, {names::detailLog, names::summaryLog, names::powerSamples}, Strict::Always);
    } else {
        refuseOtherFiles(inspector, folder, {names::detailLog, names::summaryLog}, Strict::ByRound);
    }
    const Entry file = folder / names::detailLog;
    result.performance = inspector.runLog(file, power);
    if (result.performance) {
        recordRun(inspector, result, file.path());
        reviewPerformanceRun(inspector, result, file);
    }
}

} // namespace

ResultRecord checkResult(const Inspector& inspector, const Entry& folder, const SystemFacts& system,
                         const Benchmark* benchmark)
{
    const auto nameAt = [&](int depth) { return std::string(lastName(leadingNames(folder.path(), depth))); };
    ResultRecord record{folder.path(), nameAt(1), nameAt(2), nameAt(4), nameAt(5), nameAt(6)};
    record.scenario = scenarioNamed(record.scenarioFolder);
    record.layout = system.submitter->layout;
    record.endpoints = inspector.round.checker.knowsEndpoints && isEndpointsResult(folder);
    record.description = system.description;

    ResultSubject result{system, benchmark != nullptr ? *benchmark : inspector.round.unknownModel,
                         placesOf(folder, record.layout), record};
    record.benchmark = result.benchmark.name;
    record.unit = record.scenario ? result.benchmark.unit.at(*record.scenario) : "";
    if (record.scenario && result.benchmark.summaryUnit.contains(*record.scenario)) {
        record.summaryUnit = result.benchmark.summaryUnit.at(*record.scenario);
    }
    if (record.endpoints) {
        checkEndpoints(inspector, result);
    } else {
        checkPerformance(inspector, result);
        checkAccuracy(inspector, result);
        if (inspector.isClosed() && !inspector.options.skipCompliance) {
            checkCompliance(inspector, result);
        }
    }
    checkUnneededFiles(inspector, result);
    checkSampleOutputs(inspector, result);
    checkSettings(inspector, result);
    if (result.hasPower()) {
        checkPower(inspector, result);
    }
    return record;
}

} // namespace assay::submission
