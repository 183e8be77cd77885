// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/thresholds/log_formats.h"
#include "tests/core/thresholds/built_in.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::thresholds;
using namespace assay::test;

namespace {

/// Such as "a=1 b=2ms", or the error.
std::string readingText(const Result<Measurements>& found)
{
    Strings words;
    for (const auto& one : found.value_or(Measurements())) {
        words.push_back(fmt::format("{}{}{}{}", one.key, one.key.empty() ? "" : "=", one.value, one.unit));
    }
    return found ? join(words, " ") : found.error().message();
}

std::string fromLog(const std::string& format, std::string_view log, Comparison passesIf = Comparison::Above)
{
    return readingText(parseLog(log, {.passesIf = passesIf, .logFormat = format}));
}

std::string fromValues(std::string_view text)
{
    return readingText(parseValues(text, builtIn("PYTORCH_INFERENCE_CPU_THRESHOLD")));
}

std::string linesRepeated(std::string_view line, int count)
{
    return join(Strings(count, std::string(line)), "\n") + '\n';
}

} // namespace

class MeasurementTest : public QObject {
    Q_OBJECT

private slots:
    void readsLatencyLinesWithTheirExponents()
    {
        const auto* log =
            "VGG13: p99 Latency: 1 msec\r\nVGG13: p90 Latency: 2 msec\r\nOther: p99 Latency: 3\r\n"
            "\033[32mvgg13\033[0m: p99 Latency: 4.5e-05 msec\r\nResNet18 : p50 : 1 ,p99 : 0.25 ,max : 9\r\n"
            "ResNet180: p99: 7";
        QCOMPARE(readingText(parseLog(log, builtIn("PYTORCH_INFERENCE_CPU_THRESHOLD"))), "ResNet18=0.25 VGG13=4.5e-05");
    }

    void readsImagesPerSecondFromTheTotalOrTheSteps()
    {
        const std::string steps = "1\timages/sec: 10.0 +/- 0.0\n10\timages/sec: 20.0 +/- 1\n20\timages/sec: 60+-2\n";
        QCOMPARE(fromLog("tf_images_per_sec", steps + "total images/sec: 55.5"), "55.5");
        QCOMPARE(fromLog("tf_images_per_sec", steps + "total images/sec: 0.00"), "30");
        QCOMPARE(fromLog("tf_images_per_sec", steps + linesRepeated("done", 10)), "30");
        VERIFY_CONTAINS(fromLog("tf_images_per_sec", steps + "40\timages/sec: 5\ntotal images/sec: 0"),
                        "4 step lines where 40 steps call for 5");
    }

    void readsTheOtherThroughputFormats()
    {
        QCOMPARE(fromLog("tf_gpu_last_100", "images/sec: 900\nimages/sec: 102\n" + linesRepeated("images/sec: 2", 99)),
                 "3");
        QCOMPARE(
            fromLog("tf_cpu_total", "Total img/sec on 4 CPU(s): 20.5 +-1\nCPU(s): 8\nTotal img/sec on 4 CPU(s): 9"),
            "29.5");
        QCOMPARE(fromLog("samples_per_sec", "warmup 1 samples/sec\nSpeed: 100.5 samples/sec\nrate=1,299.5 samples/sec"),
                 "700");
        const std::string results = "__results.throughput__=1\n__results.throughput__ = 2.5e3\n";
        QCOMPARE(fromLog("results_throughput", results + linesRepeated("x", 19)), "2500");
        QCOMPARE(fromLog("results_throughput", results + linesRepeated("x", 20)), "");
    }

    void readsTimesAndAccuracies()
    {
        QCOMPARE(fromLog("took_time", "took time: 700\nepoch 2 took time:650.5s"), "650.5");
        const auto* epochs = "Train-accuracy=0.5\nTime cost=130\nEpoch[1] Train-accuracy=0.93\nEpoch[1] Time cost=110";
        QCOMPARE(fromLog("mxnet_epoch_summary", epochs), "0.93");
        QCOMPARE(fromLog("mxnet_epoch_summary", epochs, Comparison::Below), "110");
        QCOMPARE(fromLog("billable_seconds", "Billable seconds: 1800\nBillable seconds: 5"), "1800");
    }

