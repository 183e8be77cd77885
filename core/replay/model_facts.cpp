// SPDX-License-Identifier: GPL-3.0-only
#include "core/replay/model_facts.h"

#include "core/compare/pairing/scales.h"
#include "core/runtime/types.h"

#include <algorithm>
#include <cmath>

namespace assay::replay {
namespace {

bool isOneOf(const graph::Node& node, std::initializer_list<std::string_view> operators)
{
    return std::ranges::count(operators, node.op) > 0;
}

int weightsAxisOf(const graph::Node& node, std::size_t input)
{
    if (node.op == "MatMul" || node.op == "Gemm") {
        return input == 0 || node.integer("transB", 0) != 0 ? 0 : -1;
    }
    return node.op == "Conv" ? 0 : 1;
}

Quantiser quantiserWith(double step, double zeroPoint, tensors::ElementType type)
{
    const double codes = std::ldexp(1.0, 8 * static_cast<int>(sizeOf(type)));
    const double lowest = typeName(type).starts_with('u') ? 0 : -codes / 2;
    return {step, (lowest - zeroPoint) * step, (lowest + codes - 1 - zeroPoint) * step, zeroPoint};
}

/// Nothing for codes that are not evenly spaced, such as float8.
std::optional<Quantiser> quantiserFrom(const tensors::Layer& scale, const tensors::Layer* zeroPoint, Progress& progress)
{
    const std::vector<double> scales = orThrow(readValues(scale, progress));
    const std::vector<double> zeros =
        zeroPoint != nullptr ? orThrow(readValues(*zeroPoint, progress)) : std::vector{0.0};
    const tensors::ElementType type = zeroPoint != nullptr ? zeroPoint->type : tensors::ElementType::UInt8;
    if (scales.empty() || zeros.empty() || isFloating(type)) {
        return std::nullopt;
    }
    const std::size_t widest = std::ranges::max_element(scales) - scales.begin();
    return quantiserWith(scales[widest], zeros[std::min(widest, zeros.size() - 1)], type);
}

} // namespace

ModelFacts::ModelFacts(graph::ModelPtr model, runtime::Runtime& runtime, Progress& progress)
    : m_model(std::move(model)), m_runtime(runtime), m_progress(progress)
{
    const graph::Graph& graph = m_model->graph();
    m_static.insert(graph.initializers.begin(), graph.initializers.end());
    const auto fixed = [&](const std::string& name) { return name.empty() || isStatic(name); };
    for (const graph::Node& node : graph.nodes) {
        if (std::ranges::all_of(node.inputs, fixed) && std::ranges::all_of(node.captured, fixed) &&
            !node.op.starts_with("Random")) {
            m_static.insert(node.outputs.begin(), node.outputs.end());
        } else if (isOneOf(node, {"QuantizeLinear", "DequantizeLinear"}) && !node.outputs.empty()) {
            m_converted.emplace(node.input(0), node.outputs.front());
        }
    }
    m_static.erase("");
    readQuantisers();
    readCodes();
}

bool ModelFacts::has(const std::string& tensor) const
{
    return !tensor.empty() &&
           (m_model->producerOf(tensor) != nullptr || std::ranges::count(m_model->graph().inputs, tensor) > 0);
}

std::vector<Parameter> ModelFacts::parametersOf(const graph::Node& node) const
{
    const bool multiplies = isOneOf(node, {"Conv", "ConvTranspose", "MatMul", "Gemm"});
    const bool combines = isOneOf(node, {"Add", "Sub", "Mul", "Div", "PRelu", "Gather"});
    const bool normalises = node.op.ends_with("Normalization");
    std::vector<Parameter> parameters;
    if (!multiplies && !combines && !normalises && !isOneOf(node, {"LSTM", "GRU", "RNN"})) {
        return parameters;
    }
    for (std::size_t i = 0; i < node.inputs.size(); ++i) {
        if (isStatic(node.inputs[i])) {
            const auto kind = multiplies && i < 2                  ? Parameter::Kind::Weights
                              : combines || (normalises && i == 1) ? Parameter::Kind::Operand
                                                                   : Parameter::Kind::Fine;
            parameters.push_back({node.inputs[i], kind, weightsAxisOf(node, i)});
        }
    }
    return parameters;
}

std::string ModelFacts::dequantised(const std::string& tensor) const
{
    const std::string* name = &tensor;
    while (quantiserOf(*name) == nullptr) {
        const auto next = m_converted.find(*name);
        if (next == m_converted.end()) {
            return tensor;
        }
        name = &next->second;
    }
    return *name;
}

const Quantiser* ModelFacts::quantiserOf(const std::string& tensor) const
{
    const auto found = m_quantisers.find(tensor);
    return found == m_quantisers.end() ? nullptr : &found->second;
}

std::unordered_map<std::string, tensors::Layer> ModelFacts::staticValues(std::vector<std::string> names) const
{
    std::ranges::sort(names);
    names.erase(std::unique(names.begin(), names.end()), names.end());
    std::unordered_map<std::string, tensors::Layer> values;
    if (!names.empty()) {
        const auto dumps =
            orThrow(m_runtime.run(*m_model, {{}}, {.wanted = std::move(names), .keepGoing = true}, m_progress));
        for (const tensors::Layer& layer : dumps.front().layers) {
            if (layer.source) {
                values.emplace(layer.name, layer);
            }
        }
    }
    return values;
}

void ModelFacts::readQuantisers()
{
    std::vector<const graph::Node*> nodes;
    std::vector<std::string> names;
    for (const graph::Node& node : m_model->graph().nodes) {
        if (node.op == "DequantizeLinear" && !node.outputs.empty() && !isStatic(node.input(0))) {
            nodes.push_back(&node);
            std::ranges::copy_if(node.inputs, std::back_inserter(names),
                                 [&](const auto& name) { return isStatic(name); });
        }
    }
    const auto values = staticValues(std::move(names));
    for (const graph::Node* node : nodes) {
        const auto scale = values.find(node->input(1));
        const auto zero = values.find(node->input(2));
        if (scale == values.end() || (zero == values.end() && !node->input(2).empty())) {
            continue;
        }
        if (const auto found =
                quantiserFrom(scale->second, zero == values.end() ? nullptr : &zero->second, m_progress)) {
            m_quantisers.emplace(node->outputs.front(), *found);
        }
    }
}

/// Codes take their type from a QuantizeLinear node, and hand it on from one integer operator to the next.
void ModelFacts::readCodes()
{
    const graph::Graph& graph = m_model->graph();
    const compare::Scales scales = compare::scalesOf(graph);
    std::unordered_map<std::string, Quantiser> made;
    for (const graph::Node& node : graph.nodes) {
        std::optional<tensors::ElementType> type;
        if (node.op == "QuantizeLinear" && !isStatic(node.input(0))) {
            type = runtime::typeOfOnnxName(node.input(2).empty() ? "uint8" : graph.value(node.input(2)).type);
            made.erase(node.input(0)); // An integer operator may give real values.
        } else if (!isOneOf(node, {"DequantizeLinear", "Shape"})) {
            for (const std::string& input : node.inputs) {
                if (const auto read = made.find(input); read != made.end()) {
                    m_quantisers.insert(*read);
                    type = read->second.codes;
                }
            }
        }
        for (const std::string& output : node.outputs) {
            if (const auto scale = scales.find(output);
                type && !isFloating(*type) && scale != scales.end() && scale->second.scales.size() == 1) {
                made[output] = quantiserWith(scale->second.scales[0], scale->second.zeroPoints[0], *type);
                made[output].codes = type;
            }
        }
    }
}

} // namespace assay::replay
