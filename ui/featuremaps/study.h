// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/source.h"

namespace assay::ui::featuremaps {

/// All that the user can decide about a comparison once its dumps are open.
struct Settings {
    compare::Options options;
    bool swapped = false;
    /// Of the sides as they are after swapping. Empty for a dump's first run.
    std::string referenceRun;
    std::string candidateRun;
    /// As the user typed Options::slices.
    QString sliceText;
    /// Whether the user has had a hand in any of this.
    bool changed = false;

    /// The same decisions, with the sides exchanged.
    Settings withSidesSwapped() const;
    /// Only what makes sense for other dumps.
    Settings forOtherDumps() const;
};

/// A comparison and what it was made from. It never changes: new settings make a new one.
struct Study {
    std::shared_ptr<const Opened> opened;
    Settings settings;
    compare::Comparison comparison;
    /// The layers from left to right in the plot, and for each layer its place there.
    std::vector<std::size_t> plotOrder;
    std::vector<std::size_t> plotPlaces;
    /// Whether any layer has such figures. The window shows them only then.
    bool hasOwnErrors = false;
    bool hasSteps = false;
    bool hasTokens = false;

    bool hasManyInputs() const { return comparison.inputs.pool.size() > 1; }
    /// Whether an own error names the start.
    bool goesByOwnError() const;

    /// With all their runs.
    const tensors::DumpPtr& wholeReference() const;
    const tensors::DumpPtr& wholeCandidate() const;
    std::optional<std::size_t> findLayer(const std::string& name) const;
    /// One for each of the source's kinds, or none.
    std::span<const Fact> factsOf(const compare::LayerResult& layer) const;
};

using StudyPtr = std::shared_ptr<const Study>;

/// Throws a Failure.
StudyPtr makeStudy(std::shared_ptr<const Opened> opened, Settings settings, Progress& progress);

} // namespace assay::ui::featuremaps
