// SPDX-License-Identifier: GPL-3.0-only
#include "core/example/example_submission.h"

#include "core/base/resource.h"
#include "core/example/submission_builder.h"

#include "core/example/made_up_logs.h"
#include <nlohmann/json.hpp>

namespace assay::example {
namespace {

using submission::joinPath;

Json recipeOfExample()
{
    return orThrow(parseJson(resource("example/submission.json")));
}

/// As a harness leaves it: long, and not yet hashed.
void makeAccuracyLogWhole(Files& files)
{
    std::string log = "[";
    for (int sample = 0; sample < 400; ++sample) {
        log += fmt::format(R"({0}{{ "seq_id" : {1}, "qsl_idx" : {1}, "data" : "{1:032X}" }})",
                           sample == 0 ? "\n" : ",\n", sample);
    }
    for (auto& [name, bytes] : files) {
        if (name.ends_with("mlperf_log_accuracy.json")) {
            bytes = log + "\n]\n";
        } else if (name == "accuracy.txt" || name.ends_with("/accuracy.txt")) {
            bytes.erase(bytes.rfind("hash="));
        }
    }
}

Files filesOfLooseRun(const submission::Round& round, const Json& wanted)
{
    const MadeUpRun run{
        round, round.benchmarks.at(wanted["benchmark"].get<std::string>()),
        submission::scenarioNamed(wanted["scenario"].get<std::string>()).value_or(submission::Scenario::Offline),
        wanted.value("speed", 1.0)};
    const std::string part = wanted.value("part", "performance/run_1") + '/';
    Files files;
    for (const Files& each : {performanceFiles(run), accuracyFiles(run), complianceFiles(run)}) {
        for (const auto& [name, bytes] : each) {
            if (name.starts_with(part)) {
                files[name.substr(part.size())] = bytes;
            }
        }
    }
    makeAccuracyLogWhole(files);
    if (wanted.contains("first_token_ms")) {
        files = sweepFiles(run, wanted["first_token_ms"].get<double>(), wanted["per_token_ms"].get<double>());
    } else if (wanted.value("running", false)) {
        files = unfinishedFiles(run);
    }
    return files;
}

} // namespace

Result<> writeSubmission(const fs::path& folder)
{
    return guarded([&] {
        const Json recipe = recipeOfExample();
        SubmissionBuilder builder(recipe["round"].get<std::string>());
        builder.write("README.md",
                      "This submission is made up, to show what Assay does. Nothing in it was measured.\n");
        for (const auto& [path, type] : recipe["systems"].items()) {
            builder.addSystem(path, type.get<std::string>());
        }
        for (const auto& [path, result] : recipe["results"].items()) {
            builder.addResult(path, result.value("power", false), result["speed"].get<double>());
            const Json changes = result.value("log", Json::object());
            for (const auto& [key, value] : changes.items()) {
                builder.setLogValue(path + "/performance/run_1/mlperf_log_detail.txt", key, value);
            }
            if (result.contains("without")) {
                builder.remove(joinPath(path, result["without"].get<std::string>()));
            }
        }
        for (const Json& typo : recipe["typos"]) {
            builder.replace(typo["file"].get<std::string>(), typo["right"].get<std::string>(),
                            typo["typed"].get<std::string>());
        }
        return builder.writeTo(folder);
    });
}

Result<> writeRuns(const fs::path& folder)
{
    return guarded([&] {
        const Json recipe = recipeOfExample();
        SubmissionBuilder builder(recipe["round"].get<std::string>());
        for (const auto& [path, wanted] : recipe["runs"].items()) {
            for (const auto& [name, bytes] : filesOfLooseRun(builder.round(), wanted)) {
                builder.write(joinPath(path, name), bytes);
            }
        }
        return builder.writeTo(folder);
    });
}

} // namespace assay::example
