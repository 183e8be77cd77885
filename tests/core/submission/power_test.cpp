// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/layout.h"
#include "core/submission/tree/digest.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

namespace {

const std::string sessionFolder = llama + "/Offline/performance/";
const std::string clientFile = sessionFolder + "power/client.json";
const std::string serverFile = sessionFolder + "power/server.json";

using SessionEdit = std::function<void(SubmissionBuilder&)>;

struct SessionFault {
    const char* says; ///< A part of the one finding's message; null if there is none.
    SessionEdit apply;
    std::string rule = "power.session";
    Severity severity = Severity::Error;
};

SessionEdit setField(const std::string& file, const std::string& pointer, const Json& value)
{
    return [=](SubmissionBuilder& builder) { builder.setJson(file, pointer, value); };
}

/// Changes a file as if the session had written it so.
SessionEdit recorded(const std::string& name, const std::function<std::string(std::string)>& change)
{
    return [=](SubmissionBuilder& builder) {
        const std::string bytes = change(builder.read(sessionFolder + name));
        builder.write(sessionFolder + name, bytes);
        for (const std::string& file : {clientFile, serverFile}) {
            builder.setJson(file, (Json::json_pointer("/results") / name).to_string(),
                            Digest::of(Digest::Algorithm::Sha1, bytes));
        }
    };
}

SessionEdit replacedIn(const std::string& name, const std::string& old, const std::string& with)
{
    return recorded(name, [=](std::string text) { return text.replace(text.find(old), old.size(), with); });
}

/// Ranging lasts from 12:00:00 to 12:36:40, and the testing run from 12:38:20 to 13:11:40.
SessionEdit meterSays(const std::string& lines)
{
    return recorded("power/ptd_logs.txt", [=](const std::string& log) { return log + lines + "\n"; });
}

SessionEdit onlySample(const std::string& run, const std::string& time, int watts)
{
    return recorded(run + "/spl.txt", [=](const std::string&) {
        return fmt::format("Time,07-01-2025 {}.000,Watts,{},Volts,230,Amps,1,PF,1\n", time, watts);
    });
}

std::vector<SessionFault> sessionFaults()
{
    const std::string uncertain = " WARNING: Uncertainty 1.20%, which is above 1.00% limit for the last sample!";
    const Json twoChannels{
        {"device_type", 77}, {"command", Json::array({"ptd", "-c", "1,2"})}, {"channel", Json::array({1, 2})}};
    Json oneChannel = twoChannels;
    oneChannel["command"][2] = "1";
    return {
        {"wrote client.json", setField(clientFile, "/sources/client.py", "0")},
        {"wrote server.json", setField(serverFile, "/sources/extra.py", "0")},
        {"lacks timezone", setField(serverFile, "/timezone", nullptr)},
        {"lacks ptd_config", setField(serverFile, "/ptd_config", nullptr)},
        {"gives ptd_config as an object where a list belongs", setField(serverFile, "/ptd_config", twoChannels)},
        {"gives timezone as text", setField(serverFile, "/timezone", "UTC")},
        {"gives results as a list", setField(clientFile, "/results", Json::array())},
        {"lacks a step", setField(clientFile, "/phases/testing/0", Json::array())},
        {"is not a UUID", setField(clientFile, "/uuid/client", "x")},
        {"SR,A too seldom", setField(serverFile, "/ptd_messages/14/cmd", "x")},
        {"power factor is missing from 1 power sample",
         recorded("run_1/spl.txt",
                  [](const std::string& text) { return text + "Time,07-01-2025 13:00:01.000,Watts,6400\n"; })},
        {"does not give a time", replacedIn("run_1/spl.txt", ".000,", ".000 UTC,"), "file.unreadable"},
        {"Windows-1252", replacedIn("ranging/spl.txt", "made_up", "caf\xE9"), "file.unreadable"},
        {"no such date", meterSays("13-01-2025 12:10:00.000: Hello"), "file.unreadable"},
        {"Lost", meterSays("07-01-2025 12:39:00.000: WARNING: ERROR: Lost")},
        {"too uncertain in 1 second of the run, first after 100 s",
         meterSays(fmt::format("07-01-2025 12:40:00.000:{0}\n07-01-2025 12:40:00.001:{0}", uncertain)), "review.meter",
         Severity::Warning},
        {nullptr, meterSays("07-01-2025 12:38:22.000:" + uncertain)},
        {"other identifiers", setField(clientFile, "/uuid/client", "00000000-0000-4000-8000-000000000009")},
        {"other identifiers", setField(clientFile, "/uuid/server", "00000000-0000-4000-8000-000000000009")},
        {"other session names", setField(clientFile, "/session_name", "other")},
        {"numbers of messages", setField(clientFile, "/messages/2", {{"cmd", "x"}, {"reply", "y"}})},
        {"message 1 differently", setField(clientFile, "/messages/0/reply", "x")},
        {nullptr, setField(clientFile, "/messages/1/reply", "another time")},
        {"version of the protocol",
         [](SubmissionBuilder& builder) {
             builder.replace(clientFile, "server v3", "server v2");
             builder.replace(serverFile, "server v3", "server v2");
         }},
        {"other steps", setField(clientFile, "/phases/ranging/4", Json::array({1, 1}))},
        {"clocks of client and server differ in the ranging",
         setField(clientFile, "/phases/ranging/0/0", 1751371200.9)},
        {"differ in the testing", setField(clientFile, "/phases/testing/0/0", 1)},
        {nullptr, setField(clientFile, "/phases/ranging/0/0", 1751371200.7)},
        {"does not lie within the testing", replacedIn("run_1/mlperf_log_detail.txt", "13:11:40", "13:14:00")},
        {"does not lie within the ranging", replacedIn("ranging/mlperf_log_detail.txt", "12:01:40", "11:59:00")},
        {"less than half", replacedIn("run_1/mlperf_log_detail.txt", "13:11:40", "12:50:00"), "power.session",
         Severity::Warning},
        {"5% less power", onlySample("run_1", "13:00:00", 6000)},
        {nullptr, onlySample("run_1", "13:00:00", 6150)},
        {"falls in the ranging run", onlySample("ranging", "11:00:00", 6000)},
        {"No power sample above 0 W", onlySample("run_1", "13:11:40", 6400), "power.samples"},
        {"No power sample above 0 W", onlySample("run_1", "13:00:00", 0), "power.samples"},
        {"at line 1. The line does not give", recorded("run_1/spl.txt", [](const auto&) { return "Time,noon\n"; }),
         "file.unreadable"},
        {"not the file that",
         [](SubmissionBuilder& builder) { builder.replace(sessionFolder + "ranging/spl.txt", "1500", "1400"); }},
        {"not the file that", setField(clientFile, "/results/run_1~1mlperf_log_detail.txt", "0")},
        {"no checksum of power/server.log",
         [](SubmissionBuilder& builder) {
             builder.setJson(clientFile, "/results/power~1server.log", nullptr);
             builder.setJson(serverFile, "/results/power~1server.log", nullptr);
         }},
        {"debug mode", setField(serverFile, "/debug", true)},
        {"device type", setField(serverFile, "/ptd_config/0/device_type", 1)},
        {"two channels", setField(serverFile, "/ptd_config/0", oneChannel)},
        {nullptr, setField(serverFile, "/ptd_config/0", twoChannels)},
        {"never identified", setField(serverFile, "/ptd_messages/1/reply", "")},
        {"version of PTDaemon", setField(serverFile, "/ptd_messages/1/reply", "YokogawaWT210,version=1.9.0-x")},
        {"supported model", setField(serverFile, "/ptd_messages/1/reply", "Other,version=1.11.1-x")},
        {"reply to SR,V", setField(serverFile, "/ptd_messages/3/reply", "Error")},
        {"reply to SR,A", setField(serverFile, "/ptd_messages/4/reply", "Error")},
        {"reply to Go", setField(serverFile, "/ptd_messages/5/reply", "Error")},
        {"reply to Stop", setField(serverFile, "/ptd_messages/12/reply", "Stopping untimed measurement")},
        {"did not report its initial", setField(serverFile, "/ptd_messages/2/reply", "Ranges")},
        {"initial range back", setField(serverFile, "/ptd_messages/2/reply", "Ranges,0,5.0,1,300.0")},
        {"initial range back", setField(serverFile, "/ptd_messages/13/cmd", "SR,V,300")},
        {"does not show the ranging run", replacedIn("power/ptd_logs.txt", "made_up_ranging", "other")},
        {"uncertainty checking", replacedIn("power/ptd_logs.txt", "is activated", "is off")},
        {"uncertainty checking", replacedIn("power/ptd_logs.txt", "11:59:50", "12:00:01")},
        {"Lost the meter", meterSays("07-01-2025 12:50:00.000: ERROR: Lost the meter")},
        {"Lost the meter", meterSays("07-01-2025 12:10:00.000: ERROR: Lost the meter"), "power.session",
         Severity::Warning},
        {nullptr, meterSays("07-01-2025 12:10:00.000: ERROR: Bad watts reading nan from WT310")},
        {"USB.", meterSays("07-01-2025 12:50:00.000: ERROR: USB."), "power.session", Severity::Warning},
        {"Uncertainty 1.20%", meterSays("07-01-2025 12:55:00.000:" + uncertain)},
        {nullptr, meterSays("07-01-2025 12:10:00.000:" + uncertain)},
        {"Hot", meterSays("07-01-2025 12:55:00.000: WARNING: Hot"), "power.session", Severity::Warning},
        {"lacks spl.txt", [](SubmissionBuilder& builder) { builder.remove(sessionFolder + "run_1/spl.txt"); },
         "power.files"},
        {"no folder performance/ranging", [](SubmissionBuilder& builder) { builder.remove(sessionFolder + "ranging"); },
         "power.files"},
        {"does not belong", [](SubmissionBuilder& builder) { builder.write(sessionFolder + "power/x", "x"); },
         "power.files"},
        {"no analyzer_table",
         [](SubmissionBuilder& builder) { builder.remove(acme + "/measurements/rack/analyzer_table.md"); },
         "power.files"},
        {"is empty", [](SubmissionBuilder& builder) { builder.write(acme + "/measurements/power_settings.txt", ""); },
         "power.files"},
    };
}

} // namespace

