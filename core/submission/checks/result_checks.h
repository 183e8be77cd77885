// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/checks/subjects.h"

/// The rules about one result. Each function is in the file of its name.
namespace assay::submission {

/// Runs all the others. `benchmark` is null for an unknown model.
ResultRecord checkResult(const Inspector& inspector, const Entry& folder, const SystemFacts& system,
                         const Benchmark* benchmark);

void checkSettings(const Inspector& inspector, ResultSubject& result);
void checkAccuracy(const Inspector& inspector, ResultSubject& result);
void checkCompliance(const Inspector& inspector, ResultSubject& result);
void checkEndpoints(const Inspector& inspector, ResultSubject& result);
void checkPower(const Inspector& inspector, ResultSubject& result);

} // namespace assay::submission
