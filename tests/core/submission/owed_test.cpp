// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/check_rows.h"
#include "core/submission/layout.h"
#include "core/submission/owed.h"
#include "core/submission/reports/reports.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

namespace {

/// As "Server accuracy, run", and then the summary.
Strings todoOf(const SubmissionBuilder& builder, const CheckOptions& options = {})
{
    const Report report = checked(builder, options);
    const Owed owed = owedBy(builder.opened(options), report);
    Strings lines;
    for (const OwedItem& item : owed.items) {
        lines.push_back(fmt::format("{} {}{}", lastName(item.path), item.what, item.isRun ? ", run" : ""));
    }
    lines.push_back(summaryOf(owed));
    return lines;
}

Strings statesOfResults(const SubmissionBuilder& builder)
{
    Strings states;
    for (const ResultRecord& record : checked(builder).results) {
        states.emplace_back(nameOf(record.state));
    }
    return states;
}

/// A line for each row, as "Seeds: valid".
std::string checksOf(const SubmissionBuilder& builder, const std::string& result)
{
    const Report report = checked(builder);
    std::string text;
    for (const CheckRow& row : checkRowsOf(builder.opened(), report, *report.result(result))) {
        text += fmt::format("{}: {}\n", row.name, nameOf(row.state));
    }
    return text;
}

} // namespace

class OwedTest : public QObject {
    Q_OBJECT

private slots:
    void eachKindOfInvalidStaysWithItsResult()
    {
        for (const char* round : {"v5.1", "v6.0"}) {
            auto builder = soundSubmission(round);
            QCOMPARE(todoOf(builder), Strings{"Nothing is owed."});
            invalidateRun(builder, resnet + "/Offline");
            builder.remove(builder.settingsOf(resnet + "/Offline") + "/user.conf");
            builder.remove(builder.testsOf(resnet + "/SingleStream") + "/TEST04");
            builder.remove(builder.settingsOf(llama + "/Offline") + "/README.md");
            builder.remove(llama + "/Server/accuracy");
            QCOMPARE(statesOfResults(builder),
                     (Strings{"valid", "failed", "incomplete", "valid", "paperwork", "incomplete"}));
            const std::string headline = "3 runs are owed: at least 20 min of machine time, not counting 1 run of no "
                                         "fixed length. The rest needs no machine.";
            QCOMPARE(todoOf(builder),
                     (Strings{"Offline performance, run", "SingleStream TEST04, run", "Server accuracy, run",
                              "Offline user.conf", "Offline README.md", headline}));
            const std::string html = reportAsHtml(checked(builder), "Report");
            for (const char* words : {"1 failed</b>", "2 incomplete</b>", "1 paperwork</b>", "<a class=\"incomplete\"",
                                      "<a class=\"paperwork\""}) {
                VERIFY_CONTAINS(html, words);
            }
        }
    }

    void aScenarioNotYetRunOwesAllItsRunsUnlessItCanBeInferred()
    {
        auto builder = soundSubmission("v6.0");
        removeResult(builder, llama + "/Offline");
        QCOMPARE(
            todoOf(builder),
            (Strings{"Offline performance, run", "Offline accuracy, run", "Offline TEST06, run",
                     "3 runs are owed: at least 10 min of machine time, not counting 2 runs of no fixed length."}));
        QCOMPARE(todoOf(builder, {.skipCompliance = true}).size(), 3U);
        builder = soundSubmission("v6.0");
        removeResult(builder, resnet + "/Offline");
        QCOMPARE(todoOf(builder).back(), "No run is owed, only files.");
    }

    void anAbsentRunIsToBeMadeAndALostFileIsNot()
    {
        auto builder = soundSubmission("v6.0");
        builder.remove(llama + "/Server/accuracy/mlperf_log_summary.txt");
        QCOMPARE(todoOf(builder), (Strings{"Server mlperf_log_summary.txt", "No run is owed, only files."}));
        builder.remove(llama + "/Server/accuracy");
        VERIFY_CONTAINS(checked(builder).findings.at(0).advice, "Make this run");
    }

    void theChecksTableShowsWhatMakesAResultInvalid()
    {
        auto builder = soundSubmission("v6.0");
        const std::string result = resnet + "/Offline";
        builder.setLogValue(result + runLog, "power_begin", "01-05-2026 09:00:00.000");
        builder.setLogValue(result + runLog, "power_end", "01-05-2026 09:04:00.000");
        builder.setLogValue(result + runLog, "result_validity", "INVALID");
        builder.setLogValue(result + runLog, "effective_qsl_rng_seed", 1);
        builder.remove(result + "/TEST04");
        const std::string rows = checksOf(builder, result);
        QVERIFY2(rows.starts_with(
                     "LoadGen's verdict: failed\nSeeds: failed\nMeasured duration: failed\nTEST04: incomplete\n"),
                 rows.c_str());
        VERIFY_CONTAINS(rows, "TEST01: valid");
        builder.setLogValue(llama + "/Server" + runLog, "effective_target_latency_ns", 0);
        QVERIFY(!contains(checksOf(builder, llama + "/Server"), "Target latency"));
    }
};

ASSAY_TEST(OwedTest)
#include "owed_test.moc"
