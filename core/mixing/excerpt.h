// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/report_target.h"
#include "core/compare/comparison.h"
#include "core/runtime/models.h"

namespace assay::mixing {

/// Refuses a place for a model that Assay makes, if that would replace a source or anything but another such model.
Result<> checkModelTarget(const fs::path& target, const ReportSources& sources);

/// The files of the models and of their weights.
std::vector<fs::path> filesOf(const runtime::Models& models);

/// Whether a model computes the layer, and its inputs are at hand.
bool canExcerpt(const compare::Comparison& comparison, std::size_t layer);

/// "bug.inputs.npz" for "bug.onnx".
fs::path inputsFileOf(const fs::path& excerpt);

/// As checkModelTarget(), for both files of an excerpt.
Result<> checkExcerptTarget(const fs::path& target, const ReportSources& sources);

/// Saves the nodes up to a layer as a model of their own, for a bug report: those of the candidate's model if that has
/// the layer. Its inputs go in inputsFileOf(target), with the result that ONNX Runtime gives for them. It spares
/// `sources` and the comparison's models.
Result<> saveExcerpt(const compare::Comparison& comparison, std::size_t layer, const fs::path& target,
                     ReportSources sources, Progress& progress);

} // namespace assay::mixing
