// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/paperwork/form.h"

namespace assay::submission {

/// The fields that a round asks of a system, given as its folder under results/, in the round's order. They are empty,
/// except for those that the path tells.
std::vector<FormField> systemFields(const Round& round, std::string_view system, bool network);
std::vector<FormField> measurementFields(const Round& round);

/// Whether a field says whose system this is, and so is never taken from another.
bool isIdentityField(std::string_view name);

/// The text of a new file with these fields.
std::string skeletonOf(const std::vector<FormField>& fields);

} // namespace assay::submission
