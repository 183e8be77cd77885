// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"
#include "core/kneron/case/test_case.h"

namespace assay::kneron {

/// A case's float and fixed-point runs as dumps, for the same comparison as any other format gets. With several inputs,
/// the pool has an entry for each of TestCase::runs.
compare::Inputs dumpsOf(const std::shared_ptr<const TestCase>& found);
/// The case's ONNX model, if it tells which layer of `reference` feeds which. Otherwise null.
std::shared_ptr<const graph::Graph> modelBehind(const TestCase& found, const tensors::Dump& reference);

} // namespace assay::kneron
