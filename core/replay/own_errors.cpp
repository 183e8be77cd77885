// SPDX-License-Identifier: GPL-3.0-only
#include "core/replay/own_errors.h"

#include "core/base/parallel.h"
#include "core/compare/measuring/score.h"
#include "core/replay/layer_views.h"
#include "core/replay/roundings.h"
#include "core/runtime/types.h"
#include "core/tensors/dequantise.h"

#include <algorithm>
#include <bit>

namespace assay::replay {
namespace {

using Excesses = std::map<const Segment*, double>;
using Segments = std::vector<const Segment*>;

class Replayer {
public:
    Replayer(const CutModel& cut, const compare::Comparison& comparison, Depth depth, runtime::Runtime& runtime,
             Progress& progress)
        : m_cut(cut),
          m_comparison(comparison),
          m_depth(depth),
          m_runtime(runtime),
          m_progress(progress),
          m_quantised(depth == Depth::Judgement && comparison.precision == compare::Precision::Quantised),
          m_roundings(cut, m_quantised, progress)
    {
    }

    Replay run()
    {
        const std::vector<Arithmetic> guesses =
            guessesAt(m_depth == Depth::Glance ? compare::Precision::Single : m_comparison.precision,
                      m_cut.facts().isQuantised());
        const Segments replayed = computeAll(guesses.front());
        if (m_depth == Depth::Judgement) {
            judge(replayed, guesses);
            bool afterFault = false;
            for (const Segment* segment : replayed) {
                const bool faulty = m_replay.layers.at(segment->layer).excess > 0;
                // An input that its quantiser does not explain is another input, which is for the diagnosis to say.
                if (segment->isInput && faulty) {
                    m_replay.layers.erase(segment->layer);
                } else {
                    weighCodes(*segment, afterFault);
                }
                afterFault = afterFault || faulty;
            }
        }
        return std::move(m_replay);
    }

private:
    /// For each feed, a layer for each segment, laid over the reference's. One that failed has a `problem`.
    std::vector<tensors::Dump> compute(const Segments& segments, const std::vector<runtime::Feed>& feeds) const
    {
        runtime::Request request{.wanted = std::vector<std::string>(segments.size()), .keepGoing = true};
        std::ranges::transform(segments, request.wanted.begin(), &Segment::tensor);
        std::vector<tensors::Dump> dumps = orThrow(m_runtime.run(m_cut.facts().model(), feeds, request, m_progress));
        for (tensors::Dump& dump : dumps) {
            for (std::size_t i = 0; i < segments.size(); ++i) {
                tensors::Layer& layer = dump.layers[i];
                const compare::PairResult& pair = *segments[i]->pair;
                if (m_cut.facts().model().producerOf(segments[i]->tensor) == nullptr) {
                    layer = *pair.reference;
                } else if (layer.source && layer.count() != pair.reference->count()) {
                    layer = {.problem = fmt::format("its shape in the model is {}", tensors::formatShape(layer.shape))};
                } else if (layer.source) {
                    if (const Quantiser* quantiser = m_cut.facts().quantiserOf(segments[i]->tensor);
                        quantiser != nullptr && quantiser->codes) {
                        layer = tensors::dequantised(layer, {{quantiser->step}, {quantiser->zeroPoint}});
                    }
                    layer =
                        laidOver(*pair.reference, layer, segments[i]->asStored ? pair.permutation : tensors::Axes());
                }
            }
        }
        return dumps;
    }

    /// Gives each layer its figures, and an excess that allows for no rounding but the last.
    Segments computeAll(const Arithmetic& arithmetic)
    {
        Segments segments(m_cut.segments().size());
        std::ranges::transform(m_cut.segments(), segments.begin(), [](const Segment& segment) { return &segment; });
        m_replay.leftOut = m_cut.leftOut();
        if (segments.empty()) {
            return segments;
        }
        const std::vector<tensors::Layer> expected = compute(segments, {m_cut.feed()}).front().layers;
        std::vector<LayerReplay> layers(segments.size());
        parallelFor(segments.size(), [&](std::size_t i) {
            if (expected[i].source) {
                layers[i] = measure(*segments[i], expected[i], arithmetic);
            }
        });
        for (std::size_t i = 0; i < segments.size(); ++i) {
            if (layers[i].sums.figures.judged() > 0) {
                m_replay.layers[segments[i]->layer] = std::move(layers[i]);
            } else if (!expected[i].source) {
                m_replay.leftOut[segments[i]->layer] = expected[i].problem;
            }
        }
        std::erase_if(segments, [&](const Segment* segment) { return !m_replay.layers.contains(segment->layer); });
        return segments;
    }

