// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/subjects.h"

namespace assay::submission {

/// Reads and checks the description of the system whose folder under results/ this is.
SystemFacts checkSystem(const Inspector& inspector, const Entry& system,
                        std::shared_ptr<const SubmitterFacts> submitter);

/// Takes a system_type in any case and with spaces, which MLCommons' checker does not.
std::optional<SystemType> systemTypeNamed(std::string_view text);
/// The same text as MLCommons' checker wants it.
std::string plainSystemType(std::string_view text);

} // namespace assay::submission
