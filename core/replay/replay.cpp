// SPDX-License-Identifier: GPL-3.0-only
#include "core/replay/replay.h"

#include "core/base/text.h"
#include "core/compare/measuring/score.h"
#include "core/replay/own_errors.h"
#include "core/replay/two_models.h"

#include <algorithm>

namespace assay::replay {
namespace {

std::string nameOf(const ModelFacts& facts)
{
    return facts.model().path().filename().string();
}

/// The own errors against one model, over all inputs.
struct Findings {
    struct Pooled {
        compare::LayerSums sums;
        double excess = -INFINITY;
        /// The input to show, and what the model computes for it.
        std::size_t input = 0;
        tensors::Layer expected;
    };

    std::map<std::size_t, Pooled> layers;
    std::map<std::size_t, std::string> leftOut;
    std::string arithmetic;

    bool hasSuspect() const
    {
        return std::ranges::any_of(layers, [](const auto& entry) { return entry.second.excess > 0; });
    }
};

class OwnErrorFinder {
public:
    OwnErrorFinder(const runtime::Models& models, compare::Comparison& comparison, Progress& progress)
        : m_models(models), m_comparison(comparison), m_progress(progress), m_runtime(models.settings)
    {
    }

    void run()
    {
        m_progress.begin("Replaying the model");
        const std::optional<ModelFacts> reference = factsOf(m_models.reference);
        const std::optional<ModelFacts> candidate = factsOf(m_models.candidate);
        std::optional<Findings> device;
        if (candidate && !m_models.ranCandidate) {
            device = findingsOf(*candidate, Side::Candidate);
        }
        std::optional<Findings> model;
        if (reference && !(device && device->hasSuspect())) {
            model = findingsOf(*reference, Side::Reference);
        }
        // What quantisation does to a layer is no fault, once the device is known to be faithful.
        if (device && (!model || !model->hasSuspect() || candidate->isQuantised())) {
            publish(*device, *candidate);
        } else if (model) {
            publish(*model, *reference);
        }
        if (reference && candidate) {
            attempt("The two models could not be compared.", [&] { compareModels(*reference, *candidate); });
        }
        if (candidate) {
            m_comparison.replay.blame = blame(*candidate, device, model);
        }
    }

private:
    /// Turns a failure into a note that starts with `sentence`.
    void attempt(std::string_view sentence, const std::function<void()>& work)
    {
        const Result<> done = guarded(work);
        m_progress.stopIfCancelled();
        if (!done && done.error().kind != Error::Kind::Input) {
            throw Failure(done.error());
        }
        if (!done) {
            const std::string note = fmt::format("{} {}", sentence, done.error().message());
            if (std::ranges::count(m_comparison.notes, note) == 0) {
                m_comparison.notes.push_back(note);
            }
        }
    }

    std::optional<ModelFacts> factsOf(const graph::ModelPtr& model)
    {
        std::optional<ModelFacts> facts;
        if (model) {
            attempt("Own errors were not worked out.", [&] {
                orThrow(model->checkWeights());
                orThrow(m_runtime.version(m_progress));
                facts.emplace(model, m_runtime, m_progress);
            });
        }
        return facts;
    }

    std::optional<Findings> findingsOf(const ModelFacts& facts, Side owner)
    {
        std::optional<Findings> whole;
        attempt(fmt::format("No layer could be replayed with {}.", nameOf(facts)), [&] {
            Findings findings;
            const std::size_t inputs = std::max<std::size_t>(m_comparison.inputs.pool.size(), 1);
            m_progress.begin("Replaying " + nameOf(facts), inputs > 1 ? inputs : 0);
            for (std::size_t input = 0; input < inputs; ++input) {
                Replay replay = replayLayers(CutModel(facts, owner, m_comparison, Side::Candidate, input), m_comparison,
                                             Depth::Judgement, m_runtime, m_progress);
                if (owner == Side::Reference && !m_models.ranReference && input == 0) {
                    leaveOutOtherModels(facts, replay);
                }
                pool(std::move(replay), input, findings);
                m_progress.advance();
            }
            std::erase_if(findings.layers, [&](const auto& entry) { return findings.leftOut.contains(entry.first); });
            if (findings.layers.empty()) {
                throwFailure("{}",
                             findings.leftOut.empty() ? "It computes none that was compared." : firstLeftOut(findings));
            }
            whole = std::move(findings);
        });
        return whole;
    }

    /// A layer at which the model disagrees with the reference itself says nothing about the candidate: the model may
    /// have other weights, or be the faulty conversion.
    void leaveOutOtherModels(const ModelFacts& facts, Replay& replay)
    {
        constexpr double leastShare = 0.25;
        const Replay own = replayLayers(CutModel(facts, Side::Reference, m_comparison, Side::Reference, 0),
                                        m_comparison, Depth::Glance, m_runtime, m_progress);
        for (const auto& [index, layer] : own.layers) {
            const auto candidate = replay.layers.find(index);
            if (layer.excess > 0 && candidate != replay.layers.end() &&
                layer.sums.figures.errorEnergy > leastShare * candidate->second.sums.figures.errorEnergy) {
                replay.leftOut[index] = "the model does not compute the reference's values there";
            }
        }
    }

    void pool(Replay replay, std::size_t input, Findings& findings) const
    {
        findings.arithmetic = replay.arithmetic;
        findings.leftOut.merge(replay.leftOut);
        for (auto& [index, layer] : replay.layers) {
            Findings::Pooled& pooled = findings.layers[index];
            const bool measuredWorst = m_comparison.layers[index].worstInput == input;
            if (layer.excess > std::max(pooled.excess, 0.0) ||
                (pooled.excess <= 0 && (measuredWorst || !pooled.expected.source))) {
                pooled.input = input;
                pooled.expected = std::move(layer.expected);
            }
            pooled.sums += layer.sums;
            pooled.excess = std::max(pooled.excess, layer.excess);
        }
    }

