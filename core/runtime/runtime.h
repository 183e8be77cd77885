// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/graph/model.h"
#include "core/runtime/settings.h"
#include "core/tensors/dump.h"

/// Runs ONNX models in ONNX Runtime.
namespace assay::runtime {

class Child;

/// What one run of a model is given.
struct Feed {
    /// For people, such as the stem of the file that it came from.
    std::string name;
    /// The model's inputs, by name and in its types; inputs.h makes them so. Other tensors of the model may be here
    /// too: whatever reads one then gets these values, and not those that the model computes.
    std::vector<tensors::Layer> layers;
};

struct Request {
    /// Any tensors of the model, initialisers too. Empty stands for its outputs.
    std::vector<std::string> wanted;
    /// Lets the runtime's optimiser do all that it can, in one run of all that is wanted.
    bool optimise = false;
    /// A tensor that the runtime refuses to compute costs only itself: its layer has a `problem`.
    bool keepGoing = false;
};

using LayersOfFeeds = std::vector<std::vector<tensors::Layer>>;
/// Gets layers as soon as they are made, while later ones are still to come.
using Listener = std::function<void(const LayersOfFeeds&)>;

/// ONNX Runtime, in a process of its own, which starts when it is first needed and again after a crash. A model that
/// crashes it, hangs or exhausts memory costs an error. Make, use and destroy a Runtime on one thread. The dumps that
/// it gives lie in temporary files, outlive it, and serve any thread.
class Runtime {
public:
    explicit Runtime(Settings settings = {});
    Runtime(const Runtime&) = delete;
    Runtime& operator=(const Runtime&) = delete;
    ~Runtime();

    /// Such as "1.24.3". The error says what is lacking if there is no runtime.
    Result<std::string> version(Progress& progress);

    /// For each feed, a dump of the wanted tensors in the order asked. It begins no stage of `progress`.
    Result<std::vector<tensors::Dump>> run(const graph::Model& model, const std::vector<Feed>& feeds,
                                           const Request& request, Progress& progress);

    /// For each feed, a dump of the inputs and of every layer in the order of execution. With `optimise`, those are the
    /// layers that are left once the runtime has fused what it can. `listener` gets all but the inputs.
    Result<std::vector<tensors::Dump>> dumpLayers(const graph::Model& model, const std::vector<Feed>& feeds,
                                                  bool optimise, Progress& progress, const Listener& listener = {});

private:
    Child& child(Progress& progress);

    Settings m_settings;
    std::unique_ptr<Child> m_child;
};

} // namespace assay::runtime
