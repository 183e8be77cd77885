// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/flat_style.h"

#include "ui/widgets/icons.h"
#include "ui/widgets/views.h"

#include <QAbstractItemView>
#include <QPainter>
#include <QStyleOption>

namespace assay::ui {
namespace {

QRect centredSquare(const QRect& area, int side)
{
    return QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter, {side, side}, area);
}

void drawIndicator(const QStyleOption& option, QPainter& painter, bool round)
{
    const bool on = option.state.testAnyFlags(QStyle::State_On | QStyle::State_NoChange);
    const QRect box = centredSquare(option.rect, 14);
    const double radius = round ? 7 : 3;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setOpacity(option.state.testFlag(QStyle::State_Enabled) ? 1 : 0.45);
    painter.setPen(colour(on ? Colour::Accent : Colour::Muted));
    painter.setBrush(colour(on ? Colour::Accent : Colour::Surface));
    painter.drawRoundedRect(QRectF(box).adjusted(0.5, 0.5, -0.5, -0.5), radius, radius);
    if (option.state.testFlag(QStyle::State_NoChange)) {
        painter.fillRect(box.adjusted(3, 6, -3, -6), colour(Colour::OnAccent));
    } else if (on && round) {
        painter.setBrush(colour(Colour::OnAccent));
        painter.drawEllipse(QRectF(box).center(), 3.5, 3.5);
    } else if (on) {
        icon("tick", Colour::OnAccent).paint(&painter, box);
    }
    painter.restore();
}

} // namespace

FlatStyle::FlatStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

void FlatStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const
{
    switch (element) {
    case PE_IndicatorCheckBox:
    case PE_IndicatorItemViewItemCheck:
    case PE_IndicatorRadioButton:
        drawIndicator(*option, *painter, element == PE_IndicatorRadioButton);
        break;
    case PE_IndicatorBranch:
        if (option->state.testFlag(State_Children)) {
            icon(option->state.testFlag(State_Open) ? "down" : "right", Colour::Muted)
                .paint(painter, centredSquare(option->rect, 14));
        }
        break;
    case PE_IndicatorHeaderArrow:
        if (const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option)) {
            // Qt calls the indicator of a rising order SortDown.
            icon(header->sortIndicator == QStyleOptionHeader::SortDown ? "up" : "down", Colour::Accent)
                .paint(painter, option->rect);
        }
        break;
    case PE_FrameFocusRect:
        if (option->state.testFlag(State_KeyboardFocusChange)) {
            painter->save();
            painter->setPen(tint(Colour::Accent, 0.7));
            painter->setBrush(Qt::NoBrush);
            painter->drawRect(option->rect.adjusted(0, 0, -1, -1));
            painter->restore();
        }
        break;
    default:
        QProxyStyle::drawPrimitive(element, option, painter, widget);
    }
}

QSize FlatStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                  const QWidget* widget) const
{
    const QSize plain = QProxyStyle::sizeFromContents(type, option, size, widget);
    if (type == CT_ItemViewItem) {
        return {plain.width(), std::max(plain.height(), rowHeight(option->fontMetrics))};
    }
    return plain;
}

QRect FlatStyle::subElementRect(SubElement element, const QStyleOption* option, const QWidget* widget) const
{
    const auto* header = qstyleoption_cast<const QStyleOptionHeader*>(option);
    if (element != SE_HeaderArrow || !header) {
        return QProxyStyle::subElementRect(element, option, widget);
    }
    // Beside the title, on its free side, so that a title lines up with its cells.
    constexpr int side = 12;
    const QRect& section = option->rect;
    const int inset =
        std::min(gap::small + option->fontMetrics.horizontalAdvance(header->text) + 2, section.width() - side);
    const int left = header->textAlignment.testFlag(Qt::AlignRight) ? section.width() - inset - side : inset;
    return {section.left() + left, section.center().y() - side / 2 + 1, side, side};
}

int FlatStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const
{
    switch (metric) {
    case PM_FocusFrameHMargin:
        // One more than this is the margin of a cell's text, which is to equal the padding of a header.
        return qobject_cast<const QAbstractItemView*>(widget) ? gap::small - 1
                                                              : QProxyStyle::pixelMetric(metric, option, widget);
    case PM_SplitterWidth:
        return gap::medium;
    case PM_TreeViewIndentation:
    case PM_ButtonIconSize:
    case PM_ListViewIconSize:
        return 16;
    default:
        return QProxyStyle::pixelMetric(metric, option, widget);
    }
}

int FlatStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                         QStyleHintReturn* returned) const
{
    switch (hint) {
    case SH_DialogButtonBox_ButtonsHaveIcons:
    case SH_ItemView_ActivateItemOnSingleClick:
    case SH_EtchDisabledText:
        return 0;
    default:
        return QProxyStyle::styleHint(hint, option, widget, returned);
    }
}

QIcon FlatStyle::standardIcon(StandardPixmap name, const QStyleOption* option, const QWidget* widget) const
{
    switch (name) {
    case SP_LineEditClearButton:
    case SP_TitleBarCloseButton:
    case SP_DockWidgetCloseButton:
        return icon("close", Colour::Muted);
    case SP_MessageBoxWarning:
        return statusIcon(Status::Warning);
    default:
        return QProxyStyle::standardIcon(name, option, widget);
    }
}

} // namespace assay::ui
