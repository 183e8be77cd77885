// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/power_session.h"

#include "core/base/text.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace assay::submission {
namespace {

/// The digits of an identifier; empty if it is none.
std::string uuidDigits(const Json& value)
{
    std::string digits = lowerCase(value.get<std::string>());
    std::erase(digits, '-');
    return digits.size() == 32 && digits.find_first_not_of("0123456789abcdef") == std::string::npos ? digits : "";
}

std::string protocolVersion(const Json& greeting, std::string_view side)
{
    const std::string text = greeting.get<std::string>();
    const std::string mark = fmt::format("mlcommons/power {} v", side);
    const auto place = text.find(mark);
    const std::string version = place == std::string::npos ? "" : text.substr(place + mark.size());
    return version.find_first_not_of("0123456789") == std::string::npos ? version : "";
}

std::optional<Finding> phaseFault(const PowerSession& session, const std::string& phase, const PowerRun& run,
                                  double toleranceMs)
{
    const Json& client = session.client.json().at("phases").at(phase);
    const Json& server = session.server.json().at("phases").at(phase);
    if (client.size() != server.size()) {
        return session.client.at("phases", fmt::format("Client and server count other steps of the {} phase.", phase),
                                 std::to_string(client.size()), std::to_string(server.size()));
    }
    const auto timeOf = [](const Json& steps, std::size_t step) { return steps.at(step).at(0).get<double>(); };
    for (std::size_t step = 0; step < client.size(); ++step) {
        if (const double gap = std::abs(timeOf(client, step) - timeOf(server, step)); gap > toleranceMs / 1000) {
            return session.client.at(
                "phases", fmt::format("The clocks of client and server differ in the {} phase.", phase),
                formatNumber(gap * 1000, 4) + " ms", "at most " + formatNumber(toleranceMs) + " ms");
        }
    }
    const auto isInside = [&](std::int64_t micros) {
        constexpr double summerTime = 3600;
        const double time = static_cast<double>(micros) / 1e6;
        const auto between = [&](double moment) { return timeOf(client, 1) < moment && moment < timeOf(client, 2); };
        return between(time) || between(time - summerTime);
    };
    if (run.window && !(isInside(run.window->begin) && isInside(run.window->end))) {
        return session.client.at(
            "phases", fmt::format("LoadGen's run in {}/ does not lie within the {} phase.", run.folder.name(), phase));
    }
    return std::nullopt;
}

std::optional<Finding> powerFactorFault(const PowerRun& run)
{
    if (!run.samples || !run.window) {
        return std::nullopt;
    }
    const auto& samples = run.samples->samples;
    const auto lacks = [&](const auto& sample) { return run.window->holds(sample.time) && !sample.hasPowerFactor; };
    const auto first = std::ranges::find_if(samples, lacks);
    if (first == samples.end()) {
        return std::nullopt;
    }
    return Finding{.file = joinPath(run.folder.path(), names::powerSamples),
                   .line = first->line,
                   .message = fmt::format("The power factor is missing from {}.",
                                          counted(std::ranges::count_if(samples, lacks), "power sample"))};
}

std::optional<double> meanOf(const PowerRun& run)
{
    return run.samples && run.window ? run.samples->meanWatts(*run.window) : std::nullopt;
}

} // namespace

std::optional<PowerWindow> powerWindowOf(const RunLog& log)
{
    const auto begin = parsePowerTime(log.text("power_begin").value_or(""));
    const auto end = parsePowerTime(log.text("power_end").value_or(""));
    return begin && end ? std::optional(PowerWindow{*begin, *end}) : std::nullopt;
}

Finding SessionRecord::at(std::string_view key, std::string message, std::string found, std::string required) const
{
    return {.file = file.path(),
            .line = lineOfKey(document->source.text, key),
            .message = std::move(message),
            .found = std::move(found),
            .required = std::move(required)};
}

void checkSessionSources(const Inspector& inspector, const PowerSession& session)
{
    for (const SessionRecord* record : {&session.client, &session.server}) {
        std::map<std::string, std::string> sources;
        for (const auto& [name, checksum] : record->json().at("sources").items()) {
            sources[name] = valueAsText(checksum);
        }
        if (std::ranges::count(inspector.round.power.sourceChecksums, sources) == 0) {
            inspector.raise(rules::powerSession,
                            record->at("sources", fmt::format("The power tools that wrote {} are not this round's, or "
                                                              "were changed.",
                                                              record->file.name())));
        }
    }
}

void checkSessionIdentity(const Inspector& inspector, const PowerSession& session)
{
    const Json& client = session.client.json();
    const Json& server = session.server.json();
    for (const char* side : {"client", "server"}) {
        const Json& ours = client.at("uuid").at(side);
        const Json& theirs = server.at("uuid").at(side);
        if (uuidDigits(ours).empty()) {
            inspector.raise(rules::powerSession,
                            session.client.at("uuid", fmt::format("The identifier of the {} is not a UUID.", side),
                                              valueAsText(ours)));
            return;
        }
        if (uuidDigits(ours) != uuidDigits(theirs)) {
            inspector.raise(rules::powerSession,
                            session.client.at(
                                "uuid", "client.json and server.json have other identifiers: they are of two sessions.",
                                valueAsText(ours), valueAsText(theirs)));
            return;
        }
    }
    if (client.at("session_name") != server.at("session_name")) {
        inspector.raise(rules::powerSession,
                        session.client.at("session_name", "client.json and server.json give other session names.",
                                          client.at("session_name").dump(), server.at("session_name").dump()));
    }
}

