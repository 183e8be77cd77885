// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/widgets/views.h"

#include <QStyledItemDelegate>

namespace assay::ui::featuremaps {

/// Draws a quantiser's range as a frame, and the values as a bar that is red where it leaves the frame.
class RangeDelegate : public QStyledItemDelegate {
public:
    /// Each is a QPointF of the low and the high end.
    enum Role { RangeRole = FirstOwnRole, ValuesRole };

    using QStyledItemDelegate::QStyledItemDelegate;
    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override;
};

} // namespace assay::ui::featuremaps