class PowerTest : public QObject {
    Q_OBJECT

private slots:
    void eachFaultGivesOneFinding_data()
    {
        QTest::addColumn<int>("index");
        for (int index = 0; const SessionFault& fault : sessionFaults()) {
            QTest::addRow("%d %s", index, fault.says != nullptr ? fault.says : "harmless") << index;
            ++index;
        }
    }

    void eachFaultGivesOneFinding()
    {
        QFETCH(int, index);
        const SessionFault fault = sessionFaults()[index];
        SubmissionBuilder builder = soundSubmission("v5.1");
        fault.apply(builder);
        const Report report = checked(builder);
        QCOMPARE(report.findings.size(), fault.says != nullptr ? 1U : 0U);
        for (const Finding& finding : report.findings) {
            VERIFY_CONTAINS(finding.message, fault.says);
            QCOMPARE(std::string(finding.rule->id), fault.rule);
            QCOMPARE(finding.severity, fault.severity);
            QVERIFY(finding.found.empty() || finding.found != finding.required);
        }
    }

    void theFigureIsWattsOrEnergyPerQuery()
    {
        SubmissionBuilder builder = soundSubmission("v6.0");
        const std::string samples = "Time,07-01-2025 13:00:00.000,Watts,6400\nTime,07-01-2025 13:00:01.000,Watts,6600\n"
                                    "Time,07-01-2025 13:00:02.000,Watts,-1\nTime,07-01-2025 14:00:00.000,Watts,9\n";
        builder.addResult(resnet + "/SingleStream", true, 2000);
        builder.write(resnet + "/SingleStream/performance/run_1/spl.txt", samples);
        builder.copy(resnet + "/SingleStream", resnet + "/MultiStream");
        builder.copy(resnet + "/SingleStream", resnet + "/Offline");
        const Report report = checked(builder, {.skipPowerSession = true});
        const double millijoules = 6500.0 * 2000 * 1000 / 1'200'000;
        QCOMPARE(report.result(resnet + "/SingleStream")->power->value, millijoules);
        QCOMPARE(report.result(resnet + "/SingleStream")->power->unit, "millijoules");
        QCOMPARE(report.result(resnet + "/MultiStream")->power->value, 8 * millijoules);
        QCOMPARE(report.result(resnet + "/Offline")->power->value, 6500.0);
    }

