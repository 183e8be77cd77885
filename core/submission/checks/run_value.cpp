// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/run_value.h"

namespace assay::submission {

std::optional<Scenario> scenarioOf(const RunLog& log)
{
    const std::string_view name = log.text("effective_scenario").value_or("");
    const auto scenario = scenarioNamed(name);
    return scenario && nameOf(*scenario) == name ? scenario : std::nullopt;
}

bool isInferred(Scenario folder, Scenario log)
{
    return folder != log && !(folder == Scenario::Interactive && log == Scenario::Server);
}

bool mayInfer(Scenario folder, Scenario log)
{
    return (log == Scenario::SingleStream && (folder == Scenario::MultiStream || folder == Scenario::Offline)) ||
           (log == Scenario::MultiStream && folder == Scenario::Offline);
}

RunValue valueOfRun(const RunLog& log, const Benchmark& benchmark, Scenario folder)
{
    const auto ran = scenarioOf(log);
    if (!ran || !benchmark.resultKey.contains(*ran)) {
        return tl::unexpected(std::string("effective_scenario"));
    }
    const auto figure = [&](const std::string& key) {
        const auto value = log.number(key);
        return value > 0 ? RunValue(*value) : tl::unexpected(key);
    };
    const auto inUnit = [&](double nanoseconds) {
        return nanoseconds / 1e6 / (benchmark.unit.at(folder).ends_with("(s)") ? 1000 : 1);
    };
    auto own = figure(benchmark.resultKey.at(*ran));
    if (!own || !mayInfer(folder, *ran)) {
        return *ran == Scenario::SingleStream || *ran == Scenario::MultiStream ? own.map(inUnit) : own;
    }
    if (folder == Scenario::MultiStream) {
        return figure("early_stopping_latency_ms").map([&](double ns) { return inUnit(ns * multiStreamSamples); });
    }
    if (*ran == Scenario::SingleStream) {
        return figure("result_qps_without_loadgen_overhead");
    }
    return figure("effective_samples_per_query").and_then([&](double samples) {
        return figure("result_mean_query_latency_ns").map([&](double ns) { return samples * 1000 / (ns / 1e6); });
    });
}

std::optional<std::string> lackingFigure(const RunLog& log, const Round& round, const Benchmark& benchmark,
                                         Scenario folder)
{
    for (const Benchmark* source : {&benchmark, &round.unknownModel}) {
        if (const RunValue value = valueOfRun(log, *source, folder); !value) {
            return value.error();
        }
    }
    return std::nullopt;
}

} // namespace assay::submission
