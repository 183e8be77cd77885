// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/input/files.h"
#include "ui/shell/job.h"

#include <QDialog>

class QCheckBox;
class QFormLayout;
class QLabel;

namespace assay::ui::featuremaps {

class InputsField;
class PathField;

/// Asks for the files of a comparison. The fields for running models appear once a model is named.
class FilesDialog : public QDialog {
    Q_OBJECT
public:
    FilesDialog(Files files, QWidget* parent);

    /// A dump keeps its type and shape while its path stays the same.
    Files files() const;

protected:
    bool event(QEvent* event) override;

private:
    void arrange();
    bool isComplete() const;
    void tryRuntime();

    Files m_given;
    QFormLayout* m_form;
    std::array<PathField*, 3> m_dumps{};
    PathField* m_model;
    PathField* m_candidateModel;
    InputsField* m_inputs;
    QCheckBox* m_replay;
    PathField* m_runtime;
    QLabel* m_runtimeState;
    QPushButton* m_ahead = nullptr;
    /// The library that m_runtimeState is about.
    std::optional<QString> m_tried;
    Job m_trying{Pool::Interactive};
};

/// Gives a dialog its content, and below that Cancel and a default button that says `verb`.
QPushButton* finishDialog(QDialog& dialog, QLayout* content, const QString& verb);
QString modelFilter();

} // namespace assay::ui::featuremaps
