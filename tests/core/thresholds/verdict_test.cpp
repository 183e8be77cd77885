// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/thresholds/report.h"
#include "tests/core/thresholds/built_in.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::thresholds;
using namespace assay::test;

namespace {

constexpr auto latencies = "PYTORCH_INFERENCE_CPU_THRESHOLD";

Result<Verdict> judged(std::string_view name, const Strings& values, const JudgeOptions& options = {})
{
    const auto table = builtIn(name);
    Measurements measurements;
    for (const auto& value : values) {
        measurements.push_back(orThrow(parseTyped(value)));
    }
    return judge(table, *table.rangeFor(versionOf("2.10.1")), measurements, options);
}

Result<Verdict> judgedFile(std::string_view name, std::string_view text)
{
    const auto table = builtIn(name);
    return judge(table, *table.rangeFor(versionOf("2.10.1")), orThrow(parseValues(text, table)));
}

bool passedWith(std::string_view name, const Strings& values, const JudgeOptions& options = {})
{
    return orThrow(judged(name, values, options)).passed();
}

} // namespace

class VerdictTest : public QObject {
    Q_OBJECT

private slots:
    void failsAnEqualValueOnlyUnderAStrictComparison()
    {
        QVERIFY(!passedWith("TENSORFLOW_TRAINING_GPU_SYNTHETIC_THRESHOLD", {"7000"}));
        QVERIFY(passedWith("TENSORFLOW_TRAINING_GPU_SYNTHETIC_THRESHOLD", {"7000.001"}));
        QVERIFY(!passedWith("PYTORCH_TRAINING_GPU_IMAGENET_THRESHOLD", {"660"}));
        QVERIFY(passedWith("PYTORCH_TRAINING_GPU_IMAGENET_THRESHOLD", {"659.999"}));
        QCOMPARE(orThrow(judged(latencies, {"ResNet18=0.08"})).failures(), 0);
    }

    void convertsUnitsWithoutRoundingAcrossTheLimit()
    {
        QCOMPARE(orThrow(judged(latencies, {"VGG13=450ms", "ResNet18=80000 us"})).failures(), 0);
        QCOMPARE(orThrow(judged(latencies, {"VGG13=450", "ResNet18=0.08s"}, {.scale = 0.001})).outcomes[1].value, 0.45);
        QVERIFY(!passedWith("MXNET_TRAINING_GPU_IMAGENET_ACCURACY_THRESHOLD", {"90%"}));
        VERIFY_FAILS(judged(latencies, {"VGG13=3 images/s"}), "its limit is in s");
        VERIFY_CONTAINS(orThrow(judged(latencies, {"VGG13=400"})).notes.at(0), "scale them by 0.001");
    }

    void toleratesAsManyFailuresAsTheTableSays()
    {
        QVERIFY(passedWith(latencies, {"ResNet18=1", "VGG13=1", "GoogleNet=0.1"}));
        QVERIFY(!passedWith(latencies, {"ResNet18=1", "VGG13=1", "GoogleNet=1"}));
    }

    void reportsMissingMeasurementsAndFailsWithNone()
    {
        const auto verdict = orThrow(judged(latencies, {"resnet18=0.06", "VGG16=0.1"}));
        QVERIFY(verdict.passed());
        QCOMPARE(verdict.reason(), "1 of 1 measurement is within bounds; 5 more are missing");
        VERIFY_CONTAINS(verdict.notes.at(0), "The nearest key is VGG13");
        QVERIFY(!passedWith(latencies, {"ResNet18=0.06"}, {.requireAll = true}));
        QVERIFY(!passedWith(latencies, {}));
        QVERIFY(!passedWith(latencies, {"VGG16=0.1"}));
    }

