// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/overview/run_bar.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

namespace assay::ui::featuremaps {

RunBar::RunBar(Document& document) : m_document(document)
{
    setLayout(row({makeSide(tr("Reference run"), &Study::wholeReference, &Settings::referenceRun),
                   makeSide(tr("Candidate run"), &Study::wholeCandidate, &Settings::candidateRun), nullptr}));
    connect(&document, &Document::studyChanged, this, [this] {
        const StudyPtr& study = m_document.study();
        setVisible(study && (study->wholeReference()->runs.size() > 1 || study->wholeCandidate()->runs.size() > 1));
    });
}

QWidget* RunBar::makeSide(const QString& name, WholeDump dump, std::string Settings::* run)
{
    QComboBox* box = choiceBox(name, tr("The runner and the iteration to compare"));
    box->setMaximumWidth(400);
    QWidget* side = widgetOf(row({plainLabel(name, TextStyle::Muted), box}));
    connect(box, &QComboBox::activated, this, [=, this] {
        m_document.change([&](Settings& settings) { settings.*run = box->currentText().toStdString(); });
    });
    connect(&m_document, &Document::settingsChanged, this, [=, this] {
        box->clear();
        if (const StudyPtr& study = m_document.study()) {
            for (const tensors::Run& each : std::invoke(dump, *study)->runs) {
                box->addItem(qs(each.name()));
            }
        }
        box->setCurrentText(qs(m_document.settings().*run));
        side->setVisible(box->count() > 1);
    });
    return side;
}

} // namespace assay::ui::featuremaps