    LayerReplay measure(const Segment& segment, const tensors::Layer& expected, const Arithmetic& arithmetic) const
    {
        const compare::LayerResult& layer = m_comparison.layers[segment.layer];
        const compare::LayerPair pair = orThrow(compare::LayerPair::open(expected, segment.found, {}, m_progress));
        compare::ValueFilter filter{segment.pair->filter.cuts};
        const auto axes =
            layer.roles.size() == expected.shape.size() ? scoredAxes(expected.shape, layer.roles) : std::vector<int>();
        LayerReplay replay{expected, judgedSumsOf(pair, filter, axes, m_comparison.options.tolerance, m_progress)};
        const Allowance allowance = m_roundings.allowanceOf(segment, expected, arithmetic);
        const bool exact = replay.sums.figures.absoluteMax == 0;
        replay.excess =
            excessOf(exact ? compare::LayerSums() : unforgiven(segment, expected, allowance), allowance, {}, 0);
        return replay;
    }

    compare::LayerSums unforgiven(const Segment& segment, const tensors::Layer& expected,
                                  const Allowance& allowance) const
    {
        return unforgivenSums(expected, segment.found, allowance, segment.pair->filter, m_progress);
    }

    /// A further guess is taken only if it clears many of the layers that have weights, since a precision shows in
    /// many and faults do not. Beside the steps of 8-bit layers, coarser weights show in fewer.
    void judge(const Segments& segments, const std::vector<Arithmetic>& guesses)
    {
        const auto doubted = [&] {
            Segments found;
            std::ranges::copy_if(segments, std::back_inserter(found),
                                 [&](const Segment* segment) { return m_replay.layers.at(segment->layer).excess > 0; });
            return found;
        };
        const auto needed =
            std::max<std::ptrdiff_t>(3, std::ranges::count_if(segments, &Segment::hasWeights) / (m_quantised ? 8 : 2));
        for (const Arithmetic& guess : guesses) {
            const bool first = &guess == guesses.data();
            if (!first && std::ssize(doubted()) < needed) {
                break;
            }
            const Excesses excesses = probe(doubted(), guess);
            if (first ||
                std::ranges::count_if(excesses, [](const auto& entry) { return entry.second <= 0; }) >= needed) {
                m_replay.arithmetic = guess.name;
                for (const auto& [segment, excess] : excesses) {
                    m_replay.layers.at(segment->layer).excess = excess;
                }
            }
        }
    }

    /// Runs segments again with their inputs and weights jittered, to see how much rounding they magnify.
    Excesses probe(const Segments& segments, const Arithmetic& arithmetic) const
    {
        constexpr std::uint64_t mostParameterValues = 32 << 20;
        std::vector<std::string> names;
        std::map<unsigned, Segments> byHiddenRoundings;
        for (const Segment* segment : segments) {
            std::ranges::transform(segment->parameters, std::back_inserter(names), &Parameter::name);
            byHiddenRoundings[std::bit_floor(static_cast<unsigned>(segment->hiddenRoundings))].push_back(segment);
        }
        const auto values = m_cut.facts().staticValues(std::move(names));
        Excesses excesses;
        for (const auto& [hidden, alike] : byHiddenRoundings) {
            Segments batch;
            std::uint64_t count = 0;
            for (const Segment* segment : alike) {
                batch.push_back(segment);
                for (const Parameter& parameter : segment->parameters) {
                    count += values.contains(parameter.name) ? values.at(parameter.name).count() : 0;
                }
                if (count > mostParameterValues || segment == alike.back()) {
                    probeBatch(std::exchange(batch, {}), hidden, arithmetic, values, excesses);
                    count = 0;
                }
            }
        }
        return excesses;
    }

