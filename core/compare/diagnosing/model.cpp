// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/diagnosing/model.h"

#include "core/base/text.h"
#include "core/graph/graph.h"

#include <algorithm>
#include <unordered_map>

namespace assay::compare {
namespace {

/// A value of the graph. `node` is null for an input or an initialiser.
struct GraphPlace {
    std::size_t step = 0;
    const graph::Node* node = nullptr;
    std::string_view value;
};

using Scores = std::unordered_map<std::string_view, double>;

/// Finds a layer by tensor name, else by node name, else by either as it would stand in a file's name.
class GraphIndex {
public:
    explicit GraphIndex(const graph::Graph& graph)
    {
        std::vector<GraphPlace> values;
        for (const auto* names : {&graph.inputs, &graph.initializers}) {
            for (const std::string& name : *names) {
                values.push_back({values.size(), nullptr, name});
            }
        }
        for (const graph::Node& node : graph.nodes) {
            for (const std::string& name : node.outputs) {
                values.push_back({values.size(), &node, name});
            }
        }
        for (const GraphPlace& place : values) {
            m_places.emplace(place.value, place);
        }
        for (const GraphPlace& place : values) {
            if (place.node != nullptr) {
                m_places.emplace(place.node->name, place);
            }
        }
        for (const GraphPlace& place : values) {
            for (std::string& form : fileNamesOf(place.value)) {
                m_places.emplace(std::move(form), place);
            }
        }
    }

    const GraphPlace* find(const LayerResult& layer) const
    {
        auto found = m_places.find(layer.name());
        if (found == m_places.end() && layer.candidate != nullptr) {
            found = m_places.find(layer.candidate->name);
        }
        return found != m_places.end() ? &found->second : nullptr;
    }

private:
    std::unordered_map<std::string, GraphPlace> m_places;
};

std::optional<double> leastAmongInputs(const graph::Node& node, const Scores& scores)
{
    std::optional<double> least;
    for (const auto* names : {&node.inputs, &node.captured}) {
        for (const std::string& name : *names) {
            if (const auto found = scores.find(name); found != scores.end() && !name.empty()) {
                least = std::min(least.value_or(found->second), found->second);
            }
        }
    }
    return least;
}

/// A value without a score of its own passes on those of its ancestors.
void inheritScores(const graph::Graph& graph, Scores& scores)
{
    for (const graph::Node& node : graph.nodes) {
        if (const auto least = leastAmongInputs(node, scores)) {
            for (const std::string& name : node.outputs) {
                scores.emplace(name, *least);
            }
        }
    }
}

} // namespace

std::optional<AncestorScores> followModel(Comparison& comparison)
{
    const GraphIndex index(*comparison.inputs.model);
    std::vector<LayerResult>& layers = comparison.layers;
    const std::size_t absent =
        std::ranges::count_if(layers, [&](const LayerResult& layer) { return index.find(layer) == nullptr; });
    if (2 * absent > layers.size()) {
        comparison.notes.push_back(fmt::format("The model lacks {} of the reference's {}, so it was not used.", absent,
                                               counted(layers.size(), "layer")));
        return std::nullopt;
    }
    if (absent > 0) {
        comparison.notes.push_back(
            fmt::format("The model lacks {}; such layers come last and cannot be suspects.", counted(absent, "layer")));
    }
    std::ranges::stable_sort(layers, {}, [&](const LayerResult& layer) {
        const GraphPlace* place = index.find(layer);
        return place != nullptr ? place->step : SIZE_MAX;
    });

    const std::span found = std::span(layers).first(layers.size() - absent);
    Scores scores;
    for (const LayerResult& layer : found) {
        if (layer.score) {
            scores.emplace(index.find(layer)->value, std::min(*layer.score, comparison.diagnosis.cap));
        }
    }
    inheritScores(*comparison.inputs.model, scores);
    AncestorScores ancestors;
    for (LayerResult& layer : found) {
        ancestors.emplace_back();
        layer.modelValue = index.find(layer)->value;
        if (const graph::Node* node = index.find(layer)->node) {
            layer.operatorType = node->op;
            layer.operatorInputs = node->inputs;
            std::erase(layer.operatorInputs, "");
            ancestors.back() = leastAmongInputs(*node, scores);
        }
    }
    return ancestors;
}

} // namespace assay::compare
