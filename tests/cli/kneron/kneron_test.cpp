// SPDX-License-Identifier: GPL-3.0-only
#include "tests/fixtures/kneron/made_case.h"
#include "tests/support/run_cli.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;

class KneronCommandTest : public QObject {
    Q_OBJECT

    const Scratch m_scratch;
    const fs::path m_suite = makeKneronSuite(m_scratch);

    static CliRun kneron(const std::string& command, const fs::path& path, Strings flags = {})
    {
        flags.insert(flags.begin(), {"kneron", command, path.string()});
        return runCli(flags);
    }

private slots:
    void listsCases()
    {
        const CliRun all = kneron("list", m_suite);
        QCOMPARE(all.status, 0);
        QCOMPARE(all.out, "cnn/good\ncnn/noisy\nrnn/crashed\nrnn/no_dumps\n");
        VERIFY_CONTAINS(all.err, "rnn/misnamed is not a case");
        QCOMPARE(kneron("list", m_suite, {"--failed", "--exclude", "crashed"}).out, "cnn/noisy\nrnn/no_dumps\n");
        QCOMPARE(kneron("list", m_suite, {"--include", "suite"}).out, "");
        QCOMPARE(kneron("list", m_suite, {"--snr", "--include", "cnn", "--json", "-"}).json()["cases"].dump(),
                 R"(["cnn/noisy","cnn/good"])");
    }

    void doesNotGuessWhichCasesFailed()
    {
        const MadeCase made(m_scratch, "unreported/cnn/net");
        const CliRun run = kneron("list", m_scratch / "unreported", {"--failed"});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err, "--reports");
    }

    void compares()
    {
        const CliRun text = kneron("compare", m_suite / "cnn/good");
        QCOMPARE(text.status, 0);
        VERIFY_CONTAINS(text.out, "2 inputs pooled");
        VERIFY_CONTAINS(text.out, "Lowest SNR: 16.3 dB at /conv/out");
        const Json json = kneron("compare", m_suite / "cnn/good", {"--json", "-"}).json();
        const Json& output = json["layers"][2];
        QCOMPARE(output["sort_index"].dump(), R"([2,"-"])");
        QCOMPARE(output["per_run"][0]["channel_snr_db"].dump(), R"([20.0,"inf"])");
        QCOMPARE(json["diagnosis"]["suspects"][0]["layer"].dump(), R"("/conv/out")");
        VERIFY_CONTAINS(kneron("compare", m_suite / "cnn/good", {"--csv", "-", "--input", "in_0000.txt"}).out,
                        "y,,head,compared,1,[1 2 1 2],16,[2 2],[1.0 1.0],20.0,");
    }

    void exitsByWhatItFound()
    {
        QCOMPARE(kneron("compare", m_suite / "cnn/good", {"--min-snr", "16"}).status, 0);
        QCOMPARE(kneron("compare", m_suite / "cnn/good", {"--min-snr", "17"}).status, 1);
        QCOMPARE(kneron("compare", m_suite / "rnn/no_dumps").status, 2);
        const MadeCase made(m_scratch, "damaged/cnn/net");
        made.write(MadeCase::floatRun() / "layer_input_x_fl.txt", "1\n");
        const CliRun run = kneron("compare", made.path());
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.err, "it has 1 value");
        VERIFY_CONTAINS(run.out, "20.0");
    }

    void printsIoinfo()
    {
        QCOMPARE(kneron("ioinfo", m_suite / "cnn/good").json()["input"][0]["bitw"].get<int>(), 8);
        QCOMPARE(kneron("ioinfo", m_scratch.write("old.bie", "scrambled")).status, 2);
    }

    void reportsStatus()
    {
        const fs::path table = m_scratch.write("good.csv", statusTableText({"cnn,good,✓,✓"}));
        QCOMPARE(kneron("status", table).status, 0);
        const CliRun withSuite = kneron("status", table, {"--suite", m_suite.string(), "--json", "-"});
        QCOMPARE(withSuite.status, 1);
        QCOMPARE(withSuite.json()["not_successful"].dump(), R"(["cnn/noisy","rnn/crashed","rnn/no_dumps"])");
        QCOMPARE(kneron("status", m_scratch.write("good.log", jobLogText({"0\t0\ta"}))).status, 0);
        QCOMPARE(kneron("status", m_scratch.write("cut.log", jobLogText({"0\t0\ta", "0"}))).status, 1);
        QCOMPARE(kneron("status", m_scratch.write("none.log", jobLogText({}))).status, 1);
        QCOMPARE(kneron("status", m_suite / "jobs.log").status, 1);
        QCOMPARE(kneron("status", m_scratch.write("other.txt", "hello\n")).status, 2);
    }

    void importsAndAddsNoise()
    {
        const MadeCase made(m_scratch, "inputs/cnn/net");
        const std::string packed = m_scratch.write("x.pkl.xz", packedInputs({{"x", {{0, 1, 2, 768}}}})).string();
        QCOMPARE(kneron("import", made.path(), {packed}).status, 2);
        QCOMPARE(kneron("import", made.path(), {packed, "--overwrite"}).status, 0);
        const CliRun noise = kneron("noise", made.path(), {"--level", "3", "0.5", "--seed", "1"});
        VERIFY_CONTAINS(noise.out, "simulator_input_sigma0.5: 2 files, sigma 0.5");
        QVERIFY(fs::is_symlink(made / "input/simulator_input_sigma3/test_input.txt"));
        VERIFY_CONTAINS(kneron("noise", made.path(), {"--level", "3"}).err, "--overwrite");
    }
};

ASSAY_TEST(KneronCommandTest)
#include "kneron_test.moc"
