// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/subjects.h"

/// The rules about the root and about a submitter as a whole.
namespace assay::submission {

void checkRoot(const Inspector& inspector, const Tree& tree, const Scope& scope);
/// The finding for a tree in which `scope` has no result.
Finding emptyTreeFinding(const Tree& tree, const Scope& scope);

SubmitterFacts readSubmitter(const Inspector& inspector, const Entry& submitter);
void checkSubmitter(const Inspector& inspector, const Entry& submitter, const SubmitterFacts& facts);
void checkUpload(const Inspector& inspector, const Entry& submitter);

} // namespace assay::submission
