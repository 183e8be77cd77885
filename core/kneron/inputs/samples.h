// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

#include <vector>

/// The input folders of a case. There is one for each graph input, and files of the same name in them form a sample.
namespace assay::kneron {

constexpr std::string_view calibrationInputs = "knerex_input";
constexpr std::string_view simulationInputs = "simulator_input";
/// Normally a link to the first sample.
constexpr std::string_view testInput = "test_input.txt";

/// The folder of a kind for graph input number `input`, whether it exists or not.
fs::path inputFolder(const fs::path& caseFolder, std::string_view kind, std::size_t input);
/// Those that exist, up to the first gap.
std::vector<fs::path> inputFolders(const fs::path& caseFolder, std::string_view kind);
/// Those that the simulator reads: its own, or else the calibration data.
std::vector<fs::path> simulationFolders(const fs::path& caseFolder);

/// The names of a folder's text files: test_input.txt first, then the rest sorted.
std::vector<std::string> sampleNames(const fs::path& folder);

/// Whether two samples have the same values for every graph input.
bool sameSample(const std::vector<fs::path>& folders, std::string_view first, std::string_view second);

} // namespace assay::kneron
