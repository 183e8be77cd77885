// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/banner.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/labels.h"

#include <QAccessible>
#include <QPainter>

namespace assay::ui {

Banner::Banner() : m_icon(new IconLabel({}, 18)), m_text(paragraphLabel()), m_offers(row())
{
    const auto dismiss = [this] {
        clear();
        emit dismissed();
    };
    QPushButton* close = button({}, tr("Dismiss"), dismiss, ButtonStyle::IconOnly);
    close->setIcon(icon("close", Colour::Muted));
    close->setAccessibleName(tr("Dismiss"));

    QHBoxLayout* layout = row({m_icon});
    layout->setContentsMargins(gap::medium, gap::small, gap::small, gap::small);
    layout->addWidget(m_text, 1);
    layout->addLayout(m_offers);
    layout->addWidget(close);
    setLayout(layout);
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Maximum);
    hide();
}

void Banner::showMessage(Status status, const QString& text, std::vector<Offer> offers)
{
    clear();
    m_status = status;
    m_icon->setIcon(statusIcon(status));
    m_text->setText(text);
    for (Offer& offer : offers) {
        m_offers->addWidget(button(offer.text, offer.text, std::move(offer.accept)));
    }
    setAccessibleName(text);
    show();
    QAccessibleEvent alert(this, QAccessible::Alert);
    QAccessible::updateAccessibility(&alert);
}

void Banner::clear()
{
    hide();
    m_text->clear();
    while (const QLayoutItem* item = m_offers->takeAt(0)) {
        // An offer's own click may be what brought us here.
        item->widget()->hide();
        item->widget()->deleteLater();
        delete item;
    }
}

QString Banner::text() const
{
    return m_text->text();
}

void Banner::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(tint(colourOf(m_status), 0.4));
    painter.setBrush(tint(colourOf(m_status), 0.1));
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
}

} // namespace assay::ui
