// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/runs/recognise.h"

#include "core/base/text.h"
#include "core/submission/checks/run_value.h"
#include "core/submission/layout.h"
#include "core/submission/logs/file_cache.h"

namespace assay::submission {
namespace {

using Benchmarks = std::vector<const Benchmark*>;

/// Whether a Server log was held to limits at least as tight as a benchmark's for Interactive.
bool keepsInteractiveLimits(const RunLog& log, const Benchmark& benchmark)
{
    const auto within = [&](std::string_view key, double limit) {
        const double asked = log.number(key).value_or(0);
        return asked > 0 && asked <= limit;
    };
    if (const auto limit = benchmark.tokenLatencyNs.find(Scenario::Interactive);
        limit != benchmark.tokenLatencyNs.end()) {
        return within("requested_server_ttft_latency", limit->second.firstTokenNs) &&
               within("requested_server_tpot_latency", limit->second.perTokenNs);
    }
    const auto limit = benchmark.latencyNs.find(Scenario::Interactive);
    return limit != benchmark.latencyNs.end() && within("effective_target_latency_ns", limit->second);
}

bool asksForTokenLimit(const RunLog& log, const TokenLatencyLimit& limit)
{
    return log.number("requested_server_ttft_latency") == limit.firstTokenNs &&
           log.number("requested_server_tpot_latency") == limit.perTokenNs;
}

bool needs(const Benchmark& benchmark, std::string_view test)
{
    return std::ranges::count(benchmark.compliance, test) > 0;
}

/// Whether a performance run of one is judged exactly as one of the other.
bool performAlike(const Benchmark& a, const Benchmark& b)
{
    const auto figures = [](const Benchmark& each) {
        return std::tie(each.performanceSamples, each.offlineMinSamples, each.minDurationMs, each.latencyNs,
                        each.tokenLatencies, each.equalIssue, each.resultKey, each.unit, each.compliance);
    };
    return figures(a) == figures(b) &&
           std::ranges::equal(a.tokenLatencyNs, b.tokenLatencyNs, [](const auto& x, const auto& y) {
               return x.first == y.first && x.second.firstTokenNs == y.second.firstTokenNs &&
                      x.second.perTokenNs == y.second.perTokenNs;
           });
}

class Recogniser {
public:
    Recogniser(const Submission& source, FoundRun& found)
        : m_source(source),
          m_round(*source.round),
          m_found(found),
          m_log(found.run.log.get()),
          m_place(joinPath(source.tree.location().string(), found.run.folder)),
          m_names(split(m_place, '/'))
    {
        std::ranges::reverse(m_names);
    }

    void run(const Benchmark* named)
    {
        LooseRun& run = m_found.run;
        const Benchmarks possible = candidates();
        std::ranges::transform(possible, std::back_inserter(run.candidates), &Benchmark::name);
        const auto isLikeFirst = [&](const Benchmark* other) { return performAlike(*possible.front(), *other); };
        if (named != nullptr || possible.size() == 1) {
            run.judgedAs = named != nullptr ? named : possible.front();
            m_found.record.benchmark = run.judgedAs->name;
        } else if (!possible.empty() && std::ranges::all_of(possible, isLikeFirst)) {
            // What fails the lowest of their accuracy targets fails them all.
            run.judgedAs = std::ranges::min(
                possible, {}, [](const Benchmark* each) { return each->accuracy.at(Scenario::Offline).front().min; });
        }
        m_found.record.scenario = scenario();
        run.mode = run.mode.empty() ? mode() : run.mode;
    }

private:
    Benchmarks candidates() const
    {
        const auto count = m_log != nullptr ? m_log->whole("qsl_reported_total_count") : std::nullopt;
        if (!count) {
            const Benchmark* ofFolder = benchmarkOfFolder();
            return ofFolder != nullptr ? Benchmarks{ofFolder} : Benchmarks();
        }
        Benchmarks possible;
        for (const auto& [name, benchmark] : m_round.benchmarks) {
            // A benchmark may have a larger dataset for performance than for accuracy.
            if (std::ranges::any_of(benchmark.accuracySamples, [&](const auto& each) {
                    return each.second == *count || (benchmark.performanceSamples == *count && each.second < *count);
                })) {
                possible.push_back(&benchmark);
            }
        }
        for (const auto& [name, benchmark] : m_round.benchmarks) {
            // TEST07 has a dataset of its own, so only the number of samples to load tells.
            if (possible.empty() && isSampled() && needs(benchmark, "TEST07") &&
                benchmark.performanceSamples == m_log->whole("effective_performance_sample_count")) {
                possible.push_back(&benchmark);
            }
        }
        const auto prefer = [&](const auto& fits) {
            if (std::ranges::any_of(possible, fits)) {
                std::erase_if(possible, std::not_fn(fits));
            }
        };
        prefer([named = possible.size() > 1 ? benchmarkOfFolder() : nullptr](const Benchmark* each) {
            return each == named;
        });
        prefer([&](const Benchmark* each) {
            return m_log->isOn("requested_use_token_latencies") && each->unit.at(Scenario::Offline) == "Tokens/s";
        });
        prefer([&](const Benchmark* each) {
            return each->equalIssue == m_log->isOn("effective_sample_concatenate_permutation");
        });
        prefer([&](const Benchmark* each) {
            return each->performanceSamples <= m_log->whole("effective_performance_sample_count");
        });
        return possible;
    }

