// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "tests/fixtures/submission/submissions.h"
#include "tests/support/run_cli.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;

class ReviewCommandsTest : public QObject {
    Q_OBJECT

    Scratch m_scratch;

    std::string at(const char* name) const { return m_scratch / name; }

    static Json resultAt(const CliRun& run, const std::string& path)
    {
        for (const Json report = run.json(); const Json& result : report["results"]) {
            if (result["path"] == path && result.value("own", true)) {
                return result;
            }
        }
        return {};
    }

private slots:
    void initTestCase()
    {
        auto builder = soundSubmission("v6.0");
        builder.setJson(acme + "/systems/rack.json", "/accelerator_model_name", "Chip");
        builder.setJson(acme + "/systems/rack.json", "/accelerators_per_node", 8);
        builder.setLogValue(llama + "/Server" + runLog, "result_completed_tokens_per_second", 1000.0);
        VERIFY_OK(builder.writeTo(at("old")));
        builder.setLogValue(llama + "/Server" + runLog, "result_completed_tokens_per_second", 800.0);
        VERIFY_OK(builder.writeTo(at("slower")));
        invalidateRun(builder, resnet + "/Offline");
        VERIFY_OK(builder.writeTo(at("broken")));
    }

    void diffFailsOnlyPastItsLimit()
    {
        const CliRun run = runCli({"diff", at("old"), at("slower"), "--json", "-", "--csv", at("d.csv"), "--html",
                                   at("d.html"), "--markdown", at("d.md")});
        QCOMPARE(run.status, 0);
        QCOMPARE(resultAt(run, llama + "/Server")["gain_percent"].get<double>(), -20.0);
        VERIFY_CONTAINS(m_scratch.read("d.csv"), "/Server,changed,1000,800,-20,Tokens/s");
        VERIFY_CONTAINS(m_scratch.read("d.html"), "Gains and losses");
        VERIFY_CONTAINS(m_scratch.read("d.md"), "| 1,000 Tokens/s | 800 Tokens/s | -20.0% |");
        const auto status = [&](const char* before, const char* after, const char* limit) {
            return runCli({"diff", at(before), at(after), "--max-regression", limit}).status;
        };
        QCOMPARE(status("old", "slower", "19"), 1);
        QCOMPARE(status("old", "slower", "20"), 0);
        QCOMPARE(status("slower", "old", "0"), 0);
        QCOMPARE(status("slower", "broken", "99"), 1);
        QCOMPARE(status("old", "slower", "-1"), 2);
        QCOMPARE(runCli({"archive", at("old"), "--output", at("old.tar.gz")}).status, 0);
        VERIFY_CONTAINS(runCli({"diff", at("old.tar.gz"), at("slower")}).out,
                        "1 result changed (1 worse), 5 unchanged.");
        fs::create_directories(at("empty/closed"));
        QCOMPARE(status("empty", "old", "5"), 2);
        QCOMPARE(status("absent", "old", "5"), 2);
    }

    void standingTakesATreeOrItsSummary()
    {
        const CliRun checked = runCli({"check", at("old"), "--csv", at("summary.csv"), "--json", "-"});
        QCOMPARE(resultAt(checked, llama + "/Server")["per_accelerator"].get<double>(), 125.0);
        QVERIFY(resultAt(checked, llama + "/Offline")["per_watt"].is_number());
        QVERIFY(resultAt(checked, resnet + "/SingleStream").at("per_accelerator").is_null());
        for (const char* published : {"old", "summary.csv"}) {
            const Json own = resultAt(runCli({"standing", at("slower"), "--published", at(published), "--json", "-"}),
                                      llama + "/Server");
            QCOMPARE(fmt::format("{} of {}", own["rank"].dump(), own["of"].dump()), "2 of 2");
        }
        QCOMPARE(
            runCli({"standing", at("slower"), "--published", at("summary.csv"), "--csv", at("summary.csv")}).status, 2);
    }

    void aReviewIsMarkedAndWrittenUp()
    {
        const auto review = [&](Strings arguments) {
            arguments.insert(arguments.begin(), {"review", at("broken"), "--notes", at("notes.json")});
            return runCli(arguments);
        };
        const Json finding = review({"--json", "-"}).json()["findings"][0];
        QVERIFY(!fs::exists(at("notes.json")));
        const std::string id = finding["id"];
        QCOMPARE(review({"--raise", id, "--note", "Run it <again>"}).status, 0);
        QCOMPARE(review({"--only-raised", "--write-ups", at("issues")}).status, 0);
        VERIFY_CONTAINS(m_scratch.read("issues/Acme.md"), "Run it &lt;again&gt;");
        VERIFY_CONTAINS(runCli({"review", at("old"), "--notes", at("notes.json")}).out, "1 no longer found");

        const std::string notes = m_scratch.read("notes.json");
        QCOMPARE(review({"--dismiss", id, "--raise", "nothing"}).status, 2);
        QCOMPARE(review({"--dismiss", id, "--raise", id}).status, 2);
        QCOMPARE(review({"--markdown", at("notes.json")}).status, 2);
        QCOMPARE(m_scratch.read("notes.json"), notes);
        QCOMPARE(runCli({"review", at("broken"), "--notes", at("broken/notes.json"), "--raise", id}).status, 2);

        const std::string rule = finding["rule"];
        VERIFY_CONTAINS(runCli({"check", at("broken"), "--markdown", "-"}).out, rule);
        const CliRun dismissed = review({"--dismiss", rule, "--markdown", "-"});
        VERIFY_CONTAINS(dismissed.out, "The reviewer dismissed");
        QVERIFY(!contains(dismissed.out, rule));
    }
};

ASSAY_TEST(ReviewCommandsTest)
#include "review_commands_test.moc"
