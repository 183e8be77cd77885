// SPDX-License-Identifier: GPL-3.0-only
#include "core/mixing/excerpt.h"

#include "core/graph/proto.h"
#include "core/graph/proto_edits.h"
#include "core/graph/proto_file.h"
#include "core/runtime/inputs.h"
#include "core/runtime/types.h"
#include "core/tensors/npz_writer.h"

#include <onnx/onnx_pb.h>

namespace assay::mixing {
namespace {

/// A tensor, and the model that computes it.
struct ModelTensor {
    graph::ModelPtr model;
    std::string name;
};

std::optional<ModelTensor> endOfExcerpt(const compare::Comparison& comparison, std::size_t index)
{
    const auto& models = comparison.inputs.models;
    if (!models || models->feeds.empty()) {
        return std::nullopt;
    }
    const compare::LayerResult& layer = comparison.layers.at(index);
    for (const ModelTensor& end :
         {ModelTensor{models->candidate, layer.candidate != nullptr ? layer.candidate->name : ""},
          {models->candidate, layer.modelValue},
          {models->reference, layer.modelValue}}) {
        if (end.model && !end.name.empty() && end.model->producerOf(end.name) != nullptr) {
            return end;
        }
    }
    return std::nullopt;
}

/// `layers` are the inputs that the part needs, and then its result.
std::string excerptBytes(const ModelTensor& end, const graph::Model::Needs& needs,
                         const std::vector<tensors::Layer>& layers)
{
    onnx::ModelProto part;
    graph::parseProto(end.model->part({end.name}, needs, std::vector<std::string>(needs.given.size())), part);
    graph::embedWeights(part, end.model->path());
    onnx::GraphProto& graph = *part.mutable_graph();
    for (int i = 0; i <= graph.input_size(); ++i) {
        auto* info = i < graph.input_size() ? graph.mutable_input(i) : graph.mutable_output(0);
        graph::store(graph::Value{runtime::onnxNameOf(layers.at(i).type), layers.at(i).shape}, *info->mutable_type());
    }
    return graph::savedForm(std::move(part));
}

} // namespace

Result<> checkModelTarget(const fs::path& target, const ReportSources& sources)
{
    return checkReportTarget(target, sources, graph::isSavedByAssay(target) ? ".onnx" : "");
}

std::vector<fs::path> filesOf(const runtime::Models& models)
{
    std::vector<fs::path> files;
    for (const graph::ModelPtr& model : {models.reference, models.candidate}) {
        if (model) {
            files.push_back(model->path());
            std::ranges::copy(model->weightFiles(), std::back_inserter(files));
        }
    }
    return files;
}

bool canExcerpt(const compare::Comparison& comparison, std::size_t layer)
{
    return endOfExcerpt(comparison, layer).has_value();
}

fs::path inputsFileOf(const fs::path& excerpt)
{
    return fs::path(excerpt).replace_extension(".inputs.npz");
}

Result<> checkExcerptTarget(const fs::path& target, const ReportSources& sources)
{
    return checkModelTarget(target, sources).and_then([&] {
        return checkReportTarget(inputsFileOf(target), sources, graph::isSavedByAssay(target) ? ".npz" : "");
    });
}

Result<> saveExcerpt(const compare::Comparison& comparison, std::size_t layer, const fs::path& target,
                     ReportSources sources, Progress& progress)
{
    const auto end = endOfExcerpt(comparison, layer);
    if (!end) {
        return fail("Saving the layers up to {} needs a model that computes it, and that model's inputs.",
                    comparison.layers[layer].name());
    }
    return guarded([&] {
        const runtime::Models& models = *comparison.inputs.models;
        std::ranges::copy(filesOf(models), std::back_inserter(sources.paths));
        orThrow(checkExcerptTarget(target, sources));

        const std::size_t worst = std::min(comparison.layers[layer].worstInput.value_or(0), models.feeds.size() - 1);
        const runtime::Feed feed = orThrow(feedFrom(*end->model, models.feeds[worst], end->model->path()));
        const auto fed = [&](const std::string& name) {
            return std::ranges::find(feed.layers, name, &tensors::Layer::name);
        };
        const auto needs =
            end->model->needsOf({end->name}, [&](const auto& name) { return fed(name) != feed.layers.end(); });
        std::vector<tensors::Layer> layers;
        std::ranges::transform(needs.given, std::back_inserter(layers), [&](const auto& name) { return *fed(name); });
        layers.push_back(orThrow(runtime::Runtime(models.settings).run(*end->model, {feed}, {{end->name}}, progress))
                             .at(0)
                             .layers.at(0));

        tensors::NpzWriter inputs(inputsFileOf(target));
        for (const tensors::Layer& each : layers) {
            inputs.add(each, progress);
        }
        orThrow(writeFile(target, excerptBytes(*end, needs, layers)));
        inputs.commit();
    });
}

} // namespace assay::mixing
