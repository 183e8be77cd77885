// SPDX-License-Identifier: GPL-3.0-only
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;

namespace {

CliRun lookUp(const std::string& version, const std::string& table = "TENSORFLOW_INFERENCE_CPU_THRESHOLD")
{
    return runCli({"thresholds", "lookup", "--table", table, "--framework-version", version, "--json", "-"});
}

CliRun checkLatencies(Strings arguments, const std::string& version = "1.13")
{
    arguments.insert(arguments.begin(), {"thresholds", "check", "--table", "PYTORCH_INFERENCE_CPU_THRESHOLD",
                                         "--framework-version", version});
    return runCli(arguments);
}

/// The first block of JSON on the manual's page.
std::string tableOfTheManual()
{
    const auto page = orThrow(readFile(sourcePath("docs/thresholds.md")));
    const auto start = page.find('{', page.find("```json"));
    return page.substr(start, page.find("```", start) - start);
}

} // namespace

class ThresholdsCommandTest : public QObject {
    Q_OBJECT

private slots:
    void listsTheTablesWithTheirCredit()
    {
        VERIFY_CONTAINS(runCli({"thresholds", "list"}).out, "Source: AWS Deep Learning Containers");
        QCOMPARE(runCli({"thresholds", "list", "--json", "-"}).json()["tables"].size(), 20U);
    }

    void tellsNoRangeFromNoVersion()
    {
        const auto found = lookUp("2.10.0");
        QCOMPARE(found.status, 0);
        QCOMPARE(found.json()["specifier"].get<std::string>(), ">=2.4");
        const auto gap = lookUp("2.4.0rc1");
        QCOMPARE(gap.status, 1);
        QVERIFY(gap.json()["specifier"].is_null());
        VERIFY_CONTAINS(gap.err, R"("<2.0", ">=2.0,<2.4", ">=2.4")");
        QCOMPARE(lookUp("latest").status, 2);
        QCOMPARE(lookUp("2.0", "no such table").status, 2);
    }

    void exitsByTheVerdict()
    {
        const auto passing = checkLatencies({"--value", "ResNet18=61ms", "VGG13=9", "--value", "GoogleNet=9"});
        QCOMPARE(passing.status, 0);
        VERIFY_CONTAINS(passing.out, "Passes: 2 of 3 measurements are out of bounds, and the table tolerates 2");
        QCOMPARE(checkLatencies({"--value", "ResNet18=9", "VGG13=9", "GoogleNet=9"}).status, 1);
        QCOMPARE(checkLatencies({"--value", "ResNet18=0.01", "--require-all"}).status, 1);
        QCOMPARE(checkLatencies({"--value", "ResNet18=0.01"}, "0.4").status, 1);
        QCOMPARE(checkLatencies({"--value", "ResNet18=fast"}).status, 2);
        QCOMPARE(checkLatencies({}).status, 2);
    }

    void asksForAVersionOnlyWhereItMatters()
    {
        const Scratch scratch;
        const auto tables = scratch.write("t.json", R"({"tables": [{"name": "any", "passes_if": "<=",
            "ranges": [{"specifier": "", "entries": [{"threshold": 5}]}]}]})");
        QCOMPARE(runCli({"thresholds", "check", "--tables", tables, "--value", "4"}).status, 0);
        QCOMPARE(runCli({"thresholds", "check", "--tables", tables, "--value", "6"}).status, 1);
        const auto run = runCli({"thresholds", "lookup", "--table", "TENSORFLOW_INFERENCE_CPU_THRESHOLD"});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err, "--framework-version is required");
    }

    void refusesATimeOfZero()
    {
        const Scratch scratch;
        const auto run = checkLatencies({"--values", scratch.write("a.csv", "model,value,note\nResNet18,0,161\n")});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err, "\"ResNet18\" on line 2 is a time of 0");
        VERIFY_CONTAINS(run.err, "decimal comma");
    }

    void refusesAHugeFileOfValuesByItsLimit()
    {
        const Scratch scratch;
        const auto file = scratch.write("a.csv", "ResNet18,1\n");
        fs::resize_file(file, 200'000'000);
        const auto run = checkLatencies({"--values", file});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err, "limit of 16");
    }

    void keepsControlCharactersFromTheTerminal()
    {
        const Scratch scratch;
        const auto run = checkLatencies({"--values", scratch.write("a.csv", "a\u009b2J\x1b[0m\u00e9,1\n")});
        VERIFY_CONTAINS(run.err, "a?2J?[0m\u00e9");
        VERIFY_CONTAINS(checkLatencies({"--values", scratch / "\u009b2J"}).err, "/?2J");
    }

    void readsLogsAndFilesOfValues()
    {
        const Scratch scratch;
        const auto log = scratch.write("r\u00fcn 1.log", "VGG13: p99 Latency: 418 msec\n");
        const auto fromLog = checkLatencies({"--log", log, "--scale", "0.001", "--json", "-"}).json();
        QCOMPARE(fromLog["measurements"][1]["measured"].get<double>(), 0.418);
        QCOMPARE(fromLog["missing"].get<int>(), 5);
        const auto sheet = scratch.write("run.csv", "\xEF\xBB\xBFModel;Value\r\nVGG13;0,225\r\n");
        VERIFY_CONTAINS(checkLatencies({"--values", sheet, "--csv", "-"}).out, "VGG13,0.225,0.225,<=,0.45,s,50,pass");

        const auto empty = checkLatencies({"--values", scratch.write("empty.json", "{}")});
        QCOMPARE(empty.status, 1);
        VERIFY_CONTAINS(empty.err, "empty.json holds no measurement");
        VERIFY_CONTAINS(checkLatencies({"--values", scratch.write("a.json", "// note\n{}")}).err, "not valid JSON");
        QCOMPARE(checkLatencies({"--log", scratch / "absent.log"}).status, 2);
    }

    void gatesASubmissionWithLimitsFromAnother()
    {
        const Scratch scratch;
        QCOMPARE(runCli({"example", scratch / "demo"}).status, 0);
        const auto tree = scratch / "demo/submission";
        const auto file = scratch / "limits.json";
        QCOMPARE(runCli({"thresholds", "from-submission", tree, "--margin", "0", "--output", file}).status, 0);
        VERIFY_CONTAINS(runCli({"check", tree, "--thresholds", file}).out, "compared, 0 regressed.");

        auto tables = orThrow(parseJson(scratch.read("limits.json")));
        auto& limit = tables["tables"][0]["ranges"][0]["entries"][0];
        limit["threshold"] = limit["threshold"].get<double>() * (limit.contains("passes_if") ? 0.5 : 2);
        scratch.write("limits.json", formatJson(tables));
        const auto gated = runCli({"check", tree, "--thresholds", file, "--json", "-"});
        VERIFY_CONTAINS(gated.out, "thresholds.regression");
        VERIFY_CONTAINS(gated.err, "compared, 1 regressed.");
        QVERIFY(gated.json()["results"] == runCli({"check", tree, "--json", "-"}).json()["results"]);

        QCOMPARE(runCli({"check", tree, "--thresholds", scratch.write("t.json", tableOfTheManual())}).status, 2);
    }

    void usesTheTableThatTheManualShows()
    {
        const Scratch scratch;
        const auto file = scratch.write("limits.json", tableOfTheManual());
        const auto run =
            runCli({"thresholds", "check", "--tables", file, "--framework-version", "2.5.1", "--value", "bert/8=31"});
        QCOMPARE(run.err, "");
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.out, "<= 30 ms");
    }
};

ASSAY_TEST(ThresholdsCommandTest)
#include "thresholds_command_test.moc"
