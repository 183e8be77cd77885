// SPDX-License-Identifier: GPL-3.0-only
#include "tests/fixtures/submission/loose_runs.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

namespace {

const std::string summaryName = "/performance/result_summary.json";
const std::string scoresName = "/accuracy/accuracy_results.json";

/// Replaces the LoadGen files of a new result with those of the endpoints benchmark.
std::string addEndpointsResult(SubmissionBuilder& builder, const std::string& model, const std::string& scenario,
                               double score, const std::string& system = rack)
{
    const std::string result = fmt::format("{}/{}/{}", system, model, scenario);
    builder.addResult(result);
    for (const char* part : {"/performance", "/accuracy", "/user.conf", "/TEST04", "/TEST07", "/TEST09"}) {
        builder.remove(result + part);
    }
    const Round& round = builder.round();
    builder.write(
        result + "/config.yaml",
        fmt::format("type: {}\nsettings:\n  runtime:\n    min_duration_ms: 600000\n    scheduler_random_seed: {}\n"
                    "    dataloader_random_seed: {}\n",
                    scenario == "Offline" ? "offline" : "online", round.seeds.at("schedule_rng_seed"),
                    round.seeds.at("sample_index_rng_seed")));
    const auto percentile = [](double ns) { return Json{{"early_stopping_percentiles", {{"99.0", ns}}}}; };
    Json latency = percentile(11e9);
    latency["avg"] = 5e9;
    builder.write(result + summaryName, formatJson({{"n_samples_issued", 7000},
                                                    {"n_samples_failed", 0},
                                                    {"duration_ns", 700e9},
                                                    {"qps", 9.5},
                                                    {"tps", 1234.5},
                                                    {"latency", latency},
                                                    {"ttft", percentile(1e9)},
                                                    {"tpot", percentile(1e7)},
                                                    {"output_sequence_lengths", {{"avg", 1200}}}}));
    const auto samples = round.benchmarks.at(model).accuracySamples.at(*scenarioNamed(scenario));
    builder.write(result + scoresName,
                  formatJson({{"accuracy_scores", Json::array({{{"score", score}, {"total_samples", samples}}})}}));
    return result;
}

} // namespace

class EndpointsTest : public QObject {
    Q_OBJECT

    SubmissionBuilder m_builder{"v6.1"};
    std::string m_vision;
    std::string m_tokens;

    Strings errors() const { return rulesOf(checked(m_builder), Severity::Error); }

private slots:
    void init()
    {
        m_builder = SubmissionBuilder("v6.1");
        m_builder.addSystem(rack, "datacenter");
        addEndpointsResult(m_builder, "qwen3-vl-235b-a22b", "Offline", 0.79);
        addEndpointsResult(m_builder, "gpt-oss-120b", "Offline", 0.83);
        m_vision = addEndpointsResult(m_builder, "qwen3-vl-235b-a22b", "Server", 0.79);
        m_tokens = addEndpointsResult(m_builder, "gpt-oss-120b", "Server", 0.83);
    }

    void looseRunsAreAddedWithTheirConfiguration()
    {
        SubmissionBuilder pile("v6.1");
        pile.put("monday", m_builder.tree().find(m_tokens));
        pile.write("monday/performance/events.jsonl", "{}\n");
        m_builder.remove(m_tokens + "/performance");
        m_builder.remove(m_tokens + "/accuracy");
        m_builder.remove(m_tokens + "/config.yaml");
        const Scratch scratch;
        VERIFY_OK(pile.writeTo(scratch / "pile"));
        VERIFY_OK(m_builder.writeTo(scratch / "tree"));

        const auto plan = plannedAdding(openFolder(scratch / "tree"), {scratch / "pile"},
                                        {.system = "rack", .model = "gpt-oss-120b"});
        VERIFY_OK(plan);
        QCOMPARE(rulesOf(plan->after, Severity::Error), Strings());
        QCOMPARE(plan->after.result(m_tokens)->value, 1234.5);
        QVERIFY(plan->fixed.tree.find(m_tokens + "/config.yaml"));
        QVERIFY(!plan->fixed.tree.find(m_tokens + "/performance/events.jsonl"));
    }

