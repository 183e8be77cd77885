// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/pairing/name_map.h"
#include "core/graph/graph.h"
#include "core/tensors/dump.h"

#include <array>

namespace assay::compare {

enum class MatchedBy { Nothing, Map, Dequantised, Name, FileName, LoneArray, Decorated, Values };

/// As in JSON: "map", "dequantized", "name", "file-name", "lone-array", "decorated", "values"; empty for Nothing.
std::string_view matchedByName(MatchedBy how);

/// Auto pairs by names, and by values where names pair under half of the smaller dump. Exact keeps to equal names. The
/// map holds in each.
enum class MatchMode { Auto, Names, Values, Exact };

struct Partner {
    /// An index into the candidate's layers.
    std::optional<std::size_t> layer;
    MatchedBy how = MatchedBy::Nothing;
    /// If layers were paired by values: the correlation of these two.
    std::optional<double> likeness;
    /// Another layer would fit nearly as well, or only its place in the order speaks for this one.
    bool doubtful = false;
};

struct Matching {
    /// One for each layer of the reference.
    std::vector<Partner> partners;
    std::vector<std::size_t> onlyInCandidate;
    /// Sentences on entries of the map that name no layer, and on ambiguous names.
    std::vector<std::string> notes;
};

/// As --match takes them, in the order of the enumeration.
inline constexpr std::array<std::string_view, 4> matchModeNames{"auto", "names", "values", "exact"};

/// What a name may have become in a file's name: / and : as _, and :0 also dropped.
std::vector<std::string> fileNamesOf(std::string_view name);

/// Finds each layer's partner. Throws a Failure if cancelled.
Matching matchLayers(const tensors::Dump& reference, const tensors::Dump& candidate, const NameMap& map, MatchMode mode,
                     Progress& progress);

/// Integer operators read the codes that the model makes of a layer. Where those have no partner, they take the
/// layer's place, so that what its quantiser does counts for that layer and not for the next.
void preferCodes(Matching& matching, const tensors::Dump& candidate, const graph::Graph& candidateModel);

} // namespace assay::compare
