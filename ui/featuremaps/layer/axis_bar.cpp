// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/axis_bar.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"

#include <QScrollBar>
#include <QSpinBox>

namespace assay::ui::featuremaps {

AxisBar::AxisBar(LayerInspection& inspection)
    : m_inspection(inspection),
      m_rows(choiceBox(tr("Rows"), tr("The axis that runs down the heat maps. Without one, values show as curves."))),
      m_columns(choiceBox(tr("Columns"), tr("The axis that runs from left to right"))),
      m_choices(widgetOf(
          row({plainLabel(tr("Axes"), TextStyle::Muted), m_rows, plainLabel(tr("×"), TextStyle::Muted), m_columns}))),
      m_positionRow(row())
{
    m_rows->setFixedWidth(fontMetrics().horizontalAdvance(tr("none")) + 40);
    m_columns->setFixedWidth(fontMetrics().horizontalAdvance(tr("00")) + 40);
    QHBoxLayout* content = row();
    content->addLayout(m_positionRow);
    content->addWidget(m_choices);
    content->addStretch(1);
    setWidget(widgetOf(content));
    setWidgetResizable(true);
    setFocusPolicy(Qt::NoFocus);
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);

    connect(m_rows, &QComboBox::activated, this, [this] {
        const QVariant axis = m_rows->currentData();
        m_inspection.setRowAxis(axis.isValid() ? std::optional(axis.toInt()) : std::nullopt);
    });
    connect(m_columns, &QComboBox::activated, this,
            [this] { m_inspection.setColumnAxis(m_columns->currentData().toInt()); });
    connect(&inspection, &LayerInspection::planeChanged, this, &AxisBar::refresh);
    connect(horizontalScrollBar(), &QScrollBar::rangeChanged, this, &QWidget::updateGeometry);
}

QSize AxisBar::sizeHint() const
{
    const QScrollBar* bar = horizontalScrollBar();
    return {widget()->sizeHint().width() + 2 * frameWidth(),
            m_rows->sizeHint().height() + 2 + (bar->maximum() > 0 ? bar->sizeHint().height() : 0)};
}

void AxisBar::refresh()
{
    const compare::Plane& plane = m_inspection.plane();
    while (m_positions.size() < plane.position.size()) {
        addPosition();
    }
    for (int axis = 0; axis < std::ssize(m_positions); ++axis) {
        const auto [label, box] = m_positions[axis];
        const bool across = axis < std::ssize(plane.position) && axis != plane.rowAxis && axis != plane.columnAxis &&
                            m_inspection.shape()[axis] > 1;
        label->setVisible(across);
        box->setVisible(across);
        if (across) {
            const QSignalBlocker quiet(box);
            label->setText(m_inspection.axisName(axis));
            box->setAccessibleName(label->text());
            box->setMaximum(int(std::min<std::int64_t>(m_inspection.shape()[axis] - 1, INT_MAX)));
            box->setValue(int(plane.position[axis]));
            box->setToolTip(tr("The position along axis %1, from 0 to %2").arg(axis).arg(box->maximum()));
        }
    }
    refreshChoices();
    updateGeometry();
}

void AxisBar::refreshChoices()
{
    const compare::Plane& plane = m_inspection.plane();
    m_rows->clear();
    m_columns->clear();
    m_rows->addItem(tr("none"));
    for (int axis = 0; axis < std::ssize(plane.position); ++axis) {
        if (m_inspection.shape()[axis] > 1) {
            m_columns->addItem(QString::number(axis), axis);
            if (plane.rowAxis || axis != plane.columnAxis) {
                m_rows->addItem(QString::number(axis), axis);
            }
        }
    }
    m_rows->setCurrentIndex(plane.rowAxis ? m_rows->findData(*plane.rowAxis) : 0);
    m_columns->setCurrentIndex(m_columns->findData(plane.columnAxis.value_or(-1)));
    m_choices->setVisible(m_columns->count() > 1);
}

void AxisBar::addPosition()
{
    const int axis = int(m_positions.size());
    const auto [label, box] = m_positions.emplace_back(Position{plainLabel({}, TextStyle::Muted), new QSpinBox});
    box->setKeyboardTracking(false);
    m_positionRow->addWidget(label);
    m_positionRow->addWidget(box);
    connect(box, &QSpinBox::valueChanged, this, [this, axis](int index) { m_inspection.setPosition(axis, index); });
}

} // namespace assay::ui::featuremaps
