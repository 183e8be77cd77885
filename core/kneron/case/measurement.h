// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"
#include "core/kneron/case/fixed_point_figures.h"
#include "core/kneron/case/test_case.h"

namespace assay::kneron {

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
    FixedPointFigures sums;
    std::vector<FixedPointFigures> channels;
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
    /// Also look for where the error starts.
    bool diagnose = true;
};

struct MeasuredCase {
    std::shared_ptr<const TestCase> found;
    /// One for each of the case's layers.
    std::vector<LayerMeasurement> layers;
    /// The first of its notes are remarksOn() the case.
    compare::Comparison comparison;
};

/// Compares the runs, and takes the figures of codes from the same reading. A layer that cannot be read costs only
/// itself.
Result<MeasuredCase> measureCase(TestCase found, const MeasureOptions& options, Progress& progress);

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
