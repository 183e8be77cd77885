// SPDX-License-Identifier: GPL-3.0-only
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;

class CoverageCommandTest : public QObject {
    Q_OBJECT

private slots:
    void measuresWhatItGenerates()
    {
        const Scratch scratch;
        const auto made = runCli({"coverage", "generate", "-l", "90", "--output", scratch / "a", "-t", "--json", "-"});
        QCOMPARE(made.status, 0);
        QCOMPARE(made.json()["trend"].back()[0].get<int>(), 96);
        QCOMPARE(runCli({"coverage", "measure", scratch / "a", "--json", "-"}).out, made.out);
        QVERIFY(scratch.read("a/trend.txt").starts_with("32.0000 0.0"));

        const auto again = runCli(
            {"coverage", "generate", "-l", "90", "-s", "42", "-t", scratch / "t.txt", "--output", scratch / "b"});
        VERIFY_CONTAINS(again.out, fmt::format("Vertex diversity: {:.4f}\n", double(made.json()["vertex_diversity"])));
        QCOMPARE(scratch.read("t.txt"), scratch.read("a/trend.txt"));
        QVERIFY(scratch.read("b/graph_000002.onnx") == scratch.read("a/graph_000002.onnx"));
    }

    void skipsADamagedModelAndSaysSo()
    {
        const Scratch scratch;
        QCOMPARE(runCli({"coverage", "generate", "-l", "1", "--output", scratch.path()}).status, 0);
        scratch.write("cut.onnx", scratch.read("graph_000000.onnx").substr(0, 500));
        const auto run = runCli({"coverage", "measure", scratch.path(), "-v"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "cut.onnx: not an ONNX model");
        VERIFY_CONTAINS(run.out, "32 operators in 1 model; 1 file skipped");
        VERIFY_CONTAINS(run.out, "nn.conv2d never feeds");
    }

    void refusesWhatItCannotDo()
    {
        const Scratch scratch;
        QCOMPARE(runCli({"coverage", "measure", scratch.path()}).status, 2);
        QCOMPARE(runCli({"coverage", "generate"}).status, 2);
        QCOMPARE(runCli({"coverage", "generate", "-l", "0"}).status, 2);
        QCOMPARE(runCli({"coverage", "generate", "-l", "1", "-t", scratch / "absent/trend.txt"}).status, 2);
    }
};

ASSAY_TEST(CoverageCommandTest)
#include "coverage_command_test.moc"
