// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/bar_delegate.h"

#include "ui/widgets/theme.h"
#include "ui/widgets/views.h"

#include <QPainter>

namespace assay::ui {

void BarDelegate::paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const
{
    QStyledItemDelegate::paint(painter, option, index);
    const double fraction = index.data(BarRole).toDouble();
    if (!(fraction > 0)) {
        return;
    }
    const QVariant chosen = index.data(BarColourRole);
    QColor ink = chosen.isValid() ? chosen.value<QColor>() : colour(Colour::Accent);
    // The style paints the selection and the text in one go, so the bar lies over both and lets them through.
    ink.setAlphaF(0.22F);
    QRectF bar = option.rect.adjusted(2, 3, -2, -3);
    bar.setWidth(std::max(2.0, bar.width() * std::min(fraction, 1.0)));
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setPen(Qt::NoPen);
    painter->setBrush(ink);
    painter->drawRoundedRect(bar, 3, 3);
    painter->restore();
}

} // namespace assay::ui
