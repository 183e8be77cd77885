// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/layer_pair.h"
#include "core/kneron/case/layers.h"

namespace assay::kneron {

/// What is known of float values r against fixed-point values t. Those of channels and of runs add up.
struct FixedPointFigures {
    compare::Figures values;

    /// The error in quantisation steps, if the radix is known.
    bool hasSteps = false;
    double squaredSteps = 0;
    double maxSteps = 0;

    std::uint64_t codes = 0;
    std::int32_t lowestCode = INT32_MAX;
    std::int32_t highestCode = INT32_MIN;
    /// Codes whose radix is known. The rest are over these.
    std::uint64_t decoded = 0;
    std::uint64_t atLimit = 0;
    /// Codes that the radix file does not turn into the value of _fl.txt.
    std::uint64_t disagreeing = 0;
    double noiseOfCodes = 0;

    FixedPointFigures& operator+=(const FixedPointFigures& other);

    std::uint64_t notFinite() const { return values.nan + values.inf; }
    /// In dB: infinite without any error, even if r is all zero. Undefined without a finite pair.
    std::optional<double> snr() const;
    /// The same with t worked out from the codes. Undefined unless every pair has a code.
    std::optional<double> snrFromCodes() const;
    /// Rounding alone gives about 0.29.
    std::optional<double> rmsSteps() const;
    double percentAtLimit() const;
};

/// One for each channel of a layer in one run. `codes` may be null. Throws a Failure.
std::vector<FixedPointFigures> figuresByChannel(const LayerInfo& layer, const compare::LayerPair& pair,
                                                const tensors::Bytes* codes, Progress& progress);

} // namespace assay::kneron
