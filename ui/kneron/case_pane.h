// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/kneron/case_source.h"
#include "ui/widgets/column_model.h"

#include <QWidget>

class QComboBox;
class QLabel;
class QTreeView;

namespace assay::ui::kneron {

/// Which of a case's runs are compared, and the selected layer's fixed-point facts by channel.
class CasePane : public QWidget {
    Q_OBJECT
public:
    CasePane();

    /// Null hides the pane.
    void setCase(ShownCasePtr shown);
    void setLayer(const QString& name);
    /// Puts the choices back to those of the case that is shown.
    void showChoices();

signals:
    /// The user wants the same case with other runs or files.
    void requested(const assay::kneron::CaseRequest& request);

private:
    QWidget* makeFilesButton();
    void chooseFileFor(fs::path assay::kneron::NamedFiles::* file, const QString& title, const QString& filter);

    ShownCasePtr m_shown;
    QComboBox* m_mode;
    QComboBox* m_input;
    QLabel* m_heading;
    ColumnModel<std::size_t>* m_channels;
    QTreeView* m_view;
};

} // namespace assay::ui::kneron
