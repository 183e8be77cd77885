// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/dump.h"

#include <map>
#include <set>

namespace assay::compare {

/// What the indices along an axis stand for. Index is for an axis of which nothing is known.
enum class AxisRole { Index, Batch, Channel, Row, Column, Token, Key, Head, Feature };

/// One for each axis of a layer.
using AxisRoles = std::vector<AxisRole>;

/// In the singular: "token", "feature" and so on.
std::string_view nounOf(AxisRole role);
std::optional<int> axisWith(const AxisRoles& roles, AxisRole role);

/// Tells the roles of a layer's axes from the shapes of its whole dump.
class AxisGuide {
public:
    /// `channelAxis` is that of 4-D layers if the user has chosen it, from -4 to 3.
    AxisGuide(const tensors::Dump& dump, std::optional<int> channelAxis);

    AxisRoles rolesOf(const tensors::Layer& layer) const;
    /// Of the 4-D layers that are maps and do not name their own.
    int channelAxis() const { return m_channelAxis; }

private:
    void findSequences(const tensors::Dump& dump);
    int channelAxisOfMap(const tensors::Shape& shape) const;
    AxisRoles sequenceRoles(const tensors::Shape& shape) const;
    std::optional<AxisRoles> attentionRoles(const tensors::Shape& shape) const;
    bool isTokens(std::int64_t length) const { return m_widths.contains(length); }

    bool m_chosen = false;
    /// Whether nearly all 4-D layers have two neighbouring axes of one length.
    bool m_squareMaps = false;
    int m_channelAxis = 1;
    /// Where the tokens of 3-D layers lie. With 2, they are the positions of a 1-D convolution.
    int m_tokenAxis = 1;
    /// For each length of a sequence, the numbers of features that it comes with.
    std::map<std::int64_t, std::set<std::int64_t>> m_widths;
};

/// Indices from `first` to `last`, both included.
struct IndexRange {
    std::int64_t first = 0;
    std::int64_t last = 0;

    bool operator==(const IndexRange&) const = default;
};

/// Some of the indices along one axis of the reference's layer.
struct AxisPart {
    int axis = 0;
    std::vector<IndexRange> ranges;
    /// "feature 37", "heads 1, 3, 4 and 6", "from token 64 on", "all tokens but the first".
    std::string words;
};

} // namespace assay::compare
