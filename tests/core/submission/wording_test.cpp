// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/wording.h"
#include "tests/core/submission/breaches.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

class FindingWordsTest : public QObject {
    Q_OBJECT

private slots:
    void manyErrorLinesOfATestAreOneSentenceWithACount()
    {
        B builder = soundSubmission("v6.0");
        const std::string log = offline + "/TEST01" + runLog;
        for (int index = 0; index < 91; ++index) {
            builder.setLogValue(log, fmt::format("error_{}", index), fmt::format("Fault\n{}", index), true);
        }
        const Report report = checked(builder);
        QCOMPARE(report.findings.size(), 1U);
        QCOMPARE(report.findings[0].message,
                 "In the run of TEST01: The run logged 91 errors, of which this is the first: Fault 0");
    }

    void anOrdinaryLineMarkedAsAnErrorIsQuotedWithItsKey()
    {
        B builder = soundSubmission("v6.0");
        builder.setLogValue(offline + runLog, "loadgen_version", "6.0.9", true);
        const Report report = checked(builder);
        QCOMPARE(report.findings.size(), 1U);
        QCOMPARE(report.findings[0].message, "The run logged an error: loadgen_version: 6.0.9");
    }

    void oneTemplateGivesASubmitterOneWarning()
    {
        B builder = soundSubmission("v6.0");
        for (const std::string& result : {offline, server, llama + "/Offline"}) {
            builder.setJson(result + "/measurements.json", "/starting_weights_filename", "TBD");
        }
        const Report report = checked(builder);
        QCOMPARE(report.findings.size(), 1U);
        QCOMPARE(report.findings[0].message, "starting_weights_filename still holds a placeholder. The same holds for "
                                             "2 more results of this submitter.");
    }

    void aSizeJustOverItsLimitShowsThat()
    {
        QCOMPARE(bytesBeyond(10241, 10240), "10 KiB and 1 byte");
        QCOMPARE(bytesBeyond(20480, 10240), "20 KiB");
    }

    void listsAndQuotationsAreCut()
    {
        QCOMPARE(fewOf({"a"}), "a");
        QCOMPARE(fewOf({"a", "b", "c", "d"}), "a, b, c and d");
        QCOMPARE(fewOf({"a", "b", "c", "d", "e"}), "a, b, c and 2 more");
        QCOMPARE(excerpt("ab\xC3\xA9", 3), "ab…");
    }
};

ASSAY_TEST(FindingWordsTest)
#include "wording_test.moc"
