// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/proto_edits.h"

#include "core/base/report_target.h"
#include "core/base/text.h"
#include "core/graph/proto_file.h"

#include "core/graph/inference.h"
#include "core/graph/proto.h"
#include <onnx/onnx_pb.h>
#include <onnx/version_converter/convert.h>

namespace assay::graph {
namespace {

constexpr std::string_view savedModelMark = "Assay, from other models";

[[noreturn]] void throwTooLarge()
{
    throwFailure("With its weights, the model is larger than the limit of {} for one ONNX file.",
                 formatBytes(modelBytes));
}

void embed(onnx::TensorProto& tensor, const fs::path& path, std::uint64_t& total)
{
    if (tensor.data_location() != onnx::TensorProto::EXTERNAL) {
        return;
    }
    std::map<std::string, std::string> where;
    for (const auto& entry : tensor.external_data()) {
        where[entry.key()] = entry.value();
    }
    const fs::path name = fs::path(where["location"]).lexically_normal();
    if (name.empty() || name.is_absolute() || liesIn(name, "..")) {
        throw Failure(
            {.cause = fmt::format("the weights of {} lie outside its folder", tensor.name()), .file = path.string()});
    }
    const InputFile file = orThrow(InputFile::open(path.parent_path() / name));
    const auto offset = std::min<std::uint64_t>(parseInteger(where["offset"]).value_or(0), file.size());
    const std::uint64_t length = parseInteger(where["length"]).value_or(file.size() - offset);
    if (length > modelBytes || (total += length) > modelBytes) {
        throwTooLarge();
    }
    tensor.mutable_raw_data()->resize(length);
    orThrow(file.read(offset, tensor.mutable_raw_data()->data(), length));
    tensor.clear_external_data();
    tensor.clear_data_location();
}

void embed(onnx::GraphProto& graph, const fs::path& path, std::uint64_t& total)
{
    for (auto& tensor : *graph.mutable_initializer()) {
        embed(tensor, path, total);
    }
    for (auto& node : *graph.mutable_node()) {
        for (auto& attribute : *node.mutable_attribute()) {
            if (attribute.has_t()) {
                embed(*attribute.mutable_t(), path, total);
            } else if (attribute.has_g()) {
                embed(*attribute.mutable_g(), path, total);
            }
        }
    }
}

} // namespace

void embedWeights(onnx::ModelProto& model, const fs::path& path)
{
    std::uint64_t total = 0;
    embed(*model.mutable_graph(), path, total);
}

onnx::ModelProto inOpset(onnx::ModelProto model, Graph graph, std::int64_t opset)
{
    // Some operators, such as Softmax, changed in a way that depends on the shape of their input.
    inferShapes(graph);
    model.mutable_graph()->clear_value_info();
    for (const auto& [name, producer] : graph.producers()) {
        if (const Value& value = graph.value(name); value.shape && !value.type.empty()) {
            auto* info = model.mutable_graph()->add_value_info();
            info->set_name(name);
            store(value, *info->mutable_type());
        }
    }
    try {
        return onnx::version_conversion::ConvertVersion(model, int(opset));
    } catch (const std::exception& refusal) {
        throw Failure({.cause = fmt::format("Assay cannot convert it to opset {} ({})", opset, refusal.what()),
                       .advice = "Export both models with the same opset."});
    }
}

std::string savedForm(onnx::ModelProto model)
{
    model.set_producer_name(std::string(savedModelMark));
    model.clear_producer_version();
    if (model.ByteSizeLong() > modelBytes) {
        throwTooLarge();
    }
    return model.SerializeAsString();
}

bool isSavedByAssay(const fs::path& path)
{
    return contains(readStart(path, 64).value_or(""), savedModelMark);
}

} // namespace assay::graph
