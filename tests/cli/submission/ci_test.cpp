// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "tests/fixtures/submission/archives.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;

/// What a build server does: it gets an archive, and decides by the exit status.
class CiTest : public QObject {
    Q_OBJECT

    std::unique_ptr<Scratch> m_scratch;
    SubmissionBuilder m_builder{"v6.0"};

    std::string at(const char* name) const { return *m_scratch / name; }
    std::string archive() const
    {
        return m_scratch->write("in.tar.gz", packed(membersOf(m_builder.tree(), "in/"), ".tar.gz"));
    }

private slots:
    void init()
    {
        m_scratch = std::make_unique<Scratch>();
        m_builder = soundSubmission("v6.0");
        m_builder.write(resnet + "/Offline/accuracy/notes.txt", "x");
    }

    void everyCommandTakesAnArchive()
    {
        const std::string tree = archive();
        QCOMPARE(runCli({"check", tree}).status, 0);
        QCOMPARE(runCli({"todo", tree}).status, 0);
        QCOMPARE(runCli({"runs", tree}).status, 0);
        QCOMPARE(runCli({"archive", tree, "--output", at("again.tar.gz")}).status, 0);
        QCOMPARE(runCli({"fix", at("again.tar.gz"), "--output", at("copy")}).status, 0);
        QCOMPARE(runCli({"check", at("copy")}).status, 0);
        VERIFY_CONTAINS(runCli({"fix", tree, "--in-place"}).err, "--output");
        QCOMPARE(runCli({"undo", tree}).status, 2);
        QCOMPARE(runCli({"check", tree, "--junit", tree}).status, 2);
    }

    void aDamagedArchiveGivesNoVerdict()
    {
        std::string bytes = orThrow(readFile(archive()));
        bytes[bytes.size() - 5] ^= 1;
        const CliRun run = runCli({"check", m_scratch->write("bad.tar.gz", bytes), "--junit", at("r.xml")});
        QCOMPARE(run.status, 2);
        VERIFY_CONTAINS(run.err, "bad.tar.gz: its compressed data is damaged (the checksum is wrong)");
        QCOMPARE(run.out, "");
        QVERIFY(!fs::exists(at("r.xml")));
    }

    void aMemberLargerThanMemoryIsRead()
    {
        constexpr std::size_t mebibyte = 1 << 20;
        m_builder.write("assets/large.bin", std::string(300 * mebibyte, 'x'));
        const fs::path tree = m_scratch->write("in.tar.zst", packed(membersOf(m_builder.tree()), ".tar.zst"));
        QCOMPARE(runCli({"check", tree}, 256 * mebibyte).status, 0);
    }

    void warningsFailOrAreIgnoredOnRequest()
    {
        const std::string tree = archive();
        const CliRun failed =
            runCli({"check", "--fail-on", "review,file", tree, "--no-warnings", "--junit", at("r.xml")});
        QCOMPARE(failed.status, 1);
        VERIFY_CONTAINS(failed.out, "failing warning notes.txt does not belong");
        VERIFY_CONTAINS(m_scratch->read("r.xml"), R"(<failure type="file.unexpected")");
        const Json report = runCli({"check", tree, "--fail-on", "warning", "--json", "-"}).json();
        QVERIFY(report["passes"] == false && report["findings"][0]["fails"] == true);
        QVERIFY(report["findings"][0]["severity"] == "warning");

        const CliRun ignored = runCli({"check", "--ignore", "file.unexpected", tree, "--fail-on", "warning"});
        QCOMPARE(ignored.status, 0);
        VERIFY_CONTAINS(splitLines(ignored.out).back(), "Ignored: file.unexpected (1 warning).");
        QCOMPARE(runCli({"check", tree, "--ignore", "perf.seeds"}).status, 2);
    }

    void aThresholdRegressionFailsABuild()
    {
        const std::string tree = archive();
        VERIFY_CONTAINS(runCli({"check", tree, "--fail-on", "thresholds"}).err, "can never fail");
        const std::string limits =
            m_scratch->write("limits.json", R"({"tables": [{"name": "last round", "passes_if": ">=",
            "keys": ["benchmark", "scenario"],
            "ranges": [{"specifier": "", "entries": [{"key": ["resnet50", "Offline"], "threshold": 1e9}]}]}]})");
        QCOMPARE(runCli({"check", tree, "--thresholds", limits}).status, 0);
        const CliRun run = runCli({"check", tree, "--thresholds", limits, "--fail-on", "thresholds.regression"});
        QCOMPARE(run.status, 1);
        VERIFY_CONTAINS(run.out, "[thresholds.regression]");

        const std::string unfit = m_scratch->write("unfit.json", R"({"tables": [{"name": "other", "passes_if": ">=",
            "keys": ["benchmark", "scenario"],
            "ranges": [{"specifier": "", "entries": [{"key": ["rgat", "Offline"], "threshold": 1}]}]}]})");
        QCOMPARE(runCli({"check", tree, "--thresholds", unfit, "--fail-on", "thresholds"}).status, 2);
    }

    void leftoversAreFoldedBeneathTheRest()
    {
        m_builder.write(llama + "/Server/accuracy/notes.txt", "x");
        invalidateRun(m_builder, llama + "/Server");
        const std::string tree = archive();
        const std::string text = runCli({"check", tree}).out;
        VERIFY_CONTAINS(text, "warning Acme: 2 extra files. [file.unexpected]\n    notes.txt (2)\n");
        QVERIFY(text.rfind("  error ") < text.find("Acme: 2 extra") && !contains(text, "does not belong"));
        VERIFY_CONTAINS(runCli({"check", tree, "--list-leftovers"}).out, resnet + "/Offline/accuracy/notes.txt");
        QCOMPARE(runCli({"check", tree, "--json", "-"}).json()["findings"][0]["file"].get<std::string>(),
                 resnet + "/Offline/accuracy/notes.txt");
    }
};

ASSAY_TEST(CiTest)
#include "ci_test.moc"
