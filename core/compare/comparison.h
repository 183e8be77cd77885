// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/diagnosis.h"
#include "core/compare/inputs.h"
#include "core/compare/layer_result.h"
#include "core/compare/pairing/scales.h"
#include "core/compare/replay_remarks.h"

namespace assay::compare {

struct Options {
    Tolerance tolerance;
    NameMap map;
    MatchMode match = MatchMode::Auto;
    /// Try transposing a candidate whose shape allows it. The map's layouts hold either way.
    bool findLayouts = true;
    /// Of the reference's 4-D layers; a negative one counts from the end. Unset, it is told from the shapes.
    std::optional<int> channelAxis;
    /// Reference or Candidate, to take that dump's order as the order of execution whatever it looks like.
    std::optional<OrderSource> order;
    /// Only what lies within these is judged. See parseSlices().
    std::vector<AxisSlice> slices;
    /// Without it there are only figures, and scores are not capped.
    bool diagnose = true;
    /// For layers of integer codes. They come before the model's.
    Scales scales;
};

/// All that is known of two dumps. It keeps them alive.
struct Comparison {
    Inputs inputs;
    Options options;
    /// In the table's order: the model's if it is used, else the reference's.
    std::vector<LayerResult> layers;
    std::vector<const tensors::Layer*> onlyInCandidate;
    /// The axis that was taken for the channels of 4-D layers.
    int channelAxis = 1;
    /// That of the coarser side.
    Precision precision = Precision::Unknown;
    /// Sentences for a banner: what was skipped, assumed or not used, the dumps' own notes included.
    std::vector<std::string> notes;
    ReplayRemarks replay;
    Diagnosis diagnosis;
    /// The dumps as they were measured, into which the layers point: see bringToOneForm().
    std::vector<tensors::DumpPtr> measured;

    std::size_t count(Status status) const;
    /// Whether any pair of values could be judged.
    bool comparedAnything() const;
    /// Whether under half of the smaller dump's layers were compared.
    bool comparedTooLittle() const;
    /// The name of a layer's worst input; empty without many inputs.
    std::string_view worstInputOf(const LayerResult& layer) const;
};

/// "conv2d_74, channel 17".
std::string placeOf(const Comparison& comparison, const Drop& drop);

/// A map that gives the same pairs again, with the layouts that were set by hand.
NameMap mapOfPairs(const Comparison& comparison);

/// Measures and diagnoses. `matching` pairs the layers of `inputs.reference` and `inputs.candidate`, which hold one run
/// each. A layer that cannot be read costs only itself.
Result<Comparison> compareDumps(Inputs inputs, const Matching& matching, Options options, Progress& progress);

/// The same, with the matching that the options ask for.
Result<Comparison> compareDumps(Inputs inputs, Options options, Progress& progress);

} // namespace assay::compare
