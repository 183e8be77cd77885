// SPDX-License-Identifier: GPL-3.0-only
#include "ui/shell/progress_view.h"

#include "ui/shell/job.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QProgressBar>

#include <cmath>

namespace assay::ui {
namespace {

QString timeLeft(double secondsSpent, double fraction)
{
    if (secondsSpent < 1 || fraction < 0.02 || fraction >= 1) {
        return {};
    }
    const double left = secondsSpent * (1 - fraction) / fraction;
    return left < 90 ? QObject::tr(", about %1 s left").arg(std::ceil(left))
                     : QObject::tr(", about %1 min left").arg(std::round(left / 60));
}

} // namespace

ProgressView::ProgressView(Job& job, Form form)
    : m_job(&job),
      m_form(form),
      m_stage(new ElidedLabel(TextStyle::Muted)),
      m_bar(new QProgressBar),
      m_stop(button(tr("Stop"), tr("Stop this work"), [this] { m_job->stop(); }))
{
    m_bar->setTextVisible(false);
    m_bar->setAccessibleName(tr("Progress"));
    if (form == Form::Page) {
        m_stage->setAlignment(Qt::AlignCenter);
        QVBoxLayout* layout = column({m_bar, m_stage});
        layout->setSpacing(gap::large);
        layout->addWidget(m_stop, 0, Qt::AlignHCenter);
        setLayout(layout);
    } else {
        m_bar->setFixedWidth(220);
        setLayout(row({m_stage, nullptr, m_bar, m_stop}));
        hide();
    }
    m_poll.setInterval(100);
    connect(&m_poll, &QTimer::timeout, this, &ProgressView::refresh);
    connect(&job, &Job::runningChanged, this, &ProgressView::follow);
}

void ProgressView::follow(bool running)
{
    if (running) {
        m_jobClock.start();
        m_stageClock.start();
        m_poll.start();
        refresh();
    } else {
        m_poll.stop();
        setVisible(m_form == Form::Page);
    }
}

void ProgressView::refresh()
{
    if (!m_job) {
        return;
    }
    const Progress::State state = m_job->progress();
    if (state.stage != m_lastStage) {
        m_lastStage = state.stage;
        m_stageClock.start();
    }
    constexpr int steps = 1000;
    const double fraction = state.total > 0 ? std::min(1.0, 1.0 * state.done / state.total) : 0;
    m_bar->setRange(0, state.total > 0 ? steps : 0);
    m_bar->setValue(static_cast<int>(fraction * steps));
    const QString stage = state.stage.empty() ? tr("Working") : qs(state.stage);
    m_stage->setText(m_job->stopping() ? tr("Stopping…") : stage + timeLeft(m_stageClock.elapsed() / 1e3, fraction));
    m_stop->setEnabled(!m_job->stopping());
    constexpr int quietMilliseconds = 350;
    if (m_form == Form::Strip && m_jobClock.elapsed() > quietMilliseconds) {
        show();
    }
}

} // namespace assay::ui
