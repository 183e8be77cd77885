// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/paperwork/form_dialog.h"

#include "core/base/text.h"
#include "core/submission/layout.h"
#include "ui/submission/paperwork/form_row.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QCheckBox>
#include <QScrollArea>

namespace assay::ui::submission {

namespace {

/// Saves onto the tree as it is now, and returns the names of the files that it wrote.
std::vector<std::string> saveOnDisk(const Submission& known, const Form& form, Progress& progress)
{
    const auto now = orThrow(openSubmission(known.folder, known.options, progress, known.cache));
    const Plan plan = orThrow(planForm(now, form, progress));
    orThrow(applyInPlace(plan, progress));
    std::vector<std::string> names;
    names.reserve(plan.actions.size());
    for (const Action& action : plan.actions) {
        names.emplace_back(lastName(action.path));
    }
    return names;
}

/// An empty field has its icon, and needs no sentence.
QString faultText(const FormField& field, const Finding& fault)
{
    if (trimmed(field.value).empty()) {
        return {};
    }
    return fault.required.empty() ? qs(fault.message)
                                  : QObject::tr("%1 Required: %2.").arg(qs(fault.message), qs(fault.required));
}

} // namespace

FormDialog::FormDialog(SnapshotPtr snapshot, Form form, std::string item, QWidget* parent)
    : QDialog(parent),
      m_snapshot(std::move(snapshot)),
      m_form(std::move(form)),
      m_firstItem(std::move(item)),
      m_banner(new Banner),
      m_state(new Chip),
      m_scroll(new QScrollArea)
{
    const std::string_view name = lastName(m_form.subject);
    setWindowTitle(m_form.describesSystem()
                       ? tr("Description of %1").arg(qs(name))
                       : tr("Paperwork of %1 / %2").arg(qs(lastName(parentPath(m_form.subject))), qs(name)));
    m_scroll->setAccessibleName(tr("Fields"));
    m_scroll->setWidgetResizable(true);
    m_scroll->setFocusPolicy(Qt::NoFocus);

    QVBoxLayout* layout = column();
    layout->setContentsMargins(gap::large, gap::large, gap::large, gap::large);
    layout->setSpacing(gap::medium);
    setLayout(layout);
    layout->addLayout(makeHeading());
    layout->addWidget(m_banner);
    layout->addWidget(m_scroll, 1);
    m_scroll->setWidget(makeRows());
    layout->addLayout(makeFoot());
    resize(QSize(900, 720).boundedTo(parent->window()->size()));
    checkValues();
}

QLayout* FormDialog::makeHeading()
{
    auto* file = new ElidedLabel(TextStyle::Muted, Qt::ElideMiddle);
    file->setText(qs(m_form.file));
    QVBoxLayout* names = column();
    names->setSpacing(2);
    names->addLayout(row({plainLabel(windowTitle(), TextStyle::Heading), m_state, nullptr}));
    names->addWidget(file);
    QHBoxLayout* heading = row();
    heading->addLayout(names, 1);

    const std::vector<std::string> sources = formsToCopy(m_snapshot->report, m_form);
    if (!sources.empty()) {
        QComboBox* box = stretchingChoiceBox(tr("Copy from"), tr("Take the fields that another has filled in"));
        box->setPlaceholderText(m_form.describesSystem() ? tr("Copy from another system…")
                                                         : tr("Copy from another result…"));
        box->setFixedWidth(300);
        const std::string_view base = leadingNames(m_form.subject, 3);
        for (const std::string& source : sources) {
            box->addItem(qs(shortPath(source, base)));
        }
        connect(box, &QComboBox::activated, this, [this, sources](int index) { copyFrom(sources.at(index)); });
        heading->addWidget(box);
    }
    return heading;
}

QWidget* FormDialog::makeRows()
{
    QVBoxLayout* layout = column();
    layout->setContentsMargins(gap::medium, gap::medium, gap::medium, gap::medium);
    layout->setSpacing(gap::medium);
    const auto addRow = [&](const std::string& item, FormRow* line, const std::function<void(std::string)>& set) {
        m_rows[item] = line;
        layout->addWidget(line);
        connect(line, &FormRow::edited, this, [this, set](const QString& typed) {
            set(typed.toStdString());
            checkValues();
        });
    };
    const auto addFields = [&](const QString& title, bool required) {
        if (std::ranges::count(m_form.fields, required, &FormField::required) > 0) {
            layout->addWidget(plainLabel(title, TextStyle::Heading));
        }
        for (FormField& field : m_form.fields) {
            if (field.required == required) {
                addRow(field.name, new FormRow(field),
                       [this, &field](std::string value) { orThrow(m_form.set(field.name, std::move(value))); });
            }
        }
    };
    addFields(tr("Required fields"), true);
    if (!m_form.documents.empty()) {
        layout->addWidget(plainLabel(tr("Required documents"), TextStyle::Heading));
    }
    for (FormDocument& document : m_form.documents) {
        const bool beside = parentPath(document.path) == parentPath(m_form.file);
        const std::string_view base = beside ? parentPath(m_form.file) : leadingNames(document.path, 2);
        addRow(document.path, new FormRow(document, qs(document.path.substr(base.size() + 1))),
               [&document](std::string text) { document.text = std::move(text); });
    }
    addFields(tr("Fields that may stay empty"), false);
    if (!m_form.otherFields.empty()) {
        layout->addWidget(paragraphLabel(
            tr("The file also has %1. Saving leaves that as it is.").arg(qs(join(m_form.otherFields, ", "))),
            TextStyle::Muted));
    }
    layout->addStretch(1);
    return widgetOf(layout);
}

QLayout* FormDialog::makeFoot()
{
    QHBoxLayout* foot = row();
    const std::string_view model = parentPath(m_form.subject);
    if (!m_form.describesSystem() && (Entry(m_snapshot->submission.tree) / model).folders().size() > 1) {
        auto* all = new QCheckBox(tr("Apply to all scenarios"));
        all->setToolTip(plainToolTip(tr("Give these fields to each result of %1, and these documents to those that "
                                        "have none")
                                         .arg(qs(lastName(model)))));
        connect(all, &QCheckBox::toggled, this,
                [this](bool on) { m_form.reach = on ? Form::Reach::All : Form::Reach::One; });
        foot->addWidget(all);
    }
    QPushButton* saveButton = button(
        tr("Save"), tr("Write the files, also if fields are still empty. Undo takes it back. (Ctrl+S)"),
        [this] { save(); }, ButtonStyle::Primary);
    addCommand(this, tr("Save"), {}, "Ctrl+S", [this] { save(); });
    foot->addStretch(1);
    foot->addWidget(button(tr("Cancel"), tr("Change nothing"), [this] { reject(); }));
    foot->addWidget(saveButton);
    saveButton->setDefault(true);
    return foot;
}

void FormDialog::copyFrom(const std::string& subject)
{
    const auto source = openForm(m_snapshot->submission, subject);
    if (!source) {
        m_banner->showMessage(Status::Error, qs(source.error().message()));
        return;
    }
    const std::size_t changed = copyFields(m_form, *source);
    for (const FormField& field : m_form.fields) {
        m_rows.at(field.name)->setValue(qs(field.value));
    }
    m_banner->showMessage(
        Status::Info,
        tr("Took %1 from %2. Correct what differs here.").arg(qs(counted(changed, "field")), qs(source->file)));
    checkValues();
}

void FormDialog::checkValues()
{
    m_checking.start([snapshot = m_snapshot,
                      form = m_form](Progress& progress) { return checkForm(snapshot->submission, form, progress); },
                     [this](const Result<FormFaults>& faults) {
                         if (faults) {
                             showFaults(*faults);
                         } else {
                             m_banner->showMessage(Status::Error, qs(faults.error().message()));
                         }
                     });
}

void FormDialog::showFaults(const FormFaults& faults)
{
    std::vector<FormRow*> open;
    for (const FormField& field : m_form.fields) {
        FormRow* line = m_rows.at(field.name);
        if (const auto fault = faults.find(field.name); fault == faults.end()) {
            line->setVerdict(field.value.empty() ? Status::Neutral : Status::Good, {});
        } else {
            line->setVerdict(statusOf(fault->second), faultText(field, fault->second));
            open.insert(open.end(), fault->second.isError() ? 1 : 0, line);
        }
    }
    for (const FormDocument& document : m_form.documents) {
        const bool blank = trimmed(document.text).empty();
        m_rows.at(document.path)->setVerdict(blank ? Status::Paperwork : Status::Good, {});
        open.insert(open.end(), blank ? 1 : 0, m_rows.at(document.path));
    }
    m_state->set(open.empty() ? Status::Good : Status::Paperwork,
                 open.empty() ? tr("complete") : tr("%1 to fill in").arg(numberText(open.size())));

    if (const auto item = std::exchange(m_firstItem, std::nullopt)) {
        const auto named = m_rows.find(*item);
        if (FormRow* first = named != m_rows.end() ? named->second : open.empty() ? nullptr : open.front()) {
            first->setFocus(Qt::TabFocusReason); // This selects the text, so that typing replaces it.
            m_scroll->widget()->adjustSize();
            m_scroll->ensureWidgetVisible(first, 0, m_scroll->height() / 3);
        }
    }
}

void FormDialog::save()
{
    if (m_saving.running()) {
        return;
    }
    m_scroll->setEnabled(false);
    m_saving.start([snapshot = m_snapshot,
                    form = m_form](Progress& progress) { return saveOnDisk(snapshot->submission, form, progress); },
                   [this](const Result<std::vector<std::string>>& names) {
                       m_scroll->setEnabled(true);
                       if (!names) {
                           m_banner->showMessage(Status::Error, qs(names.error().message()));
                           return;
                       }
                       if (!names->empty()) {
                           m_news = tr("Saved %1. Undo takes it back.")
                                        .arg(qs(names->size() == 1 ? names->front() : counted(names->size(), "file")));
                       }
                       accept();
                   });
}

void FormDialog::reject()
{
    if (m_saving.running()) {
        m_saving.stop();
    } else if (!m_form.isEdited() ||
               confirm(this, tr("Close the form"), tr("What you have typed is not saved."), tr("Discard it"))) {
        QDialog::reject();
    }
}

} // namespace assay::ui::submission
