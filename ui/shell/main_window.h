// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/widgets/theme.h"

#include <QWidget>

#include <vector>

class QActionGroup;
class QStackedLayout;
class QVBoxLayout;

namespace assay::ui {

class Workspace;

/// The rail and the workspaces that it switches between. It remembers its size, the workspace in front, and the state
/// of each splitter and inner QMainWindow that has an object name.
class MainWindow : public QWidget {
    Q_OBJECT

public:
    MainWindow();

    /// Takes ownership.
    void addWorkspace(Workspace* workspace);
    const std::vector<Workspace*>& workspaces() const { return m_workspaces; }
    /// Null if there is none of that id.
    Workspace* workspace(const QString& id) const;
    Workspace* current() const;
    void setCurrent(Workspace* workspace);

    /// The theme that the user last chose on the rail.
    static Theme storedTheme();

signals:
    void currentChanged(assay::ui::Workspace* workspace);

protected:
    void closeEvent(QCloseEvent* event) override;
    bool focusNextPrevChild(bool next) override;

private:
    QAction* makeThemeAction();
    void showKeys();

    std::vector<Workspace*> m_workspaces;
    QActionGroup* m_switches;
    QVBoxLayout* m_rail;
    QStackedLayout* m_stack;
};

} // namespace assay::ui
