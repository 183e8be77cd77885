// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/replay/layer_views.h"
#include "core/replay/replay.h"
#include "tests/fixtures/tensors/made_dumps.h"
#include "tests/support/test.h"

namespace assay::test {

using Layers = std::vector<tensors::Layer>;
/// Changes one value of a layer, given its number.
using Spoil = std::function<float(std::uint64_t place, float value)>;

inline tensors::Layer spoiled(const tensors::Layer& layer, const Spoil& spoil)
{
    return replay::changed(layer, [spoil](Progress&) -> replay::Change {
        return [spoil](std::uint64_t place, std::span<float> values) {
            std::ranges::transform(values, values.begin(), [&](float value) { return spoil(place++, value); });
        };
    });
}

/// A device that computes the named layers of a model in turn, and passes each through `after`.
inline Layers deviceRun(const graph::Model& model, const tensors::Layer& input, const Strings& names,
                        const std::function<tensors::Layer(const tensors::Layer&)>& after)
{
    runtime::Runtime runtime;
    Progress progress;
    runtime::Feed feed{"", {input}};
    for (const std::string& name : names) {
        feed.layers.push_back(after(orThrow(runtime.run(model, {feed}, {{name}}, progress)).front().layers.front()));
    }
    return feed.layers;
}

inline compare::Comparison replayed(compare::Inputs inputs, const runtime::Models& models)
{
    inputs.model = {models.reference, &models.reference->graph()};
    inputs.replay = [models](compare::Comparison& comparison, Progress& progress) {
        replay::addOwnErrors(models, comparison, progress);
    };
    Progress progress;
    return orThrow(compareDumps(std::move(inputs), {}, progress));
}

inline compare::Comparison replayed(const Layers& reference, const Layers& candidate, const runtime::Models& models)
{
    return replayed({dumpOfLayers(reference), dumpOfLayers(candidate)}, models);
}

inline Strings suspectNames(const compare::Comparison& comparison)
{
    Strings names;
    for (const compare::Drop& suspect : comparison.diagnosis.suspects) {
        names.push_back(comparison.layers[suspect.layer].name());
    }
    return names;
}

} // namespace assay::test
