// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QElapsedTimer>
#include <QPointer>
#include <QTimer>
#include <QWidget>

#include <string>

class QLabel;
class QProgressBar;
class QPushButton;

namespace assay::ui {

class Job;

/// The stage of a job, how far it has come, the time left, and Stop.
class ProgressView : public QWidget {
    Q_OBJECT

public:
    enum class Form {
        Page,  ///< Always there, one part above the other.
        Strip, ///< One line, which appears once the job has run for a moment.
    };

    ProgressView(Job& job, Form form);

private:
    void follow(bool running);
    void refresh();

    QPointer<Job> m_job;
    Form m_form;
    QLabel* m_stage;
    QProgressBar* m_bar;
    QPushButton* m_stop;
    QTimer m_poll;
    QElapsedTimer m_jobClock;
    QElapsedTimer m_stageClock;
    std::string m_lastStage;
};

} // namespace assay::ui
