// SPDX-License-Identifier: GPL-3.0-only
#include "core/mixing/sensitivity.h"

#include "core/base/csv.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/mixing/output_figures.h"
#include "core/runtime/inputs.h"

#include <nlohmann/json.hpp>

#include <cmath>
#include <ranges>

namespace assay::mixing {
namespace {

/// Loading a model takes one core and most of the time, so small ones are loaded side by side.
std::size_t lanesFor(std::size_t modelSize)
{
    constexpr std::size_t allModels = 256 << 20;
    return std::clamp<std::size_t>(allModels / modelSize, 1, std::min(threadCount(), 8));
}

} // namespace

bool canRank(const runtime::Models& models)
{
    return models.reference && models.candidate && models.reference != models.candidate && !models.feeds.empty() &&
           std::ranges::count(models.candidate->graph().nodes, "DequantizeLinear", &graph::Node::op) > 0;
}

std::string formatOutputSnr(double snr)
{
    return std::isfinite(snr) ? fmt::format("{:.1f} dB", snr) : snr > 0 ? "exact" : "not finite";
}

Sensitivity::Sensitivity(const runtime::Models& models, Progress& progress)
    : m_mixer(*models.reference, *models.candidate),
      m_path(models.candidate->path()),
      m_settings(models.settings),
      m_outputs(models.candidate->graph().outputs)
{
    std::vector<std::string> wanted = models.reference->graph().outputs;
    if (wanted.size() != m_outputs.size()) {
        throwFailure("The float model has {}, and the quantised one {}.", counted(wanted.size(), "output"),
                     m_outputs.size());
    }
    if (std::ranges::is_permutation(wanted, m_outputs)) {
        wanted = m_outputs;
    }
    for (const runtime::Feed& feed : models.feeds) {
        m_feeds.push_back(orThrow(feedFrom(*models.reference, feed, m_path)));
    }
    progress.begin("Quantising one layer at a time", m_mixer.layers().size());
    {
        runtime::Runtime runtime(m_settings);
        m_expected = orThrow(runtime.run(*models.reference, m_feeds, {wanted}, progress));
        m_before = snrOf({}, runtime, progress);
    }
    m_costs.resize(m_mixer.layers().size());
    const auto indices = std::views::iota(std::size_t{0}, m_costs.size());
    const std::size_t lanes = lanesFor(m_mixer.mix({indices.begin(), indices.end()}).size());
    parallelFor(lanes, [&](std::size_t lane) {
        runtime::Runtime runtime(m_settings);
        LayerSet others(indices.begin(), indices.end());
        for (std::size_t layer = lane; layer < m_costs.size(); layer += lanes) {
            others.erase(layer);
            m_costs[layer] = {layer, snrOf(others, runtime, progress)};
            others.insert(layer);
            progress.advance();
        }
    });
    std::ranges::stable_sort(m_costs, {}, &Cost::snr);
}

Result<std::shared_ptr<const Sensitivity>> Sensitivity::rank(const runtime::Models& models, Progress& progress)
{
    progress.begin("Pairing the models' layers");
    return guarded([&] { return std::make_shared<const Sensitivity>(Sensitivity(models, progress)); });
}

double Sensitivity::snrOf(const LayerSet& kept, runtime::Runtime& runtime, Progress& progress) const
{
    progress.stopIfCancelled();
    const graph::ModelPtr mixed = orThrow(graph::Model::parse(m_mixer.mix(kept), m_path));
    const std::vector<tensors::Dump> runs = orThrow(runtime.run(*mixed, m_feeds, {m_outputs}, progress));
    const auto isReal = [](const tensors::Layer& output) { return output.source && isFloating(output.type); };
    // Indices and labels have no SNR to speak of, and count only where there is nothing else.
    const bool hasReals = std::ranges::any_of(m_expected.front().layers, isReal);
    double worst = INFINITY;
    for (std::size_t output = 0; output < m_outputs.size(); ++output) {
        if (hasReals && !isReal(m_expected.front().layers[output])) {
            continue;
        }
        compare::Figures figures;
        for (std::size_t feed = 0; feed < runs.size(); ++feed) {
            figures += outputFigures(m_expected[feed].layers[output], runs[feed].layers[output], progress);
        }
        worst = std::min(worst, outputSnr(figures));
    }
    return worst;
}

Result<Sensitivity::Choice> Sensitivity::measure(const LayerSet& kept, Progress& progress) const
{
    progress.begin("Running the mixed model");
    return guarded([&] {
        runtime::Runtime runtime(m_settings);
        return Choice{kept, kept.empty() ? m_before : snrOf(kept, runtime, progress)};
    });
}

Result<Sensitivity::Choice> Sensitivity::propose(std::size_t most, Progress& progress) const
{
    for (std::size_t count = std::min(most, m_costs.size()); count > 0; --count) {
        const auto costliest = m_costs | std::views::take(count) | std::views::transform(&Cost::layer);
        if (auto choice = measure({costliest.begin(), costliest.end()}, progress); !choice || choice->snr > m_before) {
            return choice;
        }
    }
    return Choice{{}, m_before};
}

std::vector<std::string> Sensitivity::nodesOf(const LayerSet& kept) const
{
    std::vector<std::string> names;
    std::set<std::string_view> seen;
    for (const std::size_t index : kept) {
        std::ranges::copy_if(layer(index).nodes, std::back_inserter(names),
                             [&](const std::string& name) { return seen.insert(name).second; });
    }
    return names;
}

std::string Sensitivity::describe(const Choice& choice) const
{
    // No quantised model is this good, but a saturated softmax hides all that goes before it.
    constexpr double tooGood = 100;
    const std::string measured =
        fmt::format("measured on {}{}", counted(inputCount(), "input"),
                    m_before > tooGood ? ". The output hardly feels quantisation here, so try harder inputs" : "");
    if (choice.kept.empty()) {
        return fmt::format("With no layer in float, the output's SNR is {}, {}.", formatOutputSnr(m_before), measured);
    }
    return fmt::format("With {} in float, the output's SNR {} from {} to {}, {}.", counted(choice.kept.size(), "layer"),
                       choice.snr > m_before   ? "rises"
                       : choice.snr < m_before ? "falls"
                                               : "goes",
                       formatOutputSnr(m_before), formatOutputSnr(choice.snr), measured);
}

Json Sensitivity::json(const Choice& choice) const
{
    Json layers = Json::array();
    Json kept = Json::array();
    for (const Cost& cost : m_costs) {
        const MixableLayer& each = layer(cost.layer);
        layers.push_back({{"name", each.tensor.name},
                          {"nodes", each.nodes},
                          {"operators", each.operators},
                          {"output_snr_db", jsonNumber(cost.snr)}});
        if (choice.kept.contains(cost.layer)) {
            kept.push_back(each.tensor.name);
        }
    }
    return {{"layers", std::move(layers)},
            {"kept", std::move(kept)},
            {"kept_nodes", nodesOf(choice.kept)},
            {"before_snr_db", jsonNumber(m_before)},
            {"after_snr_db", jsonNumber(choice.snr)},
            {"inputs", inputCount()}};
}

std::string Sensitivity::csv(const Choice& choice) const
{
    return csvText<Cost>({{"name", [this](const Cost& cost) { return layer(cost.layer).tensor.name; }},
                          {"operators", [this](const Cost& cost) { return join(layer(cost.layer).operators, " "); }},
                          {"nodes", [this](const Cost& cost) { return join(layer(cost.layer).nodes, " "); }},
                          {"output_snr_db", [](const Cost& cost) { return csvNumber<double>(cost.snr); }},
                          {"kept", [&](const Cost& cost) { return choice.kept.contains(cost.layer) ? "1" : "0"; }}},
                         m_costs);
}

} // namespace assay::mixing
