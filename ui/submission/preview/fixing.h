// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QObject>

namespace assay::ui::submission {

class Exporter;
class PreviewPage;
class SubmissionDocument;
class SubmissionWorkspace;

/// The preview of the fixes, with Apply and "Save a copy".
class Fixing : public QObject {
    Q_OBJECT

public:
    explicit Fixing(SubmissionWorkspace& workspace);

    /// Call it after all other buttons of the overview are there, or "Preview fixes" moves to where "Apply" appears.
    void addButtons(Exporter& exporter);

    void showPreview();

private:
    void leave();
    void apply();
    void saveCopy();

    SubmissionWorkspace& m_workspace;
    SubmissionDocument& m_document;
    PreviewPage* m_page;
};

} // namespace assay::ui::submission
