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

namespace assay::ui::featuremaps {

/// A sentence that wraps, on the tint of its status.
class VerdictButton : public QAbstractButton {
public:
    VerdictButton() : m_icon(new IconLabel({}, 20)), m_sentence(plainLabel({}, TextStyle::Heading))
    {
        setObjectName("diagnosis");
        setAttribute(Qt::WA_Hover);
        setFocusPolicy(Qt::TabFocus);
        m_sentence->setWordWrap(true);
        // The least height of the window is reckoned at this width.
        m_sentence->setMinimumWidth(420);
        QHBoxLayout* layout = row({m_icon});
        layout->addWidget(m_sentence, 1);
        layout->setContentsMargins(gap::medium, gap::small + 2, gap::medium, gap::small + 2);
        setLayout(layout);
    }

    void display(Status status, const QString& sentence, bool leadsSomewhere)
    {
        m_status = status;
        m_icon->setIcon(statusIcon(status));
        m_sentence->setText(sentence);
        setAccessibleName(sentence);
        setCursor(leadsSomewhere ? Qt::PointingHandCursor : Qt::ArrowCursor);
        setToolTip(leadsSomewhere ? DiagnosisBar::tr("Go to this layer and channel (G)") : QString());
        update();
    }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        QPainter painter(this);
        painter.setRenderHint(QPainter::Antialiasing);
        painter.setPen(hasFocus() ? colour(Colour::Accent) : tint(colourOf(m_status), 0.4));
        painter.setBrush(tint(colourOf(m_status), underMouse() ? 0.18 : 0.1));
        painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6);
    }

private:
    Status m_status = Status::Neutral;
    IconLabel* m_icon;
    QLabel* m_sentence;
};

namespace {

Status statusOf(const compare::Diagnosis& diagnosis)
{
    using enum compare::DumpVerdict;
    if (namesCulprit(diagnosis)) {
        return Status::Error;
    }
    if (diagnosis.verdict == Agree) {
        return Status::Good;
    }
    return diagnosis.verdict == Gradual ? Status::Info : Status::Warning;
}

} // namespace

DiagnosisBar::DiagnosisBar(Document& document, QAction* baseline, QAction* model)
    : m_document(document),
      m_verdict(new VerdictButton),
      m_baseline(actionButton(baseline)),
      m_model(actionButton(model)),
      m_details(paragraphLabel({}, TextStyle::Muted))
{
    QAction* explain = addCommand(this, tr("Details"), "info", "I", {});
    explain->setToolTip(tr("How the diagnosis was found, and what was assumed"));
    explain->setCheckable(true);
    m_details->setObjectName("details");
    m_details->hide();

    QHBoxLayout* line = row({m_verdict, m_baseline, m_model, actionButton(explain, ButtonStyle::Flat)});
    line->setStretch(0, 1);
    QVBoxLayout* layout = column({m_details});
    layout->insertLayout(0, line);
    setLayout(layout);

    const auto follow = [this] {
        m_document.selectDiagnosed();
        m_document.reveal();
    };
    addCommand(this, tr("Go to the diagnosed layer"), {}, "G", follow);
    connect(m_verdict, &QAbstractButton::clicked, this, follow);
    connect(explain, &QAction::toggled, m_details, &QWidget::setVisible);
    connect(&document, &Document::studyChanged, this, &DiagnosisBar::refresh);
    // A button shows itself whenever its action changes.
    for (const QAction* action : {baseline, model}) {
        connect(action, &QAction::changed, this, &DiagnosisBar::refresh);
    }
}

void DiagnosisBar::refresh()
{
    using enum compare::DumpVerdict;
    if (!m_document.study()) {
        return;
    }
    const compare::Comparison& comparison = m_document.study()->comparison;
    const compare::Diagnosis& diagnosis = comparison.diagnosis;
    m_verdict->display(statusOf(diagnosis), qs(diagnosis.headline), diagnosis.focusLayer.has_value());
    m_details->setText(qs(trimmed(join(diagnosis.details, " ") + '\n' + join(comparison.notes, " "))));
    m_baseline->setVisible(m_baseline->isEnabled() && diagnosis.verdict == Gradual && !comparison.inputs.baseline);
    m_model->setVisible(m_model->isEnabled() && diagnosis.verdict == OrderUnknown && !comparison.inputs.model);
}

} // namespace assay::ui::featuremaps
