// SPDX-License-Identifier: GPL-3.0-only
#include "core/replay/cut_model.h"

#include "core/graph/inference.h"
#include "core/replay/layer_views.h"
#include "core/runtime/types.h"

#include <algorithm>
#include <cmath>

namespace assay::replay {
namespace {

/// The model's name for a layer; empty if it has none.
std::string tensorOf(const ModelFacts& facts, Side owner, const compare::Comparison& comparison,
                     const compare::LayerResult& layer)
{
    if (owner == Side::Reference) {
        return layer.modelValue;
    }
    for (const std::string& name :
         {layer.candidate != nullptr ? layer.candidate->name : "", layer.modelValue, layer.name()}) {
        if (facts.has(name)) {
            // A device has only the quantised values, under whichever of their names. An input is the exception.
            const bool quantised = comparison.precision == compare::Precision::Quantised &&
                                   facts.model().producerOf(name) != nullptr && layer.candidate != nullptr &&
                                   isFloating(layer.candidate->type);
            return quantised ? facts.dequantised(name) : name;
        }
    }
    return {};
}

/// Whether values that are stored in one shape lie in the same order in the other, as far as that one is known.
bool liesAs(tensors::Shape stored, graph::Shape known)
{
    if (!graph::isFixed(known)) {
        return std::ranges::equal(stored, known, [](auto size, auto wanted) { return wanted < 0 || size == wanted; });
    }
    std::erase(stored, 1);
    std::erase(known, 1);
    return stored == known || (stored.size() == 1 && std::uint64_t(stored[0]) == tensors::elementCount(known));
}

bool onlyMovesValues(const graph::Node& node)
{
    constexpr std::array<std::string_view, 11> operators{"Identity",  "Reshape",   "Flatten", "Squeeze",
                                                         "Unsqueeze", "Transpose", "Dropout", "Slice",
                                                         "Split",     "Pad",       "MaxPool"};
    return std::ranges::count(operators, node.op) > 0;
}

/// Whether a converter merges the node into the one before it.
bool isMerged(const graph::Node& node, const ModelFacts& facts)
{
    constexpr std::array<std::string_view, 3> merged{"BatchNormalization", "Relu", "Clip"};
    constexpr std::array<std::string_view, 4> affine{"Add", "Sub", "Mul", "Div"};
    const graph::Node* before = facts.model().producerOf(node.input(facts.isStatic(node.input(0)) ? 1 : 0));
    const bool followsWeights = before != nullptr && !facts.parametersOf(*before).empty();
    return std::ranges::count(merged, node.op) > 0 ||
           (std::ranges::count(affine, node.op) > 0 && !facts.parametersOf(node).empty() && followsWeights);
}

tensors::Layer codesOf(const tensors::Layer& layer, const Quantiser& quantiser)
{
    return changed(layer, [quantiser](Progress&) -> Change {
        return [quantiser](std::uint64_t, std::span<float> values) {
            for (float& value : values) {
                const double held = std::fmin(std::fmax(value, quantiser.low), quantiser.high);
                value = static_cast<float>(std::round(held / quantiser.step) + quantiser.zeroPoint);
            }
        };
    });
}

} // namespace

bool Segment::hasWeights() const
{
    return std::ranges::count(parameters, Parameter::Kind::Weights, &Parameter::kind) > 0;
}

CutModel::CutModel(const ModelFacts& facts, Side owner, const compare::Comparison& comparison, Side values,
                   std::size_t input)
    : m_facts(facts)
{
    graph::Graph inferred = facts.model().graph();
    std::vector<Segment> located;
    for (std::size_t index = 0; index < comparison.layers.size(); ++index) {
        const compare::LayerResult& layer = comparison.layers[index];
        const compare::PairResult& pair = layer.inputs.empty() ? layer : layer.inputs[input];
        const std::string tensor = tensorOf(facts, owner, comparison, layer);
        if (pair.status == compare::Status::Compared && (tensor.empty() || pair.candidate->scaleFitted)) {
            m_leftOut[index] = tensor.empty() ? "the model lacks it" : "the scale of its codes is not known";
        } else if (pair.status == compare::Status::Compared) {
            located.push_back({index, &pair, tensor,
                               values == Side::Reference
                                   ? *pair.reference
                                   : laidOver(*pair.reference, *pair.candidate, pair.permutation)});
            located.back().isInput = comparison.precision == compare::Precision::Quantised &&
                                     std::ranges::count(inferred.inputs, layer.modelValue) > 0;
        }
        for (const std::string& name : inferred.inputs) {
            if ((name == tensor || name == layer.modelValue) && pair.reference != nullptr && pair.reference->source) {
                // The first values of a tensor count, so these stand in only if the candidate lacks the input.
                located.push_back({index, &pair, name, *pair.reference});
                if (auto& shape = inferred.values[name].shape;
                    shape && !graph::isFixed(*shape) && liesAs(pair.reference->shape, *shape)) {
                    shape = pair.reference->shape;
                }
            }
        }
    }
    inferShapes(inferred);
    for (Segment& segment : located) {
        const graph::Value& known = inferred.value(segment.tensor);
        cutAt(std::move(segment), known);
    }
    const auto given = [&](const std::string& name) { return m_dumped.contains(name); };
    for (Segment& segment : m_segments) {
        const graph::Model::Needs needs = facts.model().needsOf({segment.tensor}, given);
        if (needs.lacking.empty()) {
            trace(segment, needs, inferred);
        } else {
            m_leftOut[segment.layer] = fmt::format("the dumps lack the model's input {}", needs.lacking.front());
        }
    }
    std::erase_if(m_segments, [&](const Segment& segment) { return m_leftOut.contains(segment.layer); });
}

void CutModel::cutAt(Segment segment, const graph::Value& known)
{
    tensors::Layer layer = segment.found;
    const compare::PairResult& pair = *segment.pair;
    if (known.shape && !liesAs(layer.shape, *known.shape)) {
        // The model may be the candidate's, in a layout of its own.
        segment.asStored = pair.candidate != nullptr && layer.name == pair.candidate->name &&
                           !pair.permutation.empty() && liesAs(pair.candidate->shape, *known.shape);
        if (!segment.asStored) {
            m_leftOut[segment.layer] = fmt::format("its shape in the model is {}", tensors::formatShape(*known.shape));
            return;
        }
        layer = *pair.candidate;
    }
    layer.name = segment.tensor;
    layer.shape = known.shape && graph::isFixed(*known.shape) ? *known.shape : layer.shape;
    const Quantiser* quantiser = m_facts.quantiserOf(segment.tensor);
    const bool codes = quantiser != nullptr && quantiser->codes && isFloating(layer.type);
    const auto type = runtime::typeOfOnnxName(codes ? "float32" : known.type)
                          .value_or(isFloating(layer.type) ? tensors::ElementType::Float32 : layer.type);
    if (isFloating(type) != isFloating(layer.type)) {
        m_leftOut[segment.layer] = fmt::format("it is {} in the model", typeName(type));
        return;
    }
    if (m_dumped.emplace(layer.name, layer).second) {
        m_feed.layers.push_back(codes ? runtime::converted(codesOf(layer, *quantiser), *quantiser->codes)
                                      : runtime::converted(layer, type));
        m_cuts.emplace(segment.layer, segment.tensor);
        if (isFloating(type) && (segment.isInput || m_facts.model().producerOf(segment.tensor) != nullptr)) {
            m_segments.push_back(std::move(segment));
        }
    }
}

void CutModel::trace(Segment& segment, const graph::Model::Needs& needs, const graph::Graph& inferred) const
{
    segment.inputs = needs.given;
    int roundings = 0;
    for (const std::size_t position : needs.nodes) {
        const graph::Node& node = inferred.nodes[position];
        const std::string& type = inferred.value(node.outputs.front()).type;
        if (m_facts.isStatic(node.outputs.front())) {
            continue;
        }
        const bool readsDump = std::ranges::any_of(
            node.inputs, [&](const std::string& name) { return m_dumped.contains(name) && !m_facts.isStatic(name); });
        for (Parameter& parameter : m_facts.parametersOf(node)) {
            const bool folded = parameter.kind == Parameter::Kind::Operand && !readsDump && isMerged(node, m_facts);
            parameter.kind = folded ? Parameter::Kind::Fine : parameter.kind;
            segment.parameters.push_back(std::move(parameter));
        }
        const bool real = type.empty() || type.find("float") != std::string::npos;
        const bool rounds = m_facts.isQuantised()
                                ? (node.op == "QuantizeLinear" && !readsDump) || node.op.starts_with("QLinear")
                                : real && !onlyMovesValues(node) && (readsDump || !isMerged(node, m_facts));
        roundings += rounds ? 1 : 0;
    }
    const bool lastIsDumped = !m_facts.isQuantised() || m_facts.quantiserOf(segment.tensor) != nullptr;
    segment.hiddenRoundings = std::max(0, roundings - (lastIsDumped ? 1 : 0));
}

} // namespace assay::replay
