// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <array>
#include <cstddef>
#include <string>
#include <string_view>

/// Vertex and edge diversity, as GenCoG defines them (Wang et al., ISSTA 2023).
namespace assay::coverage {

enum class Operator {
    Sigmoid,
    Add,
    Subtract,
    Multiply,
    Maximum,
    Minimum,
    Reshape,
    Transpose,
    Concatenate,
    Slice,
    Relu,
    LeakyRelu,
    PRelu,
    Softmax,
    Conv1d,
    Conv2d,
    MaxPool,
    AveragePool,
    Pad,
    BatchNorm,
    Dense,
    BiasAdd
};

constexpr std::size_t operatorCount = 22;
constexpr std::size_t pairCount = operatorCount * operatorCount;

struct OperatorInfo {
    Operator op = Operator::Sigmoid;
    std::string_view name; ///< GenCoG's, which is that of TVM's Relay.
    std::string_view onnx; ///< The ONNX operator that the generator writes for it.
    int space = 0;         ///< The number of distinct calls that gives the full score.
    /// The ranks of the first input, within the generator's limits.
    std::size_t minRank = 1;
    std::size_t maxRank = 5;

    /// For people: the ONNX name, with what tells apart two operators that share it.
    std::string title() const;
};

const std::array<OperatorInfo, operatorCount>& operators();
const OperatorInfo& infoOf(Operator op);

/// Whether the ranks that the generator keeps to let `consumer` take the output of `producer`.
bool canFollow(Operator producer, Operator consumer);

/// One T for each operator.
template <typename T>
struct ByOperator {
    std::array<T, operatorCount> items{};

    T& operator[](Operator op) { return items[std::size_t(op)]; }
    const T& operator[](Operator op) const { return items[std::size_t(op)]; }
};

} // namespace assay::coverage
