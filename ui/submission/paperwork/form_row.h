// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/paperwork/form.h"
#include "ui/widgets/theme.h"

#include "ui/submission/wording.h"
#include <QWidget>

class QLabel;

namespace assay::ui {
class IconLabel;
}

namespace assay::ui::submission {

/// One field or document of a form: its name, its editor, what it means, and what is wrong with it.
class FormRow : public QWidget {
    Q_OBJECT

public:
    explicit FormRow(const FormField& field);
    FormRow(const FormDocument& document, const QString& name);

    /// Shows a value without saying that it was edited.
    void setValue(const QString& value) { m_show(value); }
    /// An empty `fault` keeps only the icon.
    void setVerdict(Status status, const QString& fault);

signals:
    void edited(const QString& value);

private:
    void layOut(const QString& name, QWidget* editor, const std::string& explanation);

    std::function<void(const QString&)> m_show;
    IconLabel* m_icon = nullptr;
    QLabel* m_fault = nullptr;
    Status m_status = Status::Neutral;
};

} // namespace assay::ui::submission
