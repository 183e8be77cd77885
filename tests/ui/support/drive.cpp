// SPDX-License-Identifier: GPL-3.0-only
#include "tests/ui/support/drive.h"

#include "ui/shell/workspace.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/strings.h"

#include <QAccessible>
#include <QAction>
#include <QDropEvent>
#include <QMimeData>
#include <QSettings>
#include <QTabBar>

#include <deque>

namespace assay::test {

using ui::qs;

namespace {

std::deque<QStringList> dialogAnswers;

bool captionIs(QString caption, std::string_view text)
{
    return caption.remove(u'…').trimmed() == qs(text).remove(u'…');
}

void appendRows(const QAbstractItemModel& model, const QModelIndex& parent, int depth, std::string& text)
{
    for (int row = 0; row < model.rowCount(parent); ++row) {
        QStringList cells;
        for (int column = 0; column < model.columnCount(parent); ++column) {
            cells.append(model.index(row, column, parent).data().toString());
        }
        while (!cells.isEmpty() && cells.last().isEmpty()) {
            cells.removeLast();
        }
        text += std::string(2 * depth, ' ') + cells.join(qs(" | ")).toStdString() + '\n';
        appendRows(model, model.index(row, 0, parent), depth + 1, text);
    }
}

QModelIndex findRowBelow(const QAbstractItemModel& model, const QModelIndex& parent, const QString& text)
{
    for (int row = 0; row < model.rowCount(parent); ++row) {
        const QModelIndex first = model.index(row, 0, parent);
        for (int column = 0; column < model.columnCount(parent); ++column) {
            if (first.siblingAtColumn(column).data().toString().contains(text)) {
                return first;
            }
        }
        if (const QModelIndex below = findRowBelow(model, first, text); below.isValid()) {
            return below;
        }
    }
    return {};
}

} // namespace

TestWindow::TestWindow(ui::Workspace* workspace, Settings settings)
{
    static const bool themed = (ui::applyTheme(ui::Theme::Light), true);
    Q_UNUSED(themed)
    if (settings == Settings::Fresh) {
        QSettings().clear();
    }
    dialogAnswers.clear();
    ui::setDialogAnswerer([](const QString& title) {
        if (dialogAnswers.empty()) {
            QTest::qFail(qPrintable(qs("Unexpected dialog: ") + title), __FILE__, __LINE__);
            return QStringList();
        }
        QStringList answer = dialogAnswers.front();
        dialogAnswers.pop_front();
        return answer;
    });
    addWorkspace(workspace);
    resize(1280, 800);
    show();
    activateWindow();
    QVERIFY(QTest::qWaitForWindowActive(this));
}

void settle()
{
    for (QWidget* widget : QApplication::allWidgets()) {
        if (auto* filter = qobject_cast<ui::FilterEdit*>(widget)) {
            filter->flush();
        }
    }
    do {
        QVERIFY2(QTest::qWaitFor([] { return !ui::Job::anyRunning(); }, 240'000), "A job does not end.");
        QApplication::processEvents();
    } while (ui::Job::anyRunning());
}

QWidget& findWidget(const QWidget& root, const QMetaObject& type, std::string_view name)
{
    for (QWidget* widget : root.findChildren<QWidget*>()) {
        if (type.cast(widget) && widget->isVisible() &&
            (widget->objectName() == qs(name) || widget->accessibleName() == qs(name))) {
            return *widget;
        }
    }
    const std::string message =
        fmt::format("No visible {} is called \"{}\". The window shows:\n{}", type.className(), name, visibleText(root));
    QTest::qFail(message.c_str(), __FILE__, __LINE__);
    // There is no widget to go on with, and Qt Test's handler of an abort can loop for ever.
    std::fflush(nullptr);
    std::_Exit(1);
}

void click(QWidget& root, std::string_view text)
{
    for (QAbstractButton* button : root.findChildren<QAbstractButton*>()) {
        if (button->isVisible() && button->isEnabled() &&
            (captionIs(button->text(), text) || captionIs(button->accessibleName(), text))) {
            // A stretched check box takes clicks only on its box and its text.
            QTest::mouseClick(button, Qt::LeftButton, {}, {8, button->height() / 2});
            settle();
            return;
        }
    }
    for (QTabBar* tabs : root.findChildren<QTabBar*>()) {
        for (int tab = 0; tabs->isVisible() && tab < tabs->count(); ++tab) {
            if (tabs->isTabVisible(tab) && tabs->isTabEnabled(tab) && tabs->tabText(tab).startsWith(qs(text))) {
                QTest::mouseClick(tabs, Qt::LeftButton, {}, tabs->tabRect(tab).center());
                settle();
                return;
            }
        }
    }
    QFAIL(fmt::format("Nothing to click says \"{}\". The window shows:\n{}", text, visibleText(root)).c_str());
}

void choose(QWidget& root, std::string_view text)
{
    for (QAction* action : root.findChildren<QAction*>()) {
        if (action->isEnabled() && captionIs(action->text(), text)) {
            action->trigger();
            settle();
            return;
        }
    }
    QFAIL(fmt::format("No enabled action says \"{}\".", text).c_str());
}

void clickRow(QAbstractItemView& view, std::string_view text)
{
    const QModelIndex index = findRow(*view.model(), text);
    QVERIFY2(index.isValid(), fmt::format("No row has \"{}\":\n{}", text, modelText(*view.model())).c_str());
    view.scrollTo(index);
    QTest::mouseClick(view.viewport(), Qt::LeftButton, {}, view.visualRect(index).center());
    settle();
}

void press(QWidget& window, std::string_view keys)
{
    QTest::keySequence(window.focusWidget() ? window.focusWidget() : &window, QKeySequence(qs(keys)));
    settle();
}

void type(QWidget& edit, std::string_view text)
{
    edit.setFocus();
    QTest::keySequence(&edit, QKeySequence::SelectAll);
    QTest::keyClick(&edit, Qt::Key_Delete);
    QTest::keyClicks(&edit, qs(text));
    settle();
}

void drop(QWidget& target, const std::vector<std::filesystem::path>& paths)
{
    QList<QUrl> urls;
    for (const auto& path : paths) {
        urls.append(QUrl::fromLocalFile(ui::fromPath(path)));
    }
    QMimeData data;
    data.setUrls(urls);
    QDragEnterEvent enter(target.rect().center(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&target, &enter);
    QVERIFY2(enter.isAccepted(), "The drop is refused.");
    QDropEvent dropped(target.rect().center(), Qt::CopyAction, &data, Qt::LeftButton, {});
    QApplication::sendEvent(&target, &dropped);
    settle();
}

void answerDialog(const std::vector<std::filesystem::path>& paths)
{
    QStringList& answer = dialogAnswers.emplace_back();
    for (const auto& path : paths) {
        answer.append(ui::fromPath(path));
    }
}

QModelIndex findRow(const QAbstractItemModel& model, std::string_view text)
{
    return findRowBelow(model, {}, qs(text));
}

std::string modelText(const QAbstractItemModel& model)
{
    std::string text;
    appendRows(model, {}, 0, text);
    return text;
}

std::string visibleText(const QWidget& root)
{
    std::string text;
    for (const QWidget* widget : root.findChildren<QWidget*>()) {
        const QString shown = widget->property("text").toString().trimmed();
        if (widget->isVisible() && !shown.isEmpty()) {
            text += shown.toStdString() + '\n';
        }
    }
    return text;
}

Strings controlsBeyondTab(QWidget& window)
{
    QList<QWidget*> left = window.findChildren<QWidget*>();
    left.removeIf([](const QWidget* widget) {
        return !widget->isVisible() || !widget->isEnabled() || widget->focusProxy() != nullptr ||
               (widget->focusPolicy() & Qt::TabFocus) == 0;
    });
    for (qsizetype presses = 2 * left.size(); presses > 0; --presses) {
        press(window, "Tab");
        left.removeAll(window.focusWidget());
    }
    Strings names;
    std::ranges::transform(left, std::back_inserter(names), [](const QWidget* widget) {
        return fmt::format("{} {}", widget->metaObject()->className(), widget->accessibleName().toStdString());
    });
    return names;
}

Strings unnamedControls(const QWidget& root)
{
    Strings classes;
    for (QWidget* widget : root.findChildren<QWidget*>()) {
        const bool takesFocus = (widget->focusPolicy() & Qt::TabFocus) != 0 && !widget->focusProxy();
        if (widget->isVisible() && takesFocus && !qobject_cast<QTabBar*>(widget) &&
            QAccessible::queryAccessibleInterface(widget)->text(QAccessible::Name).isEmpty()) {
            classes.emplace_back(widget->metaObject()->className());
        }
    }
    return classes;
}

} // namespace assay::test
