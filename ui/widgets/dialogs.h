// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QStringList>

#include <functional>

class QWidget;

/// Questions to the user. File dialogs start where the last one ended, and give nothing when cancelled.
/// `filter` is Qt's: "Tables (*.csv);;All files (*)".
namespace assay::ui {

QString chooseFolder(QWidget* parent, const QString& title);
QString chooseFile(QWidget* parent, const QString& title, const QString& filter = {});
QStringList chooseFiles(QWidget* parent, const QString& title, const QString& filter = {});
/// `suggested` is a name or a whole path.
QString chooseSaveFile(QWidget* parent, const QString& title, const QString& suggested, const QString& filter = {});

/// Asks before something that cannot be undone. `verb` is on the button that goes ahead.
bool confirm(QWidget* parent, const QString& title, const QString& text, const QString& verb);

/// Answers in place of the user, given the dialog's title. No paths means Cancel. An empty function ends this.
void setDialogAnswerer(std::function<QStringList(const QString& title)> answerer);

} // namespace assay::ui
