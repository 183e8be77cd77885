// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/progress.h"
#include "core/kneron/model/shape_info.h"
#include "core/tensors/dump.h"

/// Which arrays of a dump are samples of which input of a model.
namespace assay::kneron {

struct InputArray {
    tensors::Layer layer;
    fs::path file;
    /// How many samples lie one after another in it.
    std::size_t samples = 1;
};

struct GraphInput {
    std::string name;
    std::optional<tensors::Shape> shape;
    std::vector<InputArray> arrays;

    std::size_t samples() const;
};

/// Fills `inputs` with the arrays of each dump, packed file or capture folder in turn. If there are no inputs, the
/// first dump's names become them. Throws a Failure unless all inputs get equally many samples, of their shapes if
/// those are known. Adds sentences on what was skipped or assumed to `notes`.
void gatherArrays(const std::vector<fs::path>& sources, std::vector<GraphInput>& inputs,
                  std::vector<std::string>& notes, Progress& progress);

} // namespace assay::kneron
