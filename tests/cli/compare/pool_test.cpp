// SPDX-License-Identifier: GPL-3.0-only
#include "tests/fixtures/tensors/made_dumps.h"
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;

class PoolCommandTest : public QObject {
    Q_OBJECT

    /// Three layers of a sequence of this length, which from the second on have a gain.
    void save(const std::string& name, std::int64_t tokens, float gain = 1)
    {
        const Floats values = randomFloats(tokens * 8, 1);
        Floats scaled = values;
        std::ranges::for_each(scaled, [&](float& value) { value *= gain; });
        fs::create_directories((*m_scratch / name).parent_path());
        savedNpz(*m_scratch / name,
                 {floatLayer("embed", {1, tokens, 8}, values), floatLayer("attn", {1, tokens, 8}, scaled),
                  floatLayer("out", {1, tokens, 8}, scaled)});
    }

    CliRun compare(Strings more) const
    {
        more.insert(more.begin(), {"compare", "-r", *m_scratch / "r", "-f", *m_scratch / "c"});
        return runCli(more);
    }

    std::unique_ptr<Scratch> m_scratch;

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        for (const auto& [name, tokens] : {std::pair("q1.npz", 4), std::pair("q2.npz", 9), std::pair("q10.npz", 5)}) {
            save(fmt::format("r/{}", name), tokens);
            save(fmt::format("c/{}", name), tokens, tokens == 9 ? 1.5F : 1);
        }
        m_scratch->write("r/README.md", "Three prompts.\n");
    }

    void figuresAreOverAllInputsWhateverTheirLengths()
    {
        const Json report = compare({"--pool", "--json", "-"}).json();
        QCOMPARE(report["pooled_inputs"].dump(), R"(["q1","q2","q10"])");
        const Json& layer = report["layers"][1];
        QVERIFY(layer["pass"] == 72 && layer["error"] == 72 && layer["worst_input"] == "q2");
        QVERIFY(layer["by_input"][0]["error_rate"] == 0 && layer["by_input"][1]["error_rate"] == 100);
        QCOMPARE(report["diagnosis"]["headline"].get<std::string>(),
                 "Divergence starts at attn: a gain of 1.5. The worst input is q2.");
    }

    void reportsShowTheSpread()
    {
        VERIFY_CONTAINS(compare({"--pool", "--csv", "-"}).out, ",q2,6.02");
        const std::string html = compare({"--pool", "--html", "-"}).out;
        for (const char* part : {"<polygon", "worst for q2", "Score of each token"}) {
            VERIFY_CONTAINS(html, part);
        }
    }

    void suchFoldersAreNoticed()
    {
        const CliRun run = compare({});
        VERIFY_CONTAINS(run.out, "q2/attn");
        VERIFY_CONTAINS(run.err, "seem to hold a dump for each input");
    }

    void aBaselineIsPooledToo()
    {
        const Json report = compare({"--pool", "--baseline", *m_scratch / "c", "--json", "-"}).json();
        QVERIFY(report["layers"][1]["baseline"]["error"] == 72 && report["diagnosis"]["suspects"].empty());
    }

    void anInputThatIsLackingOrBrokenNeverPassesInSilence()
    {
        fs::remove(*m_scratch / "c/q2.npz");
        VERIFY_CONTAINS(compare({"--pool"}).err, "The candidate lacks 1 input, such as q2.");
        QCOMPARE(compare({"--pool", "--require-all"}).status, 1);

        save("c/q2.npz", 8);
        const CliRun shorter = compare({"--pool", "--min-snr", "10"});
        QCOMPARE(shorter.status, 1);
        VERIFY_CONTAINS(shorter.out, "For the input q2");

        m_scratch->write("c/q2.npz", m_scratch->read("c/q1.npz").substr(0, 100));
        const CliRun broken = compare({"--pool"});
        QCOMPARE(broken.status, 2);
        VERIFY_CONTAINS(broken.err, "q2.npz");
    }

    void filesCannotBePooled()
    {
        const CliRun run = runCli({"compare", "-r", *m_scratch / "r/q1.npz", "-f", *m_scratch / "c/q1.npz", "--pool"});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err, "must be a folder with one dump for each input");
    }
};

ASSAY_TEST(PoolCommandTest)
#include "pool_test.moc"
