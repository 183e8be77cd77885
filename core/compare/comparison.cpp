// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/comparison.h"

#include "core/base/text.h"
#include "core/compare/diagnosing/diagnose.h"
#include "core/compare/layout.h"
#include "core/compare/measuring/layers.h"

#include <algorithm>
#include <array>
#include <cmath>

namespace assay::compare {
namespace {

void checkOptions(const Options& options)
{
    for (const double value : {options.tolerance.percent, options.tolerance.absolute}) {
        if (!std::isfinite(value) || value < 0) {
            throwFailure("A tolerance must be a number of 0 or more, not {}.", value);
        }
    }
    if (options.channelAxis && (*options.channelAxis < -4 || *options.channelAxis > 3)) {
        throwFailure("Channels are scored in 4-D layers, so their axis must be from -4 to 3, not {}.",
                     *options.channelAxis);
    }
}

/// Narrows a dump to its first run, and passes its notes on.
void prepareDump(tensors::DumpPtr& dump, std::string_view role, std::vector<std::string>& notes)
{
    if (dump->runs.size() > 1) {
        dump = std::make_shared<const tensors::Dump>(orThrow(selectRun(*dump, {})));
    }
    for (const std::string& note : dump->notes) {
        notes.push_back(fmt::format("{}: {}", role, note));
    }
}

int channelAxisOf(const tensors::Dump& reference, const Options& options)
{
    if (options.channelAxis) {
        return (*options.channelAxis + 4) % 4;
    }
    std::vector<tensors::Shape> shapes;
    for (const tensors::Layer& layer : reference.layers) {
        if (layer.shape.size() == 4) {
            if (layer.channelAxis) {
                return *layer.channelAxis;
            }
            shapes.push_back(layer.shape);
        }
    }
    return looksChannelLast(shapes) ? 3 : 1;
}

void noteLayouts(Comparison& comparison)
{
    std::map<std::string, std::size_t> transposed;
    std::size_t reshaped = 0;
    for (const LayerResult& layer : comparison.layers) {
        if (!layer.permutation.empty()) {
            ++transposed[describePermutation(layer.permutation)];
        } else if (layer.status == Status::Compared && layer.reference->shape != layer.candidate->shape) {
            ++reshaped;
        }
    }
    for (const auto& [how, count] : transposed) {
        comparison.notes.push_back(fmt::format("Transposed {} of the candidate: {}.", counted(count, "layer"), how));
    }
    if (reshaped > 0) {
        comparison.notes.push_back(
            fmt::format("Paired the values in stored order for {} whose shapes differ.", counted(reshaped, "layer")));
    }
}

/// The baseline takes the map's entries where it has the layer that they name, as a run of the same model does.
void addBaseline(Comparison& comparison, Progress& progress)
{
    const tensors::Dump& reference = *comparison.inputs.reference;
    const tensors::Dump& baseline = *comparison.inputs.baseline;
    Options options = comparison.options;
    Matching matching = matchLayers(reference, baseline, options.map, options.match, progress);
    for (std::size_t i = 0; i < reference.layers.size(); ++i) {
        if (!matching.partners[i].layer) {
            options.map.erase(reference.layers[i].name);
        }
    }
    if (options.map.size() != comparison.options.map.size()) {
        matching = matchLayers(reference, baseline, options.map, options.match, progress);
    }
    const MeasuredLayers measured =
        measureLayers(reference, baseline, matching, options, comparison.channelAxis, progress);
    std::vector<std::string> problems;
    for (std::size_t i = 0; i < measured.layers.size(); ++i) {
        const LayerResult& known = measured.layers[i];
        LayerResult& layer = comparison.layers[i];
        if (known.status == Status::Compared) {
            layer.baseline = known.permutation.empty() ? known.candidate : nullptr;
            layer.baselineFigures = known.figures;
            layer.baselineScore = known.score;
        } else if (known.status != Status::Missing && layer.status == Status::Compared) {
            problems.push_back(fmt::format("{}: {}", known.name(), known.problem));
        }
    }
    if (!problems.empty()) {
        comparison.notes.push_back(
            fmt::format("Baseline: Left out {}, such as {}", counted(problems.size(), "layer"), problems.front()));
    }
}

} // namespace

std::string_view statusName(Status status)
{
    constexpr std::array<std::string_view, 4> names{"compared", "missing", "size-mismatch", "unreadable"};
    return names.at(static_cast<std::size_t>(status));
}

std::size_t Comparison::count(Status status) const
{
    return std::ranges::count(layers, status, &LayerResult::status);
}

Result<Comparison> compareDumps(Inputs inputs, Options options, Progress& progress)
{
    return guarded([&] {
        checkOptions(options);
        Comparison comparison{std::move(inputs), std::move(options)};
        comparison.notes = comparison.inputs.notes;
        prepareDump(comparison.inputs.reference, "Reference", comparison.notes);
        prepareDump(comparison.inputs.candidate, "Candidate", comparison.notes);
        const tensors::Dump& reference = *comparison.inputs.reference;
        const tensors::Dump& candidate = *comparison.inputs.candidate;

        const Matching matching =
            matchLayers(reference, candidate, comparison.options.map, comparison.options.match, progress);
        comparison.notes.insert(comparison.notes.end(), matching.notes.begin(), matching.notes.end());
        for (const std::size_t index : matching.onlyInCandidate) {
            comparison.onlyInCandidate.push_back(&candidate.layers[index]);
        }
        comparison.channelAxis = channelAxisOf(reference, comparison.options);
        MeasuredLayers measured =
            measureLayers(reference, candidate, matching, comparison.options, comparison.channelAxis, progress);
        comparison.layers = std::move(measured.layers);
        noteLayouts(comparison);
        if (comparison.inputs.baseline) {
            prepareDump(comparison.inputs.baseline, "Baseline", comparison.notes);
            addBaseline(comparison, progress);
        }
        diagnose(comparison, measured.coarse, progress);
        return comparison;
    });
}

} // namespace assay::compare
