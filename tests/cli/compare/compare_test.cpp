// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "tests/fixtures/tensors/made_dumps.h"
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;

class CompareCommandTest : public QObject {
    Q_OBJECT

    CliRun compare(Strings more) const
    {
        more.insert(more.begin(), {"compare", "-r", m_scratch / "r é.npz", "-f", m_scratch / "c.npz"});
        return runCli(more);
    }

    Scratch m_scratch;

private slots:
    void initTestCase()
    {
        savedNpz(m_scratch / "r é.npz",
                 {floatLayer("=1+1", {2}, {1, 2}), floatLayer("<b>x</b>", {2, 2}, {1, 2, 0.1F, 4}),
                  floatLayer("gone", {1}, {1})});
        savedNpz(m_scratch / "c.npz", {floatLayer("=1+1", {2}, {1, 2}), floatLayer("<b>x</b>", {2, 2}, {1, 3, 0.2F, 4}),
                                       floatLayer("new", {1}, {1})});
    }

    void theTextIsThatOfTheScriptItReplaces()
    {
        const CliRun run = compare({"--error", "5", "-v", "-t", "1"});
        QCOMPARE(run.status, 0);
        QCOMPARE(run.out, "*** Assay feature map comparator\nError tolerance : 5.0%\n"
                          "PASS:     2, ERROR:     0, E-Rate:  0.00%, NaN:     0, Inf:     0 - =1+1\n"
                          "2.0 : 3.0\n"
                          "PASS:     2, ERROR:     2, E-Rate: 50.00%, NaN:     0, Inf:     0 - <b>x</b>\n"
                          "Layer 'gone' doesn't exist in " +
                              (m_scratch / "c.npz").string() + "\n");
        VERIFY_CONTAINS(run.err, "Divergence starts at <b>x</b>");
        VERIFY_CONTAINS(compare({"-v"}).out, "2.0 : 3.0\n0.1 : 0.2\n");
    }

    void jsonHasNullForWhatIsUndefined()
    {
        const Json report = compare({"--json", "-"}).json();
        QVERIFY(report["layers"][0]["snr_db"] == "inf" && report["layers"][1]["error_rate"] == 50);
        QVERIFY(report["layers"][2]["status"] == "missing" && report["layers"][2]["error_rate"].is_null());
        QVERIFY(report["only_in_candidate"] == Json::array({"new"}));
        QVERIFY(report["diagnosis"]["suspects"][0]["layer"] == "<b>x</b>");
    }

    void namesStayTextInReports()
    {
        QCOMPARE(compare({"--csv", m_scratch / "a.csv", "--html", m_scratch / "a.html"}).status, 0);
        VERIFY_CONTAINS(m_scratch.read("a.csv"), "\n'=1+1,'=1+1,name,compared,[2],[2],,2,0,0,0,0,");
        VERIFY_CONTAINS(m_scratch.read("a.csv"), "\n,new,,only-in-candidate,");
        const std::string html = m_scratch.read("a.html");
        QVERIFY(!contains(html, "<b>x"));
        for (const char* part : {"Suspect: &lt;b&gt;x", "<polyline", "data:image/png;base64,iVBOR"}) {
            VERIFY_CONTAINS(html, part);
        }
    }

    void gatesSetTheExitStatus()
    {
        QCOMPARE(compare({"--max-error-rate", "50"}).status, 0);
        const CliRun failed = compare({"--max-error-rate", "49", "--json", "-"});
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.err, "error rate 50% is over 49%");
        QVERIFY(failed.json()["breaches"][0]["layer"] == "<b>x</b>");
        QCOMPARE(compare({"--max-error-rate", "0", "--atol", "1"}).status, 0);
        QCOMPARE(compare({"--min-snr", "20"}).status, 1);
        QCOMPARE(compare({"--require-all"}).status, 1);
        QCOMPARE(compare({"--require-all", "--map", m_scratch.write("map.csv", "gone,new\n")}).status, 0);
        QCOMPARE(compare({"--map", m_scratch.write("none.csv", "=1+1,\n<b>x</b>,\n")}).status, 1);
    }

    void misuseExitsWithTwoAndLosesNothing()
    {
        const std::string before = m_scratch.read("c.npz");
        for (const Strings& flags : std::vector<Strings>{{"-e", "-1"},
                                                         {"--min-snr", "nan"},
                                                         {"--dtype", "real"},
                                                         {"--model", "absent.onnx"},
                                                         {"--candidate-run", "trt"},
                                                         {"--json", m_scratch / "c.npz"}}) {
            const CliRun run = compare(flags);
            QVERIFY2(run.status == 2 && run.out.empty() && !run.err.empty(), flags[0].c_str());
        }
        QCOMPARE(m_scratch.read("c.npz"), before);
    }

    void twoRawFilesPairWhateverTheirNames()
    {
        Strings arguments{"compare", "-r", m_scratch.write("cpu.bin", bytesOfNumber(1.5F)), "-f",
                          m_scratch.write("npu.bin", bytesOfNumber<std::uint16_t>(0x3e00))};
        VERIFY_CONTAINS(runCli(arguments).err, "--dtype");
        arguments.insert(arguments.end(), {"--dtype", "float32", "--candidate-dtype", "fp16"});
        VERIFY_CONTAINS(runCli(arguments).err, "identical in 1 layer");
    }

    void layersListsValuesAndMarksWhatIsDamaged()
    {
        const Json layer = runCli({"layers", m_scratch / "c.npz", "--json", "-"}).json()["layers"][0];
        QCOMPARE(layer.dump(), R"({"name":"=1+1","dtype":"float32","shape":[2],"sum":3.0,"first":[1.0,2.0]})");
        std::string bytes = m_scratch.read("c.npz");
        bytes[bytes.find(bytesOfNumber(0.2F))] ^= 1;
        const CliRun run = runCli({"layers", m_scratch.write("damaged.npz", bytes)});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.out, "checksum");
        VERIFY_CONTAINS(run.out, "1.0, 2.0");
    }
};

ASSAY_TEST(CompareCommandTest)
#include "compare_test.moc"
