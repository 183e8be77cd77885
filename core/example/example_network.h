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
};

enum class Variant {
    Reference, ///< In float32.
    Converted, ///< Weights and outputs rounded to float16, with the fault.
};

/// The output of every layer, in the order of execution.
std::vector<FeatureMap> runNetwork(Variant variant);

} // namespace assay::example
