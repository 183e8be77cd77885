// SPDX-License-Identifier: GPL-3.0-only
#include "core/coverage/operators.h"

namespace assay::coverage {

const std::array<OperatorInfo, operatorCount>& operators()
{
    using enum Operator;
    static constexpr std::array<OperatorInfo, operatorCount> all{{
        {Sigmoid, "sigmoid", "Sigmoid", 1024},
        {Add, "add", "Add", 2048},
        {Subtract, "subtract", "Sub", 2048},
        {Multiply, "multiply", "Mul", 2048},
        {Maximum, "maximum", "Max", 2048},
        {Minimum, "minimum", "Min", 2048},
        {Reshape, "reshape", "Reshape", 9216},
        {Transpose, "transpose", "Transpose", 1024},
        {Concatenate, "concatenate", "Concat", 2048, 2},
        {Slice, "strided_slice", "Slice", 1024, 2},
        {Relu, "nn.relu", "Relu", 1024},
        {LeakyRelu, "nn.leaky_relu", "LeakyRelu", 1024},
        {PRelu, "nn.prelu", "PRelu", 1024},
        {Softmax, "nn.softmax", "Softmax", 1024, 2},
        {Conv1d, "nn.conv1d", "Conv", 576, 3, 3},
        {Conv2d, "nn.conv2d", "Conv", 4608, 4, 4},
        {MaxPool, "nn.max_pool2d", "MaxPool", 3840, 4, 4},
        {AveragePool, "nn.avg_pool2d", "AveragePool", 4096, 4, 4},
        {Pad, "nn.pad", "Pad", 512, 3, 4},
        {BatchNorm, "nn.batch_norm", "BatchNormalization", 3072, 2},
        {Dense, "nn.dense", "Gemm", 48, 2, 2},
        // An ONNX Add of rank 1 is never a bias.
        {BiasAdd, "nn.bias_add", "Add", 1024, 2},
    }};
    return all;
}

std::string OperatorInfo::title() const
{
    using enum Operator;
    return std::string(onnx) + (op == Conv1d ? " 1-D" : op == Conv2d ? " 2-D" : op == BiasAdd ? " (bias)" : "");
}

const OperatorInfo& infoOf(Operator op)
{
    return operators()[std::size_t(op)];
}

bool canFollow(Operator producer, Operator consumer)
{
    return infoOf(producer).minRank <= infoOf(consumer).maxRank && infoOf(consumer).minRank <= infoOf(producer).maxRank;
}

} // namespace assay::coverage
