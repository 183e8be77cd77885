// SPDX-License-Identifier: GPL-3.0-only
#include "tests/fixtures/graph/sketch.h"
#include "tests/fixtures/tensors/made_dumps.h"
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <QScopeGuard>

using namespace assay;
using namespace assay::test;

class ModelCommandsTest : public QObject {
    Q_OBJECT

    std::string at(const std::string& name) const { return (m_scratch / "example" / name).string(); }

    Scratch m_scratch;

private slots:
    void initTestCase() { QCOMPARE(runCli({"example", at("")}).status, 0); }

    void aDumpEqualsTheExamplesOwnArithmetic()
    {
        const CliRun run = runCli(
            {"dump", at("float.onnx"), "--input", at("reference.npz"), "--output", at("own.npz"), "--json", "-"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()["dumps"][0]["layers"].get<int>(), 33);
        QCOMPARE(
            runCli({"compare", "-r", at("reference.npz"), "-f", at("own.npz"), "--min-snr", "100", "--require-all"})
                .status,
            0);
    }

    void aDumpNeverReplacesWhatItReads()
    {
        for (const std::string name : {"reference.npz", "float.onnx", "int8.onnx"}) {
            const std::string before = m_scratch.read("example/" + name);
            QCOMPARE(runCli({"dump", at("float.onnx"), "--input", at("reference.npz"), "--output", at(name)}).status,
                     2);
            QVERIFY(m_scratch.read("example/" + name) == before);
        }
    }

    void aDumpSparesTheInputsThatAFolderLinksTo()
    {
        const std::string input = m_scratch.read("example/reference.npz");
        fs::create_directory(at("links"));
        for (const std::string name : {"a.npz", "b.npz"}) {
            fs::create_symlink(m_scratch.write("example/store/" + name, input), at("links/" + name));
        }
        VERIFY_CONTAINS(runCli({"dump", at("int8.onnx"), "--input", at("links"), "-o", at("store")}).err,
                        "is read with");
        QVERIFY(m_scratch.read("example/store/a.npz") == input);
    }

    void severalInputsGiveAFolderThatAModelIsPooledWith()
    {
        QCOMPARE(
            runCli({"dump", at("int8.onnx"), "--input", at("reference.npz"), at("candidate.npz"), "-o", at("dumps")})
                .status,
            0);
        const CliRun run =
            runCli({"compare", "-r", at("float.onnx"), "-f", at("dumps"), "--pool", "--no-replay", "--json", "-"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.json()["pooled_inputs"].get<Strings>(), (Strings{"candidate", "reference"}));
        QVERIFY(run.json()["layers"][2]["own_snr_db"].is_null());
    }

    void twoModelsFillEveryReport()
    {
        const CliRun run = runCli({"compare", "-r", at("float.onnx"), "-f", at("int8.onnx"), "--random-input", "7",
                                   "--json", "-", "--csv", at("r.csv"), "--html", at("r.html")});
        QCOMPARE(run.status, 0);
        const Json report = run.json();
        QVERIFY(report["layers"][2]["own_snr_db"].get<double>() > 20);
        QCOMPARE(report["weights"][0]["name"].get<std::string>(), std::string("stem/conv/weights"));
        QCOMPARE(report["quantisers"][1]["layer"].get<std::string>(), std::string("stem/conv"));
        VERIFY_CONTAINS(run.err, "Weights, the least exact first:");
        VERIFY_CONTAINS(m_scratch.read("example/r.csv"), report["weights"][0]["snr_db"].dump());
        VERIFY_CONTAINS(m_scratch.read("example/r.html"), "by its own error alone");
        VERIFY_CONTAINS(m_scratch.read("example/r.html"), "<h2>Quantisers</h2>");
    }

    void withoutTheLibraryOnlyRunningFails()
    {
        const CliRun dump =
            runCli({"dump", at("float.onnx"), "--random-input", "1", "-o", at("no.npz"), "--runtime", at("absent.so")});
        QCOMPARE(dump.status, 2);
        VERIFY_CONTAINS(dump.err, "needs ONNX Runtime");
        const CliRun compare = runCli({"compare", "-r", at("reference.npz"), "-f", at("candidate.npz"), "--model",
                                       at("float.onnx"), "--runtime", at("absent.so")});
        QCOMPARE(compare.status, 0);
        VERIFY_CONTAINS(compare.err, "needs ONNX Runtime");
        VERIFY_CONTAINS(compare.err, "Divergence starts at block2/conv1");
    }

    void memoryDoesNotGrowWithTheLayers()
    {
        qputenv("ASSAY_THREADS", "2");
        const auto restore = qScopeGuard([] { qunsetenv("ASSAY_THREADS"); });
        Sketch sketch;
        std::string last = sketch.input({2 << 20});
        for (int i = 0; i < 40; ++i) {
            last = sketch.node("Neg", {last});
        }
        const CliRun run = runCli({"dump", m_scratch.write("wide.onnx", sketch.bytes()).string(), "--random-input", "1",
                                   "-o", at("wide.npz")},
                                  200 << 20);
        QCOMPARE(run.err, std::string());
        QVERIFY(fs::file_size(at("wide.npz")) > 320U << 20);
    }
};

ASSAY_TEST(ModelCommandsTest)
#include "models_test.moc"
