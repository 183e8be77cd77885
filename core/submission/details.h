// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"
#include "core/submission/logs/run_log.h"

/// What a result's page shows beyond the report. These may read files, so call them in the background.
namespace assay::submission {

/// The log of a result's performance run, or of a loose run. Null if it cannot be read.
std::shared_ptr<const RunLog> logOf(const Submission& submission, const ResultRecord& result);
/// The file that holds that log.
std::string logFileOf(const ResultRecord& result);

struct LatencyCurve {
    struct Point {
        double percentile = 0;
        double milliseconds = 0;
    };

    std::string name; ///< "Latency", "Time to first token", "Time per output token"
    std::vector<Point> points;
    std::optional<double> limitMs;
    double limitPercentile = 99; ///< Where the limit applies.

    /// The latency at that percentile, if the log gives it.
    std::optional<double> atLimit() const;
};

/// Empty if the result has no readable log.
std::vector<LatencyCurve> latencyCurves(const Submission& submission, const ResultRecord& result);

/// One latency of the Server or Interactive runs of one benchmark in a pile, against their throughput.
struct Sweep {
    struct Point {
        const ResultRecord* run = nullptr; ///< Its value is the throughput.
        double milliseconds = 0;
    };

    std::string name;
    double percentile = 99;
    std::optional<double> limitMs;
    std::vector<Point> points; ///< By rising throughput.
};

/// The sweeps that `run` is part of: one for each latency that has a limit, or else for each that the logs give. Empty
/// if it has no peer.
std::vector<Sweep> sweepsOf(const Submission& source, const Report& report, const ResultRecord& run);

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
