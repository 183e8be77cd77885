// SPDX-License-Identifier: GPL-3.0-only
#include "tests/fixtures/graph/quantised_pair.h"
#include "tests/fixtures/graph/sketch.h"
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::test;

class MixingCommandsTest : public QObject {
    Q_OBJECT

private slots:
    void theSavedModelMeasuresWhatWasPromised()
    {
        const Scratch scratch;
        const QuantisedPair pair = writeQuantisedPair(scratch.path());
        const std::string mixed = (scratch / "mixed.onnx").string();
        const auto rank = [&](const std::string& quantised, const std::string& output) {
            return runCli({"sensitivity", "-r", pair.reference.string(), "-f", quantised, "--random-input", "1",
                           "--keep", "1", "--output", output, "--json", "-"});
        };
        const Json first = rank(pair.quantised.string(), mixed).json();
        QCOMPARE(first["kept"].get<Strings>(), Strings{"coarse"});
        const Json second = rank(mixed, (scratch / "again.onnx").string()).json();
        QCOMPARE(second["before_snr_db"].get<double>(), first["after_snr_db"].get<double>());

        const std::string before = scratch.read("mixed.onnx");
        QCOMPARE(rank(mixed, mixed).status, 2);
        QVERIFY(scratch.read("mixed.onnx") == before);
    }

    void theSuspectIsSavedButNeverOverAModel()
    {
        const Scratch scratch;
        const auto at = [&](const std::string& name) { return (scratch / "example" / name).string(); };
        QCOMPARE(runCli({"example", at("")}).status, 0);
        const auto save = [&](const std::string& target) {
            return runCli({"compare", "-r", at("reference.npz"), "-f", at("candidate.npz"), "--model", at("float.onnx"),
                           "--save-suspect", at(target)});
        };
        QCOMPARE(save("int8.onnx").status, 2);
        QCOMPARE(save("bug.onnx").status, 0);
        const CliRun again = runCli({"compare", "-r", at("bug.inputs.npz"), "-f", at("bug.onnx"), "--json", "-"});
        QCOMPARE(again.json()["layers"].back()["name"].get<std::string>(), "block2/conv1");

        const std::string inputs = scratch.read("example/bug.inputs.npz");
        const CliRun fed = runCli({"compare", "-r", at("float.onnx"), "-f", at("device.npz"), "--input",
                                   at("bug.inputs.npz"), "--save-suspect", at("bug.onnx")});
        VERIFY_CONTAINS(fed.err, "it is an input");
        QVERIFY(scratch.read("example/bug.inputs.npz") == inputs);
    }

    void coverageRunsItsModels()
    {
        const Scratch scratch;
        const auto write = [&](const std::string& op) {
            Sketch net;
            net.node(op, {net.input({2, 8})});
            scratch.write("models/" + op + ".onnx", net.bytes());
        };
        write("Relu");
        QCOMPARE(runCli({"coverage", "run", (scratch / "models").string()}).status, 0);
        Sketch open;
        open.node("Relu", {open.input({1, graph::openSize})});
        const std::string unsized = scratch.write("open.onnx", open.bytes());
        VERIFY_CONTAINS(runCli({"coverage", "run", unsized}).out, "--open-size");
        QCOMPARE(runCli({"coverage", "run", unsized, "--open-size", "8"}).status, 0);
        write("NoSuchOperator");
        const CliRun run = runCli({"coverage", "run", (scratch / "models").string()});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.out, "NoSuchOperator.onnx");
    }
};

ASSAY_TEST(MixingCommandsTest)
#include "mixing_test.moc"
