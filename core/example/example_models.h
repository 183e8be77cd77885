// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/example/example_network.h"

/// The example network as the bytes of ONNX files. `reference` is what runNetwork() gives for Variant::Reference.
namespace assay::example {

std::string floatModel(const std::vector<FeatureMap>& reference);
/// In QDQ form, with the names that ONNX Runtime's quantiser gives. It computes Variant::Quantised.
std::string quantisedModel(const std::vector<FeatureMap>& reference);

} // namespace assay::example
