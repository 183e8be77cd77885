// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/folder_checks.h"
#include "core/submission/checks/power_session.h"
#include "core/submission/checks/result_checks.h"
#include "core/submission/checks/run_value.h"

#include <nlohmann/json.hpp>

#include <numeric>

namespace assay::submission {
namespace {

void checkPowerFiles(const Inspector& inspector, const Entry& performance)
{
    const Entry folder = performance / "power";
    const Names expected{"client.json", "client.log", "server.json", "server.log", "ptd_logs.txt"};
    requireFiles(inspector, rules::powerFiles, folder, expected);
    for (const Entry& file : folder.files()) {
        // A hidden file is clutter, whose removal must not cost the power figure.
        if (std::ranges::count(expected, file.name()) == 0 && !isAlwaysAllowed(file.name())) {
            inspector.raiseAs(file.name().starts_with('.') ? FaultKind::Packaging : FaultKind::Power, rules::powerFiles,
                              {.file = file.path(),
                               .message = fmt::format("{} does not belong in performance/power.", file.name()),
                               .advice = "Move it out of this folder."});
        }
    }
    const Names logs{names::detailLog, names::summaryLog, names::powerSamples};
    requireFiles(inspector, rules::powerFiles, performance / "ranging", logs);
    refuseOtherFiles(inspector, performance / "ranging", logs, Strict::Always);
    requireFiles(inspector, rules::powerFiles, performance / "run_1", {names::powerSamples});
}

void checkPowerDocuments(const Inspector& inspector, const Entry& settings)
{
    const std::vector<Entry> documents = powerDocumentsAbove(settings, 3);
    for (const std::string_view start : names::powerDocuments) {
        bool found = false;
        for (const Entry& document : documents) {
            if (!document.name().starts_with(start)) {
                continue;
            }
            found = true;
            if (document.size() == 0 && !inspector.options.skipEmptyFiles) {
                inspector.raise(rules::powerFiles, {.file = document.path(),
                                                    .message = fmt::format("{} is empty.", document.name()),
                                                    .advice = "Fill it in, or submit the result without power."});
            }
        }
        if (!found) {
            inspector.raise(rules::powerFiles, {.file = fmt::format("{}/{}.md", settings.path(), start),
                                                .message = fmt::format("There is no {}.md.", start),
                                                .required = "beside the measurement file, or up to three folders above",
                                                .advice = "Write the document, or submit the result without power."});
        }
    }
}

PowerRun readPowerRun(const Inspector& inspector, const Entry& folder, const RunLog* log, const Rule& rule)
{
    PowerRun run{folder, log != nullptr ? powerWindowOf(*log) : std::nullopt};
    if (const Entry file = folder / names::powerSamples; file.isFile()) {
        run.samples = inspector.readable(file, inspector.cache.powerSamples(file.content()));
    }
    if (log != nullptr && !run.window) {
        inspector.raise(
            rule, {.file = joinPath(folder.path(), names::detailLog),
                   .message = fmt::format("The log of {}/ does not give power_begin and power_end.", folder.name())});
    }
    return run;
}

/// The watts of the power supplies that a system needs, added up over a description of any depth.
double designWattsOf(const Json& part)
{
    if (!part.is_structured()) {
        return 0;
    }
    const Json* supplies = nullptr;
    std::optional<double> needed;
    double sum = 0;
    for (const auto& [key, value] : part.items()) {
        supplies = equalsIgnoringCase(key, "psus") ? &value : supplies;
        needed = equalsIgnoringCase(key, "min psus needed") ? numberOf(value) : needed;
        sum += designWattsOf(value);
    }
    if (supplies == nullptr || !needed) {
        return sum;
    }
    std::vector<double> watts;
    for (const Json& supply : *supplies) {
        watts.push_back(supply.is_object() ? numberOf(supply.value("PowerCapacityWatts", Json())).value_or(0) : 0);
    }
    std::ranges::sort(watts, std::greater());
    watts.resize(*needed >= 0 ? static_cast<std::size_t>(std::min(*needed, static_cast<double>(watts.size()))) : 0);
    return std::accumulate(watts.begin(), watts.end(), 0.0);
}

std::optional<double> readDesignPower(const Inspector& inspector, const ResultSubject& result)
{
    const SystemDescription& description = *result.system.description;
    if (description.fields.contains("system_power_capacity")) {
        return parseNumber(description.field("system_power_capacity"));
    }
    const Entry file = Entry(result.places.result.tree()) / designPowerPath(result.system.path);
    if (!file.isFile()) {
        inspector.warn(rules::powerFiles, {.file = file.path(),
                                           .message = "The system's design power is not given.",
                                           .advice = fmt::format("Describe its power supplies in systems/{}, or give "
                                                                 "system_power_capacity in its description.",
                                                                 file.name())});
    }
    const auto document = inspector.yaml(file, false);
    if (document && document->json->is_null()) {
        inspector.unreadable(file, "It is empty");
    }
    return document ? std::optional(designWattsOf(*document->json)) : std::nullopt;
}

void recordPower(const Inspector& inspector, ResultSubject& result, const PowerRun& run)
{
    if (!run.samples || !run.window) {
        return;
    }
    const auto watts = run.samples->meanWatts(*run.window);
    const RunLog& log = *result.performance;
    const Scenario scenario = result.scenario();
    const bool perQuery = scenario == Scenario::SingleStream || scenario == Scenario::MultiStream;
    const double queries = log.number("result_query_count").value_or(0);
    if (!watts || (perQuery && queries <= 0)) {
        inspector.raise(rules::powerSamples,
                        {.file = joinPath(run.folder.path(), watts ? names::detailLog : names::powerSamples),
                         .message = watts ? "The log gives no result_query_count, so energy per query is unknown."
                                          : "No power sample above 0 W falls in the run's window.",
                         .required = watts ? ""
                                           : fmt::format("samples between {} and {}", log.shown("power_begin"),
                                                         log.shown("power_end"))});
        return;
    }
    const double samples = scenario == Scenario::MultiStream && result.record.inferred() ? multiStreamSamples : 1;
    result.record.power = {perQuery ? *watts * run.window->seconds() * samples * 1000 / queries : *watts,
                           inspector.round.power.unit.at(scenario)};
}

SessionRecord readSessionRecord(const Inspector& inspector, const Entry& file)
{
    SessionRecord record{file, inspector.json(file)};
    std::vector<std::string> absent;
    for (const char* name :
         {"version", "timezone", "modules", "sources", "messages", "uuid", "session_name", "results", "phases"}) {
        if (record.document && !record.json().contains(name)) {
            absent.emplace_back(name);
        }
    }
    if (!absent.empty()) {
        inspector.raise(rules::powerSession,
                        {.file = file.path(), .message = fmt::format("{} lacks {}.", file.name(), join(absent, ", "))});
        record.document = nullptr;
    }
    return record;
}

void checkSession(const Inspector& inspector, const PowerSession& session)
{
    if (!session.client.document || !session.server.document) {
        return;
    }
    for (const auto check : {checkSessionSources, checkSessionIdentity, checkSessionMessages, checkSessionPhases,
                             checkSessionChecksums, checkMeterSetup, checkMeterReplies, checkMeterLog}) {
        try {
            check(inspector, session);
        } catch (const Json::exception& fault) {
            const std::string_view cause = fault.what();
            inspector.raise(
                rules::powerSession,
                {.file = joinPath(session.folder.path(), "power"),
                 .message = fmt::format("client.json or server.json is not as the power tools write it: {}.",
                                        trimmed(cause.substr(cause.find(']') + 1)))});
        }
    }
}

} // namespace

void checkPower(const Inspector& inspector, ResultSubject& result)
{
    const Entry performance = result.places.result / "performance";
    checkPowerFiles(inspector, performance);
    if (inspector.round.checker.needsPowerDocuments && !inspector.options.skipPowerDocuments) {
        checkPowerDocuments(inspector, result.places.settings);
    }
    const PowerRun testing = readPowerRun(inspector, result.runFolder(), result.performance.get(), rules::powerSamples);
    recordPower(inspector, result, testing);
    if (const auto watts = inspector.round.designPower ? readDesignPower(inspector, result) : std::nullopt;
        result.record.power) {
        result.record.power->designWatts = watts;
    }

    const Entry rangingFile = performance / "ranging" / names::detailLog;
    const auto rangingLog = inspector.runLog(rangingFile, true);
    if (rangingLog && inspector.round.checker.needsRangingResult && result.record.value &&
        !valueOfRun(*rangingLog, result.benchmark, result.scenario())) {
        inspector.raise(rules::powerFiles,
                        {.file = rangingFile.path(), .message = "The ranging run's log has no result."});
    }
    if (!inspector.options.skipPowerSession) {
        checkSession(inspector,
                     {performance, readSessionRecord(inspector, performance / "power/client.json"),
                      readSessionRecord(inspector, performance / "power/server.json"),
                      readPowerRun(inspector, performance / "ranging", rangingLog.get(), rules::powerSession),
                      testing});
    }
}

} // namespace assay::submission
