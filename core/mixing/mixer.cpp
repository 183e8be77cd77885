// SPDX-License-Identifier: GPL-3.0-only
#include "core/mixing/mixer.h"

#include "core/graph/proto_edits.h"

#include <onnx/onnx_pb.h>

#include <unordered_set>

namespace assay::mixing {
namespace {

/// With its weights inside, and in that opset.
graph::ModelPtr selfContained(const graph::Model& model, std::int64_t opset)
{
    onnx::ModelProto proto = model.proto();
    graph::embedWeights(proto, model.path());
    if (model.graph().opset != opset) {
        proto = orThrow(guarded([&] { return graph::inOpset(proto, opset); }), model.path());
    }
    return orThrow(graph::Model::parse(graph::savedForm(std::move(proto)), model.path()));
}

/// Collects nodes and weights in any order, and keeps those that the outputs need, in an order in which they can run.
class Assembly {
public:
    /// Its tensors get their new names, where the lists have one.
    void add(const graph::Model& model, const graph::Node& node, const graph::NewNames& inputs,
             const graph::NewNames& outputs)
    {
        Part part{model.storedNode(node)};
        graph::renameInputs(part.node, inputs);
        for (const auto* names : {&node.inputs, &node.captured}) {
            std::ranges::transform(*names, std::back_inserter(part.reads),
                                   [&](const auto& name) { return renamed(name, inputs); });
        }
        for (std::string& output : *part.node.mutable_output()) {
            output = renamed(output, outputs);
        }
        add(std::move(part));
    }

    void addIdentity(const std::string& from, const std::string& to)
    {
        Part part{.reads = {from}};
        part.node.set_op_type("Identity");
        part.node.add_input(from);
        part.node.add_output(to);
        add(std::move(part));
    }

    void addWeights(const onnx::GraphProto& graph, const graph::NewNames& names)
    {
        for (const onnx::TensorProto& tensor : graph.initializer()) {
            m_weights.emplace(renamed(tensor.name(), names), &tensor);
        }
    }

    /// `graph` has its inputs and outputs.
    void fill(onnx::GraphProto& graph)
    {
        std::unordered_set<std::string> seen{""};
        // A node follows what it reads: it waits here, with no name, below its inputs.
        std::vector<std::pair<std::string, Part*>> pending;
        for (const auto& output : graph.output()) {
            pending.emplace_back(output.name(), nullptr);
        }
        while (!pending.empty()) {
            const auto [name, ready] = std::move(pending.back());
            pending.pop_back();
            if (ready != nullptr) {
                append(graph, *ready);
            } else if (!seen.insert(name).second) {
                continue;
            } else if (const auto maker = m_makers.find(name); maker != m_makers.end()) {
                Part& part = m_parts[maker->second];
                seen.insert(part.node.output().begin(), part.node.output().end());
                pending.emplace_back("", &part);
                for (const std::string& input : part.reads) {
                    pending.emplace_back(input, nullptr);
                }
            } else if (const auto weights = m_weights.find(name); weights != m_weights.end()) {
                (*graph.add_initializer() = *weights->second).set_name(name);
            }
        }
    }

private:
    struct Part {
        onnx::NodeProto node;
        std::vector<std::string> reads;
    };

    static const std::string& renamed(const std::string& name, const graph::NewNames& names)
    {
        const auto found = names.find(name);
        return found == names.end() ? name : found->second;
    }

    void add(Part part)
    {
        for (const std::string& output : part.node.output()) {
            m_makers[output] = m_parts.size();
        }
        m_parts.push_back(std::move(part));
    }

    void append(onnx::GraphProto& graph, Part& part)
    {
        while (!part.node.name().empty() && !m_nodeNames.insert(part.node.name()).second) {
            part.node.mutable_name()->push_back('_');
        }
        *graph.add_node() = std::move(part.node);
    }

