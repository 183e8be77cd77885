// SPDX-License-Identifier: GPL-3.0-only
#include "core/mixing/output_figures.h"

#include "core/compare/layer_pair.h"
#include "core/compare/measuring/sums.h"

#include <cmath>

namespace assay::mixing {

compare::Figures outputFigures(const tensors::Layer& reference, const tensors::Layer& candidate, Progress& progress)
{
    if (reference.shape != candidate.shape) {
        throwFailure("The output {} has the shape {} on one side and {} on the other.", reference.name,
                     tensors::formatShape(reference.shape), tensors::formatShape(candidate.shape));
    }
    return compare::sumsOf(orThrow(compare::LayerPair::open(reference, candidate, {}, progress)), {}, {}, progress)
        .figures;
}

double outputSnr(const compare::Figures& figures)
{
    return figures.strays() > 0 ? -INFINITY : figures.snr().value_or(INFINITY);
}

} // namespace assay::mixing
