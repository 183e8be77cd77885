// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/run_checks.h"

#include "core/base/text.h"
#include "core/submission/checks/run_value.h"
#include "core/submission/checks/wording.h"

namespace assay::submission {
namespace {

bool isExcusable(const RunLog::ErrorLine& error)
{
    return contains(error.message, "Loadgen built with uncommitted changes!");
}

class RunCheck {
public:
    RunCheck(const Inspector& inspector, const ResultSubject& result, const RunLog& log, const std::string& file)
        : m_inspector(inspector),
          m_result(result),
          m_benchmark(result.benchmark),
          m_log(log),
          m_file(file),
          m_ran(scenarioOf(log))
    {
    }

    std::vector<Measure> run()
    {
        checkValidity();
        checkErrorLines(m_inspector, rules::perfLoadgenError, m_log, m_file);
        checkSeeds();
        checkScenario();
        checkNetwork();
        if (m_result.isKnown()) {
            atLeast(rules::perfDuration, "Minimum duration", "effective_min_duration_ms", m_benchmark.minDurationMs,
                    "ms");
        }
        if (m_result.record.endpoints) {
            checkMeasuredLatency();
        } else {
            checkSampleCounts();
            checkStopping();
            checkEqualIssue();
        }
        checkTokenLatency();
        return std::move(m_measures);
    }

private:
    Finding at(std::string_view key, std::string message, std::string required = {}) const
    {
        return {.file = m_file,
                .line = m_log.line(key),
                .message = std::move(message),
                .found = m_log.shown(key),
                .required = std::move(required)};
    }

    const char* whyNoNumber(std::string_view key) const
    {
        return m_log.has(key) ? "not given as a number" : "not in the log";
    }

    /// Rules that bind every division in v5.x and only closed from v6.0.
    FaultKind relaxedKind() const
    {
        return m_inspector.round.checker.holdsOpenToSettings ? FaultKind::Run : FaultKind::Closed;
    }

    void atLeast(const Rule& rule, const std::string& name, std::string_view key, std::uint64_t least,
                 const std::string& unit, FaultKind kind = FaultKind::Run)
    {
        const auto value = m_log.number(key);
        const auto limit = static_cast<double>(least);
        if (least == 0) {
            return;
        }
        if (value) {
            const bool binding = kind != FaultKind::Closed || m_inspector.isClosed();
            m_measures.push_back(
                {&rule, name, *value, unit, limit, {}, *value >= limit, binding, m_file, m_log.line(key)});
        }
        if (!value || *value < limit) {
            Finding finding = at(key, fmt::format("{} is {}.", name, value ? "too low" : whyNoNumber(key)),
                                 fmt::format("at least {} {}", formatNumber(limit), unit));
            finding.found = value ? fmt::format("{} {}", formatNumber(*value), unit) : finding.found;
            m_inspector.raiseAs(value ? kind : FaultKind::Run, rule, std::move(finding));
        }
    }

    enum class Bound { AtMost, Below };
    void latencyWithin(const Rule& rule, const std::string& name, std::string_view key, double limitNs, Bound bound,
                       std::string advice = {})
    {
        const auto value = m_log.number(key);
        const bool passed = value && (bound == Bound::Below ? *value < limitNs : *value <= limitNs);
        if (value) {
            m_measures.push_back(
                {&rule, name, *value / 1e6, "ms", {}, limitNs / 1e6, passed, true, m_file, m_log.line(key)});
        }
        if (!passed) {
            Finding finding =
                at(key, fmt::format("{} is {}.", name, value ? "over the limit" : whyNoNumber(key)),
                   fmt::format("{} {} ms", bound == Bound::Below ? "below" : "at most", formatNumber(limitNs / 1e6)));
            finding.found = value ? formatNumber(*value / 1e6, 9) + " ms" : finding.found;
            finding.advice = std::move(advice);
            m_inspector.raise(rule, std::move(finding));
        }
    }

    void checkValidity() const
    {
        if (m_log.text("result_validity") != "VALID") {
            const std::string reason = excerpt(m_log.text("result_invalid_reason").value_or(""));
            const std::string message = !m_log.has("result_validity")
                                            ? "The log has no verdict: the run did not finish."
                                        : reason.empty() ? "LoadGen did not call the run valid."
                                                         : fmt::format("The run is invalid: {}", reason);
            m_inspector.raise(rules::perfValidity, at("result_validity", message, "VALID"));
        } else if (const auto key =
                       lackingFigure(m_log, m_inspector.round, m_benchmark,
                                     m_result.record.scenario.value_or(m_ran.value_or(Scenario::Offline)))) {
            Finding finding =
                at(*key, fmt::format("The log gives no usable {}, which the result comes from.", *key),
                   *key == "effective_scenario" ? "a scenario, spelt as LoadGen spells it" : "a number above 0");
            finding.advice = "Run again with this round's LoadGen and the benchmark's own settings.";
            m_inspector.raise(rules::perfValidity, std::move(finding));
        }
    }

