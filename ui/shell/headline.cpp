// SPDX-License-Identifier: GPL-3.0-only
#include "ui/shell/headline.h"

#include "ui/widgets/labels.h"

namespace assay::ui {

Headline::Headline()
    : m_title(new ElidedLabel(TextStyle::Heading, Qt::ElideMiddle)),
      m_detail(new ElidedLabel(TextStyle::Muted)),
      m_figures(row()),
      m_controls(row()),
      m_common(row())
{
    setObjectName("headline");
    setSizePolicy(QSizePolicy::Preferred, QSizePolicy::Fixed);
    QVBoxLayout* names = column({m_title, m_detail});
    names->setSpacing(1);
    m_figures->setSpacing(gap::small);
    m_controls->setSpacing(gap::small);
    m_common->setSpacing(0);

    QHBoxLayout* layout = row();
    layout->setContentsMargins(gap::large, gap::medium, gap::medium, gap::medium);
    layout->addLayout(names);
    layout->addSpacing(gap::medium);
    layout->addLayout(m_figures);
    layout->addStretch(1);
    layout->addLayout(m_controls);
    layout->addLayout(m_common);
    setLayout(layout);
}

void Headline::setTitle(const QString& title, const QString& detail)
{
    m_title->setText(title);
    m_detail->setText(detail);
    m_detail->setVisible(!detail.isEmpty());
}

void Headline::setFigures(const std::vector<Figure>& figures)
{
    while (const QLayoutItem* item = m_figures->takeAt(0)) {
        delete item->widget();
        delete item;
    }
    for (const Figure& figure : figures) {
        auto* chip = new Chip(figure.status, figure.text);
        m_figures->addWidget(chip);
        chip->show();
    }
}

void Headline::addButton(QAction* action, ButtonStyle style)
{
    addControl(actionButton(action, style));
}

void Headline::addControl(QWidget* control)
{
    m_controls->addWidget(control);
}

void Headline::addCommonButton(QAction* action)
{
    m_common->addWidget(actionButton(action, ButtonStyle::IconOnly));
}

} // namespace assay::ui
