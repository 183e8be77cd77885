// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/text_card.h"
#include "ui/submission/wording.h"

#include <QObject>

namespace assay::ui::submission {

/// A finding in full, for the card of a page that offers no fix.
std::vector<TextCard::Line> linesOf(const Finding& finding);

} // namespace assay::ui::submission
