// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/suite/overview.h"
#include "tests/fixtures/kneron/made_case.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::kneron;
using namespace assay::test;

class KneronSuiteTest : public QObject {
    Q_OBJECT
private slots:
    void marksAndRanksCases()
    {
        const Scratch scratch;
        Progress progress;
        auto overview = orThrow(openSuite(makeKneronSuite(scratch), {}, {}, progress));
        scoreAndSort(overview.rows, progress);
        Strings lines;
        for (const SuiteRow& row : overview.rows) {
            lines.push_back(fmt::format("{} {}", row.entry.name, stateName(row.verdict.state)));
        }
        QCOMPARE(lines, (Strings{"cnn/noisy failed", "rnn/crashed crashed", "cnn/good succeeded",
                                 "rnn/no_dumps not-run", "rnn/misnamed unknown"}));
        QCOMPARE(overview.rows[0].verdict.reasons, Strings{"kdp720/gen_nef: Err: 1"});
        VERIFY_CONTAINS(overview.rows[3].score->problem, "has no dumps");
        VERIFY_CONTAINS(overview.rows[4].entry.whyNot, "must be called misnamed.origin.onnx");
    }

    void saysWhenAFolderIsAtTheWrongLevel()
    {
        const Scratch scratch;
        const fs::path suite = makeKneronSuite(scratch);
        Progress progress;
        VERIFY_FAILS(listSuite(suite / "cnn", progress), "is a category");
        VERIFY_FAILS(listSuite(suite / "cnn/good", progress), "is a case");
        VERIFY_FAILS(openCase({{suite}}, progress), "holds cases");
    }

    void selectsByWords()
    {
        QVERIFY((Selection{{"cnn", "old"}}.keeps("cnn/old")));
        QVERIFY(!(Selection{{"cnn", "old"}}.keeps("cnn/new")));
        QVERIFY(!(Selection{{}, {"rnn", "old"}}.keeps("cnn/old")));
        const Scratch scratch;
        const Selection allowed{.allowList =
                                    orThrow(readAllowList(scratch.write("l", "\xEF\xBB\xBFrnn new\r\n\r\nold\r\n")))};
        QVERIFY(allowed.keeps("rnn/new") && allowed.keeps("cnn/old") && !allowed.keeps("cnn/new"));
    }

    void readsTablesAsSpreadsheetsSaveThem()
    {
        const auto table = orThrow(parseStatusTable(
            "Nightly "
            "run\r\n;;general;\r\n;;size;success\r\ncategory;case;;\r\ncnn;model_001_abcdef_a;1;✓\r\n;b;1;x\r\n"));
        QVERIFY(table.find("cnn/model_001_a")->succeeded);
        QVERIFY(!table.find("cnn/b")->succeeded);
        QVERIFY(!table.find("rnn/b"));
        QVERIFY(orThrow(parseStatusTable("general,,\nSuccess,,\n,case,category\n✓,a,cnn\n")).find("cnn/a")->succeeded);
        VERIFY_FAILS(parseStatusTable(statusTableText({"cnn,a,?,?"})), "encoding");
        VERIFY_FAILS(parseStatusTable("a,b\n1,2\n"), "Success");
    }

    void takesTheLastRunOfAConfiguration()
    {
        const Scratch scratch;
        for (const auto& [day, configuration] : {std::pair{1, "a.json"}, {2, "a.json"}, {3, "extra.json"}}) {
            scratch.write(fmt::format("run_{}_regression.info", day), configuration);
            scratch.write(fmt::format("run_{}_status.csv", day), "");
        }
        QCOMPARE(orThrow(findStatusTable(scratch.path(), "conf/a.json")).filename().string(), "run_2_status.csv");
        QCOMPARE(orThrow(findStatusTable(scratch.path(), "")).filename().string(), "run_3_status.csv");
        VERIFY_FAILS(findStatusTable(scratch.path(), "b.json"), "mentions b.json");
    }

    void aJobFailsByExitValueOrSignal()
    {
        const auto log = orThrow(parseJobLog(jobLogText({"0\t0\techo \"a", "3.0\t0\tb", "0\t11\tc", "cut"})));
        QCOMPARE(log.jobs.size(), 3U);
        QCOMPARE(log.failures(), 2U);
        QCOMPARE(log.jobs[2].describe(), "job 3 was killed by signal 11: c");
        QCOMPARE(log.unreadLines, std::vector{5});
    }

    void aJobBelongsOnlyToTheCaseThatItNames()
    {
        const RunReports reports{.jobLogs = {orThrow(parseJobLog(jobLogText({"1\t0\trun /s/cnn/net_v2/input"})))}};
        QCOMPARE(verdictOf({"cnn/net_v2", "/s/cnn/net_v2"}, reports).state, CaseVerdict::State::Crashed);
        QCOMPARE(verdictOf({"cnn/net", "/s/cnn/net"}, reports).state, CaseVerdict::State::Unknown);
        QCOMPARE(strayFailures({{"cnn/net", "/s/cnn/net"}}, reports).size(), 1U);
    }
};

ASSAY_TEST(KneronSuiteTest)
#include "suite_test.moc"
