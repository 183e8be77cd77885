// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/layer_pair.h"

namespace assay::graph {
struct Graph;
}

namespace assay::runtime {
struct Models;
}

namespace assay::compare {

struct Comparison;

/// What the two sides computed from one of several inputs.
struct InputDumps {
    /// The stem of a file, or the name of a folder.
    std::string name;
    tensors::DumpPtr reference;
    tensors::DumpPtr candidate;
    /// Null exactly if that of the Inputs is.
    tensors::DumpPtr baseline;
};

/// All that a comparison is made from. Of a dump with several runs, the first is compared: see chooseRuns().
struct Inputs {
    tensors::DumpPtr reference;
    tensors::DumpPtr candidate;
    /// A candidate that is known to be good. May be null.
    tensors::DumpPtr baseline;
    /// Supplies the order and each layer's ancestors. May be null.
    std::shared_ptr<const graph::Graph> model;
    /// Sentences on the two dumps together, from whoever built them. They are the first of the comparison's notes.
    std::vector<std::string> notes;

    /// If this is not empty, the values come from here. The dumps above then only list the layers, for pairing and for
    /// their order, and each input supplies its layers of those names. An input may lack some.
    std::vector<InputDumps> pool;
    /// The inputs that only the reference has.
    std::vector<std::string> lacking;

    /// May be empty. Called once for each layer and input while its pair is open, on any thread, for a source that
    /// has figures of its own. `input` is an index into `pool`, or 0. A Failure makes the layer unreadable.
    std::function<void(std::size_t input, const tensors::Layer& reference, const LayerPair& pair, Progress&)> whileOpen;

    /// May be empty. Called when the layers are measured and in the model's order, before the diagnosis. It sets
    /// LayerResult::own where it can and Comparison::replay, and may add notes. Throws a Failure.
    std::function<void(Comparison&, Progress&)> replay;
    /// Null without a model. A comparison does not use it: it is for those who run the models again.
    std::shared_ptr<const runtime::Models> models;
    /// Supplies the scales of integer codes, before `model` does. May be null.
    std::shared_ptr<const graph::Graph> candidateModel;
};

/// With reference and candidate exchanged. Nothing is replayed then, since the model is the reference's.
Inputs swapped(Inputs inputs);

/// Each is "runner/iteration", a runner, or empty for the first run.
struct RunChoice {
    std::string reference;
    std::string candidate;
    std::string baseline;
};

/// Narrows each dump to one run. Where one file of several runs is both sides and nothing is chosen, the candidate is
/// another runner, or else another iteration, and `choice` says which.
Result<Inputs> chooseRuns(Inputs inputs, RunChoice& choice);

} // namespace assay::compare
