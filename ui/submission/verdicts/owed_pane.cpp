// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/verdicts/owed_pane.h"

#include "core/submission/layout.h"
#include "ui/submission/outline_model.h"
#include "ui/submission/verdicts/findings_pane.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QCheckBox>
#include <QSplitter>
#include <QTableView>

namespace assay::ui::submission {
namespace {

/// System, model and scenario.
constexpr int owedNameColumns = 3;

std::string_view nameAtDepth(const OwedRow& row, int depth)
{
    const std::string_view start = leadingNames(row.path, depth);
    return start == leadingNames(row.path, depth - 1) ? "" : lastName(start);
}

Status cellStatus(const OwedRow& row, const OwedCell& cell)
{
    return row.inferableFrom != nullptr ? Status::Inferred : statusOf(cell.state);
}

QString partTitle(std::string part)
{
    part.front() = static_cast<char>(std::toupper(part.front()));
    return qs(part);
}

Column<OwedRow> partColumn(const std::string& part)
{
    const auto text = [part](const OwedRow& row) {
        const OwedCell* cell = row.cell(part);
        return cell != nullptr ? qs(wordFor(row, *cell)) : QString();
    };
    const auto role = [part](const OwedRow& row, int asked) -> QVariant {
        const OwedCell* cell = row.cell(part);
        if (cell == nullptr) {
            return asked == Qt::AccessibleTextRole ? QObject::tr("not needed") : QVariant();
        }
        if (asked == Qt::ToolTipRole && !cell->findings.empty()) {
            return plainToolTip(qs(cell->findings.front()->message));
        }
        return asked == Qt::DecorationRole   ? statusIcon(cellStatus(row, *cell))
               : asked == Qt::ForegroundRole ? statusInk(cellStatus(row, *cell))
                                             : QVariant();
    };
    return {.title = partTitle(part), .text = text, .role = role};
}

std::vector<Column<OwedRow>> owedColumns(const Snapshot& snapshot)
{
    // With one submitter's folder, the system's name says enough.
    const auto system = [several = snapshot.report.submitters.size() > 1](const OwedRow& row) {
        const std::string_view name = nameAtDepth(row, 4);
        return qs(row.path.empty()          ? "The whole tree"
                  : several || name.empty() ? shortPath(leadingNames(row.path, 4))
                                            : std::string(name));
    };
    std::vector<Column<OwedRow>> columns{
        {.title = QObject::tr("System"), .text = system},
        {.title = QObject::tr("Model"), .text = [](const OwedRow& row) { return qs(nameAtDepth(row, 5)); }},
        {.title = QObject::tr("Scenario"), .text = [](const OwedRow& row) { return qs(nameAtDepth(row, 6)); }}};
    std::ranges::transform(snapshot.owed.parts, std::back_inserter(columns), partColumn);
    return columns;
}

/// The rows of the results, and one for each submitter, or the tree, that has errors of its own.
std::vector<OwedRow> gridRows(const Snapshot& snapshot, bool withDone)
{
    std::vector<OwedRow> rows;
    for (const Finding& finding : snapshot.report.findings) {
        if (finding.isError() && leadingNames(finding.path, 2) == finding.path) {
            if (rows.empty() || rows.back().path != finding.path) {
                rows.push_back(
                    {.path = finding.path, .cells = {{std::string(parts::documents), ResultState::Paperwork}}});
            }
            rows.back().cells.front().findings.push_back(&finding);
        }
    }
    std::ranges::copy_if(snapshot.owed.rows, std::back_inserter(rows),
                         [&](const OwedRow& row) { return withDone || row.state() != ResultState::Valid; });
    return rows;
}

} // namespace

OwedPane::OwedPane(const SubmissionDocument& document)
    : m_document(document),
      m_model(new ColumnModel<OwedRow>(this)),
      m_view(new QTableView),
      m_summary(paragraphLabel()),
      m_showDone(new QCheckBox(tr("Also what is done"))),
      m_cellTitle(new ElidedLabel(TextStyle::Heading, Qt::ElideMiddle)),
      m_findings(new FindingsPane(tr("Findings of the cell"), document))
{
    setUpTable(m_view, tr("What is still owed"));
    m_view->setModel(m_model);
    m_view->setSelectionBehavior(QAbstractItemView::SelectItems);
    m_view->setTextElideMode(Qt::ElideMiddle);
    m_showDone->setToolTip(tr("Show the results that owe nothing too"));
    m_summary->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);

