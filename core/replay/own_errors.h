// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/measuring/sums.h"
#include "core/replay/cut_model.h"

namespace assay::replay {

/// One layer of a dump, against what a model computes from that dump's earlier layers.
struct LayerReplay {
    /// Laid over the reference's layer.
    tensors::Layer expected;
    /// Along the axes by which the layer is scored.
    compare::LayerSums sums;
    /// In dB, above what rounding explains.
    double excess = 0;
};

struct Replay {
    /// Both by the index into Comparison::layers. A layer that could not be replayed has a clause on why.
    std::map<std::size_t, LayerReplay> layers;
    std::map<std::size_t, std::string> leftOut;
    /// For people, the rounding that was allowed for, such as "float16".
    std::string arithmetic;
};

enum class Depth {
    /// The excess allows only for the rounding that each layer's own values show.
    Glance,
    /// It also allows for the dump's precision, and for what the layer makes of rounded inputs and weights.
    Judgement
};

/// Throws a Failure.
Replay replayLayers(const CutModel& cut, const compare::Comparison& comparison, Depth depth, runtime::Runtime& runtime,
                    Progress& progress);

} // namespace assay::replay
