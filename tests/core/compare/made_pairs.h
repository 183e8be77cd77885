// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/comparison.h"
#include "core/compare/layer_pair.h"
#include "tests/fixtures/tensors/made_dumps.h"

namespace assay::test {

inline compare::LayerPair pairOfFloats(const tensors::Shape& shape, const Floats& reference, const Floats& candidate)
{
    Progress progress;
    return orThrow(
        compare::LayerPair::open(floatLayer("a", shape, reference), floatLayer("a", shape, candidate), {}, progress));
}

inline compare::Comparison comparisonOf(compare::Inputs inputs, compare::Options options = {})
{
    Progress progress;
    return orThrow(compareDumps(std::move(inputs), std::move(options), progress));
}

} // namespace assay::test
