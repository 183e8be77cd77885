// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include <string>
#include <string_view>

/// Changes to text that leave all other bytes as they are.
namespace assay::submission {

/// Sets a member of the outermost object of valid JSON to a string. One that is absent is put last.
std::string withJsonString(std::string json, std::string_view key, std::string_view value);

std::string withJsonKey(std::string json, std::string_view key, std::string_view renamed);
/// How an object spells a name, if it has it in any letter case. The exact spelling wins.
std::optional<std::string> keyInAnyCase(const Json& object, std::string_view name);

/// Turns np.float64(44.5) into 44.5.
std::string withoutNumberWrappers(const std::string& text);

/// The text of accuracy.txt before and after the digits of its one hash line.
std::pair<std::string, std::string> aroundHash(std::string text);

} // namespace assay::submission
