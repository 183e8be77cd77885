// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/submission/logs/run_log.h"
#include "core/submission/round/round.h"

/// Results of MLCommons' endpoints benchmark, which writes YAML and JSON where LoadGen writes logs.
namespace assay::submission {

/// The run that config.yaml and result_summary.json describe, under LoadGen's keys. `folder` settles the scenario where
/// the configuration cannot.
RunLog endpointsRun(const Json& config, const Json& summary, std::optional<Scenario> folder);

/// accuracy_results.json. Its pointers lead into the document.
struct EndpointsAccuracy {
    struct Score {
        const Json* value = nullptr;     ///< A number, a string, or an object of metrics.
        const Json* breakdown = nullptr; ///< Further metrics, if the scorer gives any.
    };

    std::vector<Score> scores;   ///< One for each accuracy dataset.
    const Json* first = nullptr; ///< The first score of any dataset, which is all that MLCommons' checker reads.
    std::optional<std::uint64_t> samples;
};
/// The error says what is not as the endpoints benchmark writes it.
Result<EndpointsAccuracy> endpointsAccuracy(const Json& results);

/// The figure that a score gives for a metric. Only the `main` metric of a benchmark may go unnamed.
std::optional<double> endpointsFigure(const Json& score, const std::string& metric, bool main, bool exactCase = false);

} // namespace assay::submission
