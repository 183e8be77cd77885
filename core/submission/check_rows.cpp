// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/check_rows.h"

#include "core/submission/checks/power_session.h"
#include "core/submission/checks/run_checks.h"
#include "core/submission/details.h"
#include "core/submission/owed.h"

namespace assay::submission {
namespace {

class CheckTable {
public:
    CheckTable(const Submission& submission, const Report& report, const ResultRecord& result)
        : m_submission(submission),
          m_result(result),
          m_findings(report.findingsAt(result.path)),
          m_log(logOf(submission, result)),
          m_file(logFileOf(result))
    {
    }

    std::vector<CheckRow> rows()
    {
        const std::string_view mode = m_result.run ? m_result.run->mode : parts::performance;
        if (m_log && mode != parts::accuracy) {
            addRunRows();
        }
        for (const Measure& measure : m_result.measures) {
            // A benchmark with limits on its tokens has no target latency.
            if (measure.rule != &rules::perfLatency || measure.value != 0) {
                m_rows.push_back(
                    {measure, "", "", measure.passed || !measure.binding ? ResultState::Valid : ResultState::Failed});
            }
        }
        if (!m_result.run) {
            addPartRows();
        } else if (isTestFolder(mode) && std::ranges::count(m_result.run->notChecked, &rules::complianceFailed) == 0) {
            addVerdict(rules::complianceFailed, std::string(mode), errorOf(rules::complianceFailed), "passed");
        }
        std::ranges::stable_sort(m_rows, std::greater(), &CheckRow::state);
        return std::move(m_rows);
    }

private:
    const Finding* errorOf(const Rule& rule) const
    {
        const auto found =
            std::ranges::find_if(m_findings, [&](const Finding* each) { return each->is(rule) && each->isError(); });
        return found == m_findings.end() ? nullptr : *found;
    }

    CheckRow& addVerdict(const Rule& rule, std::string name, const Finding* error, const std::string& good)
    {
        CheckRow row{{.rule = &rule, .name = std::move(name), .passed = error == nullptr}, good, good};
        if (error != nullptr) {
            row.found = nameOf(error->state);
            row.state = error->state;
            row.file = error->file;
            row.line = error->line;
        }
        return m_rows.emplace_back(std::move(row));
    }

    void addFromLog(const Rule& rule, std::string name, std::string_view key, std::string found,
                    const std::string& required)
    {
        CheckRow& row = addVerdict(rule, std::move(name), errorOf(rule), required);
        row.found = std::move(found);
        if (row.passed) {
            row.file = m_file;
            row.line = m_log->line(key);
        }
    }

    void addRunRows()
    {
        const std::string verdict(m_log->text("result_validity").value_or("none"));
        // A test that lifts the minimum duration is not held to the rules of a performance run.
        if (verdict != "VALID" && errorOf(rules::perfValidity) == nullptr) {
            return;
        }
        addFromLog(rules::perfValidity, m_result.endpoints ? "The run's own verdict" : "LoadGen's verdict",
                   "result_validity", verdict, "VALID");
        const std::string& round = m_submission.round->name;
        const RoundPtr origin = roundOfSeeds(*m_log, builtInRounds());
        addFromLog(rules::perfSeeds, "Seeds", "effective_schedule_rng_seed",
                   errorOf(rules::perfSeeds) == nullptr ? round
                   : origin                             ? origin->name
                                                        : "others",
                   round);
        addDuration();
        const auto curves = latencyCurves(m_submission, m_result);
        const auto judged = [](const Measure& each) { return each.rule == &rules::perfTokenLatency; };
        if (!m_result.endpoints && std::ranges::none_of(m_result.measures, judged)) {
            std::ranges::for_each(curves, [this](const LatencyCurve& curve) { addHeadroom(curve); });
        }
    }

    /// LoadGen judges these two figures, and its verdict counts. They show how near the run came.
    void addFigure(Measure measure)
    {
        measure.rule = &rules::perfValidity;
        measure.binding = errorOf(rules::perfValidity) != nullptr;
        measure.file = m_file;
        const ResultState state = measure.passed || !measure.binding ? ResultState::Valid : ResultState::Failed;
        m_rows.push_back({std::move(measure), "", "", state});
    }

    void addDuration()
    {
        const std::string_view key = m_result.endpoints ? "generated_query_duration" : "power_end";
        const auto window = powerWindowOf(*m_log);
        const double seconds = m_result.endpoints ? m_log->number(key).value_or(0) / 1e9
                               : window           ? window->seconds()
                                                  : 0;
        const double least = m_log->number("effective_min_duration_ms").value_or(0) / 1000;
        if (seconds > 0 && least > 0) {
            constexpr std::string_view met = "result_min_duration_met";
            addFigure({.name = "Measured duration",
                       .value = seconds,
                       .unit = "s",
                       .min = least,
                       .passed = m_log->has(met) ? m_log->isOn(met) : seconds >= least,
                       .line = m_log->line(key)});
        }
    }

    void addHeadroom(const LatencyCurve& curve)
    {
        if (const auto value = curve.atLimit(); value && curve.limitMs) {
            addFigure({.name = fmt::format("{}, {}th percentile", curve.name, curve.limitPercentile),
                       .value = *value,
                       .unit = "ms",
                       .max = curve.limitMs,
                       .passed = *value <= *curve.limitMs,
                       .line = m_log->line(fmt::format("result_{:.2f}_percentile_latency_ns", curve.limitPercentile))});
        }
    }

    /// A row for each compliance test, and for any other run that is bad in a way that no row shows yet.
    void addPartRows()
    {
        const Round& round = *m_submission.round;
        std::map<std::string, const Finding*> worst;
        const auto known = round.benchmarks.find(m_result.benchmark);
        if (known != round.benchmarks.end() && m_result.division != "open" && !m_submission.options.skipCompliance) {
            for (const std::string& test : known->second.compliance) {
                worst[test] = nullptr;
            }
        }
        for (const Finding* finding : m_findings) {
            const std::string part = partConcerned(round, *finding);
            const auto showsIt = [&](const CheckRow& row) { return row.rule == finding->rule && !row.passed; };
            if (finding->isError() && (isTestFolder(part) || (finding->state > ResultState::Paperwork &&
                                                              std::ranges::none_of(m_rows, showsIt)))) {
                const Finding*& held = worst[part];
                held = held == nullptr || finding->state > held->state ? finding : held;
            }
        }
        for (const auto& [part, error] : worst) {
            const bool test = isTestFolder(part);
            addVerdict(error != nullptr ? *error->rule : rules::complianceFailed,
                       test ? part : fmt::format("The {} run", part), error, test ? "passed" : "valid");
        }
    }

    const Submission& m_submission;
    const ResultRecord& m_result;
    std::vector<const Finding*> m_findings;
    std::shared_ptr<const RunLog> m_log;
    std::string m_file;
    std::vector<CheckRow> m_rows;
};

} // namespace

std::vector<CheckRow> checkRowsOf(const Submission& submission, const Report& report, const ResultRecord& result)
{
    return result.run && result.run->running ? std::vector<CheckRow>() : CheckTable(submission, report, result).rows();
}

} // namespace assay::submission
