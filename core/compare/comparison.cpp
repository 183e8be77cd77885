// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/comparison.h"

#include "core/base/text.h"
#include "core/compare/diagnosing/diagnose.h"
#include "core/compare/layout.h"
#include "core/compare/measuring/layers.h"

#include <algorithm>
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

void passNotesOn(const tensors::Dump& dump, std::string_view role, std::vector<std::string>& notes)
{
    for (const std::string& note : dump.notes) {
        notes.push_back(fmt::format("{}: {}", role, note));
    }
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
Matching matchBaseline(const Inputs& inputs, Options& options, Progress& progress)
{
    const tensors::Dump& reference = *inputs.reference;
    const std::size_t entries = options.map.size();
    Matching matching = matchLayers(reference, *inputs.candidate, options.map, options.match, progress);
    for (std::size_t i = 0; i < reference.layers.size(); ++i) {
        if (!matching.partners[i].layer) {
            options.map.erase(reference.layers[i].name);
        }
    }
    return options.map.size() == entries
               ? matching
               : matchLayers(reference, *inputs.candidate, options.map, options.match, progress);
}

/// The baseline is measured as a candidate of its own.
void addBaseline(Comparison& comparison, Progress& progress)
{
    passNotesOn(*comparison.inputs.baseline, "Baseline", comparison.notes);
    Comparison known{{comparison.inputs.reference, comparison.inputs.baseline, nullptr, comparison.inputs.model},
                     comparison.options};
    known.inputs.candidateModel = comparison.inputs.candidateModel;
    for (const InputDumps& input : comparison.inputs.pool) {
        known.inputs.pool.push_back({input.name, input.reference, input.baseline});
    }
    const Matching matching = matchBaseline(known.inputs, known.options, progress);
    measureLayers(known, matching, progress);
    comparison.measured.insert(comparison.measured.end(), known.measured.begin(), known.measured.end());
    std::vector<std::string> problems;
    for (std::size_t i = 0; i < known.layers.size(); ++i) {
        const LayerResult& good = known.layers[i];
        LayerResult& layer = comparison.layers[i];
        if (good.status == Status::Compared) {
            const PairResult& sameInput = layer.worstInput ? good.inputs[*layer.worstInput] : good;
            layer.baseline = sameInput.permutation.empty() ? sameInput.candidate : nullptr;
            layer.baselineFigures = good.figures;
            layer.baselineScore = good.score;
        } else if (good.status != Status::Missing && layer.status == Status::Compared) {
            problems.push_back(fmt::format("{}: {}", good.name(), good.problem));
        }
    }
    if (!problems.empty()) {
        comparison.notes.push_back(
            fmt::format("Baseline: Left out {}, such as {}", counted(problems.size(), "layer"), problems.front()));
    }
}

} // namespace

std::size_t Comparison::count(Status status) const
{
    return std::ranges::count(layers, status, &LayerResult::status);
}

bool Comparison::comparedAnything() const
{
    return std::ranges::any_of(layers, [](const LayerResult& layer) {
        return layer.figures.finite() + layer.figures.newNan + layer.figures.newInf > 0;
    });
}

bool Comparison::comparedTooLittle() const
{
    const std::size_t compared = count(Status::Compared);
    return compared == 0 || 2 * compared < std::min(layers.size(), inputs.candidate->layers.size());
}

std::string_view Comparison::worstInputOf(const LayerResult& layer) const
{
    return layer.worstInput ? std::string_view(inputs.pool[*layer.worstInput].name) : std::string_view();
}

NameMap mapOfPairs(const Comparison& comparison)
{
    NameMap map = comparison.options.map;
    for (const LayerResult& layer : comparison.layers) {
        map.emplace(layer.name(),
                    MapEntry{layer.partnerPlace ? comparison.inputs.candidate->layers[*layer.partnerPlace].name : ""});
    }
    return map;
}

Result<Comparison> compareDumps(Inputs inputs, const Matching& matching, Options options, Progress& progress)
{
    return guarded([&] {
        checkOptions(options);
        Comparison comparison{std::move(inputs), std::move(options)};
        comparison.notes = comparison.inputs.notes;
        passNotesOn(*comparison.inputs.reference, "Reference", comparison.notes);
        passNotesOn(*comparison.inputs.candidate, "Candidate", comparison.notes);
        comparison.notes.insert(comparison.notes.end(), matching.notes.begin(), matching.notes.end());
        measureLayers(comparison, matching, progress);
        noteLayouts(comparison);
        if (comparison.inputs.baseline) {
            addBaseline(comparison, progress);
        }
        if (comparison.options.diagnose) {
            diagnose(comparison, progress);
        }
        return comparison;
    });
}

Result<Comparison> compareDumps(Inputs inputs, Options options, Progress& progress)
{
    return guarded([&] {
        checkOptions(options);
        RunChoice firstRuns;
        inputs = orThrow(chooseRuns(std::move(inputs), firstRuns));
        Matching matching = matchLayers(*inputs.reference, *inputs.candidate, options.map, options.match, progress);
        if (inputs.candidateModel && options.match != MatchMode::Exact) {
            preferCodes(matching, *inputs.candidate, *inputs.candidateModel);
        }
        return compareDumps(std::move(inputs), matching, std::move(options), progress);
    });
}

} // namespace assay::compare
