// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/shell/workspace.h"
#include "ui/submission/document.h"
#include "ui/submission/exporter.h"

class QMenu;
class QStackedWidget;

namespace assay::ui::submissions {

class Notices;
class OverviewPage;
class PreviewPage;

/// Opens and checks a submission, previews its fixes, and carries them out.
class SubmissionWorkspace : public Workspace {
    Q_OBJECT

public:
    SubmissionWorkspace();

    void open(const QStringList& paths) override;
    void openExample() override;
    void chooseAndOpen() override;
    void reload() override;

    /// Looks for changed files now, without waiting for the next time.
    void lookForChanges() { m_document.lookForChanges(); }

protected:
    void closed() override;

private:
    void addOverviewCommands();
    void addPreviewCommands();
    QMenu* makeExportMenu();
    void connectParts();
    void showPage(QWidget* page);
    void updateCommands();

    /// Checks, and then says `news` if there is any.
    void check(const Request& request, const QString& news = {});
    void showInspection(InspectionPtr inspection);
    void editOptions();
    void apply();
    void saveCopy();
    void undo();
    void discardUndoData();

    Document m_document;
    Exporter m_exporter;
    Notices* m_notices;
    OverviewPage* m_overview;
    PreviewPage* m_preview;
    QStackedWidget* m_stack;
    QAction* m_undo = nullptr;
    QAction* m_options = nullptr;
    QAction* m_export = nullptr;
    QAction* m_showPreview = nullptr;
    QAction* m_exportPlan = nullptr;
    QAction* m_apply = nullptr;
    QAction* m_saveCopy = nullptr;
};

} // namespace assay::ui::submissions