    void takesNoPartOfANumberForTheWhole()
    {
        VERIFY_CONTAINS(fromLog("took_time", "start\ntook time: 0:15:30"), "line 2: \"0:15:30\"");
        VERIFY_CONTAINS(fromLog("took_time", "took time: 12.5.7"), "is not a number");
        QCOMPARE(fromLog("took_time", "took time: 5\ntook time: nan"), "nan");
        QCOMPARE(fromLog("took_time", "took time: 5\ntook time: -nan"), "nan");
        VERIFY_CONTAINS(fromLog("took_time", "took time: 12m30s"), "is not in seconds");
        VERIFY_CONTAINS(fromLog("took_time", "took time: 1.5 hours"), "is not in seconds");
        const Table latencies = builtIn("PYTORCH_INFERENCE_CPU_THRESHOLD");
        QCOMPARE(readingText(parseLog("VGG13: p99: 5\nVGG13_bn: p99: 1", latencies)), "VGG13=5");
    }

    void readsSheetsAsPeopleSaveThem()
    {
        for (const auto* text : {"ResNet18,0.06\nVGG13,0.5", "Model,Value\r\n\r\nResNet18,0.06\r\nVGG13,0.5\r\n",
                                 "Run 7;\nmodel;value\nResNet18;0,06\nVGG13;0,5\nGoogleNet;n/a",
                                 "runs\tvalue\tmodel\n3\t0.06\tResNet18\n3\t0.5\tVGG13", "ResNet18,VGG13\n0.06,0.5",
                                 R"({"ResNet18": 0.06, "VGG13": "0.5", "GoogleNet": null})",
                                 R"([{"model": "ResNet18", "value": 0.06}, {"value": 0.5, "model": "VGG13"}])"}) {
            QCOMPARE(fromValues(text), "ResNet18=0.06 VGG13=0.5");
        }
        QCOMPARE(fromValues("model,p99 (ms)\nResNet18,60\nVGG13,0.5 s"), "ResNet18=60ms VGG13=0.5s");
        QCOMPARE(fromValues("model,p99\uff08ms\uff09\nResNet18,60"), "ResNet18=60ms");
        QCOMPARE(fromValues("model,p99\n,(ms)\nResNet18,60"), "ResNet18=60ms");
        QCOMPARE(fromValues("ResNet18 (ms),VGG13 (s)\n61,0.4"), "ResNet18=61ms VGG13=0.4s");
        QCOMPARE(fromValues(R"({"a": {"b": {"4": 7}}})"), "a/b/4=7");
    }

    void refusesToGuess()
    {
        VERIFY_CONTAINS(fromValues("model,first,second\nResNet18,1,2"), "columns 2 and 3 both hold numbers");
        VERIFY_CONTAINS(fromValues("model,value\nResNet18,0,06"), "line 2 has more cells");
        VERIFY_CONTAINS(fromValues("model,value\nResNet18,1\nVGG13,slow"), "line 3: \"slow\" is not a number");
        VERIFY_CONTAINS(fromValues("model;value\nResNet18;61\nVGG13;1.234"), "could be a decimal");
        VERIFY_CONTAINS(fromValues(R"({"VGG13": 9, "VGG13": 0.01})"), "\"VGG13\" stands twice");
        VERIFY_FAILS(parseTyped("7,100"), "could be a decimal");
    }

    void readsTypedValues()
    {
        const auto typed = [](std::string_view text) { return readingText(Measurements{orThrow(parseTyped(text))}); };
        QCOMPARE(typed("7 100.5"), "7100.5");
        QCOMPARE(typed(" ResNet18 = 61 ms"), "ResNet18=61ms");
        QCOMPARE(typed("0,25"), "0.25");
        VERIFY_FAILS(parseFor({.unit = "s"}, "5 kg"), "is in kg, but its limit is in s");
    }
};

ASSAY_TEST(MeasurementTest)
#include "measurement_test.moc"
