// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/study.h"

namespace assay::ui::featuremaps {
namespace {

/// The order of the diagnosis, then any layers that have no place in it.
void placeInPlot(Study& study)
{
    const std::size_t count = study.comparison.layers.size();
    study.plotPlaces.assign(count, count);
    const auto place = [&](std::size_t layer) {
        if (study.plotPlaces[layer] == count) {
            study.plotPlaces[layer] = study.plotOrder.size();
            study.plotOrder.push_back(layer);
        }
    };
    std::ranges::for_each(study.comparison.diagnosis.sequence, place);
    for (std::size_t layer = 0; layer < count; ++layer) {
        place(layer);
    }
}

} // namespace

Settings Settings::withSidesSwapped() const
{
    using enum compare::OrderSource;
    Settings other{options, !swapped, candidateRun, referenceRun, sliceText};
    other.options.map = compare::swapped(options.map);
    other.options.channelAxis.reset();
    if (options.order) {
        other.options.order = options.order == Reference ? Candidate : Reference;
    }
    return other;
}

Settings Settings::forOtherDumps() const
{
    return {.options = {.tolerance = options.tolerance}, .changed = options.tolerance != compare::Tolerance()};
}

const tensors::DumpPtr& Study::wholeReference() const
{
    return settings.swapped ? opened->inputs.candidate : opened->inputs.reference;
}

const tensors::DumpPtr& Study::wholeCandidate() const
{
    return settings.swapped ? opened->inputs.reference : opened->inputs.candidate;
}

bool Study::goesByOwnError() const
{
    const compare::Diagnosis& diagnosis = comparison.diagnosis;
    const compare::Drop* start = diagnosis.startsAt ? diagnosis.suspectAt(*diagnosis.startsAt) : nullptr;
    return start && start->ground == compare::Drop::Ground::OwnError;
}

std::optional<std::size_t> Study::findLayer(const std::string& name) const
{
    const auto found = std::ranges::find(comparison.layers, name, &compare::LayerResult::name);
    return found == comparison.layers.end() ? std::nullopt
                                            : std::optional<std::size_t>(found - comparison.layers.begin());
}

std::span<const Fact> Study::factsOf(const compare::LayerResult& layer) const
{
    const auto found = opened->facts.find(layer.name());
    return found == opened->facts.end() ? std::span<const Fact>() : found->second;
}

StudyPtr makeStudy(std::shared_ptr<const Opened> opened, Settings settings, Progress& progress)
{
    auto study = std::make_shared<Study>(Study{std::move(opened), std::move(settings)});
    const compare::Inputs& given = study->opened->inputs;
    compare::RunChoice runs{study->settings.referenceRun, study->settings.candidateRun};
    compare::Inputs inputs = orThrow(chooseRuns(study->settings.swapped ? swapped(given) : given, runs));
    study->settings.candidateRun = runs.candidate;
    if (!study->settings.changed && study->opened->compared) {
        study->comparison = *study->opened->compared;
    } else {
        study->comparison = orThrow(compare::compareDumps(std::move(inputs), study->settings.options, progress));
    }
    placeInPlot(*study);
    for (const compare::LayerResult& layer : study->comparison.layers) {
        study->hasOwnErrors = study->hasOwnErrors || layer.own;
        // A source with facts of its own knows its steps better.
        study->hasSteps = study->hasSteps || (layer.steps && study->opened->factKinds.empty());
        study->hasTokens = study->hasTokens || layer.tokenScores.size() > 1;
    }
    return study;
}

} // namespace assay::ui::featuremaps
