// SPDX-License-Identifier: GPL-3.0-only
#include "core/runtime/runtime.h"

#include "core/base/text.h"
#include "core/runtime/child.h"
#include "core/runtime/stages.h"

#include <algorithm>

namespace assay::runtime {
namespace {

/// What `work` returns. Its failure is put as the runtime's, on this model.
template <typename Work>
auto onModel(const graph::Model& model, const Work& work)
{
    orThrow(model.checkWeights());
    auto result = guarded(work);
    if (!result && result.error().kind == Error::Kind::Input && result.error().file.empty()) {
        std::string& cause = result.error().cause;
        if (contains(cause, "bad_alloc") || contains(cause, "Failed to allocate")) {
            cause = fmt::format("it needs more memory than there is ({})", cause);
        }
        cause = fmt::format("ONNX Runtime could not run {}: {}{}", model.path().string(), cause,
                            cause.ends_with('.') ? "" : ".");
    }
    return orThrow(std::move(result));
}

std::vector<tensors::Dump> dumpsOf(LayersOfFeeds runs, const graph::Model& model, const Child& child)
{
    std::vector<tensors::Dump> dumps;
    dumps.reserve(runs.size());
    for (std::vector<tensors::Layer>& layers : runs) {
        dumps.push_back({model.path(), "ONNX model, run in ONNX Runtime " + child.version(), tensors::Order::Execution,
                         std::move(layers)});
    }
    return dumps;
}

graph::ModelPtr fusedForm(Child& child, const graph::Model& model, Progress& progress)
{
    const graph::Graph& graph = model.graph();
    const auto needs = model.needsOf(
        graph.outputs, [&](const std::string& name) { return std::ranges::count(graph.inputs, name) > 0; });
    std::vector<std::string> types(needs.given.size());
    std::ranges::transform(needs.given, types.begin(), [&](const std::string& name) { return graph.value(name).type; });
    const std::string bytes =
        child.optimised(model.part(graph.outputs, needs, types), model.path().parent_path(), progress);
    return orThrow(graph::Model::parse(bytes, model.path()));
}

void leaveOutOtherValues(tensors::Dump& dump)
{
    const auto isOther = [](const tensors::Layer& layer) { return !layer.source; };
    if (const auto first = std::ranges::find_if(dump.layers, isOther); first != dump.layers.end()) {
        dump.notes.push_back(fmt::format("Left out {}, such as {}: {}.",
                                         counted(std::ranges::count_if(dump.layers, isOther), "value"), first->name,
                                         first->problem));
        std::erase_if(dump.layers, isOther);
    }
}

} // namespace

Runtime::Runtime(Settings settings) : m_settings(std::move(settings)) {}

Runtime::~Runtime() = default;

Child& Runtime::child(Progress& progress)
{
    if (!m_child || !m_child->alive()) {
        m_child = std::make_unique<Child>(m_settings, progress);
    }
    return *m_child;
}

Result<std::string> Runtime::version(Progress& progress)
{
    return guarded([&] { return child(progress).version(); });
}

Result<std::vector<tensors::Dump>> Runtime::run(const graph::Model& model, const std::vector<Feed>& feeds,
                                                const Request& request, Progress& progress)
{
    return guarded([&] {
        Child& runner = child(progress);
        Request whole = request;
        whole.wanted = request.wanted.empty() ? model.graph().outputs : request.wanted;
        return onModel(model, [&] {
            return dumpsOf(
                runInStages(runner, model, feeds, whole, [](const LayersOfFeeds&) {}, progress), model, runner);
        });
    });
}

Result<std::vector<tensors::Dump>> Runtime::dumpLayers(const graph::Model& model, const std::vector<Feed>& feeds,
                                                       bool optimise, Progress& progress, const Listener& listener)
{
    return guarded([&] {
        Child& runner = child(progress);
        std::vector<tensors::Dump> dumps = onModel(model, [&] {
            const graph::ModelPtr fused = optimise ? fusedForm(runner, model, progress) : nullptr;
            const graph::Model& chosen = fused ? *fused : model;
            const Request request{chosen.layerNames()};
            progress.begin("Running " + model.path().filename().string(), request.wanted.size());
            const auto finished = [&](const LayersOfFeeds& stage) {
                if (listener) {
                    listener(stage);
                }
                progress.advance(stage.front().size());
            };
            return dumpsOf(runInStages(runner, chosen, feeds, request, finished, progress), model, runner);
        });
        for (std::size_t i = 0; i < dumps.size(); ++i) {
            leaveOutOtherValues(dumps[i]);
            dumps[i].layers.insert(dumps[i].layers.begin(), feeds[i].layers.begin(), feeds[i].layers.end());
        }
        return dumps;
    });
}

} // namespace assay::runtime
