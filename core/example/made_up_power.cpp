// SPDX-License-Identifier: GPL-3.0-only
#include "core/example/made_up_logs.h"
#include "core/submission/tree/digest.h"

#include <fmt/chrono.h>
#include <nlohmann/json.hpp>

#include <cmath>

namespace assay::example {
namespace {

/// Times are seconds from here, which is noon on 1 July 2025.
constexpr std::time_t sessionStart = 1751371200;
constexpr int runSeconds = 2000;
constexpr int idleSeconds = 100;
constexpr int phaseSeconds = runSeconds + 2 * idleSeconds;

std::string timeText(int seconds)
{
    return fmt::format("{:%m-%d-%Y %H:%M:%S}.000", fmt::gmtime(sessionStart + seconds));
}

/// Adds the logs of the run in the phase that starts at `start`, and returns the phase's steps.
Json addPowerRun(Files& files, const MadeUpRun& run, const std::string& folder, int start)
{
    const int begin = start + idleSeconds;
    files[folder + "/mlperf_log_detail.txt"] =
        performanceLog(run, {{"power_begin", timeText(begin)}, {"power_end", timeText(begin + runSeconds)}});
    files[folder + "/mlperf_log_summary.txt"] = "A made-up run\nResult is : VALID\n";
    for (int time = start; time <= start + phaseSeconds; time += 20) {
        const bool busy = time > begin && time < begin + runSeconds;
        files[folder + "/spl.txt"] +=
            fmt::format("Time,{},Watts,{:.1f},Volts,230,Amps,20,PF,0.99,Mark,made_up\n", timeText(time),
                        busy ? 6400 + 90 * std::sin(time / 70.0) + 40 * std::sin(time / 9.0) : 1500);
    }
    Json steps = Json::array();
    for (const int time : {start, start + 1, start + phaseSeconds - 1, start + phaseSeconds}) {
        steps.push_back(Json::array({sessionStart + time, time}));
    }
    return steps;
}

Json exchanges(std::initializer_list<std::pair<std::string, std::string>> pairs)
{
    Json list = Json::array();
    for (const auto& [command, reply] : pairs) {
        list.push_back({{"cmd", command}, {"reply", reply}});
    }
    return list;
}

Json meterExchanges(const std::string& meter, const std::string& version)
{
    const std::pair<std::string, std::string> amps{"SR,A,Auto", "Range A changed"};
    const std::pair<std::string, std::string> volts{"SR,V,Auto", "Range V changed"};
    const std::pair<std::string, std::string> go{
        "Go,1000,0,made_up", "Starting untimed measurement, maximum 500000 samples at 1000ms with 0 rampup samples"};
    const std::pair<std::string, std::string> stop{"Stop", "Stopping untimed measurement"};
    return exchanges({{"Hello", "Hello"},
                      {"Identify", fmt::format("{},1000,version={}-made-up", meter, version)},
                      {"RR", "Ranges,1,20.0,1,300.0"},
                      volts,
                      amps,
                      go,
                      stop,
                      volts,
                      amps,
                      amps,
                      go,
                      stop,
                      {"Stop", "Error: no measurement to stop"},
                      volts,
                      amps});
}

} // namespace

Files powerFiles(const MadeUpRun& run)
{
    const submission::PowerRules& rules = run.round.power;
    const auto& [meter, deviceType] = *rules.meters.begin();
    Files files{{"power/client.log", "A made-up session\n"}, {"power/server.log", "A made-up session\n"}};
    Json record;
    record["version"] = "1.0";
    record["timezone"] = 0;
    record["session_name"] = "made_up";
    record["modules"] = Json::array();
    record["sources"] = rules.sourceChecksums.at(0);
    record["uuid"] = {{"client", "00000000-0000-4000-8000-000000000001"},
                      {"server", "00000000-0000-4000-8000-000000000002"}};
    record["messages"] = exchanges({{"mlcommons/power client v3", "mlcommons/power server v3"}, {"time", "0"}});
    record["phases"]["ranging"] = addPowerRun(files, run, "ranging", 0);
    record["phases"]["testing"] = addPowerRun(files, run, "run_1", phaseSeconds);
    files["power/ptd_logs.txt"] = fmt::format(
        "{0}: Uncertainty checking for {1} is activated\n{2}: Go with mark 'made_up_ranging'\n{3}: Completed test\n"
        "{3}: Go with mark 'made_up_testing'\n{4}: Completed test\n",
        timeText(-10), meter, timeText(0), timeText(phaseSeconds), timeText(2 * phaseSeconds));
    for (const auto& [name, bytes] : files) {
        record["results"][name] = submission::Digest::of(submission::Digest::Algorithm::Sha1, bytes);
    }
    files["power/client.json"] = formatJson(record);
    record["ptd_messages"] = meterExchanges(meter, rules.daemonVersions.at(0));
    record["ptd_config"] =
        Json::array({{{"command", Json::array({"ptd"})}, {"device_type", deviceType}, {"channel", nullptr}}});
    files["power/server.json"] = formatJson(record);

    Files placed;
    for (auto& [name, bytes] : files) {
        placed["performance/" + name] = std::move(bytes);
    }
    return placed;
}

} // namespace assay::example
