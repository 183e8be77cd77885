// SPDX-License-Identifier: GPL-3.0-only
#include "ui/shell/main_window.h"

#include "ui/shell/keys_dialog.h"
#include "ui/shell/tab_order.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"

#include <QActionGroup>
#include <QMainWindow>
#include <QMenu>
#include <QSettings>
#include <QSplitter>
#include <QStackedLayout>
#include <QToolButton>

namespace assay::ui {
namespace {

constexpr std::array themeNames{"system", "light", "dark"};

QToolButton* railButton(QAction* action)
{
    auto* made = new QToolButton;
    made->setDefaultAction(action);
    made->setToolButtonStyle(Qt::ToolButtonTextUnderIcon);
    made->setPopupMode(QToolButton::InstantPopup);
    made->setIconSize({22, 22});
    made->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
    QFont font = made->font();
    font.setPointSizeF(font.pointSizeF() * 0.88);
    made->setFont(font);
    return made;
}

/// Calls `visit(part, settingsKey)` for each part of a workspace whose state is remembered.
template <typename Visit>
void forEachRemembered(const Workspace& workspace, Visit visit)
{
    const auto visitAll = [&](const auto& parts) {
        for (auto* part : parts) {
            if (!part->objectName().isEmpty()) {
                visit(*part, workspace.info().id + qs("/layout/") + part->objectName());
            }
        }
    };
    visitAll(workspace.findChildren<QSplitter*>());
    visitAll(workspace.findChildren<QMainWindow*>());
}

} // namespace

MainWindow::MainWindow() : m_switches(new QActionGroup(this)), m_rail(column()), m_stack(new QStackedLayout)
{
    setWindowTitle(qs("Assay"));
    setWindowIcon(icon("assay"));
    QAction* keys = addCommand(this, tr("Keys"), "keys", {}, [this] { showKeys(); });
    keys->setShortcuts({QKeySequence(Qt::Key_Question), QKeySequence(Qt::Key_F1)});
    keys->setToolTip(tr("List the keys (?)"));
    addCommand(this, tr("Quit"), {}, "Ctrl+Q", [this] { close(); });

    m_rail->setContentsMargins(gap::small, gap::medium, gap::small, gap::medium);
    m_rail->setSpacing(4);
    m_rail->addStretch(1);
    m_rail->addWidget(railButton(makeThemeAction()));
    m_rail->addWidget(railButton(keys));
    auto* rail = new QFrame;
    rail->setObjectName("rail");
    rail->setLayout(m_rail);
    rail->setSizePolicy(QSizePolicy::Fixed, QSizePolicy::Preferred);

    QHBoxLayout* layout = row({rail});
    layout->setSpacing(0);
    layout->addLayout(m_stack, 1);
    setLayout(layout);
    if (!restoreGeometry(QSettings().value("window/geometry").toByteArray())) {
        resize(1280, 800);
    }
}

QAction* MainWindow::makeThemeAction()
{
    auto* menu = new QMenu(this);
    auto* choices = new QActionGroup(menu);
    const std::array titles{tr("As the system"), tr("Light"), tr("Dark")};
    for (const Theme theme : {Theme::System, Theme::Light, Theme::Dark}) {
        const auto index = static_cast<std::size_t>(theme);
        QAction* choice = choices->addAction(menu->addAction(titles.at(index)));
        choice->setCheckable(true);
        choice->setChecked(theme == currentTheme());
        connect(choice, &QAction::triggered, this, [theme, index] {
            QSettings().setValue("window/theme", qs(themeNames.at(index)));
            applyTheme(theme);
        });
    }
    QAction* action = addCommand(this, tr("Theme"), "theme", {}, {});
    action->setToolTip(tr("Choose light or dark"));
    action->setMenu(menu);
    return action;
}

Theme MainWindow::storedTheme()
{
    const std::string stored = QSettings().value("window/theme").toString().toStdString();
    const auto found = std::ranges::find(themeNames, stored);
    return found == themeNames.end() ? Theme::System : static_cast<Theme>(found - themeNames.begin());
}

void MainWindow::addWorkspace(Workspace* workspace)
{
    const WorkspaceInfo& info = workspace->info();
    m_workspaces.push_back(workspace);
    m_stack->addWidget(workspace);
    const std::string key = fmt::format("Ctrl+{}", m_workspaces.size());
    QAction* action = addCommand(this, info.title, info.id.toStdString(), key, [=, this] { setCurrent(workspace); });
    action->setToolTip(plainToolTip(qs("%1 (%2)").arg(info.purpose, qs(key))));
    action->setCheckable(true);
    m_switches->addAction(action);
    connect(workspace, &Workspace::handOver, this, [this](const QString& id, const QStringList& paths) {
        if (Workspace* other = this->workspace(id)) {
            setCurrent(other);
            other->open(paths);
        }
    });
    m_rail->insertWidget(static_cast<int>(m_workspaces.size()) - 1, railButton(action));

    const QSettings settings;
    forEachRemembered(*workspace, [&](auto& part, const QString& name) {
        if (settings.contains(name)) {
            part.restoreState(settings.value(name).toByteArray());
        }
    });
    if (m_workspaces.size() == 1 || settings.value("window/workspace") == info.id) {
        setCurrent(workspace);
    }
}

Workspace* MainWindow::workspace(const QString& id) const
{
    const auto found = std::ranges::find(m_workspaces, id, [](const Workspace* each) { return each->info().id; });
    return found == m_workspaces.end() ? nullptr : *found;
}

Workspace* MainWindow::current() const
{
    return static_cast<Workspace*>(m_stack->currentWidget());
}

void MainWindow::setCurrent(Workspace* workspace)
{
    m_stack->setCurrentWidget(workspace);
    m_switches->actions().at(m_stack->currentIndex())->setChecked(true);
    setWindowTitle(tr("%1 – Assay").arg(workspace->info().title));
    workspace->setFocus();
    emit currentChanged(workspace);
}

void MainWindow::showKeys()
{
    if (!current()) {
        return;
    }
    std::vector<Workspace::Key> everywhere;
    for (const QAction* action : m_switches->actions()) {
        everywhere.push_back({action->shortcut().toString(QKeySequence::NativeText), action->text()});
    }
    everywhere.push_back({tr("Tab"), tr("Go to the next control")});
    everywhere.push_back({tr("? or F1"), tr("List the keys")});
    everywhere.push_back({tr("Ctrl+Q"), tr("Quit")});
    auto* dialog = new KeysDialog(*current(), everywhere, this);
    dialog->setAttribute(Qt::WA_DeleteOnClose);
    dialog->open();
}

bool MainWindow::focusNextPrevChild(bool next)
{
    return focusNextStop(*this, next);
}

void MainWindow::closeEvent(QCloseEvent* event)
{
    QSettings settings;
    settings.setValue("window/geometry", saveGeometry());
    for (const Workspace* workspace : m_workspaces) {
        if (workspace == current()) {
            settings.setValue("window/workspace", workspace->info().id);
        }
        forEachRemembered(*workspace, [&](const auto& part, const QString& name) {
            // A part that has never been laid out has no sizes worth keeping.
            if (part.testAttribute(Qt::WA_Resized) && !part.testAttribute(Qt::WA_PendingResizeEvent)) {
                settings.setValue(name, part.saveState());
            }
        });
    }
    QWidget::closeEvent(event);
}

} // namespace assay::ui
