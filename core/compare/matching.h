// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/name_map.h"
#include "core/tensors/dump.h"

namespace assay::compare {

enum class MatchedBy { Nothing, Map, Dequantised, Name, FileName, LoneArray };

/// As in JSON: "map", "dequantized", "name", "file-name", "lone-array"; empty for Nothing.
std::string_view matchedByName(MatchedBy how);

struct Partner {
    /// An index into the candidate's layers.
    std::optional<std::size_t> layer;
    MatchedBy how = MatchedBy::Nothing;
};

struct Matching {
    /// One for each layer of the reference.
    std::vector<Partner> partners;
    std::vector<std::size_t> onlyInCandidate;
    /// Sentences on entries of the map that name no layer, and on ambiguous names.
    std::vector<std::string> notes;
};

/// What a name may have become in a file's name: / and : as _, and :0 also dropped.
std::vector<std::string> fileNamesOf(std::string_view name);

/// Pairs layers by their names alone. `exact` keeps to the map and to equal names.
Matching matchLayers(const tensors::Dump& reference, const tensors::Dump& candidate, const NameMap& map, bool exact);

} // namespace assay::compare