    void takesNoOtherFigureForOneThatWasNotMeasured()
    {
        constexpr auto table = "TENSORFLOW_TRAINING_GPU_SYNTHETIC_THRESHOLD";
        for (const auto* text : {R"({"throughput": null, "steps": 9000})", "name,value\nthroughput,n/a\nsteps,9000"}) {
            QCOMPARE(orThrow(judgedFile(table, text)).reason(), "nothing was measured");
        }
        VERIFY_CONTAINS(orThrow(judgedFile(table, R"({"speed": 9000})")).notes.at(0), "is taken as the throughput");
        VERIFY_FAILS(judgedFile(table, R"({"latency_ms": 9000})"), "is in ms");
    }

    void convertsOrRefusesTheUnitOfAHeading()
    {
        const auto minutes = judgedFile("PYTORCH_TRAINING_GPU_IMAGENET_THRESHOLD", "run,epoch time (min)\nx,30");
        QCOMPARE(orThrow(minutes).outcomes.at(0).value, 1800.0);
        constexpr auto table = "TENSORFLOW_TRAINING_GPU_SYNTHETIC_THRESHOLD";
        VERIFY_FAILS(judgedFile(table, "run,throughput (images/min)\nx,9000"), "is in images/min");
        QVERIFY(orThrow(judgedFile(table, "run,throughput (images/s)\nx,9000")).passed());
    }

    void dividesByTheNodes()
    {
        const auto outcome = orThrow(judged("TENSORFLOW_SM_TRAINING_CPU_4NODE_THRESHOLD", {"76"})).outcomes.at(0);
        QCOMPARE(outcome.measured, 19.0);
        QCOMPARE(outcome.marginText(), "-5%");
        QCOMPARE(outcome.status, Standing::Fail);
    }

    void followsNestedKeys()
    {
        QVERIFY(passedWith("TRCOMP_THRESHOLD", {"resnet101/ml.p3.2xlarge/1/224=2500"}));
        QVERIFY(!passedWith("TRCOMP_THRESHOLD", {"GPT-2=2001"}));
        QVERIFY(passedWith("TRCOMP_THRESHOLD", {"2001"}, {.key = "resnet101", .requireAll = true}));
        VERIFY_FAILS(judged("TRCOMP_THRESHOLD", {"2001"}), "fits 2 limits");
    }

    void neverPassesAnImplausibleValue()
    {
        QVERIFY(passedWith("TRCOMP_THRESHOLD", {"GPT-2=1000"}));
        QVERIFY(!passedWith("TRCOMP_THRESHOLD", {"GPT-2=999"}));
        QVERIFY(!passedWith("PYTORCH_TRAINING_GPU_IMAGENET_THRESHOLD", {"-1"}));
        QVERIFY(!passedWith("PYTORCH_TRAINING_GPU_IMAGENET_THRESHOLD", {"nan"}));
        QVERIFY(!passedWith("PYTORCH_TRAINING_GPU_SYNTHETIC_THRESHOLD", {"inf"}));
    }

    void refusesContradictionsButTakesCorrections()
    {
        VERIFY_FAILS(judged(latencies, {"VGG13=1", "vgg13=2"}), "was given before as 1");
        QCOMPARE(orThrow(judged(latencies, {"VGG13=1"}, {.corrections = {{"VGG13", 0.2}}})).outcomes[1].value, 0.2);
    }

    void readsItsOwnReportsAsMeasurements()
    {
        const auto table = builtIn("TRCOMP_THRESHOLD");
        const auto verdict = orThrow(judged(table.name, {"GPT-2=1500"}));
        const auto csv = verdictCsv(table, verdict);
        QVERIFY(csv.ends_with("\nGPT-2,ml.p3.2xlarge,1,75,1500,1500,<=,2000,s,25,pass\n"));
        for (const auto& text : {csv, formatJson(verdictReport(table, versionOf("2.10"), verdict))}) {
            const auto again = orThrow(judge(table, table.ranges[1], orThrow(parseValues(text, table))));
            QCOMPARE(verdictCsv(table, again), csv);
        }
    }
};

ASSAY_TEST(VerdictTest)
#include "verdict_test.moc"
