// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/base/progress.h"
#include "core/coverage/coverage.h"

#include <functional>

/// The two long jobs: measuring models and generating them.
namespace assay::coverage {

/// Is shown the figures after each model, on the job's thread. It keeps them if the job is cancelled.
using Observer = std::function<void(const Summary&)>;

struct MeasureOptions {
    std::vector<fs::path> paths; ///< Models, and folders that are searched for .onnx files.
    std::int64_t openSize = 1;   ///< Assumed where a model's input leaves a size open.
};

/// The models that the paths name or hold, sorted. Fails if there are none.
Result<std::vector<fs::path>> findModels(const std::vector<fs::path>& paths, Progress& progress);

/// Goes through the models in the order of their paths, and skips damaged ones. Fails if none can be read.
Result<Summary> measure(const MeasureOptions& options, Progress& progress, const Observer& observer = {});

constexpr std::int64_t defaultSeed = 42;

struct GenerateOptions {
    std::int64_t limit = 10'000; ///< No graph is started once there are this many operators.
    std::int64_t seed = defaultSeed;
    fs::path folder;    ///< For the models; none are written without it. It must not hold any yet.
    fs::path trendFile; ///< Optional.
};

Result<Summary> generate(const GenerateOptions& options, Progress& progress, const Observer& observer = {});

} // namespace assay::coverage
