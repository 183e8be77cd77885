// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/range_bar.h"

#include "ui/featuremaps/fields.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"

#include <QPainter>

namespace assay::ui::featuremaps {
namespace {

class ColourStrip : public QWidget {
public:
    ColourStrip(const Colouring& colouring, Pane pane) : m_colouring(colouring), m_pane(pane)
    {
        setMinimumWidth(16);
        setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        const compare::ColourMap map = m_colouring.scale(m_pane).map;
        const int top = (height() - fontMetrics().height()) / 2;
        const QRect bar(0, top, width(), fontMetrics().height());
        for (int x = 0; x < width(); ++x) {
            painter.fillRect(x, top, 1, bar.height(), QColor(compare::colourAt(map, (x + 0.5) / width())));
        }
        if (map == compare::ColourMap::PassFail) {
            for (const bool fails : {false, true}) {
                painter.setPen(qGray(compare::colourAt(map, fails)) > 125 ? Qt::black : Qt::white);
                painter.drawText(QRect(fails * width() / 2, top, width() / 2, bar.height()), Qt::AlignCenter,
                                 differenceText(fails, compare::DifferenceMode::PassFail));
            }
        }
    }

private:
    const Colouring& m_colouring;
    Pane m_pane;
};

} // namespace

RangeBar::RangeBar(Colouring& colouring, Pane pane)
    : m_colouring(colouring), m_pane(pane), m_strip(new ColourStrip(colouring, pane))
{
    const QString subject = pane == Pane::Difference ? tr("difference") : tr("value");
    m_low = new NumberBox(tr("Lowest %1").arg(subject), tr("The %1 at the left end of the colours").arg(subject), 7);
    m_high = new NumberBox(tr("Highest %1").arg(subject), tr("The %1 at the right end of the colours").arg(subject), 7);
    m_auto = button(
        {}, tr("Fit the colours to each plane. Turn it off to compare channels on one scale."),
        [this] {
            const compare::Range range = m_colouring.scale(m_pane).range;
            m_colouring.setFixed(m_pane, m_auto->isChecked() ? std::nullopt : std::optional(range));
        },
        ButtonStyle::IconOnly);
    m_auto->setIcon(icon("fit"));
    m_auto->setCheckable(true);
    m_auto->setAccessibleName(tr("Automatic %1 range").arg(subject));
    m_strip->setToolTip(pane == Pane::Difference ? tr("The colours of the difference")
                                                 : tr("The colours of reference and candidate"));
    for (NumberBox* end : {m_low, m_high}) {
        end->setButtonSymbols(QAbstractSpinBox::NoButtons);
        end->setAlignment(end == m_low ? Qt::AlignRight : Qt::AlignLeft);
        connect(end, &NumberBox::valueChanged, this, [this] {
            m_colouring.setFixed(m_pane, compare::Range{std::min(m_low->value(), m_high->value()),
                                                        std::max(m_low->value(), m_high->value())});
        });
    }
    setLayout(row({m_low, m_strip, m_high, m_auto}));
    layout()->setSpacing(3);
    connect(&colouring, &Colouring::changed, this, &RangeBar::refresh);
}

void RangeBar::refresh()
{
    const ColourScale scale = m_colouring.scale(m_pane);
    m_low->showValue(scale.range.low, 3);
    m_high->showValue(scale.range.high, 3);
    m_auto->setChecked(!m_colouring.fixed(m_pane));
    for (QWidget* control : std::initializer_list<QWidget*>{m_low, m_high, m_auto}) {
        control->setVisible(scale.map != compare::ColourMap::PassFail);
    }
    m_strip->update();
}

} // namespace assay::ui::featuremaps
