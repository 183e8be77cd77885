// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/options_dialog.h"

#include "core/base/text.h"
#include "core/submission/warning_policy.h"
#include "ui/submission/notices.h"
#include "ui/submission/overview_page.h"
#include "ui/submission/submission_workspace.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLineEdit>

namespace assay::ui::submission {
namespace {

QLineEdit* optionEdit(const QString& name, const std::string& text, const QString& placeholder, const QString& tip)
{
    auto* edit = new QLineEdit(qs(text));
    edit->setAccessibleName(name);
    edit->setPlaceholderText(placeholder);
    edit->setToolTip(tip);
    edit->setClearButtonEnabled(true);
    return edit;
}

std::string typedText(const QLineEdit* edit)
{
    return edit->text().trimmed().toStdString();
}

std::string typedRules(const std::set<std::string, std::less<>>& names)
{
    return join({names.begin(), names.end()}, ", ");
}

std::set<std::string, std::less<>> rulesTypedIn(const QLineEdit* edit)
{
    auto names = ruleNamesIn({typedText(edit)});
    names.erase("");
    return names;
}

} // namespace

OptionsDialog::OptionsDialog(Request request, QWidget* parent)
    : QDialog(parent),
      m_request(std::move(request)),
      m_round(choiceBox(tr("Round"), tr("Whose rules to apply (--version)"))),
      m_rules(optionEdit(tr("Rules file"), m_request.options.rulesFile, tr("The built-in rules"),
                         tr("The figures of a round that is not built in (--rules)"))),
      m_submitter(optionEdit(tr("Submitter"), m_request.options.submitter, tr("All submitters"),
                             tr("Check this submitter only (--submitter)"))),
      m_mapping(optionEdit(tr("Model mapping"), m_request.options.modelMappingFile, {},
                           tr("The name of each submitter's mapping file (--extra-model-benchmark-map)"))),
      m_thresholds(optionEdit(tr("Thresholds file"), m_request.thresholdsFile, tr("None"),
                              tr("Warn of results that have regressed beyond these limits (--thresholds)"))),
      m_failOn(optionEdit(tr("Warnings that fail"), typedRules(m_request.options.warnings.failOn),
                          tr("None. Such as: review, file.unexpected"),
                          tr("Rules, families such as review, or “warning” for all (--fail-on)"))),
      m_ignore(optionEdit(tr("Warnings to ignore"), typedRules(m_request.options.warnings.ignore),
                          tr("None. Such as: scenario.leftover"),
                          tr("Rules whose warnings are left out. A finding's card names its rule. (--ignore)")))
{
    setWindowTitle(tr("Options of the check"));
    QPushButton* check =
        button(tr("Check again"), tr("Check with these options"), [this] { accept(); }, ButtonStyle::Primary);
    QVBoxLayout* layout = column();
    layout->setContentsMargins(gap::large, gap::large, gap::large, gap::large);
    layout->setSpacing(gap::medium);
    layout->addLayout(makeFields());
    layout->addWidget(plainLabel(tr("Relax the check"), TextStyle::Heading));
    layout->addWidget(plainLabel(tr("A tree that passes only with these may still be refused."), TextStyle::Muted));
    layout->addLayout(makeSwitches());
    layout->addWidget(plainLabel(tr("Scenarios to skip"), TextStyle::Heading));
    layout->addLayout(makeScenarios());
    layout->addSpacing(gap::small);
    layout->addLayout(row({nullptr, button(tr("Cancel"), tr("Change nothing"), [this] { reject(); }), check}));
    setLayout(layout);
    check->setDefault(true);
}

QLayout* OptionsDialog::makeFields()
{
    m_round->addItem(tr("Detect it from the logs"), QString());
    for (const RoundPtr& round : builtInRounds()) {
        m_round->addItem(qs(round->name), qs(round->name));
    }
    m_round->setCurrentIndex(std::max(0, m_round->findData(qs(m_request.options.round))));
    const auto followRules = [this] { m_round->setEnabled(typedText(m_rules).empty()); };
    connect(m_rules, &QLineEdit::textChanged, this, followRules);
    followRules();

    auto* form = new QGridLayout;
    const auto addRow = [form](const QWidget* field, QLayout* line) {
        const int place = form->count() / 2;
        form->addWidget(plainLabel(field->accessibleName()), place, 0);
        form->addLayout(line, place, 1);
    };
    addRow(m_round, row({m_round}));
    addRow(m_rules, withBrowse(m_rules));
    addRow(m_submitter, row({m_submitter}));
    addRow(m_mapping, row({m_mapping}));
    addRow(m_thresholds, withBrowse(m_thresholds));
    addRow(m_failOn, row({m_failOn}));
    addRow(m_ignore, row({m_ignore}));
    return form;
}

QLayout* OptionsDialog::withBrowse(QLineEdit* edit)
{
    const QString title = tr("Choose the %1").arg(edit->accessibleName().toLower());
    QPushButton* browse = button(tr("Choose…"), title, [this, edit, title] {
        if (const QString path = chooseFile(this, title, tr("JSON (*.json);;All files (*)")); !path.isEmpty()) {
            edit->setText(path);
        }
    });
    browse->setAccessibleName(title);
    return row({edit, browse});
}

QLayout* OptionsDialog::makeSwitches()
{
    QVBoxLayout* layout = column();
    for (const auto& option : checkSwitches()) {
        auto* box = new QCheckBox(plainCaption(qs(option.label)));
        box->setToolTip(qs(option.flag));
        box->setChecked(m_request.options.*option.member);
        m_switches.emplace_back(option.member, box);
        layout->addWidget(box);
    }
    return layout;
}

QLayout* OptionsDialog::makeScenarios()
{
    QHBoxLayout* layout = row();
    for (const Scenario scenario : allScenarios) {
        auto* box = new QCheckBox(qs(nameOf(scenario)));
        box->setToolTip(qs("--scenarios-to-skip"));
        box->setChecked(std::ranges::count(m_request.options.scenariosToSkip, scenario) > 0);
        m_scenarios[scenario] = box;
        layout->addWidget(box);
    }
    return layout;
}

Request OptionsDialog::request() const
{
    Request chosen = m_request;
    CheckOptions& options = chosen.options;
    chosen.thresholdsFile = typedText(m_thresholds);
    options.rulesFile = typedText(m_rules);
    options.round = options.rulesFile.empty() ? m_round->currentData().toString().toStdString() : std::string();
    options.warnings = {rulesTypedIn(m_failOn), rulesTypedIn(m_ignore)};
    options.submitter = typedText(m_submitter);
    options.modelMappingFile = typedText(m_mapping).empty() ? CheckOptions().modelMappingFile : typedText(m_mapping);
    for (const auto& [member, box] : m_switches) {
        options.*member = box->isChecked();
    }
    options.scenariosToSkip.clear();
    for (const auto& [scenario, box] : m_scenarios) {
        if (box->isChecked()) {
            options.scenariosToSkip.push_back(scenario);
        }
    }
    return chosen;
}

void offerOptions(SubmissionWorkspace& workspace)
{
    const auto edit = [&workspace] {
        auto* dialog = new OptionsDialog(workspace.document().request(), &workspace);
        dialog->setAttribute(Qt::WA_DeleteOnClose);
        QObject::connect(dialog, &QDialog::accepted, &workspace,
                         [&workspace, dialog] { workspace.check(dialog->request()); });
        dialog->open();
    };
    workspace.addButton(&workspace.overview(), {.text = QObject::tr("Options…"),
                                                .icon = "options",
                                                .key = "Ctrl+,",
                                                .toolTip = QObject::tr("Choose the round, and what to leave out"),
                                                .run = edit});
    QObject::connect(&workspace.notices(), &Notices::optionsRequested, &workspace, edit);
}

} // namespace assay::ui::submission
