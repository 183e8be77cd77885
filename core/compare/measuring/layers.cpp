// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/layers.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/compare/measuring/cuts.h"
#include "core/compare/measuring/dump_layout.h"
#include "core/compare/measuring/paired_input.h"
#include "core/compare/measuring/rounding.h"
#include "core/compare/measuring/score.h"

#include <algorithm>
#include <atomic>
#include <cmath>

namespace assay::compare {
namespace {

/// Layers that could not be compared come first, those that are merely absent last.
auto badnessOf(const PairResult& pair)
{
    const bool failed = pair.status == Status::Unreadable || pair.status == Status::SizeMismatch;
    return std::tuple(failed, pair.status == Status::Compared, pair.reference != nullptr, pair.figures.strays() > 0,
                      -pair.score.value_or(INFINITY), pair.figures.errorEnergy);
}

std::size_t worstOf(const std::vector<PairResult>& inputs)
{
    return std::ranges::max_element(inputs, {}, badnessOf) - inputs.begin();
}

void keepTokenScores(LayerResult& layer, const LayerSums& sums)
{
    constexpr std::size_t mostCells = 256;
    const auto axis = axisWith(layer.roles, AxisRole::Token);
    const auto along = std::ranges::find(sums.axes, axis.value_or(-1), &AxisEnergies::axis);
    if (along == sums.axes.end() || !layer.score) {
        return;
    }
    const std::size_t tokens = along->signal.size();
    const std::size_t each = (tokens + mostCells - 1) / mostCells;
    const double mean = sums.figures.referenceEnergy / static_cast<double>(tokens);
    layer.tokensPerCell = static_cast<std::int64_t>(each);
    layer.tokenScores.assign((tokens + each - 1) / each, NAN);
    for (std::size_t i = 0; i < tokens; ++i) {
        if (along->signal[i] + along->error[i] > 0) {
            const auto score = static_cast<float>(channelScore(along->signal[i], mean, along->error[i]));
            layer.tokenScores[i / each] = std::fmin(layer.tokenScores[i / each], score);
        }
    }
}

/// Inputs may each have a step of their own.
std::optional<StepErrors> pooledSteps(const std::vector<PairResult>& inputs, std::optional<StepErrors> worst)
{
    double squares = 0;
    double count = 0;
    for (const PairResult& input : inputs) {
        if (worst && input.steps) {
            squares += input.steps->rms * input.steps->rms * static_cast<double>(input.figures.judged());
            count += static_cast<double>(input.figures.judged());
            *worst = {worst->step, std::sqrt(squares / count), std::max(worst->largest, input.steps->largest)};
        }
    }
    return worst;
}

class LayerMeasurer {
public:
    LayerMeasurer(Comparison& comparison, const std::vector<PairedInput>& inputs, Progress& progress)
        : m_comparison(comparison),
          m_inputs(inputs),
          m_progress(progress),
          m_layout(comparison.layers, comparison.options, progress),
          m_precisions(comparison.layers.size())
    {
        m_guides.reserve(inputs.size());
        m_cuts.reserve(inputs.size());
        for (const PairedInput& input : inputs) {
            m_guides.emplace_back(*input.reference, comparison.options.channelAxis);
            m_cuts.emplace_back(*input.reference, *input.candidate, comparison.options.slices, progress);
        }
    }

