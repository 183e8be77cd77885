// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/adding/run_files.h"

#include "core/base/text.h"
#include "core/submission/fix/stages.h"
#include "core/submission/fix/text_repairs.h"

namespace assay::submission {
namespace {

void takeFiles(RunFiles& run, const Entry& from, std::string_view to, std::initializer_list<std::string_view> wanted)
{
    for (const std::string_view name : wanted) {
        if (Entry file = from / name; file.isFile()) {
            run.files.try_emplace(joinPath(to, name), std::move(file));
        }
    }
}

void takePerformance(RunFiles& run, const SortedRun& sorted, const std::string& folder)
{
    const Entry logs = sorted.at(*sorted.run().logFolder);
    takeFiles(run, logs, folder + "/run_1", {names::detailLog, names::summaryLog});
    if (const auto& session = sorted.run().powerFolder) {
        takeFiles(run, logs, folder + "/run_1", {names::powerSamples});
        takeFiles(run, sorted.at(*session) / "ranging", folder + "/ranging",
                  {names::detailLog, names::summaryLog, names::powerSamples});
        takeFiles(run, sorted.at(*session) / "power", folder + "/power",
                  {"client.json", "client.log", "server.json", "server.log", "ptd_logs.txt"});
    }
}

void takeEndpointsPerformance(RunFiles& run, const SortedRun& sorted, const ResultPlaces& result)
{
    takeFiles(run, sorted.at(sorted.run().folder), run.places.front(), {names::endpointsSummary});
    if (sorted.run().configFile.empty()) {
        return;
    }
    const Entry config = sorted.at(sorted.run().configFile);
    run.places.push_back(endpointsConfig(result.result).path());
    run.files.emplace(run.places.back(), config);
    for (const Entry& audit : (config.parent() / "audit").files()) {
        if (audit.name().starts_with("audit_") && audit.name().ends_with(".json")) {
            run.places.push_back(fmt::format("{}/audit/{}", result.tests.path(), audit.name()));
            run.files.emplace(run.places.back(), audit);
        }
    }
}

void takeAccuracy(RunFiles& run, const SortedRun& sorted, const std::string& folder)
{
    const Entry from = sorted.at(sorted.run().folder);
    if (sorted.record->endpoints) {
        takeFiles(run, from, folder, {names::endpointsAccuracy});
    } else {
        takeFiles(run, from, folder, {names::detailLog, names::summaryLog, names::accuracyLog, names::accuracyText});
        run.accuracyFolder = folder;
    }
    for (const auto& [name, samples] : sorted.benchmark->sampleOutputs) {
        for (const Entry& file : (from / name).files()) {
            const std::string_view stem = file.name().substr(0, file.name().find('.'));
            if (stem == "captions" || std::ranges::count(samples, stem) > 0) {
                run.files.emplace(fmt::format("{}/{}/{}", folder, name, file.name()), file);
            }
        }
    }
}

/// run_verification.py makes a folder in the submission's shape. Its verdicts may also lie beside LoadGen's logs.
void takeTest(RunFiles& run, const SortedRun& sorted, const std::string& folder)
{
    const std::string& test = sorted.run().mode;
    const Entry from = sorted.at(sorted.run().folder);
    takeFiles(run, from, folder, {"verify_accuracy.txt", "verify_performance.txt", "verify_output_len.txt"});
    if (const auto& logs = sorted.run().logFolder) {
        takeFiles(run, sorted.at(*logs), folder + "/performance/run_1", {names::detailLog, names::summaryLog});
    }
    if (test == "TEST04") {
        return;
    }
    const std::string outputs = folder + "/accuracy";
    for (const Entry& place : {from / "accuracy", from}) {
        takeFiles(run, place, outputs,
                  {names::accuracyLog, names::accuracyText, "baseline_accuracy.txt", "compliance_accuracy.txt"});
    }
    run.accuracyFolder = std::ranges::count(testsWithHashedLog, test) > 0 ? outputs : "";
}

} // namespace

RunFiles filesOf(const SortedRun& sorted, const ResultPlaces& result)
{
    const std::string& mode = sorted.run().mode;
    const std::string folder = joinPath((isTestFolder(mode) ? result.tests : result.result).path(), mode);
    RunFiles run{.places = {folder}};
    if (mode == parts::accuracy) {
        takeAccuracy(run, sorted, folder);
    } else if (mode != parts::performance) {
        takeTest(run, sorted, folder);
    } else if (sorted.record->endpoints) {
        takeEndpointsPerformance(run, sorted, result);
    } else {
        takePerformance(run, sorted, folder);
    }
    return run;
}

bool holdsAlready(const Tree& tree, const RunFiles& run)
{
    return std::ranges::all_of(run.files, [&](const auto& each) {
        const auto& [path, source] = each;
        const Entry there = Entry(tree) / path;
        if (!there.isFile()) {
            return false;
        }
        if (source.name() == names::accuracyLog) {
            const auto start = [](const Entry& log) { return log.content()->readPart(0, Content::keptAtEachEnd); };
            return start(there) && start(source) && *start(there) == *start(source);
        }
        const bool gainsHash = source.name() == names::accuracyText;
        if (!gainsHash && there.size() != source.size()) {
            return false;
        }
        const auto ours = there.content()->read();
        const auto theirs = source.content()->read();
        return ours && theirs &&
               (gainsHash ? aroundHash(decodeText(*ours).text) == aroundHash(decodeText(*theirs).text)
                          : *ours == *theirs);
    });
}

} // namespace assay::submission