    QVBoxLayout* below = column({m_cellTitle, m_findings});
    below->addStretch();
    QVBoxLayout* layout = column();
    QPushButton* add =
        button(tr("Add runs…"), tr("Add runs from a folder (Ctrl+D). You can also drop it on this window."),
               [&document] { emit document.addingRequested(); });
    connect(&document, &SubmissionDocument::snapshotChanged, add,
            [add, &document] { add->setVisible(document.isWritable()); });
    layout->addLayout(row({m_summary, m_showDone, add}));
    layout->addWidget(splitter(qs("owed"), Qt::Vertical, {m_view, widgetOf(below)}, {3, 2}), 1);
    setLayout(layout);
    setFocusProxy(m_view);

    connect(&document, &SubmissionDocument::snapshotChanged, this, [this] {
        // A new tree starts with all its rows if they fit on a screen.
        constexpr std::size_t mostRowsAtOnce = 12;
        if (const SnapshotPtr& snapshot = m_document.snapshot(); snapshot && !m_snapshot) {
            m_showDone->setChecked(snapshot->owed.rows.size() <= mostRowsAtOnce);
        }
        refill();
    });
    connect(&document, &SubmissionDocument::replaced, this, [this] {
        m_model->setRows({});
        m_snapshot = nullptr;
    });
    connect(m_showDone, &QCheckBox::clicked, this, &OwedPane::refill);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, &OwedPane::showCell);
    connect(m_view, &QTableView::activated, this,
            [this](const QModelIndex& index) { emit pathActivated(std::string(m_model->rowAt(index.row()).path)); });
}

void OwedPane::refill()
{
    const QModelIndex current = m_view->currentIndex();
    const std::string path = current.isValid() ? m_model->rowAt(current.row()).path : "";
    const std::string part = currentCell() != nullptr ? currentCell()->part : "";
    const SnapshotPtr earlier = std::exchange(m_snapshot, m_document.snapshot());
    if (!m_snapshot) {
        m_model->setRows({});
        showCell();
        return;
    }
    m_summary->setText(qs(summaryOf(m_snapshot->owed)));
    m_model->setRows(gridRows(*m_snapshot, m_showDone->isChecked()), owedColumns(*m_snapshot));
    fitColumns(m_view);

    // The cell that was current, or else the first that owes something.
    QModelIndex chosen;
    const auto& allParts = m_snapshot->owed.parts;
    for (int line = 0; line < m_model->rowCount(); ++line) {
        for (const OwedCell& cell : m_model->rowAt(line).cells) {
            if ((m_model->rowAt(line).path == path && cell.part == part) ||
                (!chosen.isValid() && cell.state != ResultState::Valid)) {
                chosen =
                    m_model->index(line, owedNameColumns + static_cast<int>(std::ranges::find(allParts, cell.part) -
                                                                            allParts.begin()));
            }
        }
    }
    m_view->setCurrentIndex(chosen);
    showCell();
}

const OwedCell* OwedPane::currentCell() const
{
    const QModelIndex index = m_view->currentIndex();
    return m_snapshot && index.column() >= owedNameColumns
               ? m_model->rowAt(index.row()).cell(m_snapshot->owed.parts.at(index.column() - owedNameColumns))
               : nullptr;
}

void OwedPane::showCell()
{
    const QModelIndex index = m_view->currentIndex();
    if (!index.isValid()) {
        m_cellTitle->clear();
        m_findings->setFindings({}, FindingsPane::Form::Compact);
        return;
    }
    const OwedRow& row = m_model->rowAt(index.row());
    const OwedCell* cell = currentCell();
    FindingList list{m_snapshot, {}, row.path};
    for (const OwedCell& each : row.cells) {
        for (const Finding* finding : each.findings) {
            if ((&each == cell || index.column() < owedNameColumns) &&
                std::ranges::count(list.findings, finding) == 0) {
                list.findings.push_back(finding);
            }
        }
    }
    QString title = qs(shortPath(row.path, leadingNames(row.path, 2)));
    if (index.column() >= owedNameColumns) {
        title += tr("%1%2: %3")
                     .arg(qs(title.isEmpty() ? "" : "  ·  "),
                          m_model->headerData(index.column(), Qt::Horizontal, Qt::DisplayRole).toString(),
                          cell != nullptr ? qs(wordFor(row, *cell)) : tr("not needed"));
    }
    m_cellTitle->setText(title);
    m_findings->setFindings(std::move(list), FindingsPane::Form::Compact);
}

} // namespace assay::ui::submission
