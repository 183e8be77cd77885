// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <string>
#include <string_view>
#include <vector>

/// A small convolutional network with made-up weights, looking at a drawn picture.
namespace assay::example {

/// The conversion gets the scale of one output channel of one convolution wrong.
constexpr std::string_view faultyLayer = "block2/conv1";
constexpr int faultyChannel = 11;
constexpr float faultyGain = 1.3F;

struct FeatureMap {
    std::string name;
    std::vector<int> shape; ///< [1, channels, rows, columns], or [1, features].
    std::vector<float> values;

    /// The ONNX operator that computes it, which the input lacks, and the layers that it reads.
    std::string op;
    std::vector<std::string> inputs;
    /// Output channel by output channel, as they were trained.
    std::vector<float> weights;
    /// The side of the squares that are averaged.
    int window = 0;
};

enum class Variant {
    Reference, ///< In float32.
    Converted, ///< Weights and outputs rounded to float16, with the fault.
    Quantised, ///< Weights and outputs rounded to 8 bits.
    Device,    ///< The same, with the fault.
};

constexpr float leakySlope = 0.1F;

/// How 8-bit codes from -128 to 127 stand for a layer's values.
struct Codes {
    float scale = 1;
    int zeroPoint = 0;
};

/// Those that just span the values, and zero.
Codes codesFor(const std::vector<float>& values);
/// For each output channel, the scale at which its largest weight has the code 127.
std::vector<float> weightScales(const std::vector<float>& weights, int channels);

/// The output of every layer, in the order of execution.
std::vector<FeatureMap> runNetwork(Variant variant);

} // namespace assay::example
