// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;

class WeekCommandsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    std::string at(const std::string& name) const { return m_scratch / name; }

private slots:
    void initTestCase() { QCOMPARE(runCli({"example", at("e")}).status, 0); }

    void runsExitsWith1OnlyForABadRun()
    {
        const CliRun all = runCli({"runs", at("e/runs")});
        QCOMPARE(all.status, 1);
        VERIFY_CONTAINS(all.out, "19,110 Tokens/s (best)");
        VERIFY_CONTAINS(all.out, "8 runs: 5 valid, 2 failed, 1 running.");
        const std::string sweep = at("e/runs/llama2-70b-99.9/qps-");
        QCOMPARE(runCli({"runs", sweep + "68"}).status, 0);
        VERIFY_CONTAINS(runCli({"runs", sweep + "65"}).out, "402 ms, 11% inside its limit");
        const CliRun one = runCli({"runs", sweep + "71/mlperf_log_summary.txt", "--json", "-"});
        QCOMPARE(one.status, 1);
        const Json run = one.json()["runs"].at(0);
        QCOMPARE(
            Json::array({run["path"], run["mode"], run["scenario"], run["valid"], run["findings"][0]["rule"]}).dump(),
            R"([".","performance","Interactive",false,"perf.validity"])");
    }

    void runsRefusesWhatItCannotJudge()
    {
        for (const Strings& arguments :
             {Strings{"runs", at("nothing")},
              {"runs", at("e/submission/closed/Example/systems")},
              {"runs", at("e/reference.npz")},
              {"runs", at("e/runs"), "--benchmark", "x"},
              {"runs", at("e/runs"), "--version", "v9"},
              {"runs", at("e/runs"), "--json", at("e/runs/whisper/audit/verify_accuracy.txt")},
              {"runs", at("e/runs/llama2-70b-99.9/qps-55/mlperf_log_summary.txt"), "--json",
               at("e/runs/llama2-70b-99.9/qps-55/mlperf_log_detail.txt")}}) {
            const CliRun run = runCli(arguments);
            QVERIFY2(run.status == 2 && !run.err.empty(), join(arguments, " ").c_str());
        }
        VERIFY_CONTAINS(runCli({"check", at("e/runs")}).out, "use assay-cli runs");
    }

    void todoExitsWith1WhileAnythingIsOwed()
    {
        const CliRun text = runCli({"todo", at("e/submission")});
        QCOMPARE(text.status, 1);
        VERIFY_CONTAINS(text.out, "TEST01 (10 min): The compliance test TEST01 is absent.");
        VERIFY_CONTAINS(text.out,
                        "performance, accuracy, TEST01, TEST04: Offline has not been run, but a fix can infer it");
        const Json json = runCli({"todo", at("e/submission"), "--json", "-"}).json();
        QCOMPARE(json["least_seconds"].get<int>(), 1200);
        QCOMPARE(json["todo"].back()["what"].get<std::string>(), "edge-mini.json");
        VERIFY_OK(soundSubmission("v6.0").writeTo(at("sound")));
        QCOMPARE(runCli({"todo", at("sound")}).status, 0);
    }

    void theManualsWalkEndsInAnArchiveThatPasses()
    {
        fs::copy(at("e/submission"), at("walk"), fs::copy_options::recursive);
        QCOMPARE(runCli({"add", at("walk"), at("e/runs"), "--system", "rack-8", "--replace", "--in-place"}).status, 1);
        QCOMPARE(
            runCli({"paperwork", at("walk"), "--system", "edge-mini", "--set", "cooling=air", "--in-place"}).status, 1);
        QCOMPARE(runCli({"fix", at("walk"), "--in-place"}).status, 0);
        QCOMPARE(runCli({"archive", at("walk"), "--output", at("upload.tar.gz")}).status, 0);
        VERIFY_CONTAINS(runCli({"check", at("upload.tar.gz")}).out, "passes: 12 valid results, 0 warnings.");
    }

    void aPassNamesTheChecksThatWereSkipped()
    {
        auto builder = soundSubmission("v6.0");
        builder.remove(resnet + "/Offline/TEST01");
        VERIFY_OK(builder.writeTo(at("untested")));
        for (Strings arguments : {Strings{"check"},
                                  {"check", "--html", "-"},
                                  {"check", "--json", "-"},
                                  {"todo"},
                                  {"archive", "--output", at("a.tar.gz")}}) {
            arguments.insert(arguments.end(), {at("untested"), "--skip_compliance"});
            const CliRun run = runCli(arguments);
            QCOMPARE(run.status, 0);
            VERIFY_CONTAINS(run.out, "--skip_compliance");
        }
    }

    void whisperCountsTokensExceptInTheOfficialSummary()
    {
        SubmissionBuilder builder("v6.0");
        builder.addSystem(rack, "datacenter");
        builder.addResult(rack + "/whisper/Offline");
        VERIFY_OK(builder.writeTo(at("speech")));
        QCOMPARE(runCli({"check", at("speech"), "--json", "-"}).json()["results"][0]["unit"].get<std::string>(),
                 "Tokens/s");
        VERIFY_CONTAINS(runCli({"check", at("speech"), "--csv", "-"}).out, "\"Samples/s\"");

        // A thresholds file may carry MLCommons' label.
        builder.setJson(acme + "/systems/rack.json", "/framework", "TensorRT 10.11");
        VERIFY_OK(builder.writeTo(at("gated")));
        QCOMPARE(runCli({"thresholds", "from-submission", at("gated"), "--output", at("limits.json")}).status, 0);
        builder.write("limits", m_scratch.read("limits.json"));
        builder.replace("limits", "Tokens/s", "Samples/s");
        VERIFY_CONTAINS(
            runCli({"check", at("gated"), "--thresholds", m_scratch.write("limits.json", builder.read("limits"))}).out,
            "compared, 0 regressed.");
    }
};

ASSAY_TEST(WeekCommandsTest)
#include "week_commands_test.moc"