    void checkSeeds() const
    {
        std::vector<std::string> wrong;
        for (const auto& [name, seed] : m_inspector.round.seeds) {
            if (m_log.whole("effective_" + name) != seed && !(m_result.record.endpoints && name == "qsl_rng_seed")) {
                wrong.push_back(name);
            }
        }
        if (wrong.empty()) {
            return;
        }
        const std::string key = "effective_" + wrong[0];
        std::string origin;
        for (const RoundPtr& round : builtInRounds()) {
            if (m_log.whole(key) == round->seeds.at(wrong[0])) {
                origin = " but of " + round->name;
            }
        }
        m_inspector.raise(rules::perfSeeds, at(key,
                                               fmt::format("{} {} of {}{}.", join(wrong, ", "),
                                                           wrong.size() == 1 ? "is not the seed" : "are not the seeds",
                                                           m_inspector.round.name, origin),
                                               std::to_string(m_inspector.round.seeds.at(wrong[0]))));
    }

    void checkScenario() const
    {
        const auto folder = m_result.record.scenario;
        if (!folder || !m_ran || !isInferred(*folder, *m_ran)) {
            return;
        }
        const bool allowed = mayInfer(*folder, *m_ran);
        if (!allowed || m_result.system.type == SystemType::Datacenter) {
            const std::string message =
                fmt::format("The log is of {}, and {} cannot be inferred from that{}.", nameOf(*m_ran), nameOf(*folder),
                            allowed ? " for a datacenter system" : "");
            const Scenario wanted = *folder == Scenario::Interactive ? Scenario::Server : *folder;
            m_inspector.raise(rules::perfScenario, at("effective_scenario", message, std::string(nameOf(wanted))));
        }
    }

    void checkNetwork() const
    {
        if (m_result.system.network && !contains(m_log.text("sut_name").value_or(""), "Network SUT")) {
            m_inspector.raise(rules::perfNetwork,
                              at("sut_name", "The system is a network system, but its log does not say so.",
                                 "a sut_name with \"Network SUT\" in it"));
        }
    }

    void checkSampleCounts()
    {
        atLeast(rules::perfSampleCount, "Performance sample count", "effective_performance_sample_count",
                m_benchmark.performanceSamples, "samples");
        if (m_ran == Scenario::Offline) {
            if (m_log.number("effective_min_query_count").value_or(0) < 1) {
                m_inspector.raise(rules::perfQueryCount,
                                  at("effective_min_query_count", "The run did not ask for any query.", "at least 1"));
            }
            atLeast(rules::perfQueryCount, "Size of the Offline query", "effective_samples_per_query",
                    m_benchmark.offlineMinSamples, "samples", relaxedKind());
        }
    }

    void checkStopping()
    {
        if (m_ran && m_ran != Scenario::Offline && !m_log.isOn("early_stopping_met") && m_log.has("result_validity")) {
            m_inspector.raise(rules::perfEarlyStopping,
                              at("early_stopping_met", "The run did not meet the early stopping criterion.", "true"));
        }
        const auto limit = m_benchmark.latencyNs.find(Scenario::Server);
        if (m_ran == Scenario::Server && limit != m_benchmark.latencyNs.end()) {
            constexpr std::string_view key = "effective_target_latency_ns";
            latencyWithin(rules::perfLatency, "Target latency", key, limit->second, Bound::AtMost);
            const auto own = m_benchmark.latencyNs.find(m_result.scenario());
            if (const double target = m_log.number(key).value_or(0);
                own != m_benchmark.latencyNs.end() && target > own->second && target <= limit->second) {
                m_inspector.warn(rules::perfLatency,
                                 at(key, "The target latency is that of Server, not of this scenario.",
                                    fmt::format("at most {} ns", formatNumber(own->second))));
            }
        }
    }

    void checkMeasuredLatency()
    {
        const auto limit = m_benchmark.latencyNs.find(m_result.scenario());
        if (!m_benchmark.tokenLatencies && limit != m_benchmark.latencyNs.end()) {
            latencyWithin(rules::perfLatency, "Latency, 99th percentile", "result_99.00_percentile_latency_ns",
                          limit->second, Bound::AtMost, "Lower the target QPS and run again.");
        }
    }

    void checkEqualIssue() const
    {
        constexpr std::string_view key = "effective_sample_concatenate_permutation";
        if (m_benchmark.equalIssue && (!m_log.isOn(key) || m_log.number(key).value_or(1) != 1)) {
            m_inspector.raiseAs(relaxedKind(), rules::perfEqualIssue,
                                at(key, "Equal issue mode was off, and this benchmark needs it.", "true"));
        }
    }

