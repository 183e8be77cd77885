// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/runtime/runtime.h"
#include "core/tensors/open_dump.h"

namespace assay::runtime {

/// A size that the model leaves open in its inputs.
struct OpenDimension {
    /// The model's name for it, or else the input and the axis, as in "x[2]".
    std::string name;
    /// Where it first stands, for people: "axis 2 of x".
    std::string place;
    /// It is an input's first axis, and is 1 unless a size is given.
    bool isBatch = false;
};

std::vector<OpenDimension> openDimensions(const graph::Model& model);

/// Where a model's inputs come from: files, or else a seed.
struct InputChoice {
    /// Dumps in any format. Each has all inputs by name, or together they have them once. A lone tensor serves a model
    /// with one input whatever its name, and a folder of dumps stands for its files.
    std::vector<fs::path> files;
    tensors::OpenOptions raw;

    /// Makes floats from 0 to 1 and integers of 0 or 1; masks are all ones. A seed gives the same values everywhere.
    std::optional<std::uint64_t> seed;
    /// Of the open dimensions, for those: "height=48", or "x=1x3x48x192" for all of an input.
    std::vector<std::string> sizes;
};

/// One feed for each set of inputs, in the model's types and shapes. Their names differ.
Result<std::vector<Feed>> makeFeeds(const graph::Model& model, const InputChoice& choice, Progress& progress);

/// The model's inputs among other layers, such as a whole dump or another model's feed. Errors call those `source`.
Result<Feed> feedFrom(const graph::Model& model, const Feed& layers, const fs::path& source);

/// As InputChoice describes it. Throws a Failure.
Feed randomFeed(const graph::Model& model, std::uint64_t seed, const std::vector<std::string>& sizes);

} // namespace assay::runtime
