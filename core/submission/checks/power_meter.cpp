// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/power_session.h"
#include "core/submission/checks/wording.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

struct Exchange {
    std::string command;
    std::string reply;
};

std::optional<Finding> identityFault(const SessionRecord& server, const std::vector<Exchange>& exchanges,
                                     const PowerRules& rules)
{
    const auto identify = std::ranges::find(exchanges, "Identify", &Exchange::command);
    if (identify == exchanges.end() || identify->reply.empty()) {
        return server.at("ptd_messages", "The power meter never identified itself.");
    }
    constexpr std::string_view mark = "version=";
    const std::string& reply = identify->reply;
    const auto place = reply.find(mark);
    const std::string rest = place == std::string::npos ? "" : reply.substr(place + mark.size());
    const std::string version = contains(rest, "-") ? rest.substr(0, rest.find('-')) : "";
    if (std::ranges::count(rules.daemonVersions, version) == 0) {
        return server.at("ptd_messages", "The version of PTDaemon is not this round's.", version,
                         join(rules.daemonVersions, " or "));
    }
    if (const std::string meter = reply.substr(0, reply.find(',')); !rules.meters.contains(meter)) {
        return server.at("ptd_messages", "The power meter is not a supported model.", meter);
    }
    return std::nullopt;
}

std::optional<Finding> replyFault(const SessionRecord& server, const std::vector<Exchange>& exchanges)
{
    int stops = 0;
    for (const auto& [command, reply] : exchanges) {
        stops += command == "Stop" ? 1 : 0;
        // The server stops once after each of the two runs, and once more on closing.
        const std::string_view expected = command.starts_with("SR,A")   ? "Range A changed"
                                          : command.starts_with("SR,V") ? "Range V changed"
                                          : command.starts_with("Go,1000,")
                                              ? "Starting untimed measurement, maximum 500000 samples at 1000ms with 0 "
                                                "rampup samples"
                                          : !command.starts_with("Stop") ? std::string_view(reply)
                                          : stops > 2                    ? "Error: no measurement to stop"
                                                                         : "Stopping untimed measurement";
        if (reply != expected) {
            return server.at("ptd_messages",
                             fmt::format("The power meter gave an unexpected reply to {}.", excerpt(command, 60)),
                             reply, std::string(expected));
        }
    }
    return std::nullopt;
}

/// The third exchange reads the meter's ranges, and the session must end by setting them again.
std::optional<Finding> restoringFault(const SessionRecord& server, const std::vector<Exchange>& exchanges)
{
    const auto cells = exchanges.size() > 2 ? split(exchanges[2].reply, ',') : std::vector<std::string_view>();
    for (const auto& [prefix, cell, settings] : {std::tuple{"SR,A", 1U, 4U}, {"SR,V", 3U, 3U}}) {
        const bool fixed = cells.size() > cell && cells[cell] == "0";
        const auto range = fixed && cells.size() > cell + 1 ? parseNumber(cells[cell + 1]) : std::nullopt;
        if (cells.size() <= cell || (fixed && !range)) {
            return server.at("ptd_messages", "The power meter did not report its initial ranges.");
        }
        const std::string wanted = fmt::format("{},{}", prefix, range > 0 ? cells[cell + 1] : "Auto");
        std::vector<std::string> sent;
        for (const Exchange& exchange : exchanges) {
            if (exchange.command.starts_with(prefix)) {
                sent.push_back(exchange.command);
            }
        }
        if (sent.size() < settings) {
            return server.at("ptd_messages",
                             fmt::format("The session sent the power meter {} too seldom. It may be from older power "
                                         "tools than this round's.",
                                         prefix),
                             counted(sent.size(), "time"), "at least " + counted(settings, "time"));
        }
        if (sent[2] != wanted && sent[settings - 1] != wanted) {
            return server.at("ptd_messages", "The session did not give the power meter its initial range back.",
                             sent[settings - 1], wanted);
        }
    }
    return std::nullopt;
}

