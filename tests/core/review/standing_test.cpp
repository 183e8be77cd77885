// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/reports/reports.h"
#include "core/submission/standing/figures.h"
#include "core/submission/standing/standing.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

class StandingTest : public QObject {
    Q_OBJECT

    static inline const std::string header = "Organization,Division,Platform,MlperfModel,Scenario,Result,Units,"
                                             "accelerator_model_name,accelerators_per_node,number_of_nodes\n";

    static SubmissionBuilder onChips()
    {
        auto builder = soundSubmission("v6.0");
        for (const char* system : {"/systems/box.json", "/systems/rack.json"}) {
            builder.setJson(acme + system, "/accelerator_model_name", "Chip X");
            builder.setJson(acme + system, "/accelerators_per_node", 4);
            builder.setJson(acme + system, "/number_of_nodes", "2");
        }
        builder.setLogValue(llama + "/Server" + runLog, "result_completed_tokens_per_second", 800.0);
        builder.setLogValue(resnet + "/SingleStream" + runLog, "early_stopping_latency_ss", 2'000'000);
        return builder;
    }

    static Strings rankingOf(const std::vector<Entrant>& standing, const std::string& path)
    {
        Strings ranking;
        for (const Entrant* each : groupOf(standing, std::ranges::find(standing, path, &Entrant::path)->group)) {
            ranking.push_back(fmt::format("{} {} {}", each->submitter, each->score, rankText(*each)));
        }
        return ranking;
    }

private slots:
    void onlyThroughputIsDivided()
    {
        const Report report = checked(onChips());
        const Entrant offline = entrantOf(*report.result(llama + "/Offline"));
        QCOMPARE(entrantOf(*report.result(llama + "/Server")).perAccelerator().value_or(0), 100.0);
        QCOMPARE(offline.perWatt().value_or(0),
                 offline.value.value_or(1) / offline.power.value_or(PowerFigure()).value);
        QVERIFY(!entrantOf(*report.result(llama + "/Server")).perWatt());
        QVERIFY(!entrantOf(*report.result(resnet + "/SingleStream")).perAccelerator());
        auto plain = onChips();
        plain.setJson(acme + "/systems/rack.json", "/accelerators_per_node", 0);
        QVERIFY(!entrantOf(*checked(plain).result(llama + "/Offline")).perAccelerator());
        QCOMPARE(plainName("加速卡® X-1 (x8)"), "加速卡x1");
        QVERIFY(!inUnit(1, "Samples/s", "Tokens/s"));
    }

    void resultsRankAmongThoseOfTheSameBenchmarkScenarioAndAccelerator()
    {
        const PublishedRound published =
            orThrow(parseSummaryCsv(header + "Fast,closed,a,llama2-70b-99.9,Server,120,Tokens/s,CHIP-X,1,1\n"
                                             "Big,closed,b,llama2-70b-99.9,Server,1440,Tokens/s,Chip X,8,2\n"
                                             "BIG,closed,b,llama2-70b-99.9,Server,720,Watts,Chip X,8,2\n"
                                             "Tied,closed,c,llama2-70b-99.9,server,200,Tokens/s,Chip X,2,1\n"
                                             "Chip,closed,d,llama2-70b-99.9,Server,500,Tokens/s,Chip Y,1,1\n"
                                             "Model,closed,e,llama2-70b-99,Server,500,Tokens/s,Chip X,1,1\n"
                                             "Quick,closed,f,resnet,SingleStream,0.001,Latency (s),Chip X,1,1\n"
                                             "Slow,closed,g,resnet,SingleStream,3,Latency (ms),Chip X,1,1\n"));
        QCOMPARE(published.entrants.at(1).perWatt().value_or(0), 2.0);
        const auto standing = standingOf(checked(onChips()), &published);
        QCOMPARE(rankingOf(standing, llama + "/Server"),
                 (Strings{"Fast 120 1 of 4", "Acme 100 2 of 4", "Tied 100 2 of 4", "Big 90 4 of 4"}));
        QCOMPARE(rankingOf(standing, resnet + "/SingleStream"),
                 (Strings{"Quick 1 1 of 3", "Acme 2 2 of 3", "Slow 3 3 of 3"}));
        QCOMPARE(contestedOf(standing).size(), 11U);
    }

    void aFailedRunIsNotRankedAndAPublishedCopyCountsOnce()
    {
        auto builder = onChips();
        const PublishedRound published = orThrow(parseSummaryCsv(summaryCsv(builder.opened(), checked(builder))));
        QCOMPARE(published.entrants.size(), 6U);
        invalidateRun(builder, resnet + "/Offline");
        const auto standing = standingOf(checked(builder), &published);
        QCOMPARE(standing.size(), 6U);
        QCOMPARE(rankingOf(standing, resnet + "/Offline"), Strings());
    }

    void whispersFigureInASummaryIsInTokens()
    {
        const PublishedRound read =
            orThrow(parseSummaryCsv(header + "A,closed,a,whisper,Offline,900,Samples/s,X,1,1\n"
                                             "A,closed,a,resnet,Offline,900,Samples/s,X,1,1\n"));
        QCOMPARE(read.entrants.at(0).unit, "Tokens/s");
        QCOMPARE(read.entrants.at(1).unit, "Samples/s");
    }

    void readsATableAsSpreadsheetsSaveItAndDoesNotGuess()
    {
        std::string semicolons = "Results\n\n" + header;
        std::ranges::replace(semicolons, ',', ';');
        const auto row = [](const char* value) {
            return fmt::format("A;closed;{0};resnet;Offline;{0};Samples/s;X;1;1\n", value);
        };
        const PublishedRound read =
            orThrow(parseSummaryCsv(semicolons + row("1.234") + row("12.345,5") + row("1,234")));
        QCOMPARE(read.entrants.at(0).value.value_or(0), 1234.0);
        QCOMPARE(read.entrants.at(1).value.value_or(0), 12345.5);
        QCOMPARE(read.entrants.at(2).value.value_or(0), 1.234);
        VERIFY_FAILS(parseSummaryCsv(semicolons + row("1.234")), "could be a decimal");
        VERIFY_FAILS(parseSummaryCsv(semicolons + row("fast")), "\"fast\" is not a number");
        VERIFY_FAILS(parseSummaryCsv("Scenario,Result\nOffline,1\n"), "the column Organization is missing");
        VERIFY_FAILS(parseSummaryCsv("a,b\n"), "not the summary.csv");
    }
};

ASSAY_TEST(StandingTest)
#include "standing_test.moc"
