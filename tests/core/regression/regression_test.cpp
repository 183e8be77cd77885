// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/regression/baseline.h"
#include "core/regression/gate.h"
#include "core/thresholds/range_notes.h"
#include "core/thresholds/table_file.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::regression;
using namespace assay::test;
using submission::ResultRecord;
using submission::Scenario;

namespace {

ResultRecord resultOf(double value, const std::string& framework = "TensorRT 10.11, CUDA 12.9",
                      const std::string& system = "box", Scenario scenario = Scenario::Offline)
{
    const submission::SystemDescription description{"systems/" + system + ".json", {{"framework", framework}}};
    return {.division = "closed",
            .system = system,
            .model = "resnet50",
            .scenario = scenario,
            .benchmark = "resnet",
            .value = value,
            .unit = scenario == Scenario::Offline ? "Samples/s" : "Latency (ms)",
            .description = std::make_shared<submission::SystemDescription>(description)};
}

std::vector<submission::Finding> findingsOf(const Gate& gate, const ResultRecord& result)
{
    std::vector<submission::Finding> findings;
    gate.check()(result, findings);
    return findings;
}

/// The rule and the limit of each warning.
std::string warnings(const Gate& gate, const ResultRecord& result)
{
    Strings lines;
    for (const auto& finding : findingsOf(gate, result)) {
        lines.emplace_back(trimmed(fmt::format("{} {}", finding.rule->id, finding.required)));
    }
    return join(lines, "; ");
}

Result<Gate> gateWith(std::string_view entries)
{
    const auto text = fmt::format(R"({{"tables": [{{"name": "mine", "framework": "TensorRT", "passes_if": ">=",
        "keys": ["benchmark", "scenario", "system"], "ranges": [{{"specifier": ">=10", "entries": [{}]}}]}}]}})",
                                  entries);
    return Gate::of(orThrow(thresholds::parseTables(text)).tables);
}

/// By way of the file's text, as users get it.
Gate gateFrom(const std::vector<ResultRecord>& results, const BaselineOptions& options = {})
{
    const auto text = formatJson(toJson(orThrow(baselineOf({.results = results}, options)).tables));
    return orThrow(Gate::of(orThrow(thresholds::parseTables(text)).tables));
}

} // namespace

