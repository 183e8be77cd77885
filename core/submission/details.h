// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"

/// What a result's page shows beyond the report. These may read files, so call them in the background.
namespace assay::submission {

struct LatencyCurve {
    struct Point {
        double percentile = 0;
        double milliseconds = 0;
    };

    std::string name; ///< "Latency", "Time to first token", "Time per output token"
    std::vector<Point> points;
    std::optional<double> limitMs;
    double limitPercentile = 99; ///< Where the limit applies.
};

/// Empty if the result has no readable log.
std::vector<LatencyCurve> latencyCurves(const Submission& submission, const ResultRecord& result);

struct PowerTrace {
    struct Sample {
        double seconds = 0; ///< From the start of the measured window.
        double watts = 0;
    };

    std::vector<Sample> samples;
    double windowSeconds = 0;
    std::optional<double> meanWatts;
};

/// Fails, saying why, if the result has no power run.
Result<PowerTrace> powerTrace(const Submission& submission, const ResultRecord& result);

struct ResultFile {
    std::string path;  ///< In the tree; read it with Tree::read.
    std::string label; ///< Short, such as "performance/run_1/mlperf_log_detail.txt".
    std::uint64_t size = 0;
};

/// The files of a result in either layout, and its system's description.
std::vector<ResultFile> filesOf(const Submission& submission, const ResultRecord& result);

} // namespace assay::submission
