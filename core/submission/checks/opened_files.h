// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/subjects.h"

/// Files that no rule needs, but that MLCommons' checker opens if they are there. It stops at one that it cannot read.
namespace assay::submission {

/// Raises file.unreadable if a folder has the name of such a file.
void refuseFolderForFile(const Inspector& inspector, const Entry& file);

/// The files of compliance tests that were not checked, and the accuracy.txt of an endpoints result.
void checkUnneededFiles(const Inspector& inspector, const ResultSubject& result);

} // namespace assay::submission
