// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/case/test_case.h"

namespace assay::kneron {

/// Sums over pairs of a float value r and a fixed-point value t. Those of channels and of runs add up.
struct Sums {
    /// Pairs in which both are finite. The sums are over these.
    std::uint64_t count = 0;
    std::uint64_t notFinite = 0;
    double signal = 0; ///< Sum of r².
    double noise = 0;  ///< Sum of (r-t)².
    double maxError = 0;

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

    Sums& operator+=(const Sums& other);

    /// In dB: infinite without any error, even if r is all zero. Undefined without a finite pair.
    std::optional<double> snr() const;
    /// The same with t worked out from the codes. Undefined unless every pair has a code.
    std::optional<double> snrFromCodes() const;
    /// Rounding alone gives about 0.29.
    std::optional<double> rmsSteps() const;
    double percentAtLimit() const;
};

/// How a layer compares, for one input or pooled over all.
struct LayerFigures {
    enum class State {
        Compared,
        NotDumped, ///< Neither run has files for it.
        OnlyFloat, ///< The fixed-point run has none.
        OnlyFixed, ///< The float run has none.
        Unreadable
    };

    State state = State::NotDumped;
    /// A sentence: why it is Unreadable, or what is wrong with its codes or values although it was Compared.
    std::string problem;
    /// How many inputs the sums are over.
    std::size_t inputs = 0;
    Sums sums;
    std::vector<Sums> channels;
};

/// As in JSON: "compared", "not-dumped", "missing", "only-in-candidate", "unreadable".
std::string_view stateName(LayerFigures::State state);

struct LayerMeasurement {
    /// Over the inputs for which both runs dump the layer. It is Unreadable if any of them is.
    LayerFigures pooled;
    /// One for each of the case's runs.
    std::vector<LayerFigures> runs;
};

struct MeasureOptions {
    /// Without the codes there is a third less to read, and no figure of limits.
    bool codes = true;
    /// Keep the channels' sums of each run, and not only the pooled ones.
    bool channelsOfRuns = false;
};

/// One for each of the case's layers. A layer that cannot be read costs only itself.
Result<std::vector<LayerMeasurement>> measureCase(const TestCase& found, const MeasureOptions& options,
                                                  Progress& progress);

/// The layer with the lowest pooled SNR; the first of several.
std::optional<std::size_t> worstLayer(const std::vector<LayerMeasurement>& layers);

/// A case in one line of a suite.
struct CaseScore {
    /// The lowest pooled SNR of any layer in any mode, and where it is.
    std::optional<double> snr;
    std::string layer;
    std::string mode;
    /// A sentence on the first thing that could not be read, if any. The SNR leaves it out.
    std::string problem;
};

/// Throws a Failure only when it is stopped.
CaseScore scoreCase(const fs::path& folder, Progress& progress);

} // namespace assay::kneron
