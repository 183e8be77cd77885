// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/subjects.h"

/// Which files a folder must and may hold.
namespace assay::submission {

using Names = std::initializer_list<std::string_view>;

/// The finding that some of these files are absent, if they are. An absent folder is one finding.
std::optional<Finding> findMissing(const Entry& folder, Names required);
/// Raises that finding, and returns whether all are there.
bool requireFiles(const Inspector& inspector, const Rule& rule, const Entry& folder, Names required);

enum class Strict { ByRound, Always };
/// Raises file.unexpected for each file that is neither expected nor always allowed.
void refuseOtherFiles(const Inspector& inspector, const Entry& folder, Names expected, Strict strict);
bool isAlwaysAllowed(std::string_view name);

void checkSampleOutputs(const Inspector& inspector, const ResultSubject& result);

/// A path from its result's folder on, for messages.
std::string_view belowResult(std::string_view path);

} // namespace assay::submission
