// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QObject>

namespace assay::ui::submission {

class PilePage;
class SubmissionWorkspace;

/// Shows a folder of loose runs in place of the overview.
class Piles : public QObject {
    Q_OBJECT

public:
    explicit Piles(SubmissionWorkspace& workspace);

    /// For further buttons. The pile is the document's snapshot.
    QWidget* page() const;

private:
    void followSnapshot();

    SubmissionWorkspace& m_workspace;
    PilePage* m_page;
    bool m_isNew = false;
};

} // namespace assay::ui::submission
