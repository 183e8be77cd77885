// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/table/table_kinds.h"

namespace assay::ui::featuremaps {

/// What each layer is compared with, and why.
TableKind pairsTable();

/// What was done to the stored values of a pair; empty if nothing.
QString conversionOf(const compare::LayerResult& layer);
/// Whether values had a say in any pair.
bool hasLikenesses(const Study& study);
QString likenessText(std::optional<double> likeness);
QString likenessToolTip();

} // namespace assay::ui::featuremaps
