// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/coverage/call.h"

namespace assay::coverage {

/// A model in terms of the 22 operators.
struct MappedModel {
    std::vector<Call> calls;
    Uncounted uncounted;
};

/// Constant and Identity nodes do no work, and are neither counted nor listed as uncounted.
MappedModel mapModel(const graph::Graph& graph);

} // namespace assay::coverage
