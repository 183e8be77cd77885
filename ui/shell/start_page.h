// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/shell/workspace_info.h"

#include <QWidget>

class QHBoxLayout;
class QTreeWidget;

namespace assay::ui {

class Banner;

/// What a workspace shows before anything is open: its purpose, Open, the example, a drop target and recent items.
class StartPage : public QWidget {
    Q_OBJECT

public:
    explicit StartPage(const WorkspaceInfo& info);

    Banner& banner() { return *m_banner; }
    /// A further way to start, beside Open and the example.
    void addButton(QWidget* button);
    /// Puts an item, which is one or more paths, at the top of the stored list.
    void addRecent(const QStringList& paths);
    void setDragging(bool dragging);

signals:
    void openRequested();
    void exampleRequested();
    void recentChosen(const QStringList& paths);

private:
    QWidget* makeDropTarget(const WorkspaceInfo& info);
    QWidget* makeRecentList();
    void showRecent();

    QString m_recentKey;
    Banner* m_banner;
    QHBoxLayout* m_buttons;
    QTreeWidget* m_recent;
    QWidget* m_dropTarget;
    QWidget* m_recentSection;
};

} // namespace assay::ui
