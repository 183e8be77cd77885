// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace assay {

/// The content of a file that is built into the program, by its path under resources/.
std::string resource(std::string_view path);

/// The names of the built-in files of a folder of resources/, sorted.
std::vector<std::string> resourceNames(std::string_view folder);

} // namespace assay