    std::string firstLeftOut(const Findings& findings) const
    {
        const auto& [index, why] = *findings.leftOut.begin();
        return fmt::format("At {}: {}{}", m_comparison.layers[index].name(), why, why.ends_with('.') ? "" : ".");
    }

    void publish(const Findings& findings, const ModelFacts& facts)
    {
        for (const auto& [index, pooled] : findings.layers) {
            compare::LayerResult& layer = m_comparison.layers[index];
            if (layer.status != compare::Status::Compared) {
                continue;
            }
            if (!layer.inputs.empty()) {
                const compare::PairResult& shown = layer.inputs[pooled.input];
                layer.worstInput = pooled.input;
                std::tie(layer.reference, layer.candidate, layer.permutation, layer.filter) =
                    std::tie(shown.reference, shown.candidate, shown.permutation, shown.filter);
            }
            const compare::LayerScore score = scoreOf(pooled.sums, layer.channelAxis);
            layer.own = {std::make_shared<const tensors::Layer>(pooled.expected), pooled.sums.figures, score.decibels,
                         score.worstChannel, pooled.excess};
        }
        m_comparison.replay.basis =
            fmt::format("Own error is that of each layer against what {} computes from the candidate's own inputs to "
                        "it, in {}. Rounding to {} is allowed for.",
                        nameOf(facts), counted(findings.layers.size(), "layer"), findings.arithmetic);
        if (!findings.leftOut.empty()) {
            m_comparison.notes.push_back(
                fmt::format("{} could not be replayed, and {} judged by the drop in score alone. {}",
                            counted(findings.leftOut.size(), "layer"), findings.leftOut.size() == 1 ? "is" : "are",
                            firstLeftOut(findings)));
        }
    }

    std::string blame(const ModelFacts& candidate, const std::optional<Findings>& device,
                      const std::optional<Findings>& model)
    {
        const std::string name = nameOf(candidate);
        if (device && device->hasSuspect()) {
            return fmt::format(
                "That is the device's fault{}: its values differ from what {} computes from the same inputs.",
                candidate.isQuantised() ? ", not quantisation's" : "", name);
        }
        const bool differs =
            std::ranges::any_of(m_comparison.layers, [](const auto& layer) { return layer.figures.absoluteMax > 0; });
        if ((!device && !m_models.ranCandidate) || !differs) {
            return {};
        }
        const std::string faithful = device ? fmt::format("The device matches {}. ", name) : "";
        if (candidate.isQuantised()) {
            const compare::WeightError* wrong = model ? wrongWeights(*model) : nullptr;
            return faithful + (wrong == nullptr ? describeHarm(model)
                                                : fmt::format("The fault is in the converted model: its weights for {} "
                                                              "have an SNR of {:.1f} dB, which no rounding explains.",
                                                              m_comparison.layers[wrong->layer].name(), wrong->snr));
        }
        if (model && model->hasSuspect()) {
            return faithful + "The fault is in the converted model.";
        }
        return std::string(trimmed(faithful));
    }

    /// The first weights of a suspect that are too far off even for 2 bits. Null if there are none.
    const compare::WeightError* wrongWeights(const Findings& findings) const
    {
        constexpr double leastSnr = 3;
        const auto& all = m_comparison.replay.weights;
        const auto wrong = std::ranges::find_if(all, [&](const compare::WeightError& weights) {
            const auto layer = findings.layers.find(weights.layer);
            return weights.snr < leastSnr && layer != findings.layers.end() && layer->second.excess > 0;
        });
        return wrong == all.end() ? nullptr : &*wrong;
    }

    /// Also makes the layer that it names the one to look at.
    std::string describeHarm(const std::optional<Findings>& findings)
    {
        const auto snr = [](const auto& entry) {
            const compare::Figures& figures = entry.second.sums.figures;
            return figures.referenceEnergy > 0 ? figures.snr().value_or(INFINITY) : INFINITY;
        };
        if (findings) {
            if (const auto& worst = *std::ranges::min_element(findings->layers, {}, snr); std::isfinite(snr(worst))) {
                m_comparison.diagnosis.focusLayer = worst.first;
                return fmt::format("The loss is the harm of quantisation, most at {} (own SNR {:.1f} dB).",
                                   m_comparison.layers[worst.first].name(), snr(worst));
            }
        }
        return "The loss is the harm of quantisation.";
    }

    void compareModels(const ModelFacts& reference, const ModelFacts& candidate)
    {
        m_progress.begin("Comparing the models' weights");
        const CutModel theirs(candidate, Side::Candidate, m_comparison, Side::Candidate, 0);
        m_comparison.replay.quantisers = quantiserRanges(theirs, m_comparison, m_progress);
        m_comparison.replay.weights =
            weightErrors(CutModel(reference, Side::Reference, m_comparison, Side::Candidate, 0), theirs, m_progress);
    }

    const runtime::Models& m_models;
    compare::Comparison& m_comparison;
    Progress& m_progress;
    runtime::Runtime m_runtime;
};

} // namespace

void addOwnErrors(const runtime::Models& models, compare::Comparison& comparison, Progress& progress)
{
    // The comparison has a note already if its model fits none of the layers.
    if (!std::ranges::all_of(comparison.layers, &std::string::empty, &compare::LayerResult::modelValue)) {
        OwnErrorFinder(models, comparison, progress).run();
    }
}

} // namespace assay::replay
