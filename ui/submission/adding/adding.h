// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/adding/add_dialog.h"

namespace assay::ui::submission {

class Fixing;
class Piles;
class SubmissionWorkspace;

/// Takes runs that are dropped on a tree, or an open pile, to the preview of adding them.
class Adding : public QObject {
    Q_OBJECT

public:
    Adding(SubmissionWorkspace& workspace, Fixing& fixing, Piles& piles);

protected:
    bool eventFilter(QObject* watched, QEvent* event) override;

private:
    void chooseRuns();
    void chooseTree();
    void addToOpenTree(const std::vector<fs::path>& folders);
    void ask(const Delivery& delivery);

    SubmissionWorkspace& m_workspace;
    Fixing& m_fixing;
};

} // namespace assay::ui::submission
