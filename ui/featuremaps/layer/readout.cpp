// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/readout.h"

#include "ui/featuremaps/layer/pane_painter.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QGridLayout>
#include <QPainter>

#include <cmath>

namespace assay::ui::featuremaps {
namespace {

class Magnifier : public QWidget {
public:
    Magnifier(const LayerInspection& inspection, const Colouring& colouring)
        : m_inspection(inspection), m_colouring(colouring)
    {
        setFixedSize(cells * cellPixels, cells * cellPixels);
        setToolTip(Readout::tr("The last heat map, magnified round the picked value"));
        connect(&inspection, &LayerInspection::pickChanged, this, qOverload<>(&QWidget::update));
        connect(&colouring, &Colouring::changed, this, qOverload<>(&QWidget::update));
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.fillRect(rect(), tint(Colour::Muted, 0.12));
        if (!m_inspection.patch()) {
            return;
        }
        constexpr int radius = LayerInspection::patchRadius;
        const Place place = *m_inspection.picked();
        const QRectF window(double(place.column - radius), double(place.row - radius), cells, cells);
        const Pane pane = m_colouring.panes().back();
        painter.drawImage(rect(), sliceImage(*m_inspection.patch(), window, size(), pane, m_colouring.scale(pane)));
        paintCellFrame(painter, QRectF(radius * cellPixels, radius * cellPixels, cellPixels, cellPixels));
    }

private:
    static constexpr int cells = 2 * LayerInspection::patchRadius + 1;
    static constexpr int cellPixels = 7;

    const LayerInspection& m_inspection;
    const Colouring& m_colouring;
};

/// Enough digits to tell two values of the type apart, as far as there is room.
int digitsFor(const tensors::Layer& layer)
{
    return tensors::isFloating(layer.type) ? (tensors::sizeOf(layer.type) > 2 ? 7 : 5) : 16;
}

} // namespace

Readout::Readout(const LayerInspection& inspection, const Colouring& colouring) : m_inspection(inspection)
{
    auto* grid = new QGridLayout(this);
    grid->setContentsMargins({});
    grid->setHorizontalSpacing(gap::small + 2);
    grid->setVerticalSpacing(1);
    grid->addWidget(new Magnifier(inspection, colouring), 0, 0, 3, 1);
    grid->addWidget(plainLabel(tr("Picked"), TextStyle::Muted), 1, 1);
    grid->addWidget(plainLabel(tr("Pointer"), TextStyle::Muted), 2, 1);
    const std::array titles{tr("Index"), paneName(Pane::Reference), paneName(Pane::Candidate),
                            paneName(Pane::Difference), tr("Verdict")};
    const std::array weights{14, 11, 11, 10, 4};
    for (int field = 0; field < std::ssize(titles); ++field) {
        const auto add = [&](int line, TextStyle style, const QString& name) {
            auto* label = new ElidedLabel(style, Qt::ElideMiddle);
            label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
            label->setObjectName(name);
            grid->addWidget(label, line, field + 2);
            return label;
        };
        // A verdict speaks for itself, and has no room for a title.
        add(0, TextStyle::Muted, {})->setText(field + 1 < std::ssize(titles) ? titles[field] : QString());
        m_picked[field] = add(1, TextStyle::Body, qs("picked") + titles[field]);
        m_hovered[field] = add(2, TextStyle::Body, qs("hovered") + titles[field]);
        grid->setColumnStretch(field + 2, weights[field]);
    }
    setMaximumWidth(720);
    connect(&inspection, &LayerInspection::pickChanged, this, &Readout::showPicked);
    connect(&inspection, &LayerInspection::planeChanged, this, [this] { showHovered(std::nullopt); });
}

void Readout::showHovered(std::optional<compare::Sample> sample)
{
    fill(m_hovered, sample);
}

void Readout::showPicked()
{
    const compare::Cell* cell = m_inspection.patch() ? cellAt(*m_inspection.patch(), *m_inspection.picked()) : nullptr;
    fill(m_picked, cell ? std::optional(cell->worst) : std::nullopt);
}

void Readout::fill(const Line& line, std::optional<compare::Sample> sample) const
{
    std::array<QString, 5> texts;
    if (sample) {
        texts[0] = shapeText(tensors::positionOf(sample->index, m_inspection.shape()));
        texts[1] = numberText(sample->reference, digitsFor(*m_inspection.layer()->reference));
    }
    if (sample && m_inspection.compared()) {
        const std::array verdicts{tr("pass"), tr("fail"), qs("NaN"), qs("Inf")};
        const compare::DifferenceMode mode = m_inspection.mode() == compare::DifferenceMode::PassFail
                                                 ? compare::DifferenceMode::Signed
                                                 : m_inspection.mode();
        const compare::Tolerance tolerance = m_inspection.tolerance();
        texts[2] = numberText(sample->candidate, digitsFor(*m_inspection.layer()->candidate));
        texts[3] = differenceText(compare::differenceOf(sample->reference, sample->candidate, mode, tolerance), mode);
        texts[4] = verdicts.at(std::size_t(compare::judge(sample->reference, sample->candidate, tolerance)));
    }
    for (std::size_t field = 0; field < line.size(); ++field) {
        line[field]->setText(texts[field]);
    }
}

} // namespace assay::ui::featuremaps
