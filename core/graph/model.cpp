// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/model.h"

#include "core/base/text.h"
#include "core/graph/proto_file.h"

#include <onnx/onnx_pb.h>

#include <set>

namespace assay::graph {
namespace {

void addWeightFile(const onnx::TensorProto& tensor, std::set<std::string>& files)
{
    for (const auto& entry : tensor.external_data()) {
        if (tensor.data_location() == onnx::TensorProto::EXTERNAL && entry.key() == "location") {
            files.insert(entry.value());
        }
    }
}

void addWeightFiles(const onnx::GraphProto& graph, std::set<std::string>& files)
{
    for (const auto& tensor : graph.initializer()) {
        addWeightFile(tensor, files);
    }
    for (const auto& node : graph.node()) {
        for (const auto& attribute : node.attribute()) {
            addWeightFile(attribute.t(), files);
            if (attribute.has_g()) {
                addWeightFiles(attribute.g(), files);
            }
        }
    }
}

} // namespace

Model::Model(std::shared_ptr<const onnx::ModelProto> proto, fs::path path)
    : m_proto(std::move(proto)), m_path(std::move(path)), m_graph(graphOf(*m_proto)), m_producers(m_graph.producers())
{
    const onnx::GraphProto& stored = m_proto->graph();
    for (int i = 0; i < stored.node_size(); ++i) {
        for (const std::string& output : stored.node(i).output()) {
            m_storedNodes.emplace(output, i);
        }
    }
    for (int i = 0; i < stored.initializer_size(); ++i) {
        m_storedConstants.emplace(stored.initializer(i).name(), i);
    }
    for (int i = 0; i < stored.value_info_size(); ++i) {
        m_storedTypes.emplace(stored.value_info(i).name(), i);
    }
}

Result<ModelPtr> Model::read(const fs::path& path)
{
    return readFile(path, modelBytes).and_then([&](const std::string& bytes) { return parse(bytes, path); });
}

Result<ModelPtr> Model::parse(std::string_view bytes, const fs::path& path)
{
    return guarded([&] {
               auto proto = std::make_shared<onnx::ModelProto>();
               parseProto(bytes, *proto);
               return ModelPtr(new Model(std::move(proto), path));
           })
        .map_error([&](const Error& error) { return error.in(path); });
}

const Node* Model::producerOf(const std::string& tensor) const
{
    const auto found = m_producers.find(tensor);
    return found == m_producers.end() ? nullptr : &m_graph.nodes[found->second];
}

const onnx::NodeProto& Model::storedNode(const Node& node) const
{
    return m_proto->graph().node(m_storedNodes.at(std::ranges::max(node.outputs)));
}

std::vector<std::string> Model::layerNames() const
{
    std::vector<std::string> names;
    for (const Node& node : m_graph.nodes) {
        if (node.op != "Constant") {
            names.insert(names.end(), node.outputs.begin(), node.outputs.end());
        }
    }
    std::erase(names, "");
    return names;
}

std::vector<std::string> Model::axisNames(const std::string& input) const
{
    std::vector<std::string> names;
    for (const auto& info : m_proto->graph().input()) {
        if (info.name() == input) {
            for (const auto& axis : info.type().tensor_type().shape().dim()) {
                names.push_back(axis.dim_param() == "?" ? "" : axis.dim_param());
            }
        }
    }
    return names;
}

std::vector<fs::path> Model::weightFiles() const
{
    std::set<std::string> names;
    addWeightFiles(m_proto->graph(), names);
    std::vector<fs::path> files;
    files.reserve(names.size());
    for (const std::string& name : names) {
        files.push_back(m_path.parent_path() / name);
    }
    return files;
}

Result<> Model::checkWeights() const
{
    for (const fs::path& file : weightFiles()) {
        if (std::error_code absent; !fs::is_regular_file(file, absent)) {
            return fail({.cause = fmt::format("its weights are in {}, which is not there", file.string()),
                         .file = m_path.string(),
                         .advice = "Copy that file along with the model."});
        }
    }
    return {};
}

bool isModelName(const fs::path& path)
{
    return equalsIgnoringCase(path.extension().string(), ".onnx");
}

} // namespace assay::graph
