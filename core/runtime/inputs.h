// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/runtime/runtime.h"
#include "core/tensors/open_dump.h"

#include <map>

namespace assay::runtime {

/// By the name of an open dimension.
using Sizes = std::map<std::string, std::int64_t>;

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
/// Takes items such as "height=48" and "x=1x3x48x192", of which the second sizes all open axes of an input.
Result<Sizes> parseSizes(const graph::Model& model, const std::vector<std::string>& items);

/// Where a model's inputs come from: files, or else a seed.
struct InputChoice {
    /// Dumps in any format. Each has all inputs by name, or together they have them once. A lone tensor serves a model
    /// with one input whatever its name, and a folder of dumps stands for its files.
    std::vector<fs::path> files;
    tensors::OpenOptions raw;

    /// Makes floats from 0 to 1 and integers of 0 or 1; masks are all ones. A seed gives the same values everywhere.
    std::optional<std::uint64_t> seed;
    Sizes sizes;
};

/// One feed for each set of inputs, in the model's types and shapes. Their names differ.
Result<std::vector<Feed>> makeFeeds(const graph::Model& model, const InputChoice& choice, Progress& progress);

/// The feeds for a second model, which may name or type the same inputs differently.
Result<std::vector<Feed>> feedsFor(const graph::Model& model, const std::vector<Feed>& feeds);

/// Throws a Failure.
Feed randomFeed(const graph::Model& model, std::uint64_t seed, const Sizes& sizes);

} // namespace assay::runtime
