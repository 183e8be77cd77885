// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/paperwork/form_row.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QPlainTextEdit>
#include <QWheelEvent>

#include <limits>

namespace assay::ui::submission {

namespace {

/// Scrolling through the form must not change a value on the way.
class StillChoiceBox : public QComboBox {
protected:
    void wheelEvent(QWheelEvent* event) override { event->ignore(); }
};

} // namespace

FormRow::FormRow(const FormField& field)
{
    if (field.choices.empty()) {
        auto* edit = new QLineEdit;
        edit->setMaxLength(std::numeric_limits<int>::max());
        edit->setPlaceholderText(field.example.empty() ? QString() : tr("such as %1").arg(qs(field.example)));
        m_show = [edit](const QString& value) {
            edit->setText(value);
            edit->setCursorPosition(0);
        };
        connect(edit, &QLineEdit::textEdited, this, &FormRow::edited);
        layOut(qs(field.name), edit, field.explanation);
    } else {
        auto* box = new StillChoiceBox;
        box->setFocusPolicy(Qt::StrongFocus);
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        box->setPlaceholderText(tr("Choose…"));
        for (const std::string& choice : field.choices) {
            box->addItem(qs(choice));
        }
        m_show = [box](const QString& value) {
            if (!value.isEmpty() && box->findText(value) < 0) {
                box->addItem(value);
            }
            box->setCurrentIndex(box->findText(value));
        };
        connect(box, &QComboBox::textActivated, this, &FormRow::edited);
        layOut(qs(field.name), box, field.explanation);
    }
    setValue(qs(field.value));
}

FormRow::FormRow(const FormDocument& document, const QString& name)
{
    auto* edit = new QPlainTextEdit;
    edit->setFont(monospaceFont());
    edit->setTabChangesFocus(true);
    edit->setFixedHeight(6 * edit->fontMetrics().lineSpacing());
    m_show = [edit](const QString& value) {
        const QSignalBlocker quiet(edit);
        edit->setPlainText(value);
    };
    connect(edit, &QPlainTextEdit::textChanged, this, [this, edit] { emit edited(edit->toPlainText()); });
    layOut(name, edit, document.explanation);
    setValue(qs(document.text));
}

void FormRow::layOut(const QString& name, QWidget* editor, const std::string& explanation)
{
    editor->setAccessibleName(name);
    editor->setAccessibleDescription(qs(explanation));
    setFocusProxy(editor);
    m_icon = new IconLabel;
    m_fault = paragraphLabel();
    m_fault->hide();
    QLabel* label = plainLabel(name);
    label->setFixedWidth(fontMetrics().horizontalAdvance(qs("accelerator_interconnect_topologyMM")));
    label->setMinimumHeight(QLineEdit().sizeHint().height());

    auto* grid = new QGridLayout(this);
    grid->setContentsMargins(0, 0, 0, 0);
    grid->setVerticalSpacing(2);
    grid->addLayout(row({m_icon, label}), 0, 0, Qt::AlignTop);
    grid->addWidget(editor, 0, 1);
    grid->addWidget(paragraphLabel(qs(explanation), TextStyle::Muted), 1, 1);
    grid->addWidget(m_fault, 2, 1);
    grid->setColumnStretch(1, 1);
    onThemeChange(this, [this] { setVerdict(m_status, m_fault->text()); });
}

void FormRow::setVerdict(Status status, const QString& fault)
{
    m_status = status;
    m_icon->setIcon(status == Status::Neutral ? QIcon() : statusIcon(status));
    m_fault->setStyleSheet(qs("color: %1").arg(colour(colourOf(status)).name()));
    m_fault->setText(fault);
    m_fault->setVisible(!fault.isEmpty());
}

} // namespace assay::ui::submission
