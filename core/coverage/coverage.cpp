// SPDX-License-Identifier: GPL-3.0-only
#include "core/coverage/coverage.h"

#include <algorithm>

namespace assay::coverage {

void Summary::catchUp(const Summary& later)
{
    calls = later.calls;
    vertices = later.vertices;
    edges = later.edges;
    uncounted = later.uncounted;
    modelsWithOpenSizes = later.modelsWithOpenSizes;
    trend.insert(trend.end(), later.trend.begin() + std::ssize(trend), later.trend.end());
    skipped.insert(skipped.end(), later.skipped.begin() + std::ssize(skipped), later.skipped.end());
}

double Summary::score(Operator op) const
{
    return std::min(1.0, double(vertices[op]) / infoOf(op).space);
}

std::size_t Summary::coveredOperators() const
{
    return operatorCount - std::ranges::count(calls.items, 0U);
}

std::size_t Summary::coveredPairs() const
{
    std::size_t covered = 0;
    for (const auto& row : edges.items) {
        covered += operatorCount - std::ranges::count(row.items, 0U);
    }
    return covered;
}

std::uint64_t Summary::uncountedTotal() const
{
    std::uint64_t sum = 0;
    for (const auto& [what, count] : uncounted) {
        sum += count;
    }
    return sum;
}

TrendPoint Summary::total() const
{
    TrendPoint point{.edge = double(coveredPairs()) / pairCount};
    for (const auto& info : operators()) {
        point.operators += calls[info.op];
        point.vertex += score(info.op);
    }
    point.vertex /= operatorCount;
    return point;
}

std::vector<std::pair<Operator, Operator>> Summary::unseenPairs() const
{
    std::vector<std::pair<Operator, Operator>> unseen;
    for (const auto& producer : operators()) {
        for (const auto& consumer : operators()) {
            if (edges[producer.op][consumer.op] == 0) {
                unseen.emplace_back(producer.op, consumer.op);
            }
        }
    }
    return unseen;
}

std::size_t Tally::Hash::operator()(const Signature& signature) const
{
    std::size_t hash = 0;
    for (const auto& part : signature) {
        for (const auto number : part) {
            hash = hash * 31 + std::size_t(number);
        }
        hash = hash * 1'000'003 + part.size();
    }
    return hash;
}

void Tally::add(const Call& call)
{
    ++m_summary.calls[call.op];
    m_summary.vertices[call.op] += m_seen[call.op].insert(call.signature).second ? 1 : 0;
    for (const auto producer : call.producers) {
        ++m_summary.edges[producer][call.op];
    }
}

void Tally::add(const MappedModel& model)
{
    for (const auto& call : model.calls) {
        add(call);
    }
    for (const auto& [what, count] : model.uncounted) {
        m_summary.uncounted[what] += count;
    }
    m_summary.trend.push_back(m_summary.total());
}

} // namespace assay::coverage
