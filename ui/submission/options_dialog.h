// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/snapshot.h"

#include <QDialog>

class QCheckBox;
class QComboBox;
class QLineEdit;

namespace assay::ui::submission {

/// The options of a check: all that `assay-cli check` takes.
class OptionsDialog : public QDialog {
    Q_OBJECT

public:
    OptionsDialog(Request request, QWidget* parent);

    /// The request that it was given, with the options as they now stand.
    Request request() const;

private:
    QLayout* makeFields();
    QLayout* makeSwitches();
    QLayout* makeScenarios();
    QLayout* withBrowse(QLineEdit* edit);

    Request m_request;
    QComboBox* m_round;
    QLineEdit* m_rules;
    QLineEdit* m_submitter;
    QLineEdit* m_mapping;
    QLineEdit* m_thresholds;
    QLineEdit* m_failOn;
    QLineEdit* m_ignore;
    std::vector<std::pair<bool CheckOptions::*, QCheckBox*>> m_switches;
    std::map<Scenario, QCheckBox*> m_scenarios;
};

class SubmissionWorkspace;

/// Gives the overview its Options button.
void offerOptions(SubmissionWorkspace& workspace);

} // namespace assay::ui::submission
