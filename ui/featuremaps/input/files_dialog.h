// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/input/files.h"

#include <QDialog>

class QGridLayout;
class QLineEdit;

namespace assay::ui::featuremaps {

/// Asks for the files of a comparison. Each field also takes a drop.
class FilesDialog : public QDialog {
    Q_OBJECT
public:
    FilesDialog(Files files, QWidget* parent);

    /// A dump keeps its type and shape while its path stays the same.
    Files files() const;

private:
    QLineEdit* addField(const QString& name, const QString& hint, const QString& path, const QString& filter = {});

    Files m_given;
    QGridLayout* m_grid;
    std::array<QLineEdit*, 3> m_dumps{};
    QLineEdit* m_model;
};

/// Gives a dialog its content, and below that Cancel and a default button that says `verb`.
QPushButton* finishDialog(QDialog& dialog, QLayout* content, const QString& verb);
QString modelFilter();

} // namespace assay::ui::featuremaps
