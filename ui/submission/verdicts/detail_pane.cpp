// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/verdicts/detail_pane.h"

#include "core/base/text.h"
#include "ui/submission/verdicts/findings_pane.h"
#include "ui/submission/verdicts/plots.h"
#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QTabWidget>
#include <QTreeView>

namespace assay::ui::submission {
namespace {

QString titleOf(const ResultRecord& result)
{
    if (!result.run) {
        return qs(fmt::format("{} / {}", result.model, result.scenarioFolder));
    }
    return qs(result.scenario ? fmt::format("{} / {}", nameOf(*result.scenario), result.run->mode) : result.run->mode);
}

QString factsOf(const ResultRecord& result)
{
    QStringList facts{numberText(result.value, result.unit)};
    if (result.run) {
        facts.prepend(qs(benchmarkText(result)));
    }
    if (result.inferredFrom) {
        facts.append(QObject::tr("inferred from %1").arg(qs(nameOf(*result.inferredFrom))));
    }
    if (result.power) {
        facts.append(numberText(result.power->value, result.power->unit));
    }
    facts.append(qs(acceleratorsOf(result)));
    facts.append(qs(result.description->field("framework")));
    facts.removeAll(QString());
    return facts.join(qs("  ·  "));
}

QString countsOf(const RowState& state)
{
    return qs(fmt::format("{}, {}, {}", counted(state.results, "result"), counted(state.errors, "error"),
                          counted(state.warnings, "warning")));
}

bool isFileOf(const Snapshot& snapshot, std::string_view path)
{
    const NodePtr node = snapshot.submission.tree.resolve(path).node;
    return node && node->isFile();
}

/// The files of a result, and those that the row's own findings or the user point at.
std::vector<ResultFile> filesToOffer(const Snapshot& snapshot, const OutlineRow& row, const std::string& wanted)
{
    const ResultRecord* result = row.state().result;
    auto files = result ? filesOf(snapshot.submission, *result) : std::vector<ResultFile>();
    std::set<std::string> further{wanted};
    for (const Finding* finding : snapshot.report.findingsAt(row.path)) {
        further.insert(finding->file);
    }
    for (const ResultFile& file : files) {
        further.erase(file.path);
    }
    for (const std::string& path : further) {
        if (isFileOf(snapshot, path)) {
            files.push_back({path, path, snapshot.submission.tree.resolve(path).node->content->size()});
        }
    }
    return files;
}

} // namespace

DetailPane::DetailPane(const SubmissionDocument& document)
    : m_document(document),
      m_title(new ElidedLabel(TextStyle::Heading, Qt::ElideMiddle)),
      m_verdict(new Chip),
      m_place(new ElidedLabel(TextStyle::Muted, Qt::ElideMiddle)),
      m_facts(new ElidedLabel),
      m_remark(paragraphLabel({}, TextStyle::Muted)),
      m_findings(new FindingsPane(tr("Findings"), document)),
      m_measures(new ColumnModel<CheckRow>(this, checkColumns())),
      m_measuresView(new QTreeView),
      m_latency(new PlotsPage(latencyCharts)),
      m_power(new PlotsPage(powerCharts)),
      m_files(new FileViewer),
      m_tabs(new QTabWidget)
{
    m_tabs->setAccessibleName(tr("Pages of the selected row"));
    m_tabs->addTab(makeChecksTab(), tr("Checks"));
    m_tabs->addTab(m_latency, tr("Latency"));
    m_tabs->addTab(m_power, tr("Power"));
    m_tabs->addTab(m_files, tr("Files"));
    const std::array tips{tr("Findings, and each figure against its limit"), tr("Latency percentiles"),
                          tr("The power trace"), tr("Read and search the files")};
    for (const Tab tab : {Checks, Latency, Power, Files}) {
        const std::string key = fmt::format("Alt+{}", tab + 1);
        m_tabs->setTabToolTip(tab, qs("%1 (%2)").arg(tips.at(tab), qs(key)));
        addCommand(this, m_tabs->tabText(tab), {}, key, [this, tab] {
            if (m_tabs->isTabVisible(tab)) {
                m_tabs->setCurrentIndex(tab);
            }
        });
    }

    QVBoxLayout* layout = column();
    layout->setSpacing(3);
    layout->addLayout(row({m_title, m_verdict, nullptr}));
    layout->addWidget(m_place);
    layout->addWidget(m_facts);
    layout->addWidget(m_tabs, 1);
    setLayout(layout);

    connect(m_tabs, &QTabWidget::currentChanged, this, &DetailPane::fillTab);
    connect(m_findings, &FindingsPane::selectionChanged, this, [this] {
        // The Files tab opens at the selected finding, but a new check does not pull the reader away.
        if (const Finding* finding = m_findings->selected(); finding && m_tabs->currentIndex() != Files) {
            m_wantedPlace = {finding->file, finding->line};
        }
    });
}

QWidget* DetailPane::makeChecksTab()
{
    setUpTable(m_measuresView, tr("Figures against their limits"));
    m_measuresView->setModel(m_measures);
    m_measuresView->setItemDelegateForColumn(checkMarginColumn, new BarDelegate(this));
    wrapColumn(m_measuresView, 0);
    connect(m_measuresView, &QTreeView::activated, this, [this](const QModelIndex& index) {
        openFile({m_measures->rowAt(index.row()).file, m_measures->rowAt(index.row()).line});
    });
    QVBoxLayout* layout = column({m_findings, m_remark});
    layout->addWidget(m_measuresView, 1);
    return widgetOf(layout);
}

void DetailPane::showRow(const OutlineRow* row)
{
    m_listing.abandon();
    m_snapshot = row ? m_document.snapshot() : nullptr;
    m_row = row ? std::optional(*row) : std::nullopt;
    m_wantedPlace.reset();
    setVisible(row != nullptr);
    if (!row) {
        m_findings->setFindings({}, FindingsPane::Form::Full);
        m_files->setFiles({}, {}, std::nullopt);
        m_tabs->setCurrentIndex(Checks);
        return;
    }
    const ResultRecord* result = row->state().result;
    showHeading();
    m_findings->setFindings({m_snapshot, findingsOf(m_snapshot->report, *row), row->path},
                            result ? FindingsPane::Form::Compact : FindingsPane::Form::Full);
    m_findings->setVisible(!result || m_findings->selected());
    m_measures->setRows(result ? checkRowsOf(m_snapshot->submission, m_snapshot->report, *result)
                               : std::vector<CheckRow>());
    m_measuresView->setVisible(result != nullptr);
    setEmptyText(m_measuresView, result && result->run && result->run->running
                                     ? tr("The run has not ended. It is judged as soon as it does.")
                                     : tr("No figure could be read."));
    fitColumns(m_measuresView);

    const auto ownFindings = m_snapshot->report.findingsAt(row->path);
    const auto hasFile = [this](const Finding* finding) { return isFileOf(*m_snapshot, finding->file); };
    const std::array shown{true, result != nullptr, result != nullptr && (!result->run || result->power),
                           result != nullptr || std::ranges::any_of(ownFindings, hasFile)};
    if (!shown.at(m_tabs->currentIndex())) {
        m_tabs->setCurrentIndex(Checks);
    }
    for (const Tab tab : {Latency, Power, Files}) {
        m_tabs->setTabVisible(tab, shown.at(tab));
    }
    m_tabs->setTabText(Checks, result ? tr("Checks") : tr("Findings"));
    fillTab();
}

void DetailPane::showHeading()
{
    const RowState& state = m_row->state();
    const bool isRoot = m_row->path.empty();
    const LooseRun* run = state.result ? state.result->run.get() : nullptr;
    m_title->setText(state.result ? titleOf(*state.result) : m_row->name);
    m_verdict->set(state.status, state.summary());
    m_place->setText(isRoot ? displayPath(fromPath(m_snapshot->submission.folder)) : qs(m_row->path));
    m_remark->setVisible(run != nullptr && !run->notChecked.empty());
    m_remark->setText(run != nullptr ? tr("Not checked: %1").arg(qs(notCheckedText(*run))) : QString());
    if (state.result) {
        m_facts->setText(factsOf(*state.result));
    } else {
        // The chips have the rest of the verdict, for which there is no room.
        const QString counts = countsOf(state);
        m_facts->setText(isRoot ? qs("%1: %2").arg(qs(verdictOf(m_snapshot->report)).section(u':', 0, 0), counts)
                                : counts);
    }
}

void DetailPane::fillTab()
{
    const ResultRecord* result = m_row ? m_row->state().result : nullptr;
    if (auto* plots = qobject_cast<PlotsPage*>(m_tabs->currentWidget()); plots && result) {
        plots->showResult(m_snapshot, *result);
    } else if (m_row && m_tabs->currentIndex() == Files) {
        listFiles();
    }
}

void DetailPane::listFiles()
{
    m_listing.start([snapshot = m_snapshot, row = *m_row, wanted = m_wantedPlace](
                        Progress&) { return filesToOffer(*snapshot, row, wanted ? wanted->path : std::string()); },
                    [this](Result<std::vector<ResultFile>> files) {
                        m_files->setFiles(m_snapshot->submission.tree,
                                          std::move(files).value_or(std::vector<ResultFile>()),
                                          std::exchange(m_wantedPlace, std::nullopt));
                    });
}

void DetailPane::showCause(const Finding& finding)
{
    m_tabs->setCurrentIndex(Checks);
    m_findings->select(finding);
    openFile({finding.file, finding.line});
}

void DetailPane::openFile(const FileViewer::Place& place)
{
    if (m_snapshot && isFileOf(*m_snapshot, place.path)) {
        m_wantedPlace = place;
        m_tabs->setTabVisible(Files, true);
        m_tabs->setCurrentIndex(Files);
        m_files->setFocus();
    }
}

} // namespace assay::ui::submission
