// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QWidget>

namespace assay::ui {

/// What Tab does: moves the focus to the window's next control in reading order, or to the one before. Qt's own order
/// is that in which widgets were made, and it goes in circles at a pane that hands its focus on to a view.
bool focusNextStop(QWidget& window, bool forward);

} // namespace assay::ui
