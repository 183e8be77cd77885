// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/round_detection.h"

#include "core/base/parallel.h"
#include "core/submission/checks/run_checks.h"
#include "core/submission/logs/endpoints_log.h"

namespace assay::submission {

std::shared_ptr<const RunLog> performanceRunOf(const Entry& result, FileCache& cache)
{
    if (const Entry file = result / "performance/run_1" / names::detailLog; file.isFile()) {
        return cache.runLog(file.content(), (result / "performance/power").exists()).value_or(nullptr);
    }
    const Entry configFile = endpointsConfig(result);
    const Entry summaryFile = result / "performance/result_summary.json";
    if (!configFile.isFile() || !summaryFile.isFile()) {
        return nullptr;
    }
    const auto config = cache.yaml(configFile.content());
    const auto summary = cache.json(summaryFile.content());
    if (!config || !summary) {
        return nullptr;
    }
    return std::make_shared<RunLog>(endpointsRun(*(*config)->json, *(*summary)->json, scenarioNamed(result.name())));
}

RoundPtr detectRound(const std::vector<Entry>& results, FileCache& cache, Progress& progress)
{
    progress.begin("Reading performance logs", results.size());
    std::vector<RoundPtr> votes(results.size());
    parallelFor(results.size(), [&](std::size_t index) {
        progress.stopIfCancelled();
        if (const auto log = performanceRunOf(results[index], cache)) {
            votes[index] = roundOfSeeds(*log, builtInRounds());
        }
        progress.advance();
    });
    // A submission that is being put together may have had its accuracy runs first.
    if (std::ranges::none_of(results, [](const Entry& result) { return (result / "performance").exists(); })) {
        std::ranges::transform(results, votes.begin(), [&](const Entry& result) {
            const Entry file = result / "accuracy" / names::detailLog;
            const auto log = file.isFile() ? cache.runLog(file.content(), false).value_or(nullptr) : nullptr;
            return log ? roundOfSeeds(*log, builtInRounds()) : nullptr;
        });
    }
    return roundWithMostVotes(votes);
}

RoundPtr roundWithMostVotes(const std::vector<RoundPtr>& votes)
{
    RoundPtr winner;
    std::ptrdiff_t most = 1;
    for (const RoundPtr& round : builtInRounds()) {
        if (const auto count = std::ranges::count(votes, round); count >= most) {
            most = count;
            winner = round;
        }
    }
    return winner;
}

RoundPtr roundAskedFor(const CheckOptions& options)
{
    if (options.rulesFile.empty()) {
        return options.round.empty() ? nullptr : orThrow(builtInRound(options.round));
    }
    RoundPtr round = orThrow(loadRound(options.rulesFile));
    if (!options.round.empty() && options.round != round->name) {
        throwFailure("{} holds the rules of {}, not of {}.", options.rulesFile.string(), round->name, options.round);
    }
    return round;
}

} // namespace assay::submission
