// SPDX-License-Identifier: GPL-3.0-only
#include "core/mixing/layers.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

namespace assay::mixing {
namespace {

using Readers = std::unordered_map<std::string_view, std::vector<const graph::Node*>>;

Readers readersIn(const graph::Graph& graph)
{
    Readers readers;
    for (const graph::Node& node : graph.nodes) {
        for (const std::string& input : node.inputs) {
            readers[input].push_back(&node);
        }
    }
    return readers;
}

/// The results of nodes that depend on the values of the inputs, not only on their shapes or on weights.
std::vector<std::string_view> dataOf(const graph::Graph& graph)
{
    std::unordered_set<std::string_view> known(graph.inputs.begin(), graph.inputs.end());
    const auto isData = [&](const std::string& name) { return known.contains(name); };
    std::vector<std::string_view> results;
    for (const graph::Node& node : graph.nodes) {
        if (node.op == "Shape" || node.op == "Size" ||
            (std::ranges::none_of(node.inputs, isData) && std::ranges::none_of(node.captured, isData))) {
            continue;
        }
        for (const std::string& output : node.outputs) {
            if (!output.empty() && known.insert(output).second) {
                results.emplace_back(output);
            }
        }
    }
    return results;
}

/// The outputs of the nodes of one operator that read a tensor.
std::vector<std::string> madeFrom(Readers& readers, std::string_view tensor, std::string_view op)
{
    std::vector<std::string> made;
    for (const graph::Node* node : readers[tensor]) {
        if (node->op == op && node->input(0) == tensor && !node->outputs.empty()) {
            made.push_back(node->outputs.front());
        }
    }
    return made;
}

/// Each tensor that the quantised model computes, under each of its names.
std::unordered_map<std::string, PairedTensor> formsIn(const graph::Graph& quantised, Readers& readers)
{
    const auto producers = quantised.producers();
    std::unordered_map<std::string, PairedTensor> forms;
    for (const std::string_view raw : dataOf(quantised)) {
        const std::string& op = quantised.nodes[producers.find(raw)->second].op;
        if (op == "QuantizeLinear" || op == "DequantizeLinear" || !madeFrom(readers, raw, "DequantizeLinear").empty()) {
            continue;
        }
        PairedTensor form{.raw = std::string(raw)};
        for (const std::string& codes : madeFrom(readers, raw, "QuantizeLinear")) {
            std::ranges::move(madeFrom(readers, codes, "DequantizeLinear"), std::back_inserter(form.dequantised));
        }
        forms.emplace(form.raw, form);
        for (const std::string& name : form.dequantised) {
            forms.emplace(name, form);
        }
    }
    return forms;
}

} // namespace

std::vector<PairedTensor> pairTensors(const graph::Graph& reference, const graph::Graph& quantised)
{
    Readers floatReaders = readersIn(reference);
    Readers readers = readersIn(quantised);
    const auto forms = formsIn(quantised, readers);
    std::unordered_set<std::string> taken;
    std::vector<PairedTensor> paired;
    for (const std::string_view name : dataOf(reference)) {
        const auto form = forms.find(std::string(name));
        if (form == forms.end() || !taken.insert(form->second.raw).second) {
            continue;
        }
        PairedTensor& tensor = paired.emplace_back(form->second);
        // Some tools leave a convolution its name when they fold the batch norm into it.
        const auto norms = madeFrom(floatReaders, name, "BatchNormalization");
        const bool folded = norms.size() == 1 && floatReaders[name].size() == 1 &&
                            madeFrom(readers, tensor.real(), "BatchNormalization").empty();
        tensor.name = folded ? norms.front() : name;
        if (folded && forms.contains(tensor.name)) {
            paired.pop_back();
        }
    }
    return paired;
}

} // namespace assay::mixing
