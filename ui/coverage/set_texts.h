// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/coverage/model_set.h"
#include "ui/shell/headline.h"
#include "ui/widgets/banner.h"

/// What the workspace says of its sets in words.
namespace assay::ui::coverage {

QString nameOfModels(const QStringList& paths);
QString nameOfGenerated(const GenerateOptions& options);

void showHeadline(Headline& headline, const ShownSets& sets);

/// Tells what the figures leave out or assume, if anything. `showList` leads to the details.
void showRemarks(Banner& banner, const ShownSets& sets, std::function<void()> showList);

} // namespace assay::ui::coverage