    const TokenLatencyLimit* tokenLimit() const
    {
        const Scenario folder = m_result.scenario();
        const bool lacksOwn = folder == Scenario::Interactive && !m_benchmark.tokenLatencyNs.contains(folder);
        return lacksOwn && m_inspector.round.checker.needsOwnTokenLimits ? nullptr : tokenLimitFor(m_benchmark, folder);
    }

    void checkTokenLatency()
    {
        constexpr std::string_view key = "requested_use_token_latencies";
        const Rule& rule = rules::perfTokenLatency;
        if (!m_benchmark.tokenLatencies) {
            return;
        }
        if (!m_result.record.endpoints && !m_log.isOn(key)) {
            Finding finding = at(key, "Token latencies were not measured.", "true");
            finding.advice = "Set use_token_latencies = 1 and run again.";
            m_inspector.raise(rule, std::move(finding));
        } else if (m_ran != Scenario::Server) {
            return;
        } else if (const TokenLatencyLimit* limit = tokenLimit()) {
            latencyWithin(rule, "Time to first token, 99th percentile",
                          "result_first_token_99.00_percentile_latency_ns", limit->firstTokenNs, Bound::Below);
            latencyWithin(rule, "Time per output token, 99th percentile",
                          "result_time_per_output_token_99.00_percentile_ns", limit->perTokenNs, Bound::Below);
        } else {
            Finding finding = at("effective_scenario", fmt::format("This benchmark has no token latency limits for {}.",
                                                                   nameOf(m_result.scenario())));
            finding.advice = "Run one of the benchmark's own scenarios.";
            m_inspector.raise(rule, std::move(finding));
        }
    }

    const Inspector& m_inspector;
    const ResultSubject& m_result;
    const Benchmark& m_benchmark;
    const RunLog& m_log;
    const std::string& m_file;
    std::optional<Scenario> m_ran;
    std::vector<Measure> m_measures;
};

} // namespace

std::vector<Measure> checkRun(const Inspector& inspector, const ResultSubject& result, const RunLog& log,
                              const std::string& file)
{
    return RunCheck(inspector, result, log, file).run();
}

void recordRun(const Inspector& inspector, ResultSubject& result, const std::string& file)
{
    const RunLog& log = *result.performance;
    ResultRecord& record = result.record;
    record.measures = checkRun(inspector, result, log, file);
    record.logFingerprint = log.fingerprint();
    const auto ran = scenarioOf(log);
    if (!record.scenario || !ran) {
        return;
    }
    if (isInferred(*record.scenario, *ran)) {
        record.inferredFrom = ran;
    }
    const auto value = valueOfRun(log, result.benchmark, *record.scenario);
    if (value && (!record.inferred() || mayInfer(*record.scenario, *ran))) {
        record.value = *value;
    }
}

std::vector<RunLog::ErrorLine> unexcusedErrors(const RunLog& log, const CheckOptions& options)
{
    std::vector<RunLog::ErrorLine> errors = log.errors();
    std::erase_if(errors, [&](const auto& error) { return options.submissionExceptions && isExcusable(error); });
    return errors;
}

void checkErrorLines(const Inspector& inspector, const Rule& rule, const RunLog& log, const std::string& file)
{
    const auto errors = unexcusedErrors(log, inspector.options);
    if (errors.empty()) {
        return;
    }
    std::size_t count = 0;
    for (const RunLog::ErrorLine& error : errors) {
        count += error.count;
    }
    inspector.raise(rule, {.file = file,
                           .line = errors[0].line,
                           .message = fmt::format("The run logged {}: {}",
                                                  count == 1 ? "an error"
                                                             : counted(count, "error") + ", of which this is the first",
                                                  excerpt(errors[0].message)),
                           .advice = std::ranges::all_of(errors, isExcusable)
                                         ? "Build LoadGen from a clean checkout and run again. If MLCommons granted an "
                                           "exception, check with --submission-exceptions."
                                         : ""});
}

RoundPtr roundOfSeeds(const RunLog& log, std::span<const RoundPtr> rounds)
{
    const auto carries = [&](const auto& seed) {
        const std::string key = "effective_" + seed.first;
        return log.whole(key) == seed.second || (seed.first == "qsl_rng_seed" && !log.has(key));
    };
    const auto found =
        std::ranges::find_if(rounds, [&](const RoundPtr& round) { return std::ranges::all_of(round->seeds, carries); });
    return found == rounds.end() ? nullptr : *found;
}

const TokenLatencyLimit* tokenLimitFor(const Benchmark& benchmark, Scenario folder)
{
    for (const Scenario scenario : {folder, Scenario::Server}) {
        if (const auto found = benchmark.tokenLatencyNs.find(scenario); found != benchmark.tokenLatencyNs.end()) {
            return &found->second;
        }
    }
    return nullptr;
}

} // namespace assay::submission