    void soundResultsPassWithTheirValues()
    {
        const Report report = checked(m_builder);
        QCOMPARE(report.findings.size(), 0U);
        QCOMPARE(report.result(m_vision)->value, 9.5);
        QCOMPARE(report.result(m_tokens)->value, 1234.5);
        QCOMPARE(report.result(rack + "/qwen3-vl-235b-a22b/Offline")->value, 10.0);
        QCOMPARE(report.result(rack + "/gpt-oss-120b/Offline")->value, 1234.5);
        QCOMPARE(report.result(m_tokens)->accuracy.at(0).value, 83.0);
    }

    void theSameRulesApply()
    {
        const SubmissionBuilder sound = m_builder;
        const auto errorsWith = [&](const std::string& file, const std::string& pointer, const Json& value) {
            m_builder = sound;
            m_builder.setJson(file, pointer, value);
            return errors();
        };
        QCOMPARE(errorsWith(m_vision + summaryName, "/latency/early_stopping_percentiles/99.0", 13e9),
                 Strings{"perf.latency"});
        QCOMPARE(errorsWith(m_tokens + summaryName, "/ttft/early_stopping_percentiles/99.0", 3e9),
                 Strings{"perf.token-latency"});
        QCOMPARE(errorsWith(m_vision + summaryName, "/n_samples_failed", 3), Strings{"perf.loadgen-error"});
        QCOMPARE(errorsWith(m_vision + summaryName, "/complete", false), Strings{"perf.validity"});
        QCOMPARE(errorsWith(m_tokens + summaryName, "/output_sequence_lengths/avg", 900), Strings{"compliance.failed"});
        QCOMPARE(errorsWith(m_vision + scoresName, "/accuracy_scores/0/score", 0.78), Strings{"accuracy.target"});
        QCOMPARE(errorsWith(m_vision + scoresName, "/accuracy_scores/0/score", nullptr), Strings{"accuracy.metric"});
        QCOMPARE(errorsWith(m_vision + scoresName, "/accuracy_scores/0/total_samples", 9),
                 Strings{"accuracy.coverage"});
    }

    void theConfigurationIsChecked()
    {
        m_builder.replace(m_vision + "/config.yaml", "600000", "60000");
        m_builder.replace(m_vision + "/config.yaml", "dataloader_random_seed: ", "dataloader_random_seed: 42 # ");
        QCOMPARE(errors(), (Strings{"perf.duration", "perf.seeds"}));
        QCOMPARE(checked(m_builder).findings.at(0).file, m_vision + "/config.yaml");
        m_builder.remove(m_vision + "/config.yaml");
        QCOMPARE(errors(), Strings{"file.missing"});
    }

    void theConfigurationIsReadAsTheCheckerReadsIt()
    {
        const SubmissionBuilder sound = m_builder;
        const auto errorsWith = [&](const char* old, const char* with) {
            m_builder = sound;
            m_builder.replace(m_vision + "/config.yaml", old, with);
            return errors();
        };
        QCOMPARE(errorsWith("600000", "600_000"), Strings());
        QCOMPARE(errorsWith("600000", "6e5"), Strings{"perf.duration"});
        QCOMPARE(errorsWith("600000", "0600000"), Strings{"perf.duration"});
        QCOMPARE(errorsWith("online", "interactive"), Strings{"perf.scenario"});
        QCOMPARE(errorsWith("online", "offline"), Strings{"perf.scenario"});
        QCOMPARE(errorsWith("type: ", "type:\t"), Strings{"file.unreadable"});
    }

    void theDatasetIsLookedUpByTheFoldersExactName()
    {
        m_builder.move(m_vision, rack + "/qwen3-vl-235b-a22b/server");
        m_builder.move(m_tokens, rack + "/gpt-oss-120b/server");
        QCOMPARE(errors(), Strings{"scenario.name"});
        QCOMPARE(checked(m_builder).tally().invalid, 1U);
    }

