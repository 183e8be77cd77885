// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/paperwork/form.h"
#include "ui/shell/job.h"
#include "ui/submission/snapshot.h"

#include <QDialog>

class QComboBox;
class QScrollArea;

namespace assay::ui {
class Banner;
class Chip;
} // namespace assay::ui

namespace assay::ui::submission {

class FormRow;

/// Edits the paperwork of a system or a result. It saves by itself and is accepted only then, so that a failure loses
/// nothing that was typed.
class FormDialog : public QDialog {
    Q_OBJECT

public:
    /// Starts at `item`, a field's name or a document's path, or else at the first that is at fault.
    FormDialog(SnapshotPtr snapshot, Form form, std::string item, QWidget* parent);

    /// What was written, in a sentence; empty if nothing was.
    const QString& news() const { return m_news; }
    void reject() override;

private:
    QLayout* makeHeading();
    QWidget* makeRows();
    QLayout* makeFoot();
    void copyFrom(const std::string& subject);
    void checkValues();
    void showFaults(const FormFaults& faults);
    void save();

    SnapshotPtr m_snapshot;
    Form m_form;
    std::optional<std::string> m_firstItem; ///< Until it has the focus.
    std::map<std::string, FormRow*> m_rows; ///< By a field's name or a document's path.
    Banner* m_banner;
    Chip* m_state;
    QScrollArea* m_scroll;
    QString m_news;
    Job m_checking{Pool::Interactive};
    Job m_saving{Pool::Bulk};
};

} // namespace assay::ui::submission