    void aBrokenLinkStopsTheChecksums()
    {
        SubmissionBuilder builder = soundSubmission("v6.0");
        builder.put(sessionFolder + "latest", Node::link("nothing"));
        QCOMPARE(rulesOf(checked(builder), Severity::Error), Strings{"file.unreadable"});
    }

    void designPowerIsThatOfTheLargestSuppliesNeeded()
    {
        SubmissionBuilder builder = soundSubmission("v6.1");
        const auto designWatts = [&] { return checked(builder).result(llama + "/Offline")->power->designWatts; };
        QCOMPARE(designWatts(), 7000.0);
        for (const char* text :
             {"Rack: [", "", "1: {}", "{PSUs: [3000], Min PSUs Needed: 1}",
              "{PSUs: [{PowerCapacityWatts: 3 kW}], Min PSUs Needed: 1}", "{PSUs: [], Min PSUs Needed: 1.5}"}) {
            builder.write(designPowerPath(rack), text);
            QCOMPARE(rulesOf(checked(builder), Severity::Error), Strings{"file.unreadable"});
        }
        builder.remove(designPowerPath(rack));
        QCOMPARE(rulesOf(checked(builder), Severity::Warning), Strings{"power.files"});
        builder.setJson(descriptionPath(rack), "/system_power_capacity", 1200);
        QCOMPARE(designWatts(), 1200.0);
    }
};

ASSAY_TEST(PowerTest)
#include "power_test.moc"