    void theFirstOfSeveralScoresBindsWhereTheCheckerReadsIt()
    {
        for (const std::string& result : {m_tokens, m_vision}) {
            QCOMPARE(errors(), Strings());
            m_builder.replace(result + scoresName, "[", R"([{"score": 0.5, "total_samples": 0},)");
        }
        QCOMPARE(errors(), Strings{"accuracy.target"});
    }

    void anAccuracyFileOfAnotherShapeIsRefused()
    {
        m_builder.replace(m_vision + scoresName, "[", "[0.79,");
        QCOMPARE(errors(), Strings{"file.unreadable"});
        VERIFY_CONTAINS(checked(m_builder).findings.at(0).message,
                        "accuracy_scores[0] as a number where an object belongs");
    }

    void whatTheCheckerReadsOfTheFilesMustBeThere()
    {
        const SubmissionBuilder sound = m_builder;
        m_builder.setJson(m_vision + scoresName, "/n_samples_failed", 2);
        QCOMPARE(errors(), Strings{"accuracy.loadgen-error"});
        m_builder = sound;
        m_builder.setJson(m_vision + scoresName, "/accuracy_scores/0/score", {{"F1", 0.79}});
        QCOMPARE(errors(), Strings{"accuracy.metric"});
        m_builder = sound;
        m_builder.setJson(rack + "/gpt-oss-120b/Offline" + summaryName, "/duration_ns", nullptr);
        QCOMPARE(errors(), Strings{"perf.validity"});
        m_builder = sound;
        m_builder.write(m_vision + "/accuracy/accuracy.txt", "caf\xE9");
        QCOMPARE(errors(), Strings{"file.encoding"});
    }

    void aScenarioWithoutADatasetIsRefusedInOpen()
    {
        const std::string system = "open/Acme/results/rack";
        m_builder.addSystem(system, "datacenter");
        addEndpointsResult(m_builder, "qwen3-vl-235b-a22b", "SingleStream", 0.79, system);
        QCOMPARE(errors(), Strings{"accuracy.coverage"});
    }

    void theDesignPowerFileIsOpenedWithoutPower()
    {
        m_builder.write(acme + "/systems/rack_power.yaml", "PSUs: [");
        QCOMPARE(errors(), Strings{"file.unreadable"});
    }

    void functionCallingHasTwoLimits()
    {
        m_builder.addSystem(box, "edge");
        const std::string result = addEndpointsResult(m_builder, "qwen3.6-27b", "SingleStream", 0.8364, box);
        QCOMPARE(errors(), Strings());
        QCOMPARE(rulesOf(checked(m_builder), Severity::Warning), Strings{"accuracy.metric"});
        const auto findingsWith = [&](double overall, double normalised) {
            m_builder.setJson(result + scoresName, "/accuracy_scores/0/score", overall);
            m_builder.setJson(result + scoresName, "/accuracy_scores/0/breakdown",
                              {{"normalized_single_turn_score", normalised}});
            return checked(m_builder).findings;
        };
        QVERIFY(findingsWith(0.8364, 85.32).empty());
        QCOMPARE(findingsWith(0.8363, 85.32).at(0).required, "at least 83.64");
        QCOMPARE(findingsWith(0.9, 85.31).at(0).required, "at least 85.32");
    }

    void anAuditMustPass()
    {
        const std::string audit = m_tokens + "/audit/audit_accuracy_in_performance_full_test.json";
        m_builder.write(audit, R"({"test": "accuracy_in_performance_full_test", "passed": true})");
        QCOMPARE(errors(), Strings());
        m_builder.setJson(audit, "/passed", false);
        QCOMPARE(errors(), Strings{"compliance.failed"});
    }

    void onlySomeBenchmarksMayUseThem()
    {
        addEndpointsResult(m_builder, "rgat", "Offline", 0.73);
        QCOMPARE(errors(), Strings{"model.endpoints"});
    }
};

ASSAY_TEST(EndpointsTest)
#include "endpoints_test.moc"
