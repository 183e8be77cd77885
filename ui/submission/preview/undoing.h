// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QObject>

namespace assay::ui::submission {

class SubmissionDocument;
class SubmissionWorkspace;

/// Takes back what was applied, or discards what was kept for that.
class Undoing : public QObject {
    Q_OBJECT

public:
    explicit Undoing(SubmissionWorkspace& workspace);

private:
    void undo();
    void discard();

    SubmissionWorkspace& m_workspace;
    SubmissionDocument& m_document;
};

} // namespace assay::ui::submission
