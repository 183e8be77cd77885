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

void showFitting(QLabel& label, int digits, const std::function<QString(int digits)>& text)
{
    label.setToolTip(text(digits));
    while (digits > 1 && label.fontMetrics().horizontalAdvance(text(digits)) > label.width()) {
        --digits;
    }
    label.setText(text(digits));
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
    const std::array titles{
        tr("Index"),  paneName(Pane::Reference), paneName(Pane::Candidate), paneName(Pane::Difference), tr("Steps"),
        tr("Verdict")};
    for (int field = 0; field < FieldCount; ++field) {
        const auto add = [&](int line, TextStyle style, const QString& name) {
            QLabel* label = plainLabel({}, style);
            // Only the titles set the widths, which would otherwise change with each value.
            label->setSizePolicy(line == 0 ? QSizePolicy::Minimum : QSizePolicy::Ignored, QSizePolicy::Fixed);
            label->setObjectName(name);
            grid->addWidget(label, line, field + 2);
            return label;
        };
        m_titles[field] = add(0, TextStyle::Muted, {});
        // A verdict speaks for itself, and has no room for a title.
        m_titles[field]->setText(field == Verdict ? QString() : titles[field]);
        m_titles[field]->setMinimumWidth(
            fontMetrics().horizontalAdvance(field == Verdict ? tr("pass") : titles[field]));
        m_picked[field] = add(1, TextStyle::Body, qs("picked") + titles[field]);
        m_hovered[field] = add(2, TextStyle::Body, qs("hovered") + titles[field]);
        grid->setColumnStretch(field + 2, field >= Reference && field <= Difference ? 1 : 0);
    }
    // Where it does not fit, the layer's view moves it and the window keeps its size.
    setMinimumWidth(1);
    setMaximumWidth(720);
    connect(&inspection, &LayerInspection::layerChanged, this, &Readout::showLayer);
    connect(&inspection, &LayerInspection::pickChanged, this, &Readout::showPicked);
    connect(&inspection, &LayerInspection::planeChanged, this, [this] { showHovered(std::nullopt); });
}

void Readout::showLayer()
{
    constexpr int widest = 220;
    m_titles[Index]->setMinimumWidth(std::clamp(fontMetrics().horizontalAdvance(shapeText(m_inspection.shape())),
                                                fontMetrics().horizontalAdvance(m_titles[Index]->text()), widest));
    m_titles[Reference]->setText(m_inspection.showsOwnError() ? tr("Expected") : paneName(Pane::Reference));
    for (const Line* line : {&m_titles, &m_picked, &m_hovered}) {
        (*line)[Steps]->setVisible(m_inspection.shown().steps && m_inspection.study()->hasSteps);
    }
}

void Readout::resizeEvent(QResizeEvent* /*event*/)
{
    showPicked();
}

void Readout::showHovered(std::optional<compare::Cell> cell)
{
    fill(m_hovered, cell ? &*cell : nullptr);
}

void Readout::showPicked()
{
    fill(m_picked, m_inspection.patch() ? cellAt(*m_inspection.patch(), *m_inspection.picked()) : nullptr);
}

void Readout::fill(const Line& line, const compare::Cell* cell) const
{
    std::ranges::for_each(line, &QLabel::clear);
    if (!cell) {
        return;
    }
    const compare::PairResult& shown = m_inspection.shown();
    const double a = cell->worst.reference;
    const double b = cell->worst.candidate;
    line[Index]->setText(shapeText(tensors::positionOf(cell->worst.index, m_inspection.shape())));
    showFitting(*line[Reference], digitsFor(*shown.reference), [&](int digits) { return numberText(a, digits); });
    if (!m_inspection.compared()) {
        return;
    }
    showFitting(*line[Candidate], digitsFor(*shown.candidate), [&](int digits) { return numberText(b, digits); });
    if (cell->leftOut) {
        return line[Difference]->setText(tr("not judged"));
    }
    using enum compare::DifferenceMode;
    const compare::DifferenceMode mode = m_inspection.mode() == PassFail ? Signed : m_inspection.mode();
    const compare::Tolerance tolerance = m_inspection.tolerance();
    showFitting(*line[Difference], 4,
                [&](int digits) { return differenceText(differenceOf(a, b, mode, tolerance), mode, digits); });
    if (shown.steps) {
        const double steps = differenceOf(a, b, Signed, tolerance) / shown.steps->step;
        showFitting(*line[Steps], 3, [&](int digits) { return numberText(std::round(steps * 10) / 10, digits); });
    }
    const std::array verdicts{tr("pass"), tr("fail"), qs("NaN"), qs("Inf")};
    line[Verdict]->setText(verdicts.at(std::size_t(compare::judge(a, b, tolerance))));
}

} // namespace assay::ui::featuremaps
