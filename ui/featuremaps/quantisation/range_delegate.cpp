// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/quantisation/range_delegate.h"

#include "ui/widgets/theme.h"

#include <QPainter>

#include <cmath>

namespace assay::ui::featuremaps {

void RangeDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    option.widget->style()->drawControl(QStyle::CE_ItemViewItem, &option, painter, option.widget);
    const QPointF range = index.data(RangeRole).toPointF();
    const QPointF values = index.data(ValuesRole).toPointF();
    const double low = std::min(range.x(), values.x());
    const double span = std::max(range.y(), values.y()) - low;
    if (!(span > 0) || std::isinf(span)) {
        return;
    }
    const QRectF room = option.rect.adjusted(gap::medium, gap::small, -gap::medium, -gap::small);
    const auto box = [&](QPointF ends, double inset) {
        return QRectF(room.left() + (ends.x() - low) / span * room.width(), room.top() + inset,
                      std::max((ends.y() - ends.x()) / span * room.width(), 1.0), room.height() - 2 * inset);
    };
    painter->save();
    painter->fillRect(box(values, 3), colour(Colour::Error));
    painter->fillRect(box(values, 3) & box(range, 0), colour(Colour::Accent));
    painter->setPen(colour(Colour::Muted));
    painter->drawRect(box(range, 0));
    painter->restore();
}

} // namespace assay::ui::featuremaps
