// SPDX-License-Identifier: GPL-3.0-only
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

using namespace assay;
using namespace assay::test;

class ReportFilesTest : public QObject {
    Q_OBJECT

    /// The message of a command that must refuse to write to its last argument, or else what went wrong.
    static std::string refusal(const Strings& arguments)
    {
        const std::string before = orThrow(readFile(arguments.back()));
        const CliRun run = runCli(arguments);
        if (orThrow(readFile(arguments.back())) != before) {
            return "The file has changed.";
        }
        return run.status == 2 && run.out.empty() ? run.err : "The command was not refused before any work.";
    }

    fs::path firstIn(const fs::path& folder, std::string_view ending) const
    {
        for (const auto& entry : fs::recursive_directory_iterator(m_scratch / folder)) {
            if (entry.path().native().ends_with(ending)) {
                return entry.path();
            }
        }
        throwFailure("No file ends with {}.", ending);
    }

    Scratch m_scratch;
    std::string m_tree = m_scratch / "e/submission";
    std::string m_dump = m_scratch / "e/reference.npz";

private slots:
    void initTestCase()
    {
        QCOMPARE(runCli({"example", m_scratch / "e"}).status, 0);
        QCOMPARE(runCli({"coverage", "generate", "--limit", "64", "--output", m_scratch / "models"}).status, 0);
    }

    void sparesAnInputUnderAnyName()
    {
        const std::string values = m_scratch.write("values.csv", "model,value\nResNet18,0.05\n");
        fs::create_symlink(values, m_scratch / "link.csv");
        VERIFY_CONTAINS(refusal({"layers", m_dump, "--json", m_dump}), "it is an input");
        VERIFY_CONTAINS(refusal({"thresholds", "check", "--table", "PYTORCH_INFERENCE_CPU_THRESHOLD",
                                 "--framework-version", "1.13", "--values", values, "--csv", m_scratch / "link.csv"}),
                        "it is an input");
    }

    void sparesTheFilesOfATree()
    {
        const fs::path log = firstIn("e/submission/closed", "user.conf");
        const fs::path submitter = fs::directory_iterator(m_tree + "/closed")->path();
        const fs::path system = fs::directory_iterator(submitter / "systems")->path();
        VERIFY_CONTAINS(refusal({"check", m_tree, "--html", log}), "it is read with");
        VERIFY_CONTAINS(refusal({"check", m_tree, "--html", m_tree + "/README.md"}), "it is read with");
        VERIFY_CONTAINS(refusal({"check", log.parent_path(), "--json", system}), "it is read with");
        VERIFY_CONTAINS(refusal({"check", "--input", submitter, "--json", system}), "it is read with");
        VERIFY_CONTAINS(refusal({"fix", m_tree, "--in-place", "--json", system}), "it is read with");
        VERIFY_CONTAINS(refusal({"thresholds", "from-submission", m_tree, "--output", system}), "it is read with");
    }

    void sparesModelsAndDumpsAnywhere()
    {
        const fs::path model = m_scratch / "models/graph_000000.onnx";
        VERIFY_CONTAINS(refusal({"coverage", "measure", m_scratch / "models/graph_000001.onnx", "--json", model}),
                        "a model");
        VERIFY_CONTAINS(refusal({"coverage", "generate", "--limit", "1", "--trend", model}), "a model");
        VERIFY_CONTAINS(refusal({"check", m_tree, "--csv", m_dump}), "a dump");
        const fs::path member = m_scratch.write("layers/conv.txt", "1\n2\n");
        VERIFY_CONTAINS(refusal({"compare", "-r", member.parent_path(), "-f", member.parent_path(), "--csv", member}),
                        "is a dump");
    }

    void sparesRawCodesButNotAReportInAnotherScript()
    {
        VERIFY_CONTAINS(refusal({"layers", m_dump, "--json", m_scratch.write("relu.bin", std::string(4096, '\x83'))}),
                        "other data");
        std::string report = "a,bc\n";
        while (report.size() < 600) {
            report += "卷积,12\n";
        }
        QCOMPARE(runCli({"layers", m_dump, "--json", m_scratch.write("earlier.csv", report)}).status, 0);
    }

    void sparesAReviewersNotes()
    {
        const std::string notes = m_scratch / "notes.json";
        QCOMPARE(runCli({"review", m_tree, "--notes", notes, "--raise", "system.field"}).status, 0);
        VERIFY_CONTAINS(refusal({"check", m_tree, "--json", notes}), "a reviewer's notes");
    }

    void sparesTheFilesOfAKneronCase()
    {
        const fs::path radix = m_scratch.write("case/input/radix.json", "{}");
        VERIFY_CONTAINS(refusal({"kneron", "compare", m_scratch / "case", "--json", radix}), "it is read with");
    }

    void givesEachReportItsOwnFile()
    {
        const fs::path report = m_scratch.write("report", "earlier");
        VERIFY_CONTAINS(refusal({"check", m_tree, "--json", report, "--html", report}), "two reports");
        const std::string fresh = m_scratch / "fresh.npz";
        VERIFY_CONTAINS(
            runCli({"dump", m_scratch / "e/float.onnx", "--input", m_dump, "-o", fresh, "--json", fresh}).err,
            "own output");
        QVERIFY(!fs::exists(fresh));
    }

    void replacesEarlierReports()
    {
        const fs::path layers = m_scratch.write("dump/conv.txt", "1\n2\n").parent_path();
        for (int time = 0; time < 2; ++time) {
            QCOMPARE(runCli({"check", m_tree, "--csv", m_tree + "/summary.csv", "--json", m_scratch / "r.json",
                             "--html", m_scratch / "r.html"})
                         .status,
                     1);
            QCOMPARE(
                runCli({"compare", "-r", layers, "-f", layers, "--json", layers / "r.json", "--csv", layers / "r.csv"})
                    .status,
                0);
            QCOMPARE(
                runCli({"coverage", "measure", m_scratch / "models", "--json", m_scratch / "models/r.json"}).status, 0);
        }
    }
};

ASSAY_TEST(ReportFilesTest)
#include "report_files_test.moc"
