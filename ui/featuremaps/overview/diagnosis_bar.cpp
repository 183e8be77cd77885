// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/overview/diagnosis_bar.h"

#include "core/base/text.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QAction>
#include <QPainter>
#include <QPushButton>

namespace assay::ui::featuremaps {

namespace {

struct VerdictLook {
    Colour ink;
    std::string_view icon;
};

VerdictLook lookOf(compare::DumpVerdict verdict)
{
    using enum compare::DumpVerdict;
    switch (verdict) {
    case Agree:
        return {Colour::Good, "good"};
    case Diverges:
        return {Colour::Error, "error"};
    case Gradual:
        return {Colour::Warning, "chart"};
    case InputDiffers:
        return {Colour::Reference, "swap"};
    case Stale:
        return {Colour::Inferred, "recent"};
    case Unpaired:
        return {Colour::Muted, "link"};
    case OrderUnknown:
        break;
    }
    return {Colour::Accent, "moved"};
}

} // namespace

/// A sentence that wraps, on the tint of its verdict.
class VerdictButton : public QAbstractButton {
public:
    VerdictButton()
        : m_icon(new IconLabel({}, 20)), m_sentence(plainLabel({}, TextStyle::Heading)), m_advice(plainLabel())
    {
        setObjectName("diagnosis");
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        m_sentence->setWordWrap(true);
        // The least height of the window is reckoned at this width.
        m_sentence->setMinimumWidth(420);
        QHBoxLayout* layout = row({m_icon});
        m_advice->setWordWrap(true);
        QVBoxLayout* lines = column({m_sentence, m_advice});
        lines->setSpacing(1);
        layout->addLayout(lines, 1);
        layout->setContentsMargins(gap::medium, gap::small + 2, gap::medium, gap::small + 2);
        setLayout(layout);
    }

    void display(const compare::Diagnosis& diagnosis, bool withAdvice)
    {
        const bool leadsSomewhere = diagnosis.focusLayer.has_value();
        const VerdictLook look = lookOf(diagnosis.verdict);
        m_ink = look.ink;
        m_icon->setIcon(ui::icon(look.icon, look.ink));
        m_sentence->setText(qs(diagnosis.headline));
        m_advice->setText(qs(diagnosis.advice));
        m_advice->setVisible(withAdvice && !diagnosis.advice.empty());
        setAccessibleName(m_sentence->text());
        setAccessibleDescription(qs(verdictTitle(diagnosis.verdict)));
        setCursor(leadsSomewhere ? Qt::PointingHandCursor : Qt::ArrowCursor);
        setToolTip(leadsSomewhere ? DiagnosisBar::tr("Go to this layer, and plot the figure that shows it (G)")
                                  : QString());
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? colour(Colour::Accent) : tint(m_ink, 0.4));
        painter.setBrush(tint(m_ink, underMouse() ? 0.18 : 0.1));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }

private:
    Colour m_ink = Colour::Muted;
    IconLabel* m_icon;
    QLabel* m_sentence;
    QLabel* m_advice;
};

DiagnosisBar::DiagnosisBar(Document& document, Steps steps)
    : m_document(document),
      m_verdict(new VerdictButton),
      m_steps(steps),
      m_next(button({}, {},
                    [this] {
                        QAction* command = commandFor(m_document.study()->comparison.diagnosis);
                        command ? command->trigger() : follow();
                    })),
      m_details(paragraphLabel({}, TextStyle::Muted))
{
    QAction* explain = addCommand(this, tr("Details"), "info", "I", {});
    explain->setToolTip(tr("How the diagnosis was found, and what was assumed"));
    explain->setCheckable(true);
    m_next->setObjectName("nextStep");
    m_details->setObjectName("details");
    m_details->hide();

    QHBoxLayout* line = row({m_verdict, m_next, actionButton(explain, ButtonStyle::Flat)});
    line->setStretch(0, 1);
    QVBoxLayout* layout = column({m_details});
    layout->insertLayout(0, line);
    setLayout(layout);

    addCommand(this, tr("Go to the diagnosed layer"), {}, "G", [this] { follow(); });
    connect(m_verdict, &QAbstractButton::clicked, this, &DiagnosisBar::follow);
    connect(explain, &QAction::toggled, m_details, &QWidget::setVisible);
    connect(&document, &Document::studyChanged, this, &DiagnosisBar::refresh);
    for (const QAction* action : {steps.addBaseline, steps.addModel, steps.pairLayers}) {
        connect(action, &QAction::changed, this, &DiagnosisBar::refresh);
    }
}

void DiagnosisBar::follow()
{
    if (m_document.study() && m_document.study()->comparison.diagnosis.focusLayer) {
        m_document.selectDiagnosed();
        emit followed();
    }
    m_document.reveal();
}

QAction* DiagnosisBar::commandFor(const compare::Diagnosis& diagnosis) const
{
    using enum compare::NextStep;
    const compare::Inputs& inputs = m_document.study()->comparison.inputs;
    if (diagnosis.nextStep == AddModel && !inputs.model && m_steps.addModel->isEnabled()) {
        return m_steps.addModel;
    }
    if (diagnosis.nextStep == AddBaseline && !inputs.baseline && m_steps.addBaseline->isEnabled()) {
        return m_steps.addBaseline;
    }
    if (diagnosis.verdict == compare::DumpVerdict::Agree) {
        return m_steps.saveReport;
    }
    return diagnosis.nextStep == PairLayers || !diagnosis.focusLayer ? m_steps.pairLayers : nullptr;
}

void DiagnosisBar::refresh()
{
    if (!m_document.study()) {
        return;
    }
    const compare::Comparison& comparison = m_document.study()->comparison;
    const compare::Diagnosis& diagnosis = comparison.diagnosis;
    // Once a layer is named, the room is better spent on that layer. And a source that is not files takes no more.
    const bool cannotAdd = !m_steps.addBaseline->isEnabled() && (diagnosis.nextStep == compare::NextStep::AddModel ||
                                                                 diagnosis.nextStep == compare::NextStep::AddBaseline);
    m_verdict->display(diagnosis, !namesCulprit(diagnosis) && !cannotAdd);
    const std::string advice = namesCulprit(diagnosis) ? diagnosis.advice + ' ' : std::string();
    m_details->setText(qs(trimmed(advice + join(diagnosis.details, " ") + '\n' + join(comparison.notes, " "))));

    const QAction* command = commandFor(diagnosis);
    if (command == m_steps.pairLayers) {
        m_next->setText(command->isChecked() ? tr("Back to the layers") : tr("Pair the layers"));
    } else if (command == m_steps.saveReport) {
        m_next->setText(tr("Save a report…"));
    } else if (command) {
        m_next->setText(command->text());
    } else {
        m_next->setText(diagnosis.verdict == compare::DumpVerdict::InputDiffers ? tr("Show the input")
                                                                                : tr("Show the layer"));
    }
    m_next->setAccessibleName(m_next->text());
    m_next->setToolTip(command ? command->toolTip() : m_verdict->toolTip());
}

} // namespace assay::ui::featuremaps
