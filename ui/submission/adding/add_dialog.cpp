// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/adding/add_dialog.h"

#include "core/base/text.h"
#include "core/submission/layout.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QGridLayout>
#include <QLineEdit>
#include <QScrollArea>

namespace assay::ui::submission {
namespace {

QComboBox* folderNameBox(const QString& name, const QString& placeholder)
{
    QComboBox* box = stretchingChoiceBox(name, QObject::tr("Choose one that the submission has, or type a new name"));
    box->setEditable(true);
    box->setInsertPolicy(QComboBox::NoInsert);
    box->setCompleter(nullptr); // It would turn a new name into a longer one that is there already.
    box->lineEdit()->setPlaceholderText(placeholder);
    box->lineEdit()->setAccessibleName(name);
    return box;
}

/// One name is chosen at once. Of several none is, since a wrong one is easily overlooked.
void offerNames(QComboBox& box, const std::set<std::string>& names)
{
    const QString typed = box.findText(box.currentText()) < 0 ? box.currentText() : QString();
    const QString chosen = names.contains(box.currentText().toStdString()) ? box.currentText() : typed;
    const QSignalBlocker quiet(box);
    box.clear();
    for (const std::string& name : names) {
        box.addItem(qs(name));
    }
    box.setCurrentIndex(-1);
    box.setEditText(chosen.isEmpty() && names.size() == 1 ? qs(*names.begin()) : chosen);
}

QString runsText(const RunPiles& piles)
{
    QStringList lines;
    for (const Pile& pile : std::span(piles).first(std::min<std::size_t>(piles.size(), 3))) {
        lines.append(
            qs("%1 — %2").arg(fromPath(pile.source.tree.location().filename()), qs(verdictOfPile(pile.report))));
    }
    if (const std::size_t more = piles.size() - lines.size(); more > 0) {
        lines.append(QObject::tr("and %1").arg(qs(counted(more, "more folder"))));
    }
    return lines.join(u'\n');
}

} // namespace

AddDialog::AddDialog(Delivery delivery, QWidget* parent)
    : QDialog(parent),
      m_delivery(std::move(delivery)),
      m_request{.model = m_delivery.model},
      m_submitter(folderNameBox(tr("Submitter"), tr("Your organisation, without spaces"))),
      m_division(stretchingChoiceBox(tr("Division"), tr("Closed keeps to the reference model; open may change it"))),
      m_system(folderNameBox(tr("System"), tr("The machine that made these runs, without spaces"))),
      m_questions(new QScrollArea),
      m_outcome(paragraphLabel({}, TextStyle::Muted))
{
    setWindowTitle(tr("Add runs to %1").arg(m_delivery.tree->request.title()));
    m_questions->setAccessibleName(tr("Questions"));
    m_questions->setWidgetResizable(true);
    m_questions->setFocusPolicy(Qt::NoFocus);
    m_questions->setFrameShape(QFrame::NoFrame);
    m_questions->hide();
    m_preview = button(
        tr("Preview"), tr("See what would be copied. Nothing is changed yet."), [this] { accept(); },
        ButtonStyle::Primary);
    QPushButton* look = button(tr("Only look at the runs"), tr("Open the runs in place of the submission"), [this] {
        emit lookRequested();
        reject();
    });

    QVBoxLayout* layout = column();
    setLayout(layout);
    layout->setContentsMargins(gap::large, gap::large, gap::large, gap::large);
    layout->setSpacing(gap::medium);
    layout->addWidget(paragraphLabel(windowTitle(), TextStyle::Heading));
    layout->addWidget(paragraphLabel(runsText(*m_delivery.piles)));
    layout->addLayout(makeFields());
    layout->addWidget(m_questions, 1);
    layout->addWidget(m_outcome);
    layout->addLayout(
        row({look, nullptr, button(tr("Cancel"), tr("Change nothing"), [this] { reject(); }), m_preview}));
    look->setVisible(m_delivery.piles->size() == 1 && !m_delivery.inView);
    m_preview->setAccessibleName(m_preview->text());
    m_preview->setDefault(true);
    setMinimumWidth(620);
    offerSystems();
    (m_submitter->currentText().isEmpty() ? m_submitter : m_system)->setFocus();
}

QLayout* AddDialog::makeFields()
{
    const Submission& tree = m_delivery.tree->submission;
    std::set<std::string> submitters;
    for (const SubmitterRecord& submitter : m_delivery.tree->report.submitters) {
        submitters.emplace(lastName(submitter.path));
    }
    offerNames(*m_submitter, tree.scope.submitter.empty() ? submitters : std::set{tree.scope.submitter});
    for (const std::string_view division : divisions) {
        if (tree.scope.division.empty() || tree.scope.division == division) {
            m_division->addItem(qs(division));
        }
    }
    auto* grid = new QGridLayout;
    grid->setColumnStretch(1, 1);
    for (QComboBox* box : {m_submitter, m_division, m_system}) {
        const int place = grid->count() / 2;
        grid->addWidget(plainLabel(box->accessibleName()), place, 0);
        grid->addWidget(box, place, 1);
        connect(box, &QComboBox::currentTextChanged, this,
                box == m_system ? &AddDialog::follow : &AddDialog::offerSystems);
    }
    return grid;
}

void AddDialog::offerSystems()
{
    std::set<std::string> systems;
    const std::string submitter = m_submitter->currentText().trimmed().toStdString();
    for (const ResultRecord& record : m_delivery.tree->report.results) {
        if (record.submitter == submitter) {
            systems.insert(record.system);
        }
    }
    offerNames(*m_system, systems);
    follow();
}

void AddDialog::follow()
{
    m_request.submitter = m_submitter->currentText().trimmed().toStdString();
    m_request.division = m_division->currentText().toStdString();
    m_request.system = m_system->currentText().trimmed().toStdString();
    const Submission& tree = m_delivery.tree->submission;
    const auto folder = systemFolderFor(tree, m_request);
    // Until there is a system, the questions are those of a new one.
    AddRequest asked = m_request;
    if (!folder) {
        asked.submitter = tree.scope.submitter.empty() ? "-" : "";
        asked.system = "-";
    }
    const auto questions = questionsAbout(tree, *m_delivery.piles, asked);
    showQuestions(questions.value_or(std::vector<AddQuestion>()));
    m_preview->setEnabled(folder && questions);
    if (!folder || !questions) {
        m_outcome->setText(qs((folder ? questions.error() : folder.error()).message()));
        return;
    }
    const bool isNew = !(Entry(tree.tree) / *folder).exists();
    m_outcome->setText(tr("The best run of each kind is copied to %1%2. The runs stay as they are.")
                           .arg(qs(*folder), isNew ? tr(", which is new") : QString()));
}

void AddDialog::showQuestions(const std::vector<AddQuestion>& questions)
{
    decltype(m_asked) asked;
    for (const AddQuestion& question : questions) {
        asked.emplace_back(question.id, question.choices);
    }
    if (std::exchange(m_asked, asked) == asked) {
        return;
    }
    QVBoxLayout* layout = column({plainLabel(tr("What the files do not tell"), TextStyle::Heading)});
    std::map<std::string, std::string> kept;
    for (const AddQuestion& question : questions) {
        QComboBox* box =
            choiceBox(qs(question.text()), tr("Without an answer, these runs are left out"), {tr("Leave out")});
        for (const std::string& choice : question.choices) {
            box->addItem(qs(choice));
            if (const auto answer = m_request.answers.find(question.id);
                answer != m_request.answers.end() && answer->second == choice) {
                box->setCurrentIndex(box->count() - 1);
                kept.insert(*answer);
            }
        }
        box->setMinimumWidth(200);
        const auto answer = [this, question](int index) {
            m_request.answers.erase(question.id);
            if (index > 0) {
                m_request.answers[question.id] = question.choices.at(index - 1);
            }
            QMetaObject::invokeMethod(this, &AddDialog::follow, Qt::QueuedConnection); // It may delete this box.
        };
        connect(box, &QComboBox::currentIndexChanged, this, answer);
        QHBoxLayout* line = row();
        line->addWidget(paragraphLabel(qs(question.text())), 1);
        line->addWidget(box);
        layout->addLayout(line);
    }
    layout->addStretch(1);
    m_request.answers = std::move(kept);
    m_questions->setWidget(widgetOf(layout));
    m_questions->setVisible(!questions.empty());
    constexpr int rowsInView = 6;
    m_questions->setMinimumHeight((std::min(rowsInView, static_cast<int>(questions.size())) + 1) *
                                  (m_system->sizeHint().height() + gap::medium));
    QWidget* last = m_system;
    for (QComboBox* box : m_questions->findChildren<QComboBox*>()) {
        setTabOrder(last, box);
        last = box;
    }
}

} // namespace assay::ui::submission