    void run()
    {
        parallelFor(m_comparison.layers.size(), [&](std::size_t i) { measureLayer(m_comparison.layers[i]); });
        m_comparison.channelAxis = m_guides[0].channelAxis();
        m_comparison.precision = prevailing(m_precisions);
        markMisplaced(m_comparison.layers, m_comparison.options);
        noteWhatIsLeftOut();
    }

private:
    void measureLayer(LayerResult& layer)
    {
        // Sums are joined in order, and only a few inputs' are held at a time.
        constexpr std::size_t atOnce = 16;
        layer.roles = m_guides[0].rolesOf(*layer.reference);
        if (layer.inputs.empty()) {
            keepTokenScores(layer, measureGuarded(layer, layer, 0));
            layer.channelAxis = channelAxisOf(layer.reference->shape, layer.roles);
            return;
        }
        LayerSums all;
        for (std::size_t first = 0; first < m_inputs.size(); first += atOnce) {
            std::vector<LayerSums> parts(std::min(atOnce, m_inputs.size() - first));
            parallelFor(parts.size(),
                        [&](std::size_t i) { parts[i] = measureGuarded(layer, layer.inputs[first + i], first + i); });
            std::ranges::for_each(parts, [&](const LayerSums& part) { all += part; });
        }
        pool(layer, all);
    }

    void pool(LayerResult& layer, const LayerSums& all) const
    {
        const std::size_t worst = worstOf(layer.inputs);
        if (layer.inputs[worst].reference == nullptr) {
            return;
        }
        static_cast<PairResult&>(layer) = layer.inputs[worst];
        layer.roles = m_guides[worst].rolesOf(*layer.reference);
        layer.channelAxis = channelAxisOf(layer.reference->shape, layer.roles);
        if (layer.status != Status::Missing) {
            layer.worstInput = worst;
        }
        if (layer.status != Status::Compared) {
            layer.problem = layer.problem.empty() || m_inputs.size() == 1
                                ? layer.problem
                                : fmt::format("For the input {}: {}", m_comparison.worstInputOf(layer), layer.problem);
            return;
        }
        layer.figures = all.figures;
        layer.steps = pooledSteps(layer.inputs, layer.steps);
        score(layer, all, layer.channelAxis);
        keepTokenScores(layer, all);
    }

    static void score(PairResult& pair, const LayerSums& sums, std::optional<int> channelAxis)
    {
        const LayerScore found = scoreOf(sums, channelAxis);
        pair.worstChannel = found.worstChannel;
        pair.score = holdIndices(*pair.reference, *pair.candidate) ? std::nullopt : found.decibels;
    }

    LayerSums measureGuarded(const LayerResult& layer, PairResult& pair, std::size_t input)
    {
        if (pair.status != Status::Compared) {
            return {};
        }
        m_progress.stopIfCancelled();
        auto sums = guarded([&] { return measurePair(layer, pair, input); });
        m_progress.advance(pair.reference->count());
        if (sums) {
            return std::move(*sums);
        }
        if (sums.error().kind != Error::Kind::Input) {
            throw Failure(sums.error());
        }
        pair = {pair.reference, pair.candidate, Status::Unreadable, sums.error().message()};
        return {};
    }

    LayerSums measurePair(const LayerResult& layer, PairResult& result, std::size_t input)
    {
        constexpr std::size_t mostProbed = 2048;
        const tensors::Layer& reference = *result.reference;
        const LayerPair stored = orThrow(LayerPair::open(reference, *result.candidate, {}, m_progress));
        result.permutation = m_layout.permutationOf(layer, result, stored, m_progress);
        const LayerPair pair = stored.transposed(result.candidate->shape, result.permutation, m_progress);
        const AxisRoles roles = m_guides[input].rolesOf(reference);
        result.filter.cuts = m_cuts[input].slicesOf(reference.shape, roles);
        m_sliced += result.filter.cuts.empty() ? 0 : 1;
        if (auto padding = m_cuts[input].paddingOf(m_inputs[input].places[layer.place].value(), reference.shape, roles);
            padding && !holdIndices(reference, *result.candidate)) {
            result.filter.cuts.push_back(std::move(*padding));
            m_padded = true;
        }
        LayerSums sums = judgedSumsOf(pair, result.filter, scoredAxes(reference.shape, roles),
                                      m_comparison.options.tolerance, m_progress);
        result.figures = sums.figures;
        score(result, sums, channelAxisOf(reference.shape, roles));
        if (result.candidate->step || layer.place % (m_comparison.layers.size() / mostProbed + 1) == 0) {
            const Rounding rounding = roundingOf(reference, *result.candidate, stored);
            if (const auto rmse = result.figures.rmse(); rmse && rounding.step > 0.0) {
                result.steps = {*rounding.step, *rmse / *rounding.step, result.figures.absoluteMax / *rounding.step};
            }
            if (input == 0) {
                m_precisions[layer.place] =
                    layer.matchedBy == MatchedBy::Dequantised ? Precision::Quantised : rounding.precision;
            }
        }
        if (m_comparison.inputs.whileOpen) {
            m_comparison.inputs.whileOpen(input, reference, pair, m_progress);
        }
        stored.verify(m_progress);
        return sums;
    }

