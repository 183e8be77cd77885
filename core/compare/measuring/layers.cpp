// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/measuring/layers.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/compare/layout.h"
#include "core/compare/measuring/alignment.h"
#include "core/compare/measuring/precision.h"

#include <algorithm>
#include <set>

namespace assay::compare {
namespace {

class LayerMeasurer {
public:
    LayerMeasurer(std::vector<LayerResult>& layers, const Options& options, int channelAxis, Progress& progress)
        : m_layers(layers),
          m_options(options),
          m_channelAxis(channelAxis),
          m_progress(progress),
          m_precisions(layers.size())
    {
    }

    /// Layers whose shapes differ come first: they show which transpositions are worth trying on the others.
    void run()
    {
        std::vector<std::size_t> differing;
        std::vector<std::size_t> alike;
        for (std::size_t i = 0; i < m_layers.size(); ++i) {
            if (const LayerResult& layer = m_layers[i]; layer.status == Status::Compared) {
                (layer.reference->shape == layer.candidate->shape ? alike : differing).push_back(i);
            }
        }
        parallelFor(differing.size(), [&](std::size_t i) { measureGuarded(differing[i]); });
        for (const std::size_t i : differing) {
            if (!m_layers[i].permutation.empty()) {
                m_found.insert(m_layers[i].permutation);
            }
        }
        for (const std::size_t i : differing) {
            adoptLayout(m_layers[i]);
        }
        parallelFor(alike.size(), [&](std::size_t i) { measureGuarded(alike[i]); });
    }

    /// A lone layer of 8 bits, such as the input image, does not make a dump coarse.
    bool coarse() const
    {
        constexpr int oneIn = 8;
        const auto count = std::ranges::count(m_precisions, Precision::Coarse);
        const auto fine = std::ranges::count(m_precisions, Precision::Fine);
        return count > (fine > count ? 1 : 0) && count * oneIn >= count + fine;
    }

private:
    void measureGuarded(std::size_t index)
    {
        LayerResult& layer = m_layers[index];
        m_progress.stopIfCancelled();
        if (const auto done = guarded([&] { measureLayer(index); }); !done) {
            if (done.error().kind != Error::Kind::Input) {
                throw Failure(done.error());
            }
            layer.status = Status::Unreadable;
            layer.problem = done.error().message();
        }
        m_progress.advance(layer.reference->count());
    }

    void measureLayer(std::size_t index)
    {
        LayerResult& layer = m_layers[index];
        const LayerPair stored = orThrow(LayerPair::open(*layer.reference, *layer.candidate, {}, m_progress));
        const std::optional<int> axis = channelAxisOf(layer);
        const auto measureOne = [&](const LayerPair& pair) {
            return measure(pair, axis, m_options.tolerance, m_progress);
        };
        const tensors::Shape& shape = layer.candidate->shape;
        const auto entry = m_options.map.find(layer.name());
        const auto byHand = entry != m_options.map.end() ? entry->second.permutation : std::nullopt;
        const Alignment best = byHand ? Alignment{*byHand, measureOne(stored.transposed(shape, *byHand, m_progress))}
                                      : bestAlignment(stored, shape, worthTrying(layer), measureOne, m_progress);
        constexpr std::size_t mostProbed = 128;
        if (index % (m_layers.size() / mostProbed + 1) == 0) {
            const bool quantised = layer.reference->quantisedBits > 0 || layer.candidate->quantisedBits > 0 ||
                                   layer.matchedBy == MatchedBy::Dequantised;
            m_precisions[index] = quantised ? Precision::Coarse : precisionOf(stored);
        }
        stored.verify(m_progress);

        layer.permutation = best.permutation;
        layer.figures = best.measurement.figures;
        layer.channelAxis = axis;
        layer.worstChannel = best.measurement.worstChannel;
        if (isFloating(layer.reference->type) && isFloating(layer.candidate->type)) {
            layer.score = best.measurement.score;
        }
    }

    /// A layer such as [1, 1, 1, C] has the dump's layout too, although transposing it moves no value.
    void adoptLayout(LayerResult& layer) const
    {
        const tensors::Shape& shape = layer.candidate->shape;
        if (layer.status != Status::Compared || m_options.map.contains(layer.name()) ||
            std::ranges::count(shape, 1) + 1 < std::ssize(shape)) {
            return;
        }
        for (const tensors::Axes& axes : m_found) {
            if (axes.size() == shape.size() && tensors::permuted(shape, axes) == layer.reference->shape) {
                layer.permutation = axes;
            }
        }
    }

    std::optional<int> channelAxisOf(const LayerResult& layer) const
    {
        const tensors::Shape& shape = layer.reference->shape;
        if (shape.size() != 4) {
            return std::nullopt;
        }
        const int axis = m_options.channelAxis ? m_channelAxis : layer.reference->channelAxis.value_or(m_channelAxis);
        return shape[axis] <= limits::channels ? std::optional(axis) : std::nullopt;
    }

    /// Without other layers to vouch for it, a transposed square is a fault and not a layout.
    std::vector<tensors::Axes> worthTrying(const LayerResult& layer) const
    {
        const tensors::Shape& shape = layer.reference->shape;
        if (!m_options.findLayouts) {
            return {};
        }
        if (shape != layer.candidate->shape) {
            return possiblePermutations(shape, layer.candidate->shape);
        }
        std::vector<tensors::Axes> fitting;
        std::ranges::copy_if(m_found, std::back_inserter(fitting), [&](const tensors::Axes& axes) {
            return shapeBeforePermuting(shape, shape, axes).has_value();
        });
        return fitting;
    }

    std::vector<LayerResult>& m_layers;
    const Options& m_options;
    int m_channelAxis;
    Progress& m_progress;
    std::vector<Precision> m_precisions;
    std::set<tensors::Axes> m_found;
};

/// Its status is Compared if it is to be measured.
LayerResult pairedLayer(const tensors::Layer& reference, const tensors::Layer* candidate, MatchedBy how)
{
    LayerResult layer{&reference, candidate, how};
    if (!reference.source || (candidate != nullptr && !candidate->source)) {
        layer.status = Status::Unreadable;
        layer.problem = reference.source ? candidate->problem : reference.problem;
    } else if (candidate != nullptr && reference.count() != candidate->count()) {
        layer.status = Status::SizeMismatch;
        layer.problem = fmt::format("The reference has {} in the shape {}, and the candidate {} in {}.",
                                    counted(reference.count(), "value"), tensors::formatShape(reference.shape),
                                    counted(candidate->count(), "value"), tensors::formatShape(candidate->shape));
    } else if (candidate != nullptr) {
        layer.status = Status::Compared;
    }
    return layer;
}

} // namespace

MeasuredLayers measureLayers(const tensors::Dump& reference, const tensors::Dump& candidate, const Matching& matching,
                             const Options& options, int channelAxis, Progress& progress)
{
    MeasuredLayers result;
    result.layers.reserve(reference.layers.size());
    std::uint64_t values = 0;
    for (std::size_t i = 0; i < reference.layers.size(); ++i) {
        const auto& [partner, how, likeness, doubtful] = matching.partners[i];
        result.layers.push_back(pairedLayer(reference.layers[i], partner ? &candidate.layers[*partner] : nullptr, how));
        values += result.layers.back().status == Status::Compared ? reference.layers[i].count() : 0;
    }
    progress.begin("Comparing with " + candidate.path.filename().string(), values);
    LayerMeasurer measurer(result.layers, options, channelAxis, progress);
    measurer.run();
    result.coarse = measurer.coarse();
    return result;
}

} // namespace assay::compare
