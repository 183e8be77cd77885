// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QObject>

class QAction;

namespace assay::ui::submission {

class SubmissionWorkspace;

/// Lays a published round behind the results table. It stays there until it is taken away or the results are closed.
class Ranking : public QObject {
    Q_OBJECT

public:
    explicit Ranking(SubmissionWorkspace& workspace);

private:
    void rankAgainst(const QString& path);
    void takeAway();

    SubmissionWorkspace& m_workspace;
    QAction* m_takeAway = nullptr;
};

} // namespace assay::ui::submission
