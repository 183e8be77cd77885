// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/trials_pane.h"

#include "core/mixing/sensitivity.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QTableView>

namespace assay::ui::coverage {
namespace {

using crosscheck::Agreement;
using crosscheck::Trial;

std::vector<Column<Trial>> trialColumns()
{
    return {
        {.title = QObject::tr("Model"), .text = [](const Trial& trial) { return fromPath(trial.model.filename()); }},
        {.title = QObject::tr("Result"),
         .text = [](const Trial& trial) { return qs(agreementName(trial.agreement)); },
         .role =
             [](const Trial& trial, int role) {
                 const std::array looks{Status::Error, Status::Warning, Status::Good};
                 return role == Qt::DecorationRole ? statusIcon(looks.at(std::size_t(trial.agreement))) : QVariant();
             }},
        {.title = QObject::tr("SNR"),
         .toolTip = QObject::tr("Of the output that differs most"),
         .text = [](const Trial& trial) { return trial.snr ? qs(mixing::formatOutputSnr(*trial.snr)) : QString(); },
         .number = &Trial::snr}};
}

/// Generated graphs are not kept, so they are made again from their seed.
std::vector<fs::path> modelsOf(ModelSet::Source source, const fs::path& scratch, Progress& progress)
{
    if (auto* generated = std::get_if<GenerateOptions>(&source)) {
        generated->folder = scratch;
        orThrow(generate(*generated, progress));
        source = MeasureOptions{{scratch}};
    }
    return orThrow(findModels(std::get<MeasureOptions>(source).paths, progress));
}

} // namespace

TrialsPane::TrialsPane()
    : m_model(new ColumnModel<Trial>(this, trialColumns())),
      m_table(new QTableView),
      m_summary(paragraphLabel()),
      m_reason(paragraphLabel({}, TextStyle::Muted)),
      m_open(button(tr("Open in Feature maps"), tr("Compare the two sides layer by layer"), [this] { dumpCurrent(); }))
{
    m_table->setModel(m_model);
    setUpTable(m_table, tr("Models that were run"));
    QHBoxLayout* foot = row({m_reason, m_open});
    foot->setStretch(0, 1);
    setLayout(column({m_summary, m_table, widgetOf(foot)}));
    connect(m_table->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &TrialsPane::describeCurrent);
    connect(m_table, &QTableView::activated, m_open, &QPushButton::click);
}

void TrialsPane::run(const ModelSet::Source& source, const crosscheck::Setup& setup, const fs::path& scratch)
{
    m_job.start([=](Progress& progress) { return runTrials(modelsOf(source, scratch, progress), setup, progress); },
                [=, this](Result<crosscheck::Trials> trials) {
                    if (!trials) {
                        emit failed(trials.error());
                        return;
                    }
                    m_setup = setup;
                    m_scratch = scratch;
                    m_summary->setText(qs(trials->sides + ": " + trials->summary()));
                    std::ranges::stable_sort(trials->all, {},
                                             [](const Trial& trial) { return std::pair(trial.agreement, trial.snr); });
                    m_model->setRows(std::move(trials->all));
                    fitColumns(m_table);
                    m_table->selectRow(0);
                    emit finished();
                });
}

void TrialsPane::describeCurrent()
{
    const QModelIndex current = m_table->currentIndex();
    const Trial trial = current.isValid() ? m_model->rowAt(current.row()) : Trial();
    m_reason->setText(qs(trial.reason));
    m_open->setEnabled(trial.agreement != Agreement::Fails);
}

void TrialsPane::dumpCurrent()
{
    const fs::path model = m_model->rowAt(m_table->currentIndex().row()).model;
    m_job.start([model, setup = m_setup,
                 folder = m_scratch](Progress& progress) { return dumpTrial(model, setup, folder, progress); },
                [this, model](const Result<std::array<fs::path, 2>>& files) {
                    if (files) {
                        emit dumped({fromPath(files->front()), fromPath(files->back()), fromPath(model)});
                    } else {
                        emit failed(files.error());
                    }
                });
}

} // namespace assay::ui::coverage
