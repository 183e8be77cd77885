// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/base/json.h"

#include <vector>

/// Reading the toolchain's JSON. These throw a Failure; `what` names the value in its message.
namespace assay::kneron {

/// The message names the file.
Json readJsonFile(const fs::path& path);

/// Null unless `object` is an object with this key, in any letter case, and a value other than null.
const Json* member(const Json& object, std::string_view key);
const Json& requiredMember(const Json& object, std::string_view key, std::string_view what);
/// The first item of a list that has one; anything else as it is.
Json firstItem(const Json& value);

std::int64_t integerOf(const Json& value, std::string_view what);
/// A lone item counts as a list of one.
std::vector<std::int64_t> integersOf(const Json& value, std::string_view what);
std::vector<std::string> namesOf(const Json& value, std::string_view what);

} // namespace assay::kneron