    void noteWhatIsLeftOut() const
    {
        std::vector<std::string>& notes = m_comparison.notes;
        const auto masked = std::ranges::count_if(
            m_comparison.layers, [](const LayerResult& layer) { return layer.filter.maskLevel.has_value(); });
        if (masked > 0) {
            notes.push_back(
                fmt::format("Values that both sides mask are not judged, in {}.", counted(masked, "layer")));
        }
        if (m_padded) {
            notes.emplace_back("Tokens that attention_mask marks as padding are not judged.");
        }
        if (!m_comparison.options.slices.empty()) {
            notes.push_back(m_sliced == 0 ? "The slice leaves nothing out of any layer."
                                          : fmt::format("Only the slice is judged, in {}.",
                                                        counted((m_sliced - 1) / m_inputs.size() + 1, "layer")));
        }
    }

    Comparison& m_comparison;
    const std::vector<PairedInput>& m_inputs;
    Progress& m_progress;
    DumpLayout m_layout;
    std::vector<AxisGuide> m_guides;
    std::vector<CutFinder> m_cuts;
    std::vector<Precision> m_precisions;
    std::atomic<std::size_t> m_sliced = 0;
    std::atomic<bool> m_padded = false;
};

/// With many inputs, it stands for the first that can be compared until all are measured.
LayerResult listedLayer(const Inputs& listings, const std::vector<PairedInput>& inputs, std::size_t place,
                        const Partner& partner)
{
    LayerResult layer{inputs[0].pairAt(place), place, partner.layer, partner.how, partner.likeness, partner.doubtful};
    if (!listings.pool.empty()) {
        layer.inputs.resize(inputs.size());
        std::ranges::transform(inputs, layer.inputs.begin(), [&](const PairedInput& in) { return in.pairAt(place); });
        const auto first = std::ranges::find(layer.inputs, Status::Compared, &PairResult::status);
        static_cast<PairResult&>(layer) =
            first != layer.inputs.end() ? *first : PairResult{&listings.reference->layers[place]};
    }
    return layer;
}

} // namespace

void measureLayers(Comparison& comparison, const Matching& matching, Progress& progress)
{
    const Inputs& listings = comparison.inputs;
    std::vector<PairedInput> inputs = pairInputs(listings, matching);
    convertInputs(comparison, inputs, progress);
    for (const std::size_t index : matching.onlyInCandidate) {
        comparison.onlyInCandidate.push_back(&listings.candidate->layers[index]);
    }
    std::uint64_t values = 0;
    const auto count = [&](const PairResult& pair) {
        values += pair.status == Status::Compared ? pair.reference->count() : 0;
    };
    comparison.layers.reserve(matching.partners.size());
    for (std::size_t i = 0; i < matching.partners.size(); ++i) {
        const LayerResult& layer =
            comparison.layers.emplace_back(listedLayer(listings, inputs, i, matching.partners[i]));
        if (layer.inputs.empty()) {
            count(layer);
        }
        std::ranges::for_each(layer.inputs, count);
    }
    progress.begin("Comparing with " + listings.candidate->path.filename().string(), values);
    LayerMeasurer(comparison, inputs, progress).run();
}

} // namespace assay::compare
