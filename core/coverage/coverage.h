// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"
#include "core/coverage/mapping.h"

#include <unordered_set>

namespace assay::coverage {

/// Both measures after some number of models.
struct TrendPoint {
    std::uint64_t operators = 0;
    double vertex = 0;
    double edge = 0;

    bool operator==(const TrendPoint&) const = default;
};

/// What a set of models covers.
struct Summary {
    ByOperator<std::uint64_t> calls;
    ByOperator<std::uint64_t> vertices;          ///< Distinct calls.
    ByOperator<ByOperator<std::uint64_t>> edges; ///< How often each pair occurs, by producer and then consumer.
    std::vector<TrendPoint> trend;               ///< A point for each model.
    Uncounted uncounted;
    std::vector<Error> skipped; ///< One for each file that could not be read.
    std::uint64_t modelsWithOpenSizes = 0;

    /// Becomes equal to a later state of the same run, without copying the trend and the skipped models again.
    void catchUp(const Summary& later);

    double score(Operator op) const;
    std::size_t coveredOperators() const;
    std::size_t coveredPairs() const;
    std::uint64_t uncountedTotal() const;
    TrendPoint total() const;

    /// As producer and consumer.
    std::vector<std::pair<Operator, Operator>> unseenPairs() const;
};

/// Adds calls up to a Summary.
class Tally {
public:
    void add(const Call& call);
    /// Adds its calls, and a point to the trend.
    void add(const MappedModel& model);
    bool has(Operator op, const Signature& signature) const { return m_seen[op].contains(signature); }

    const Summary& summary() const { return m_summary; }
    Summary& summary() { return m_summary; }

private:
    struct Hash {
        std::size_t operator()(const Signature& signature) const;
    };

    ByOperator<std::unordered_set<Signature, Hash>> m_seen;
    Summary m_summary;
};

} // namespace assay::coverage
