// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

/// Test cases and per-layer dumps of Kneron's toolchain.
namespace assay::kneron {

/// Every dump file's name starts with this.
constexpr std::string_view layerPrefix = "layer_";
/// Stands between a body tensor's name and its iteration.
constexpr std::string_view iterationInfix = "_iteration_";

/// A tensor's name as files have it, with each slash replaced.
std::string flatName(std::string_view tensor);

/// What the names of a tensor's dump files start with. Different tensors can have the same stem.
std::string fileStem(std::string_view tensor, bool isInput, bool isOutput, std::optional<std::int64_t> iteration);

/// "yolo" for "yolo.quan.wqbi.bie".
std::string modelBaseName(std::string_view fileName);

/// A case's name without the remark and the hash that differ from report to report.
std::string cleanCaseName(std::string_view name);

/// The number after "model_", or the toolchain's default.
std::int64_t modelId(std::string_view caseName);

/// Whether `text` holds `name` as a whole, and not as a part of a longer file name.
bool mentions(std::string_view text, std::string_view name);

} // namespace assay::kneron
