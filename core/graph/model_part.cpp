// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/model.h"
#include "core/graph/proto.h"
#include "core/graph/proto_edits.h"

#include <onnx/onnx_pb.h>

#include <algorithm>
#include <set>
#include <unordered_set>

namespace assay::graph {
namespace {

void renameIfListed(std::string& name, const NewNames& names)
{
    if (const auto found = names.find(name); found != names.end()) {
        name = found->second;
    }
}

/// A model with the same operators and functions, and an empty graph.
onnx::ModelProto shellOf(const onnx::ModelProto& whole)
{
    onnx::ModelProto shell;
    // Before IR version 4, each initialiser had to be an input too.
    shell.set_ir_version(std::max<std::int64_t>(whole.ir_version(), 4));
    *shell.mutable_opset_import() = whole.opset_import();
    *shell.mutable_functions() = whole.functions();
    shell.mutable_graph()->set_name("part");
    return shell;
}

} // namespace

void renameInputs(onnx::NodeProto& node, const NewNames& names)
{
    for (std::string& input : *node.mutable_input()) {
        renameIfListed(input, names);
    }
    for (auto& attribute : *node.mutable_attribute()) {
        if (attribute.has_g()) {
            for (auto& inner : *attribute.mutable_g()->mutable_node()) {
                renameInputs(inner, names);
            }
        }
    }
}

Model::Needs Model::needsOf(const std::vector<std::string>& wanted, const Given& given) const
{
    Needs needs;
    std::set<std::size_t> nodes;
    std::unordered_set<std::string_view> seen{""};
    std::vector<const std::string*> pending;
    const auto compute = [&](const std::string& tensor) {
        const auto producer = m_producers.find(tensor);
        if (producer == m_producers.end()) {
            return false;
        }
        if (nodes.insert(producer->second).second) {
            const Node& node = m_graph.nodes[producer->second];
            for (const auto* names : {&node.inputs, &node.captured}) {
                for (const std::string& name : *names) {
                    pending.push_back(&name);
                }
            }
        }
        return true;
    };
    for (const std::string& tensor : wanted) {
        if (!compute(tensor)) {
            pending.push_back(&tensor);
        }
    }
    while (!pending.empty()) {
        const std::string& tensor = *pending.back();
        pending.pop_back();
        if (!seen.insert(tensor).second) {
            continue;
        }
        if (given(tensor)) {
            needs.given.push_back(tensor);
        } else if (!compute(tensor)) {
            (m_graph.value(tensor).constant ? needs.constants : needs.lacking).push_back(tensor);
        }
    }
    needs.nodes.assign(nodes.begin(), nodes.end());
    return needs;
}

std::string Model::inputNameOf(const std::string& tensor, const Needs& needs) const
{
    const auto producer = m_producers.find(tensor);
    const bool computed = producer != m_producers.end() && std::ranges::binary_search(needs.nodes, producer->second);
    return computed ? tensor + " (as given)" : tensor;
}

std::string Model::part(const std::vector<std::string>& wanted, const Needs& needs,
                        const std::vector<std::string>& types) const
{
    const onnx::GraphProto& whole = m_proto->graph();
    onnx::ModelProto model = shellOf(*m_proto);
    onnx::GraphProto& graph = *model.mutable_graph();
    NewNames newNames;
    for (std::size_t i = 0; i < needs.given.size(); ++i) {
        onnx::ValueInfoProto& input = *graph.add_input();
        input.set_name(newNames[needs.given[i]] = inputNameOf(needs.given[i], needs));
        store(Value{types.at(i)}, *input.mutable_type());
    }
    for (const std::string& name : needs.constants) {
        if (const auto found = m_storedConstants.find(name); found != m_storedConstants.end()) {
            *graph.add_initializer() = whole.initializer(found->second);
        }
    }
    for (const auto& sparse : whole.sparse_initializer()) {
        if (std::ranges::count(needs.constants, sparse.values().name()) > 0) {
            *graph.add_sparse_initializer() = sparse;
        }
    }
    for (const std::size_t position : needs.nodes) {
        const std::vector<std::string>& outputs = m_graph.nodes[position].outputs;
        renameInputs(*graph.add_node() = storedNode(m_graph.nodes[position]), newNames);
        // Stored shapes are left out, because they may be those of another batch size.
        for (const std::string& output : outputs) {
            if (const auto found = m_storedTypes.find(output); found != m_storedTypes.end()) {
                onnx::ValueInfoProto& info = *graph.add_value_info() = whole.value_info(found->second);
                if (info.type().has_tensor_type()) {
                    info.mutable_type()->mutable_tensor_type()->clear_shape();
                }
            }
        }
    }
    for (const std::string& name : wanted) {
        graph.add_output()->set_name(name);
    }
    return model.SerializeAsString();
}

} // namespace assay::graph
