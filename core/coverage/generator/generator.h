// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/coverage/coverage.h"
#include "core/coverage/generator/graph_builder.h"

namespace assay::coverage {

/// Makes valid, connected graphs that add as much as they can to what its earlier graphs cover.
///
/// For each call it drafts a few candidates of every operator and takes the one that is worth most: a new vertex is
/// worth more the smaller its operator's space is, a new pair more than any vertex, and a result of a shape that
/// many operators have yet to see counts as a promise. Scores are integers, so no processor rounds them differently.
class Generator {
public:
    explicit Generator(std::int64_t seed) : m_random(std::uint64_t(seed)) {}

    graph::Graph next();
    /// What it believes that it has covered.
    const Summary& covered() const { return m_tally.summary(); }

private:
    struct Candidate {
        Draft draft;
        std::size_t anchor = 0;
        std::int64_t score = -1;
    };

    Shape startShape();
    Candidate nextCall(const GraphBuilder& builder);
    void improve(Candidate& best, Operator op, const GraphBuilder& builder);
    std::optional<std::size_t> anchorFor(Operator op, const GraphBuilder& builder);

    std::int64_t worth(Operator op) const;
    std::int64_t promise(const Shape& shape) const;
    bool isNewPair(const GraphBuilder::Tensor& tensor, Operator consumer) const;
    bool leadsToNewPair(Operator producer, const Shape& result) const;
    bool isSpent(Operator op, const Shape& shape) const;
    void record(const Call& call, const Shape& input);

    Random m_random;
    Tally m_tally;
    /// For each shape, how many distinct calls of each operator were made on it.
    std::map<Shape, ByOperator<int>> m_callsOn;
};

} // namespace assay::coverage
