// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/labels.h"

#include "ui/widgets/icons.h"
#include "ui/widgets/short_names.h"
#include "ui/widgets/strings.h"

#include <QPainter>

#include <array>

namespace assay::ui {
namespace {

void styleLabel(QLabel& label, TextStyle style)
{
    constexpr std::array names{"body", "muted", "heading", "title"};
    label.setTextFormat(Qt::PlainText);
    label.setProperty("textStyle", qs(names.at(static_cast<std::size_t>(style))));
    if (style == TextStyle::Heading || style == TextStyle::Title) {
        QFont font = label.font();
        font.setPointSizeF(font.pointSizeF() * (style == TextStyle::Title ? 1.9 : 1.15));
        label.setFont(font);
    }
}

} // namespace

QLabel* plainLabel(const QString& text, TextStyle style)
{
    auto* label = new QLabel;
    styleLabel(*label, style);
    label->setText(text);
    return label;
}

QLabel* paragraphLabel(const QString& text, TextStyle style)
{
    QLabel* label = plainLabel(text, style);
    label->setWordWrap(true);
    label->setTextInteractionFlags(Qt::TextSelectableByMouse);
    // A long path has no place to break, and must not widen the window.
    label->setMinimumWidth(1);
    return label;
}

ElidedLabel::ElidedLabel(TextStyle style, Qt::TextElideMode mode) : m_mode(mode)
{
    styleLabel(*this, style);
}

QSize ElidedLabel::minimumSizeHint() const
{
    return {0, fontMetrics().height()};
}

void ElidedLabel::paintEvent(QPaintEvent* /*event*/)
{
    const QRect area = contentsRect();
    const bool fits = fontMetrics().horizontalAdvance(text()) <= area.width();
    setToolTip(fits ? QString() : plainToolTip(text()));
    const QString shown = m_mode == Qt::ElideRight ? shortenedByWords(text(), fontMetrics(), area.width())
                                                   : fontMetrics().elidedText(text(), m_mode, area.width());
    QPainter(this).drawText(area, static_cast<int>(alignment()) | Qt::TextSingleLine, fits ? text() : shown);
}

IconLabel::IconLabel(QIcon icon, int side) : m_icon(std::move(icon))
{
    setFixedSize(side, side);
}

void IconLabel::setIcon(const QIcon& icon)
{
    m_icon = icon;
    update();
}

void IconLabel::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    m_icon.paint(&painter, rect());
}

Chip::Chip(Status status, const QString& text) : m_status(status)
{
    setTextFormat(Qt::PlainText);
    setText(text);
    // Room for the icon and the round ends. A change of theme would reset contents margins.
    setMargin(5);
    setIndent(29);
    setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Fixed);
}

void Chip::set(Status status, const QString& text)
{
    m_status = status;
    setText(text);
    update();
}

void Chip::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    painter.setBrush(tint(colourOf(m_status)));
    painter.drawRoundedRect(rect(), height() / 2.0, height() / 2.0);
    statusIcon(m_status).paint(&painter, QRect(7, (height() - 16) / 2, 16, 16));
    painter.setPen(colour(Colour::Text));
    painter.drawText(rect().adjusted(28, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip, text());
}

} // namespace assay::ui