    void probeBatch(const Segments& batch, unsigned hidden, const Arithmetic& arithmetic,
                    const std::unordered_map<std::string, tensors::Layer>& values, Excesses& excesses) const
    {
        constexpr int draws = 3;
        std::vector<runtime::Feed> feeds(1 + draws);
        for (int draw = 0; draw <= draws; ++draw) {
            // A feed's first layer of a name is the one that counts.
            for (const Segment* segment : batch) {
                for (const Parameter& parameter : segment->parameters) {
                    if (const auto found = values.find(parameter.name);
                        found != values.end() && isFloating(found->second.type)) {
                        feeds[draw].layers.push_back(runtime::converted(
                            m_roundings.parameterIn(draw, found->second, parameter, arithmetic), found->second.type));
                    }
                }
            }
            for (const tensors::Layer& layer : m_cut.feed().layers) {
                feeds[draw].layers.push_back(
                    runtime::converted(m_roundings.inputIn(draw, layer, hidden, arithmetic), layer.type));
            }
        }
        const std::vector<tensors::Dump> runs = compute(batch, feeds);
        std::vector<double> found(batch.size());
        parallelFor(batch.size(), [&](std::size_t i) {
            const Segment& segment = *batch[i];
            const bool ran = std::ranges::all_of(runs, [&](const auto& run) { return bool(run.layers[i].source); });
            const tensors::Layer& base = ran ? runs.front().layers[i] : m_replay.layers.at(segment.layer).expected;
            const Allowance allowance = m_roundings.allowanceOf(segment, base, arithmetic);
            // Any jitter tips some values over to the next code, which is forgiven as it is.
            const Allowance tipping{.step = allowance.sameCodes && hidden == 0 ? allowance.step : 0, .sameCodes = true};
            compare::LayerSums response;
            for (int draw = 1; ran && draw <= draws; ++draw) {
                response += unforgivenSums(base, runs[draw].layers[i], tipping, segment.pair->filter, m_progress);
            }
            found[i] = excessOf(unforgiven(segment, base, allowance), allowance, response, ran ? draws : 0);
        });
        for (std::size_t i = 0; i < batch.size(); ++i) {
            excesses[batch[i]] = found[i];
        }
    }

    /// What codes can do to a layer with no value far off: be cut off instead of rounded, or leave little of it.
    void weighCodes(const Segment& segment, bool afterFault)
    {
        // Cutting off moves half of the codes. Arithmetic that is merely a little different moves far fewer of
        // those of a sum of products, which lie anywhere between two codes. Those of other layers may all be ties.
        constexpr double mostMoved = 0.42;
        constexpr std::uint64_t fewestValues = 1024;
        LayerReplay& layer = m_replay.layers.at(segment.layer);
        const compare::Figures& figures = layer.sums.figures;
        if (const Quantiser* quantiser = m_cut.facts().quantiserOf(segment.tensor)) {
            if (segment.hasWeights() && segment.hiddenRoundings == 0 && figures.judged() >= fewestValues &&
                figures.meanAbs() > mostMoved * quantiser->step) {
                layer.excess =
                    std::max(layer.excess, 20 * std::log10(*figures.meanAbs() / mostMoved / quantiser->step));
            }
        } else if (m_quantised && !m_cut.facts().isQuantised() && figures.referenceEnergy > 0) {
            // In dB. One clipped value weighs much in a small layer.
            const double leastSnr = figures.judged() >= fewestValues ? 20 : 10;
            const double harm = leastSnr - figures.snr().value_or(INFINITY);
            // An earlier fault drives values out of the range that the codes were chosen for. That is its harm.
            if (harm <= 0 || !afterFault || 2 * inheritedEnergy(segment) < figures.errorEnergy) {
                layer.excess = std::max(layer.excess, harm);
            }
        }
    }

    /// Of the error that the layer would have if it made none itself.
    double inheritedEnergy(const Segment& segment) const
    {
        const tensors::Layer& expected = m_replay.layers.at(segment.layer).expected;
        return unforgivenSums(*segment.pair->reference, expected, {}, segment.pair->filter, m_progress)
            .figures.errorEnergy;
    }

    const CutModel& m_cut;
    const compare::Comparison& m_comparison;
    Depth m_depth;
    runtime::Runtime& m_runtime;
    Progress& m_progress;
    bool m_quantised;
    Roundings m_roundings;
    Replay m_replay;
};

} // namespace

Replay replayLayers(const CutModel& cut, const compare::Comparison& comparison, Depth depth, runtime::Runtime& runtime,
                    Progress& progress)
{
    return Replayer(cut, comparison, depth, runtime, progress).run();
}

} // namespace assay::replay