    std::vector<Part> m_parts;
    std::unordered_map<std::string, std::size_t> m_makers;
    std::unordered_map<std::string, const onnx::TensorProto*> m_weights;
    std::unordered_set<std::string> m_nodeNames;
};

/// The quantised model's inputs, outputs and operator sets, with those of the float model that it lacks.
onnx::ModelProto shellFor(const graph::Model& reference, const graph::Model& quantised)
{
    const onnx::ModelProto& whole = quantised.proto();
    onnx::ModelProto model;
    model.set_ir_version(std::max<std::int64_t>({whole.ir_version(), reference.proto().ir_version(), 4}));
    *model.mutable_metadata_props() = whole.metadata_props();
    std::set<std::string> domains;
    std::set<std::pair<std::string, std::string>> functions;
    for (const onnx::ModelProto* source : {&whole, &reference.proto()}) {
        for (const auto& opset : source->opset_import()) {
            if (domains.insert(opset.domain()).second) {
                *model.add_opset_import() = opset;
            }
        }
        for (const auto& function : source->functions()) {
            if (functions.emplace(function.domain(), function.name()).second) {
                *model.add_functions() = function;
            }
        }
    }
    onnx::GraphProto& graph = *model.mutable_graph();
    graph.set_name(whole.graph().name().empty() ? "mixed" : whole.graph().name());
    *graph.mutable_output() = whole.graph().output();
    for (const auto& input : whole.graph().input()) {
        if (std::ranges::count(quantised.graph().inputs, input.name()) > 0) {
            *graph.add_input() = input;
        }
    }
    return model;
}

/// A name that the quantised model does not use.
std::string unusedName(const graph::Model& quantised, std::string name, std::string_view prefix)
{
    do {
        name.insert(0, prefix);
    } while (quantised.producerOf(name) != nullptr || quantised.graph().value(name).constant);
    return name;
}

} // namespace

Mixer::Mixer(const graph::Model& reference, const graph::Model& quantised)
    : m_reference(selfContained(reference, quantised.graph().opset)),
      m_quantised(selfContained(quantised, quantised.graph().opset))
{
    const graph::Graph& graph = m_quantised->graph();
    if (!std::ranges::is_permutation(graph.inputs, m_reference->graph().inputs)) {
        throwFailure("The two models name their inputs differently. Give the float model that {} was made from.",
                     quantised.path().string());
    }
    const std::vector<PairedTensor> paired = pairTensors(m_reference->graph(), graph);
    std::unordered_set<std::string> ends(graph.inputs.begin(), graph.inputs.end());
    for (const PairedTensor& tensor : paired) {
        m_paired.emplace(tensor.name, tensor);
        ends.insert(tensor.raw);
        ends.insert(tensor.dequantised.begin(), tensor.dequantised.end());
    }
    const auto dequantises = [&](std::size_t node) { return graph.nodes[node].op == "DequantizeLinear"; };
    for (const PairedTensor& tensor : paired) {
        const auto needs = m_quantised->needsOf({tensor.raw}, [&](const auto& name) { return ends.contains(name); });
        if (tensor.dequantised.empty() && std::ranges::none_of(needs.nodes, dequantises)) {
            continue;
        }
        MixableLayer& layer = m_layers.emplace_back(MixableLayer{tensor});
        for (const std::size_t position : floatNodesOf(tensor)) {
            if (const graph::Node& node = m_reference->graph().nodes[position]; node.op != "Constant") {
                layer.nodes.push_back(node.name);
                layer.operators.push_back(node.op);
            }
        }
        std::erase(layer.nodes, "");
    }
    if (m_layers.empty()) {
        throwFailure("No quantised layer of {0} has a partner in {1}. Are the two swapped? {0} must be quantised with "
                     "QuantizeLinear and "
                     "DequantizeLinear nodes (QDQ), and keep the names of the float model's tensors.",
                     quantised.path().string(), reference.path().string());
    }
}

std::vector<std::size_t> Mixer::floatNodesOf(const PairedTensor& tensor) const
{
    return m_reference->needsOf({tensor.name}, [&](const auto& name) { return m_paired.contains(name); }).nodes;
}

std::string Mixer::mix(const LayerSet& kept) const
{
    const graph::Graph& reference = m_reference->graph();
    graph::NewNames floatOutputs;
    const auto setApart = [&](const std::string& name) {
        floatOutputs[name] = unusedName(*m_quantised, name, "float/");
    };
    std::ranges::for_each(reference.initializers, setApart);
    for (const graph::Node& node : reference.nodes) {
        std::ranges::for_each(node.outputs, setApart);
    }
    floatOutputs.erase("");
    graph::NewNames floatInputs = floatOutputs;
    for (const auto& [name, tensor] : m_paired) {
        floatInputs[name] = tensor.real();
    }

    Assembly assembly;
    graph::NewNames quantisedInputs;
    graph::NewNames quantisedOutputs;
    std::set<std::size_t> floatNodes;
    for (const std::size_t layer : kept) {
        const PairedTensor& tensor = m_layers.at(layer).tensor;
        floatInputs[tensor.name] = floatOutputs[tensor.name] = tensor.raw;
        quantisedOutputs[tensor.raw] = unusedName(*m_quantised, tensor.raw, "unused/");
        for (const std::string& name : tensor.dequantised) {
            quantisedInputs[name] = tensor.raw;
            quantisedOutputs[name] = unusedName(*m_quantised, name, "unused/");
            // Only an output of the model still asks for it by that name.
            assembly.addIdentity(tensor.raw, name);
        }
        std::ranges::copy(floatNodesOf(tensor), std::inserter(floatNodes, floatNodes.end()));
    }
    for (const graph::Node& node : m_quantised->graph().nodes) {
        if (!node.outputs.empty()) {
            assembly.add(*m_quantised, node, quantisedInputs, quantisedOutputs);
        }
    }
    for (const std::size_t position : floatNodes) {
        assembly.add(*m_reference, reference.nodes[position], floatInputs, floatOutputs);
    }
    assembly.addWeights(m_quantised->proto().graph(), {});
    assembly.addWeights(m_reference->proto().graph(), floatOutputs);
    onnx::ModelProto model = shellFor(*m_reference, *m_quantised);
    assembly.fill(*model.mutable_graph());
    return graph::savedForm(std::move(model));
}

} // namespace assay::mixing
