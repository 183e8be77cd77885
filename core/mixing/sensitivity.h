// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/mixing/mixer.h"
#include "core/runtime/models.h"

namespace assay::mixing {

/// Whether there are a float model, another with DequantizeLinear nodes, and inputs to run them on.
bool canRank(const runtime::Models& models);

/// What each layer of a quantised model costs its output. Every figure is an SNR in dB against the float model, over
/// all inputs, of the output that fares worst, and comes from really running a model. Any thread may use one.
class Sensitivity {
public:
    static constexpr std::size_t usualKeep = 5;

    struct Cost {
        std::size_t layer = 0;
        /// With only this layer quantised.
        double snr = 0;
    };

    /// Layers to keep in float, and the figure with those.
    struct Choice {
        LayerSet kept;
        double snr = 0;
    };

    /// Runs the model once for each layer.
    static Result<std::shared_ptr<const Sensitivity>> rank(const runtime::Models& models, Progress& progress);

    const Mixer& mixer() const { return m_mixer; }
    const MixableLayer& layer(std::size_t index) const { return m_mixer.layers().at(index); }
    /// The costliest first.
    const std::vector<Cost>& costs() const { return m_costs; }
    double snrBefore() const { return m_before; }
    std::size_t inputCount() const { return m_feeds.size(); }

    Result<Choice> measure(const LayerSet& kept, Progress& progress) const;
    /// The `most` costliest layers; or fewer, or none, where those would measure no better than the quantised model.
    Result<Choice> propose(std::size_t most, Progress& progress) const;

    /// The names of their nodes, each once, for a quantiser's list of exclusions.
    std::vector<std::string> nodesOf(const LayerSet& kept) const;
    /// "With 5 layers in float, the output's SNR goes from 7.4 to 17.2 dB."
    std::string describe(const Choice& choice) const;
    Json json(const Choice& choice) const;
    std::string csv(const Choice& choice) const;

private:
    Sensitivity(const runtime::Models& models, Progress& progress);

    double snrOf(const LayerSet& kept, runtime::Runtime& runtime, Progress& progress) const;

    Mixer m_mixer;
    fs::path m_path;
    runtime::Settings m_settings;
    std::vector<runtime::Feed> m_feeds;
    /// The float model's outputs for each feed, and the quantised model's names for them.
    std::vector<tensors::Dump> m_expected;
    std::vector<std::string> m_outputs;
    double m_before = 0;
    std::vector<Cost> m_costs;
};

/// "exact" or "not finite" where there is no such number.
std::string formatOutputSnr(double snr);

} // namespace assay::mixing
