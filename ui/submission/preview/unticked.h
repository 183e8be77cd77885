// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <filesystem>
#include <set>
#include <string>

/// The fixes that the user has unticked, kept in the settings for the trees where that last happened.
namespace assay::ui::submission {

std::set<std::string> untickedIn(const std::filesystem::path& tree);
void rememberUnticked(const std::filesystem::path& tree, const std::set<std::string>& actionIds);

} // namespace assay::ui::submission
