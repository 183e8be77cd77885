// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/logs/endpoints_log.h"

#include "core/base/text.h"
#include "core/submission/logs/json_shape.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

/// Null if a name on the way is absent.
const Json* memberAt(const Json& document, std::string_view path)
{
    const Json* value = &document;
    for (const std::string_view name : split(path, '/')) {
        const auto found = value->find(std::string(name));
        if (found == value->end() || found->is_null()) {
            return nullptr;
        }
        value = &*found;
    }
    return value;
}

void copyValue(RunLog& log, std::string_view key, const Json& document, std::string_view path)
{
    const Json* value = memberAt(document, path);
    if (value == nullptr) {
        return;
    }
    if (value->is_number_unsigned()) {
        log.add(key, value->get<std::uint64_t>(), 0);
    } else if (value->is_number()) {
        log.add(key, value->get<double>(), 0);
    } else if (value->is_string()) {
        log.add(key, std::string_view(value->get_ref<const std::string&>()), 0);
    } else {
        log.add(key, {}, 0);
    }
}

void copyPercentiles(RunLog& log, const Json& summary)
{
    for (const std::string percentile : {"50.0", "90.0", "95.0", "97.0", "99.0", "99.9"}) {
        const std::string path = "/early_stopping_percentiles/" + percentile;
        copyValue(log, fmt::format("result_{}0_percentile_latency_ns", percentile), summary, "latency" + path);
        copyValue(log, fmt::format("result_first_token_{}0_percentile_latency_ns", percentile), summary, "ttft" + path);
        copyValue(log, fmt::format("result_time_per_output_token_{}0_percentile_ns", percentile), summary,
                  "tpot" + path);
    }
}

std::optional<Scenario> endpointsScenario(const Json& config, std::optional<Scenario> folder)
{
    const Json* type = memberAt(config, "type");
    if (type != nullptr && !type->is_string()) {
        return std::nullopt;
    }
    const std::string name = type != nullptr ? type->get<std::string>() : "";
    if (folder == Scenario::SingleStream || (folder == Scenario::MultiStream && name == "multistream")) {
        return folder;
    }
    if (name == "online" || name == "server" || (name == "interactive" && folder == Scenario::Interactive)) {
        return Scenario::Server;
    }
    return name == "offline" ? std::optional(Scenario::Offline) : std::nullopt;
}

} // namespace

RunLog endpointsRun(const Json& config, const Json& summary, std::optional<Scenario> folder)
{
    RunLog log;
    if (const auto scenario = endpointsScenario(config, folder)) {
        log.add("effective_scenario", nameOf(*scenario), 0);
    }
    copyValue(log, "effective_min_duration_ms", config, "settings/runtime/min_duration_ms");
    copyValue(log, "effective_sample_index_rng_seed", config, "settings/runtime/dataloader_random_seed");
    copyValue(log, "effective_schedule_rng_seed", config, "settings/runtime/scheduler_random_seed");
    for (const auto& [key, path] : {std::pair{"test_datetime", "test_started_at"},
                                    {"generated_query_count", "n_samples_issued"},
                                    {"generated_query_duration", "duration_ns"},
                                    {"result_query_count", "n_samples_completed"},
                                    {"result_failed_count", "n_samples_failed"},
                                    {"result_completed_samples_per_sec", "qps"},
                                    {"result_completed_tokens_per_second", "tps"},
                                    {"result_tokens_per_second", "tps"},
                                    {"early_stopping_latency_ss", "latency/avg"},
                                    {"early_stopping_latency_ms", "latency/avg"},
                                    {"mean_output_tokens", "output_sequence_lengths/avg"}}) {
        copyValue(log, key, summary, path);
    }
    copyPercentiles(log, summary);

    const double count = log.number("generated_query_count").value_or(0);
    if (const double duration = log.number("generated_query_duration").value_or(0); count > 0 && duration > 0) {
        log.add("result_samples_per_second", count / (duration / 1e9), 0);
        log.add("result_completed_samples_per_sec", count / (duration / 1e9), 0);
    }
    const Json* complete = memberAt(summary, "complete");
    const bool incomplete = complete != nullptr && complete->is_boolean() && !complete->get<bool>();
    log.add("result_validity", std::string_view(incomplete ? "INVALID" : "VALID"), 0);
    if (incomplete) {
        log.add("result_invalid_reason", std::string_view("The summary says that the run is not complete."), 0);
    }
    if (log.isOn("result_failed_count")) {
        log.addError(fmt::format("{} samples failed", log.shown("result_failed_count")), 0);
    }
    return log;
}

Result<EndpointsAccuracy> endpointsAccuracy(const Json& results)
{
    static const Json shape = Json::parse(R"({"n_samples_failed?": 0, "accuracy_scores?": )"
                                          R"([{"total_samples?": 0.5, "response_counts?": {"issued?": 0.5}}]})");
    if (const auto misfit = findMisfit(results, shape)) {
        return fail("it {}", misfit->words);
    }
    EndpointsAccuracy accuracy;
    const Json* scores = memberAt(results, "accuracy_scores");
    if (scores == nullptr) {
        return accuracy;
    }
    for (const Json& entry : *scores) {
        const Json* score = memberAt(entry, "score");
        accuracy.first = accuracy.first != nullptr ? accuracy.first : score;
        if (const Json* type = memberAt(entry, "dataset_type"); type != nullptr && *type != "accuracy") {
            continue;
        }
        const Json* total = memberAt(entry, "total_samples");
        total = total != nullptr ? total : memberAt(entry, "response_counts/issued");
        if (total != nullptr) {
            const double count = total->get<double>();
            if (count < 0 || count >= 0x1p53) {
                return fail("it gives {} as a count of samples", count);
            }
            accuracy.samples = accuracy.samples.value_or(0) + static_cast<std::uint64_t>(count);
        }
        if (score != nullptr) {
            accuracy.scores.push_back({score, memberAt(entry, "breakdown")});
        }
    }
    return accuracy;
}

std::optional<double> endpointsFigure(const Json& score, const std::string& metric, bool main, bool exactCase)
{
    if (!score.is_object()) {
        return main ? numberOf(score) : std::nullopt;
    }
    const std::string lower = lowerCase(metric);
    std::vector<std::string> names{metric, lower};
    if (main) {
        names.insert(names.end(), {lower.substr(lower.rfind('_') + 1), "f1", "score", "accuracy"});
    }
    for (const std::string& name : names) {
        for (auto member = score.begin(); member != score.end(); ++member) {
            if ((exactCase ? member.key() == name : equalsIgnoringCase(member.key(), name)) && numberOf(*member)) {
                return numberOf(*member);
            }
        }
    }
    return std::nullopt;
}

} // namespace assay::submission
