// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/base/progress.h"

#include <vector>

namespace assay::kneron {

struct NoiseRequest {
    /// Level 3 is one step of 8 bits.
    std::vector<double> levels;
    /// The same seed gives the same files, whichever other levels are made with them.
    std::uint64_t seed = 0;
    bool overwrite = false;
};

/// One graph input at one level.
struct NoisyFolder {
    fs::path source;
    fs::path folder;
    double level = 0;
    /// The largest value of the source's files less the smallest.
    double range = 0;
    double sigma = 0;
    std::size_t files = 0;
    /// False if the folder was there, and has been kept.
    bool written = false;
};

/// Writes a case's simulation inputs again with normal noise, into simulator_input_sigma<level>.
Result<std::vector<NoisyFolder>> addNoise(const fs::path& caseFolder, const NoiseRequest& request, Progress& progress);

} // namespace assay::kneron
