// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/limits.h"
#include "core/base/text.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;

class SubmissionLimitsTest : public QObject {
    Q_OBJECT

private slots:
    void initTestCase() { qputenv("ASSAY_THREADS", "2"); }
    void cleanupTestCase() { qunsetenv("ASSAY_THREADS"); }

    void aFilePastALimitCostsOnlyItsOwnResults_data()
    {
        QTest::addColumn<QByteArray>("file");
        QTest::addColumn<QByteArray>("start");
        QTest::addColumn<bool>("huge");
        QTest::addColumn<QByteArray>("cause");
        QTest::addColumn<int>("megabytes");
        const auto row = [](const char* name, const std::string& file, const std::string& start, bool huge,
                            const char* cause, int megabytes = 128) {
            QTest::newRow(name) << QByteArray::fromStdString(file) << QByteArray::fromStdString(start) << huge
                                << QByteArray(cause) << megabytes;
        };
        const std::string description = acme + "/systems/box.json";
        const std::string log = resnet + "/Offline" + runLog;
        const std::string record = R"(:::MLLOG {"key": "result_validity", "value": )";
        row("description", description, "{", true, "limit of 256 MiB");
        row("nested description", description, "{\"a\":" + std::string(100'000, '['), false, "limit of 256");
        row("log line", log, record, true, "limit of 256 MiB", 1024);
        row("nested log line", log, record + std::string(100'000, '[') + "}\n", false, "limit of 256");
        row("accuracy.txt", resnet + "/Offline/accuracy/accuracy.txt", "accuracy=", true, "limit of 256 MiB");
    }

    void aFilePastALimitCostsOnlyItsOwnResults()
    {
        QFETCH(QByteArray, file);
        QFETCH(QByteArray, start);
        QFETCH(bool, huge);
        QFETCH(QByteArray, cause);
        QFETCH(int, megabytes);
        const Scratch scratch;
        VERIFY_OK(soundSubmission("v6.0").writeTo(scratch / "tree"));
        const fs::path path = scratch.write("tree/" + file.toStdString(), start.toStdString());
        if (huge) {
            fs::resize_file(path, 16 * limits::wholeFileBytes);
        }
        const CliRun run = runCli({"check", scratch / "tree", "--json", "-"}, std::uint64_t(megabytes) << 20);
        VERIFY_CONTAINS(run.out, cause.constData());
        QCOMPARE(run.status, 1);
        const auto isValidLlama = [](const Json& result) {
            return result.at("path").get<std::string>().starts_with(llama) && result.at("valid") == true;
        };
        QCOMPARE(std::ranges::count_if(run.json().at("results"), isValidLlama), 3);
    }

    void anAccuracyLogLargerThanMemoryIsTruncated()
    {
        const Scratch scratch;
        SubmissionBuilder builder = soundSubmission("v6.0");
        untruncate(builder, resnet + "/Offline");
        VERIFY_OK(builder.writeTo(scratch / "tree"));
        const fs::path log = scratch / "tree" / resnet / "Offline/accuracy/mlperf_log_accuracy.json";
        fs::resize_file(log, 300 << 20);
        QCOMPARE(runCli({"fix", scratch / "tree", "--in-place"}, 128 << 20).status, 0);
        QVERIFY(fs::file_size(log) < 10'000);
        QCOMPARE(runCli({"undo", scratch / "tree"}, 128 << 20).status, 0);
        QCOMPARE(fs::file_size(log), 300U << 20);
    }
};

ASSAY_TEST(SubmissionLimitsTest)
#include "limits_test.moc"