void checkSessionMessages(const Inspector& inspector, const PowerSession& session)
{
    const Json& client = session.client.json().at("messages");
    const Json& server = session.server.json().at("messages");
    const auto refuse = [&](std::string message, std::string found, std::string required) {
        inspector.raise(rules::powerSession,
                        session.client.at("messages", std::move(message), std::move(found), std::move(required)));
    };
    if (client.size() != server.size()) {
        refuse("Client and server recorded other numbers of messages.", std::to_string(client.size()),
               std::to_string(server.size()));
        return;
    }
    for (std::size_t index = 0; index < client.size(); ++index) {
        const Json& sent = client.at(index);
        const Json& received = server.at(index);
        if (sent.at("cmd") != received.at("cmd") ||
            (sent.at("cmd") != "time" && sent.at("reply") != received.at("reply"))) {
            refuse(fmt::format("Client and server recorded message {} differently.", index + 1), valueAsText(sent),
                   valueAsText(received));
            return;
        }
    }
    const Json& greeting = server.at(0);
    const std::string version = protocolVersion(greeting.at("cmd"), "client");
    if (version.empty() || version != protocolVersion(greeting.at("reply"), "server")) {
        refuse("Client and server do not speak the same version of the protocol.",
               fmt::format("{} and {}", valueAsText(greeting.at("cmd")), valueAsText(greeting.at("reply"))),
               "one version");
    }
}

void checkSessionPhases(const Inspector& inspector, const PowerSession& session)
{
    const double toleranceMs = inspector.round.power.clockToleranceMs;
    for (const auto& [phase, run] : {std::pair{"ranging", &session.ranging}, {"testing", &session.testing}}) {
        auto fault = phaseFault(session, phase, *run, toleranceMs);
        fault = fault ? fault : powerFactorFault(*run);
        if (fault) {
            inspector.raise(rules::powerSession, std::move(*fault));
            return;
        }
    }
    if (!session.ranging.window || !session.testing.window) {
        return;
    }
    const double rangingSeconds = session.ranging.window->seconds();
    const double testingSeconds = session.testing.window->seconds();
    const bool muchShorter = testingSeconds < rangingSeconds / 2;
    if (muchShorter) {
        inspector.warn(rules::powerSession,
                       {.file = session.testing.folder.path(),
                        .message = "The testing run took less than half as long as the ranging run.",
                        .found = formatNumber(testingSeconds, 4) + " s",
                        .required = "near " + formatNumber(rangingSeconds, 4) + " s",
                        .advice = "See whether both runs had the same settings."});
    }
    const auto ranging = meanOf(session.ranging);
    const auto testing = meanOf(session.testing);
    if (!testing || !session.ranging.samples) {
        return;
    }
    constexpr double leastHundredthsOfPercent = -500;
    if (!ranging || std::round((*testing / *ranging - 1) * 10000) <= leastHundredthsOfPercent) {
        Finding finding{.file =
                            joinPath((ranging ? session.testing : session.ranging).folder.path(), names::powerSamples),
                        .message = ranging ? "The testing run drew over 5% less power than the ranging run."
                                           : "No power sample falls in the ranging run.",
                        .found = ranging ? formatNumber(*testing) + " W" : "",
                        .required = ranging ? "above " + formatNumber(*ranging * 0.95) + " W" : ""};
        // MLCommons' checker stops at its warning, and accepts the session.
        if (muchShorter) {
            inspector.warn(rules::powerSession, std::move(finding));
        } else {
            inspector.raise(rules::powerSession, std::move(finding));
        }
    }
}

void checkSessionChecksums(const Inspector& inspector, const PowerSession& session)
{
    const auto checksumOf = [&](const Entry& file) -> std::string {
        FileCache& cache = inspector.cache;
        const auto kept = [](const auto& read) { return read ? (*read)->sha1 : ""; };
        if (file.name() == names::powerSamples) {
            return kept(cache.powerSamples(file.content()));
        }
        if (file.name() == "ptd_logs.txt") {
            return kept(cache.meterLog(file.content()));
        }
        const auto checksum = inspector.readable(file, cache.sha1(file.content()));
        return checksum ? *checksum : "";
    };
    for (const std::string name : {"power/client.log", "power/ptd_logs.txt", "power/server.log",
                                   "ranging/mlperf_log_detail.txt", "ranging/mlperf_log_summary.txt", "ranging/spl.txt",
                                   "run_1/mlperf_log_detail.txt", "run_1/mlperf_log_summary.txt", "run_1/spl.txt"}) {
        const Entry file = session.folder / name;
        const std::string actual = file.isFile() ? checksumOf(file) : "";
        if (actual.empty()) {
            continue; // Another finding says that it is absent or unreadable.
        }
        std::set<std::string> recorded;
        for (const SessionRecord* record : {&session.client, &session.server}) {
            if (const Json& checksums = record->json().at("results"); checksums.contains(name)) {
                recorded.insert(valueAsText(checksums.at(name)));
            }
        }
        if (recorded.empty()) {
            inspector.raise(rules::powerSession,
                            session.server.at("results", fmt::format("The session recorded no checksum of {}.", name)));
        } else if (recorded.erase(actual); !recorded.empty()) {
            inspector.raise(rules::powerSession,
                            {.file = file.path(),
                             .message = fmt::format("{} is not the file that the power session recorded.", name),
                             .found = "SHA-1 " + actual,
                             .required = "SHA-1 " + *recorded.begin(),
                             .advice = "Copy the file again from the session's output. Changed line ends also change "
                                       "the checksum."});
        }
    }
}

} // namespace assay::submission
