// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/csv.h"
#include "core/base/text.h"
#include "core/submission/layout.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;

class SubmissionCommandsTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> m_scratch;
    std::string m_tree;

    std::string at(const char* name) const { return *m_scratch / name; }

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_tree = at("example/submission");
        QCOMPARE(runCli({"example", at("example")}).status, 0);
    }

    void theExampleHasOneOfEachAndIsFixedInOneStep()
    {
        QCOMPARE(runCli({"example", at("example")}).status, 2);
        const CliRun before = runCli({"check", m_tree});
        QCOMPARE(before.status, 1);
        QCOMPARE(std::string(splitLines(before.out).back()),
                 "v6.0 (detected). The submission fails: 4 errors, 5 of 8 results invalid (1 failed, 3 incomplete, 1 "
                 "paperwork), 0 warnings.");
        const CliRun fix = runCli({"fix", "--input", m_tree, "--output", at("fixed"), "--json", "-"});
        QCOMPARE(fix.status, 0);
        Strings kinds;
        for (const Json plan = fix.json(); const Json& action : plan["actions"]) {
            kinds.push_back(action["kind"]);
        }
        QCOMPARE(kinds, (Strings{"repair-file", "infer-accuracy", "infer-accuracy", "remove-result", "move-to-open",
                                 "infer-scenario"}));
        QVERIFY(fix.json()["after"] == runCli({"check", at("fixed"), "--json", "-"}).json());
    }

    void fixInPlaceArchiveAndUndo()
    {
        const Snapshot before = snapshotOf(m_tree);
        QCOMPARE(runCli({"archive", m_tree, "--output", at("a.tar.gz")}).status, 1);
        QVERIFY(!fs::exists(at("a.tar.gz")));
        VERIFY_CONTAINS(runCli({"fix", m_tree, "--in-place"}).out, "Do not upload the folder .assay");
        QCOMPARE(runCli({"archive", m_tree, "--output", at("a.tar.gz")}).status, 0);
        QCOMPARE(runCli({"archive", m_tree, "--output", at("a.tar.gz")}).status, 2);
        QCOMPARE(runCli({"undo", m_tree}).status, 0);
        QVERIFY(snapshotOf(m_tree, true) == before);
        QCOMPARE(runCli({"undo", m_tree}).status, 2);
    }

    void singleActionsAreSkippedByTheirIds()
    {
        const std::string id = "move-to-open:closed/Example/results/rack-8/whisper";
        const CliRun skipped = runCli({"fix", m_tree, "--dry-run", "--skip", id});
        QCOMPARE(skipped.status, 1);
        VERIFY_CONTAINS(skipped.out, "[ ] Move whisper to open");
        VERIFY_CONTAINS(runCli({"fix", m_tree, "--in-place", "--skip", id + "x"}).err, "no action");
        QVERIFY(!fs::exists(m_tree + "/open"));
    }

    void whatCannotBeDoneExitsWith2()
    {
        for (const Strings& arguments : {Strings{"check"},
                                         {"check", at("nothing")},
                                         {"check", m_tree, "--version", "v9"},
                                         {"check", m_tree, "--scenarios-to-skip", "Ofline"},
                                         {"fix", m_tree},
                                         {"fix", m_tree, "--dry-run", "--in-place"},
                                         {"check", m_tree + "/README.md"},
                                         {"check", m_tree, "--rules", m_tree + "/README.md"}}) {
            const CliRun run = runCli(arguments);
            QVERIFY2(run.status == 2 && !run.err.empty(), join(arguments, " ").c_str());
        }
    }

    void aRulesFileChangesTheVerdict()
    {
        Json round = runCli({"rules", "v6.0"}).json();
        round["round"] = "v7.0";
        round["models"]["rgat"]["accuracy"]["acc"]["min"] = 0.99;
        const CliRun run = runCli({"check", m_tree, "--rules", m_scratch->write("v7.json", formatJson(round))});
        VERIFY_CONTAINS(run.out, "rgat/Offline: failed");
        VERIFY_CONTAINS(run.out, "v7.0. The submission fails");
    }

    void theSummaryHasARowForEachValidFigure()
    {
        QCOMPARE(runCli({"check", m_tree, "--csv", at("summary.csv"), "--private-ids"}).status, 1);
        const auto rows = parseCsv(m_scratch->read("summary.csv"))->rows;
        const auto cell = [&](std::size_t row, std::string_view column) {
            return rows.at(row).cells.at(std::ranges::find(rows[0].cells, column) - rows[0].cells.begin());
        };
        QCOMPARE(rows.size(), 5U);
        QCOMPARE(rows[0].cells.size(), 31U);
        QCOMPARE((Strings{cell(1, "Result"), cell(1, "Units"), cell(2, "Units"), cell(2, "total_accelerators"),
                          cell(4, "Accuracy")}),
                 (Strings{"30576.0", "Tokens/s", "Watts", "8", "acc: 0.7242"}));
        VERIFY_CONTAINS(runCli({"check", m_tree, "--csv", "-", "--private-ids"}).out,
                        "\"" + cell(1, "PrivateID") + "\"\n");
        VERIFY_CONTAINS(cell(1, "PrivateID"), "system-");
    }

    void namesStayText()
    {
        SubmissionBuilder builder("v6.0");
        const std::string system = "closed/=1+1/results/<b>x\x1B[2J";
        builder.addSystem(system, "datacenter");
        builder.addResult(system + "/rgat/Offline");
        builder.write(system + "/rgat/Offline/accuracy/<i>", "x");
        VERIFY_OK(builder.writeTo(at("odd")));
        const CliRun run = runCli({"check", at("odd"), "--html", at("report.html"), "--csv", at("summary.csv")});
        QCOMPARE(run.status, 0);
        QVERIFY(!contains(run.out, "\x1B"));
        VERIFY_CONTAINS(m_scratch->read("summary.csv"), "\n\"'=1+1\"");
        const std::string html = m_scratch->read("report.html");
        VERIFY_CONTAINS(html, "&lt;i&gt; does not belong");
        QVERIFY(!contains(html, "<b>x") && !contains(html, "<i>"));
    }
};

ASSAY_TEST(SubmissionCommandsTest)
#include "submission_commands_test.moc"
