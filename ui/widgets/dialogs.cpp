// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/dialogs.h"

#include "ui/widgets/strings.h"

#include <QFileDialog>
#include <QMessageBox>
#include <QPushButton>
#include <QSettings>

namespace assay::ui {
namespace {

std::function<QStringList(const QString&)>& dialogAnswerer()
{
    static std::function<QStringList(const QString&)> answerer;
    return answerer;
}

QStringList askForPaths(const QString& title, const std::function<QStringList(const QString& start)>& ask)
{
    if (dialogAnswerer()) {
        return dialogAnswerer()(title);
    }
    const QString key = qs("window/lastFolder");
    QStringList paths = ask(QSettings().value(key, QDir::currentPath()).toString());
    paths.removeAll(QString());
    if (!paths.isEmpty()) {
        QSettings().setValue(key, QFileInfo(paths.first()).absolutePath());
    }
    return paths;
}

} // namespace

QString chooseFolder(QWidget* parent, const QString& title)
{
    const auto ask = [&](const QString& start) {
        return QStringList{QFileDialog::getExistingDirectory(parent, title, start)};
    };
    return askForPaths(title, ask).value(0);
}

QString chooseFile(QWidget* parent, const QString& title, const QString& filter)
{
    const auto ask = [&](const QString& start) {
        return QStringList{QFileDialog::getOpenFileName(parent, title, start, filter)};
    };
    return askForPaths(title, ask).value(0);
}

QStringList chooseFiles(QWidget* parent, const QString& title, const QString& filter)
{
    return askForPaths(
        title, [&](const QString& start) { return QFileDialog::getOpenFileNames(parent, title, start, filter); });
}

QString chooseSaveFile(QWidget* parent, const QString& title, const QString& suggested, const QString& filter)
{
    const auto ask = [&](const QString& start) {
        return QStringList{QFileDialog::getSaveFileName(parent, title, QDir(start).filePath(suggested), filter)};
    };
    return askForPaths(title, ask).value(0);
}

bool confirm(QWidget* parent, const QString& title, const QString& text, const QString& verb)
{
    if (dialogAnswerer()) {
        return !dialogAnswerer()(title).isEmpty();
    }
    QMessageBox box(QMessageBox::Warning, title, text, QMessageBox::Cancel, parent);
    box.setTextFormat(Qt::PlainText);
    const QPushButton* ahead = box.addButton(verb, QMessageBox::DestructiveRole);
    box.setDefaultButton(QMessageBox::Cancel);
    box.exec();
    return box.clickedButton() == ahead;
}

void setDialogAnswerer(std::function<QStringList(const QString&)> answerer)
{
    dialogAnswerer() = std::move(answerer);
}

} // namespace assay::ui