class RegressionTest : public QObject {
    Q_OBJECT

private slots:
    void warnsOfAResultBeyondItsLimit()
    {
        const auto gate = orThrow(gateWith(R"({"key": ["resnet50", "offline", "*"], "threshold": 100},
                                              {"key": ["resnet", "Offline", "BIG"], "threshold": 800})"));
        QCOMPARE(warnings(gate, resultOf(100)), "");
        QCOMPARE(warnings(gate, resultOf(99)), "thresholds.regression >= 100");
        QCOMPARE(warnings(gate, resultOf(700, "TRT 10", "big")), "thresholds.regression >= 800");
        const auto finding = findingsOf(gate, resultOf(90)).at(0);
        QVERIFY(!finding.isError());
        VERIFY_CONTAINS(finding.message, "by 10%");
        QCOMPARE(gate.summary({.results = {resultOf(90), resultOf(110), resultOf(1, "vLLM 0.9")}}),
                 "Thresholds: 2 of 3 results compared, 1 regressed.");
    }

    void saysWhenAResultCannotBeCompared()
    {
        const auto gate = orThrow(gateWith(R"({"key": ["resnet", "Offline", "box"], "threshold": 1, "unit": "ms"})"));
        const auto cause = [&](const std::string& framework) {
            const auto finding = findingsOf(gate, resultOf(5, framework)).at(0);
            return fmt::format("{}: {}", finding.rule->id, finding.message);
        };
        VERIFY_CONTAINS(cause("TensorRT 9.3"), "thresholds.uncompared");
        VERIFY_CONTAINS(cause("TensorRT 9.3"), "Its ranges are \">=10\"");
        VERIFY_CONTAINS(cause("TensorRT"), "gives no version");
        VERIFY_CONTAINS(cause("TensorRT-LLM 10.0"), "does not name TensorRT");
        VERIFY_CONTAINS(cause("TensorRT 10"), "the limit is in ms");
        VERIFY_CONTAINS(gate.summary({.results = {resultOf(5)}}), "no result was compared");
    }

    void refusesTablesThatCannotGate()
    {
        VERIFY_FAILS(Gate::of(thresholds::builtInTables()), "no table has the \"keys\" benchmark and scenario");
        VERIFY_FAILS(gateWith(R"({"key": ["resnet", "Ofline", "*"], "threshold": 1})"), "the scenario must be");
        VERIFY_FAILS(gateWith(R"({"key": ["resnet", "SingleStream", "*"], "threshold": 1})"), "lower is better");
    }

    void leavesTheMarginOnEachScenariosOwnSide()
    {
        const auto latency = [](double value) { return resultOf(value, "TensorRT 10", "box", Scenario::SingleStream); };
        const auto gate = gateFrom({resultOf(1000), latency(2)}, {.marginPercent = 10});
        QCOMPARE(warnings(gate, resultOf(900)) + warnings(gate, latency(2.2)), "");
        QCOMPARE(warnings(gate, resultOf(899)), "thresholds.regression >= 900 Samples/s");
        QCOMPARE(warnings(gate, latency(2.21)), "thresholds.regression <= 2.2 Latency (ms)");
    }

    void holdsALimitUntilALaterVersionHasItsOwn()
    {
        const auto gate = gateFrom({resultOf(100, "TensorRT 9.3"), resultOf(200, "TensorRT 10.1")},
                                   {.marginPercent = 0, .anySystem = true});
        QCOMPARE(gate.notices(), Strings());
        QCOMPARE(warnings(gate, resultOf(150, "TensorRT 10.0", "new")), "");
        QCOMPARE(warnings(gate, resultOf(150, "TensorRT 10.1rc1", "new")), "thresholds.regression >= 200 Samples/s");
        QCOMPARE(warnings(gate, resultOf(150, "TensorRT 8", "new")), "thresholds.uncompared");
    }

    void passesEveryResultThatItWasMadeFrom()
    {
        const std::vector results{resultOf(123.4567891), resultOf(50.00000049), resultOf(7, "CUDA 12.9", "small"),
                                  resultOf(9, "own runtime", "odd"), resultOf(3, "vLLM 0.9.0.dev3", "early")};
        for (const bool anySystem : {false, true}) {
            const auto gate = gateFrom(results, {.marginPercent = 0, .anySystem = anySystem});
            QCOMPARE(gate.summary({.results = results}), "Thresholds: 5 of 5 results compared, 0 regressed.");
        }
    }

    void keepsToTheChosenFrameworkEvenWithoutAVersion()
    {
        const auto gate = gateFrom({resultOf(100, "TensorRT")}, {.framework = "tensorrt", .anySystem = true});
        QCOMPARE(warnings(gate, resultOf(1, "TensorRT 10", "new")), "thresholds.regression >= 95 Samples/s");
        QCOMPARE(warnings(gate, resultOf(1, "vLLM 0.9", "new")), "");
    }

    void takesLimitsOnlyFromValidResults()
    {
        auto invalid = resultOf(1);
        invalid.valid = false;
        QCOMPARE(warnings(gateFrom({invalid, resultOf(100)}), resultOf(2)), "thresholds.regression >= 95 Samples/s");
        VERIFY_FAILS(baselineOf({.results = {invalid}}, {}), "no valid result");
        VERIFY_FAILS(baselineOf({.results = {resultOf(1)}}, {.framework = "vLLM"}), "no valid result on vLLM");
        VERIFY_FAILS(baselineOf({}, {.marginPercent = 100}), "The margin must be");
    }
};

ASSAY_TEST(RegressionTest)
#include "regression_test.moc"
