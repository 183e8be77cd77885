// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/thresholds/version.h"

/// Reads free text that lists software, such as "TensorRT 10.11, CUDA 12.9". Letter case does not matter, and common
/// short names count: "tf" names TensorFlow.
namespace assay::thresholds {

/// "TensorRT-LLM" does not name TensorRT.
bool namesFramework(std::string_view text, std::string_view framework);

/// The first version that directly follows the framework's name, as far as it follows PEP 440.
std::optional<Version> versionIn(std::string_view text, std::string_view framework);

/// The first name that a version follows, as it is written; empty if there is none.
std::string firstVersionedFramework(std::string_view text);

} // namespace assay::thresholds