bool isUsualWhileRanging(std::string_view error)
{
    constexpr std::array usual{"Can't evaluate uncertainty of this sample!",
                               "Bad watts reading nan from ",
                               "Bad amps reading nan from ",
                               "Bad pf reading nan from ",
                               "Bad volts reading nan from ",
                               "Current appears to be too high for set range"};
    return std::ranges::any_of(usual, [&](const char* start) { return error.starts_with(start); });
}

bool saysTooUncertain(std::string_view warning)
{
    return contains(warning, "Uncertainty ") && contains(warning, "above 1.00% limit for the last sample!");
}

PowerWindow narrowed(const PowerWindow& window, double seconds)
{
    const auto margin = static_cast<std::int64_t>(std::min(seconds, 1e9) * 1e6);
    return {window.begin + margin, window.end - margin};
}

/// MLCommons' checker takes its tolerance as seconds here, and so leaves that much out at each end of a run.
PowerWindow judgedPartOf(const PowerWindow& run, const Round& round)
{
    return narrowed(run, round.power.clockToleranceMs);
}

/// The rest of the run, less the moments in which the load comes and goes.
void reviewUncertainty(const Inspector& inspector, const Entry& file, const MeterLog& log, const PowerWindow& run)
{
    const PowerWindow settled = narrowed(run, inspector.round.review.meterSettlingSeconds);
    const PowerWindow judged = judgedPartOf(run, inspector.round);
    const MeterLog::Event* first = nullptr;
    std::set<std::int64_t> seconds; // A sample has a warning for each channel.
    for (const MeterLog::Event& event : log.events) {
        if (event.kind == MeterLog::Kind::Warning && event.time && settled.holds(*event.time) &&
            !judged.holds(*event.time) && saysTooUncertain(log.texts[event.text])) {
            first = first != nullptr ? first : &event;
            seconds.insert(*event.time / 1'000'000);
        }
    }
    if (first != nullptr) {
        inspector.raise(
            rules::reviewMeter,
            {.file = file.path(),
             .line = first->line,
             .message = fmt::format("The power meter was too uncertain in {} of the run, first after {:.0f} s.",
                                    counted(seconds.size(), "second"), PowerWindow{run.begin, *first->time}.seconds()),
             .found = log.texts[first->text],
             .required = "an uncertainty of at most 1%"});
    }
}

/// How much a warning or an error of the meter's log counts; empty if not at all.
std::optional<Severity> weightOf(const MeterLog::Event& event, std::string_view text, const PowerWindow& ranging,
                                 const std::optional<PowerWindow>& load)
{
    if (!event.time) {
        return Severity::Error;
    }
    if (event.kind == MeterLog::Kind::Error) {
        if (text != "USB." && !ranging.holds(*event.time)) {
            return Severity::Error;
        }
        return isUsualWhileRanging(text) ? std::nullopt : std::optional(Severity::Warning);
    }
    if (!load || !load->holds(*event.time)) {
        return std::nullopt;
    }
    return saysTooUncertain(text) ? Severity::Error : Severity::Warning;
}

void reportMeterEvents(const Inspector& inspector, const Entry& file, const MeterLog& log, const PowerWindow& ranging,
                       std::optional<PowerWindow> load)
{
    if (load) {
        load = judgedPartOf(*load, inspector.round);
    }
    bool warned = false;
    for (const MeterLog::Event& event : log.events) {
        if (event.kind != MeterLog::Kind::Warning && event.kind != MeterLog::Kind::Error) {
            continue;
        }
        const std::string& text = log.texts[event.text];
        const auto weight = weightOf(event, text, ranging, load);
        if (!weight || (warned && weight == Severity::Warning)) {
            continue;
        }
        Finding finding{.file = file.path(), .line = event.line, .message = "The power meter logged: " + excerpt(text)};
        // That checker also stops at its first warning, and accepts the session.
        if (weight == Severity::Error && !warned) {
            inspector.raise(rules::powerSession, std::move(finding));
        } else {
            finding.advice = "See whether the meter's ranges and connection were right during the run.";
            inspector.warn(rules::powerSession, std::move(finding));
        }
        if (weight == Severity::Error) {
            return;
        }
        warned = true;
    }
}

} // namespace

