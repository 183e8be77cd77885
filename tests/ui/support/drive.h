// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "tests/support/test.h"
#include "ui/shell/main_window.h"

#include <QAbstractItemView>
#include <QLabel>
#include <QPushButton>

#include <filesystem>

/// Uses the window as a person would. Whatever is not there to be clicked or read fails the test, by name.
namespace assay::test {

/// A shown, active main window of 1280 by 800 that owns one workspace. Its settings start empty, unless kept.
class TestWindow : public ui::MainWindow {
public:
    enum class Settings { Fresh, Kept };

    explicit TestWindow(ui::Workspace* workspace, Settings settings = Settings::Fresh);
};

/// Runs the event loop until no job is running and no filter is waiting for a pause.
void settle();

/// The visible widget of a class with this object name or accessible name.
QWidget& findWidget(const QWidget& root, const QMetaObject& type, std::string_view name);
template <typename Widget>
Widget& find(const QWidget& root, std::string_view name)
{
    return static_cast<Widget&>(findWidget(root, Widget::staticMetaObject, name));
}

/// Each of these ends with settle().
/// Clicks the visible button, check box or tab that has this text or accessible name. A final "…" may be left out.
void click(QWidget& root, std::string_view text);
/// Triggers the enabled action with this text, as from a menu.
void choose(QWidget& root, std::string_view text);
/// Clicks the first row, at any depth, with `text` in one of its cells.
void clickRow(QAbstractItemView& view, std::string_view text);
/// Presses keys, written as "Ctrl+F", on the widget that has the focus.
void press(QWidget& window, std::string_view keys);
/// Replaces the text of a line edit or spin box by typing.
void type(QWidget& edit, std::string_view text);
void drop(QWidget& target, const std::vector<std::filesystem::path>& paths);

/// Queues the answer to the next dialog of dialogs.h. No paths is Cancel; any path confirms a question.
void answerDialog(const std::vector<std::filesystem::path>& paths);

QModelIndex findRow(const QAbstractItemModel& model, std::string_view text);
/// A line for each row, with " | " between cells and two spaces for each level.
std::string modelText(const QAbstractItemModel& model);
/// A line for each visible label and button.
std::string visibleText(const QWidget& root);
/// The names of visible controls that the Tab key never gets to.
Strings controlsBeyondTab(QWidget& window);
/// The classes of visible controls that a screen reader would have no name for.
Strings unnamedControls(const QWidget& root);

} // namespace assay::test
