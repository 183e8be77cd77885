// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/folder_checks.h"
#include "core/submission/checks/power_session.h"
#include "core/submission/checks/result_checks.h"
#include "core/submission/checks/run_value.h"
#include "core/submission/logs/json_shape.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

/// MLCommons' checker reads every file of a session's folder, to work out its checksum.
void refuseBrokenLinks(const Inspector& inspector, const Entry& folder)
{
    for (const auto& [name, node] : folder.node()->children) {
        const Entry entry = folder / name;
        if (node->isFolder()) {
            refuseBrokenLinks(inspector, entry);
        } else if (node->isLink() && !entry.exists()) {
            inspector.unreadable(entry, "it is a link that leads nowhere in the submission");
        }
    }
}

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
    if (!watts || (perQuery && queries < 1)) {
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

SessionRecord readSessionRecord(const Inspector& inspector, const Entry& file, bool ofServer)
{
    static const Json both = Json::parse(R"({"version": null, "timezone": null, "modules": null, "sources": {},
        "messages": [{"cmd": "", "reply": null}], "uuid": {"client": "", "server": ""}, "session_name": null,
        "results": {}, "phases": {"ranging": [[0.5]], "testing": [[0.5]]}})");
    static const Json server = Json::parse(R"({"timezone": 0.5, "ptd_messages": [{"cmd": "", "reply": null}],
        "ptd_config": [{"device_type": 0}]})");
    SessionRecord record{file, inspector.json(file)};
    auto misfit = record.document ? findMisfit(record.json(), both) : std::nullopt;
    if (record.document && !misfit && ofServer) {
        misfit = findMisfit(record.json(), server);
    }
    if (misfit) {
        inspector.raise(rules::powerSession,
                        record.at(misfit->key, fmt::format("{} {}. It may be from older power tools than this round's.",
                                                           file.name(), misfit->words)));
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
        } catch (const Json::exception&) {
            inspector.raise(
                rules::powerSession,
                {.file = joinPath(session.folder.path(), "power"),
                 .message =
                     "client.json or server.json lacks a step, a message or a setting that the power tools record."});
            return;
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
        lackingFigure(*rangingLog, inspector.round, result.benchmark, result.scenario())) {
        inspector.raise(rules::powerFiles,
                        {.file = rangingFile.path(), .message = "The ranging run's log has no result."});
    }
    if (!inspector.options.skipPowerSession) {
        if (!inspector.round.checker.refusesClutter) {
            refuseBrokenLinks(inspector, performance); // Otherwise upload.link is an error already.
        }
        checkSession(inspector,
                     {performance, readSessionRecord(inspector, performance / "power/client.json", false),
                      readSessionRecord(inspector, performance / "power/server.json", true),
                      readPowerRun(inspector, performance / "ranging", rangingLog.get(), rules::powerSession), testing,
                      result.record.inferred()});
    }
}

} // namespace assay::submission