    /// The benchmark that the nearest folder is named after, or has in its name.
    const Benchmark* benchmarkOfFolder() const
    {
        for (const std::string_view folder : m_names) {
            const std::string name = lowerCase(folder);
            const Benchmark* longest = nullptr;
            for (const auto& [key, benchmark] : m_round.benchmarks) {
                if (contains(name, key) && (longest == nullptr || key.size() > longest->name.size())) {
                    longest = &benchmark;
                }
            }
            if (longest != nullptr) {
                return longest;
            }
        }
        return nullptr;
    }

    std::optional<Scenario> scenarioOfFolder() const
    {
        const auto folder =
            std::ranges::find_if(m_names, [](std::string_view name) { return scenarioNamed(name).has_value(); });
        return folder == m_names.end() ? std::nullopt : scenarioNamed(*folder);
    }

    std::optional<Scenario> scenario() const
    {
        const auto ran = m_log != nullptr ? scenarioOf(*m_log) : std::nullopt;
        if (ran != Scenario::Server) {
            return ran ? ran : scenarioOfFolder();
        }
        const bool givesLimits =
            m_log->isOn("requested_server_ttft_latency") || m_log->isOn("effective_target_latency_ns");
        if (!givesLimits) {
            const auto ofFolder = scenarioOfFolder();
            const bool fits =
                ofFolder == Scenario::Interactive || (m_found.record.endpoints && ofFolder == Scenario::SingleStream);
            return fits ? ofFolder : ran;
        }
        if (const Benchmark* benchmark = m_found.run.judgedAs) {
            return keepsInteractiveLimits(*m_log, *benchmark) ? Scenario::Interactive : Scenario::Server;
        }
        const bool ofAny = std::ranges::any_of(m_round.benchmarks, [&](const auto& each) {
            const auto limit = each.second.tokenLatencyNs.find(Scenario::Interactive);
            return limit != each.second.tokenLatencyNs.end() && asksForTokenLimit(*m_log, limit->second);
        });
        return ofAny ? Scenario::Interactive : Scenario::Server;
    }

    Entry fileOfRun(std::string_view name) const { return Entry(m_source.tree) / m_found.run.folder / name; }

    std::string mode() const
    {
        const bool ownLog = m_found.run.logFolder == m_found.run.folder;
        if (m_log == nullptr && (ownLog && !m_found.verified)) {
            const bool scored = fileOfRun(names::accuracyText).isFile();
            return std::string(scored || m_names.front() == parts::accuracy ? parts::accuracy : parts::performance);
        }
        if (m_log == nullptr) {
            return sampledTest();
        }
        if (m_log->text("effective_test_mode") == "AccuracyOnly") {
            return std::string(parts::accuracy);
        }
        if (m_log->isOn("effective_performance_issue_same")) {
            return "TEST04";
        }
        return isSampled() || !ownLog ? sampledTest() : std::string(parts::performance);
    }

    bool isSampled() const
    {
        return m_log->isOn("effective_accuracy_log_sampling_target") ||
               m_log->isOn("effective_accuracy_log_probability");
    }

    /// All tests but TEST04 log a sample of the outputs, so their logs alone look alike.
    std::string sampledTest() const
    {
        if (std::string test = testOfVerdict(); !test.empty()) {
            return test;
        }
        constexpr std::size_t depthOfTestRun = 3; // TESTnn/performance/run_1
        for (const std::string_view name : std::span(m_names).first(std::min(m_names.size(), depthOfTestRun))) {
            if (isTestFolder(name)) {
                return std::string(name);
            }
        }
        const Benchmark* benchmark = m_found.run.judgedAs;
        std::vector<std::string> tests = benchmark != nullptr ? benchmark->compliance : std::vector<std::string>();
        std::erase(tests, "TEST04");
        if (tests.empty()) {
            // Only the tests of language models lift the minimum duration.
            return m_log != nullptr && m_log->whole("effective_min_duration_ms") == 0U ? "TEST06" : "TEST01";
        }
        const bool wholeDataset =
            m_log != nullptr && m_log->whole("qsl_reported_total_count") >= benchmark->performanceSamples;
        return wholeDataset && needs(*benchmark, "TEST09") ? "TEST09" : tests.front();
    }

    /// The test whose verification wrote the files in the run's folder, where they tell.
    std::string testOfVerdict() const
    {
        const Entry outputs = fileOfRun("verify_accuracy.txt");
        const auto text = outputs.isFile() ? m_source.cache->text(outputs.content()).value_or(nullptr) : nullptr;
        if (fileOfRun("verify_output_len.txt").isFile()) {
            return "TEST09";
        }
        if (text && contains(text->text, "EOS check pass")) {
            return "TEST06";
        }
        if (text && contains(text->text, "TEST07")) {
            return "TEST07";
        }
        if (!fileOfRun("verify_performance.txt").isFile()) {
            return {};
        }
        return outputs.isFile() ? "TEST01" : m_log == nullptr ? "TEST04" : "";
    }

    const Submission& m_source;
    const Round& m_round;
    FoundRun& m_found;
    const RunLog* m_log;
    std::string m_place;
    std::vector<std::string_view> m_names; ///< Of the folders of m_place, the run's own first.
};

} // namespace

void recogniseRun(const Submission& source, const Benchmark* named, FoundRun& found)
{
    Recogniser(source, found).run(named);
}

} // namespace assay::submission
