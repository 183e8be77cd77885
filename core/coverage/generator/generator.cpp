// SPDX-License-Identifier: GPL-3.0-only
#include "core/coverage/generator/generator.h"

#include <algorithm>

namespace assay::coverage {
namespace {

/// The worth of a whole operator's score.
constexpr std::int64_t fullScore = 1 << 24;
constexpr std::int64_t newPairWorth = fullScore / 256;
constexpr std::int64_t pairPromise = fullScore / 1024;
/// A promise counts for this fraction of what it may bring.
constexpr std::int64_t promiseDivisor = 16;
/// Breaks ties at random.
constexpr std::int64_t jitter = fullScore / 16384;
/// One call in so many goes to a random operator. Those with large spaces add little, but they need testing too.
constexpr std::size_t freeChoiceEvery = 16;
constexpr int draftsPerOperator = 3;
constexpr int startShapesTried = 12;

bool takesRank(Operator op, const Shape& shape)
{
    return shape.size() >= infoOf(op).minRank && shape.size() <= infoOf(op).maxRank;
}

/// How many distinct calls the operator has on one shape; 0 if there are too many to run out of.
int callsPerShape(Operator op)
{
    using enum Operator;
    switch (op) {
    case Sigmoid:
    case Transpose:
    case Slice:
    case Relu:
    case LeakyRelu:
    case PRelu:
    case Softmax:
    case BatchNorm:
    case BiasAdd:
        return 1;
    case Pad:
        return 2;
    case Dense:
        return bounds::size;
    default:
        return 0;
    }
}

} // namespace

graph::Graph Generator::next()
{
    GraphBuilder builder(startShape(), m_random);
    for (std::size_t i = 0; i < bounds::operatorsPerGraph; ++i) {
        const auto chosen = nextCall(builder);
        record(builder.add(chosen.draft, chosen.anchor), chosen.draft.operands[chosen.draft.anchor]);
    }
    return std::move(builder).finish();
}

Shape Generator::startShape()
{
    Shape best;
    std::int64_t bestScore = -1;
    for (int i = 0; i < startShapesTried; ++i) {
        const auto shape = randomShape(m_random.between(2, bounds::rank), m_random);
        if (const auto score = promise(shape); score > bestScore) {
            best = shape;
            bestScore = score;
        }
    }
    return best;
}

Generator::Candidate Generator::nextCall(const GraphBuilder& builder)
{
    Candidate best;
    if (m_random.oneIn(freeChoiceEvery)) {
        improve(best, operators()[m_random.below(operatorCount)].op, builder);
    }
    if (best.score < 0) {
        for (const auto& info : operators()) {
            improve(best, info.op, builder);
        }
    }
    return best;
}

void Generator::improve(Candidate& best, Operator op, const GraphBuilder& builder)
{
    for (int i = 0; i < draftsPerOperator; ++i) {
        const auto anchor = anchorFor(op, builder);
        if (!anchor) {
            return;
        }
        const auto& tensor = builder.tensors()[*anchor];
        auto draft = draftCall(op, tensor.shape, m_random);
        std::int64_t score = m_random.between(0, jitter);
        score += m_tally.has(op, draft.signature) ? 0 : worth(op);
        score += isNewPair(tensor, op) ? newPairWorth : 0;
        score += builder.hasShape(draft.result) ? 0 : promise(draft.result) / promiseDivisor;
        const bool producerIsThere = std::ranges::any_of(builder.tensors(), [&](const auto& other) {
            return other.producer == op && other.shape.size() == draft.result.size();
        });
        score += !producerIsThere && leadsToNewPair(op, draft.result) ? pairPromise : 0;
        if (score > best.score) {
            best = {std::move(draft), *anchor, score};
        }
    }
}

/// Prefers a tensor that makes a new pair, then one of a shape that is new to the operator, then one that is little
/// used, which makes graphs deep and keeps their outputs few.
std::optional<std::size_t> Generator::anchorFor(Operator op, const GraphBuilder& builder)
{
    std::optional<std::size_t> best;
    std::int64_t bestScore = 0;
    for (std::size_t i = 0; i < builder.tensors().size(); ++i) {
        const auto& tensor = builder.tensors()[i];
        if (!takesRank(op, tensor.shape)) {
            continue;
        }
        const auto score = (isNewPair(tensor, op) ? 4000 : 0) + (isSpent(op, tensor.shape) ? 0 : 2000) -
                           50 * tensor.uses + m_random.between(0, 59);
        if (!best || score > bestScore) {
            best = i;
            bestScore = score;
        }
    }
    return best;
}

/// Of one new vertex. It is worth a little even when the score is full, so that long runs do not repeat themselves.
std::int64_t Generator::worth(Operator op) const
{
    return covered().vertices[op] < std::uint64_t(infoOf(op).space) ? fullScore / infoOf(op).space : jitter;
}

std::int64_t Generator::promise(const Shape& shape) const
{
    const auto found = m_callsOn.find(shape);
    std::int64_t sum = 0;
    for (const auto& info : operators()) {
        const int made = found == m_callsOn.end() ? 0 : found->second[info.op];
        const int possible = info.op == Operator::Conv1d ? made + 4 : callsPerShape(info.op);
        sum += takesRank(info.op, shape) ? std::max(0, possible - made) * worth(info.op) : 0;
    }
    return sum;
}

bool Generator::isNewPair(const GraphBuilder::Tensor& tensor, Operator consumer) const
{
    return tensor.producer && covered().edges[*tensor.producer][consumer] == 0;
}

bool Generator::leadsToNewPair(Operator producer, const Shape& result) const
{
    return std::ranges::any_of(operators(), [&](const OperatorInfo& consumer) {
        return covered().edges[producer][consumer.op] == 0 && takesRank(consumer.op, result);
    });
}

bool Generator::isSpent(Operator op, const Shape& shape) const
{
    if (callsPerShape(op) == 0) {
        return false;
    }
    const auto found = m_callsOn.find(shape);
    return found != m_callsOn.end() && found->second[op] >= callsPerShape(op);
}

void Generator::record(const Call& call, const Shape& input)
{
    m_callsOn[input][call.op] += m_tally.has(call.op, call.signature) ? 0 : 1;
    m_tally.add(call);
}

} // namespace assay::coverage
