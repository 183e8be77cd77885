// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/axes.h"
#include "core/compare/difference.h"

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace assay::compare {

/// Whose order the diagnosis follows.
enum class OrderSource { Unknown, Graph, Reference, Candidate };

/// As in JSON: "unknown", "graph", "reference", "candidate".
std::string_view orderName(OrderSource order);

enum class DumpVerdict {
    Agree,        ///< The sides differ by no more than the candidate's precision explains.
    Diverges,     ///< There is a suspect, or a new NaN or Inf.
    Gradual,      ///< The output is worse than its precision explains, and no one layer is to blame.
    InputDiffers, ///< The two runs had different inputs.
    Stale,        ///< Some layers differ, yet all that follow are identical: the dump is wrong, not the model.
    Unpaired,     ///< Too little could be paired to judge.
    OrderUnknown  ///< The sides differ, and neither has an order.
};

/// As in JSON: "agree", "diverges", "gradual", "input-differs", "stale", "unpaired", "order-unknown".
std::string_view verdictName(DumpVerdict verdict);
/// A few words to stand beside a colour, such as "Inputs differ".
std::string_view verdictTitle(DumpVerdict verdict);

/// What helps most after a verdict. ShowLayer means Diagnosis::focusLayer.
enum class NextStep { None, ShowLayer, PairLayers, AddModel, AddBaseline };

/// A layer whose score falls. Every `layer` in this file is an index into Comparison::layers.
struct Drop {
    /// What speaks against the layer, and so what `decibels` means.
    enum class Ground {
        EarlierLayers, ///< Its score lies that far below theirs.
        Baseline,      ///< Its score lies that far below the baseline's.
        OwnError,      ///< Its own error lies that far above what rounding explains.
        Values         ///< It has new NaN or Inf, other indices or another layout. There are no decibels.
    };

    std::size_t layer = 0;
    /// The worst channel, if the layer is scored by channel.
    std::optional<std::int64_t> channel;
    double decibels = 0;
    Ground ground = Ground::EarlierLayers;

    /// The rest is worked out for suspects only.
    Difference difference;
    /// An entry for each axis on which only some indices are wrong.
    std::vector<AxisPart> where;
    /// The layers that were not compared between the last sound one and this one. The fault may lie in any of them.
    std::vector<std::size_t> unpairedBefore;
};

/// Where the candidate starts to go wrong.
struct Diagnosis {
    DumpVerdict verdict = DumpVerdict::Unpaired;
    /// The earliest suspect. Set exactly if the verdict is Diverges.
    std::optional<std::size_t> startsAt;
    /// One sentence: "Divergence starts at conv2d_74, channel 17: one channel, with a gain of 1.25."
    std::string headline;
    NextStep nextStep = NextStep::None;
    /// A sentence on what to do next. May be empty.
    std::string advice;
    /// Sentences on how that was found: the order, the axes and the cap.
    std::vector<std::string> details;
    /// What the headline is about, for a click on it. Without a suspect it is the layer most worth a look.
    std::optional<std::size_t> focusLayer;
    std::optional<std::int64_t> focusChannel;

    OrderSource order = OrderSource::Unknown;
    /// The layers in that order; in the table's if it is unknown.
    std::vector<std::size_t> sequence;
    /// In dB: no score is above it.
    double cap = 0;
    std::optional<std::size_t> firstInf;
    std::optional<std::size_t> firstNan;
    /// The first layer whose figures are not exactly the baseline's, if the order is known.
    std::optional<std::size_t> firstChange;
    /// The likeliest first. The earliest is always among them.
    std::vector<Drop> suspects;
    /// Five at most, suspects or not. Empty if the order is unknown.
    std::vector<Drop> largestDrops;

    /// Null if that layer is no suspect.
    const Drop* suspectAt(std::size_t layer) const;
};

} // namespace assay::compare
