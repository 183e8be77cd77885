// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/proto_edits.h"

#include "core/base/report_target.h"
#include "core/base/text.h"
#include "core/graph/proto_file.h"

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
    total += length;
    if (length > modelBytes || total > modelBytes) {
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

/// Before this opset, Softmax and its kin see their input as a matrix.
constexpr std::int64_t softmaxByAxis = 13;

/// Gives each of them a real matrix, for which both meanings agree. ONNX's converter would need the input's sizes.
void flattenSoftmaxes(onnx::GraphProto& graph)
{
    google::protobuf::RepeatedPtrField<onnx::NodeProto> nodes;
    nodes.Swap(graph.mutable_node());
    for (onnx::NodeProto& node : nodes) {
        const std::string& op = node.op_type();
        if ((op != "Softmax" && op != "LogSoftmax" && op != "Hardmax") || node.input_size() != 1 ||
            node.output_size() != 1) {
            *graph.add_node() = std::move(node);
            continue;
        }
        const std::string& result = node.output(0);
        const std::string shape = result + "/shape";
        const std::string matrix = result + "/matrix";
        const std::string rows = result + "/rows";
        const auto axis = Attribute::ofInteger(node.attribute_size() > 0 ? node.attribute(0).i() : 1);
        for (const Node& step : {Node{"", "Shape", {node.input(0)}, {shape}},
                                 Node{"", "Flatten", {node.input(0)}, {matrix}, {{"axis", axis}}},
                                 Node{node.name(), op, {matrix}, {rows}, {{"axis", Attribute::ofInteger(1)}}},
                                 Node{"", "Reshape", {rows, shape}, {result}}}) {
            store(step, *graph.add_node());
        }
        onnx::ValueInfoProto& info = *graph.add_value_info();
        info.set_name(matrix);
        store(Value{.shape = Shape{openSize, openSize}}, *info.mutable_type());
    }
}

} // namespace

void embedWeights(onnx::ModelProto& model, const fs::path& path)
{
    std::uint64_t total = 0;
    embed(*model.mutable_graph(), path, total);
}

onnx::ModelProto inOpset(onnx::ModelProto model, std::int64_t opset)
{
    const auto isOld = [](const auto& set) { return set.domain().empty() && set.version() < softmaxByAxis; };
    if (opset >= softmaxByAxis && std::ranges::any_of(model.opset_import(), isOld)) {
        flattenSoftmaxes(*model.mutable_graph());
    }
    try {
        onnx::ModelProto converted = onnx::version_conversion::ConvertVersion(model, int(opset));
        converted.mutable_graph()->clear_value_info();
        return converted;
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