void checkMeterSetup(const Inspector& inspector, const PowerSession& session)
{
    const SessionRecord& server = session.server;
    const PowerRules& rules = inspector.round.power;
    if (const Json debug = server.json().value("debug", Json(false)); debug != Json(false)) {
        inspector.raise(rules::powerSession,
                        server.at("debug", "The power server ran in debug mode.", debug.dump(), "false"));
    }
    for (const Json& meter : server.json().at("ptd_config")) {
        const auto type = meter.at("device_type").get<std::uint64_t>();
        if (std::ranges::none_of(rules.meters, [&](const auto& known) { return known.second == type; })) {
            inspector.raise(
                rules::powerSession,
                server.at("device_type", "The power meter's device type is not supported.", std::to_string(type)));
        } else if (rules.twoChannelMeters.contains(type)) {
            const auto command = meter.at("command").get<std::vector<std::string>>();
            const auto flag = std::ranges::find(command, "-c");
            if (command.end() - flag < 2 || split(flag[1], ',').size() != 2 || meter.at("channel").size() != 2) {
                inspector.raise(rules::powerSession,
                                server.at("channel", "This power meter must be set to two channels.",
                                          valueAsText(meter.at("channel"))));
            }
        }
    }
}

void checkMeterReplies(const Inspector& inspector, const PowerSession& session)
{
    std::vector<Exchange> exchanges;
    for (const Json& message : session.server.json().at("ptd_messages")) {
        exchanges.push_back({message.at("cmd").get<std::string>(),
                             message.at("reply").is_string() ? valueAsText(message.at("reply")) : ""});
    }
    auto fault = identityFault(session.server, exchanges, inspector.round.power);
    fault = fault ? fault : replyFault(session.server, exchanges);
    fault = fault ? fault : restoringFault(session.server, exchanges);
    if (fault) {
        inspector.raise(rules::powerSession, std::move(*fault));
    }
}

void checkMeterLog(const Inspector& inspector, const PowerSession& session)
{
    using Kind = MeterLog::Kind;
    const Entry file = session.folder / "power/ptd_logs.txt";
    const auto log = file.isFile() ? inspector.readable(file, inspector.cache.meterLog(file.content())) : nullptr;
    if (!log) {
        return;
    }
    const auto refuse = [&](std::string message) {
        inspector.raise(rules::powerSession, {.file = file.path(), .message = std::move(message)});
    };
    const std::string mark = fmt::format("'{}_ranging'", valueAsText(session.server.json().at("session_name")));
    const auto& events = log->events;
    const auto start = std::ranges::find_if(
        events, [&](const auto& event) { return event.kind == Kind::Start && log->texts[event.text] == mark; });
    const auto stop = std::ranges::find(start, events.end(), Kind::Completed, &MeterLog::Event::kind);
    const auto checking = std::ranges::find(events, Kind::UncertaintyChecking, &MeterLog::Event::kind);
    if (stop == events.end()) {
        refuse(fmt::format("The power meter's log does not show the ranging run {}.", excerpt(mark)));
    } else if (checking == events.end() || !checking->time || *checking->time >= *start->time) {
        refuse("The power meter's uncertainty checking was not on before the ranging run.");
    } else {
        reportMeterEvents(inspector, file, *log, {*start->time, *stop->time}, session.testing.window);
    }
    if (session.testing.window && !session.isCopy) {
        reviewUncertainty(inspector, file, *log, *session.testing.window);
    }
}

} // namespace assay::submission
