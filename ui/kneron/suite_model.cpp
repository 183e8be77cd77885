// SPDX-License-Identifier: GPL-3.0-only
#include "ui/kneron/suite_model.h"

#include "core/base/text.h"
#include "core/kneron/case/case_report.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

namespace assay::ui::kneron {
namespace {

struct Mark {
    Status status;
    QString word;
    /// The most urgent is 0.
    int rank;
};

Mark markOf(const assay::kneron::SuiteRow& row)
{
    using enum assay::kneron::CaseVerdict::State;
    if (!row.entry.isCase()) {
        return {Status::Info, SuiteModel::tr("no case"), 6};
    }
    switch (row.verdict.state) {
    case Crashed:
        return {Status::Error, SuiteModel::tr("crashed"), 0};
    case Failed:
        return {Status::Error, SuiteModel::tr("failed"), 1};
    case NotRun:
        return {Status::Warning, SuiteModel::tr("not run"), 2};
    case Succeeded:
    case Unknown:
        break;
    }
    if (row.score && !row.score->problem.empty()) {
        return {Status::Warning, row.score->snr ? SuiteModel::tr("bad files") : SuiteModel::tr("no dumps"), 3};
    }
    return row.verdict.state == Succeeded ? Mark{Status::Good, SuiteModel::tr("success"), 5}
                                          : Mark{Status::Neutral, SuiteModel::tr("no report"), 4};
}

QString snrText(const assay::kneron::SuiteRow& row)
{
    return row.score ? qs(assay::kneron::formatSnr(row.score->snr)) : QString();
}

} // namespace

void SuiteModel::setRows(std::vector<assay::kneron::SuiteRow> rows)
{
    beginResetModel();
    m_rows = std::move(rows);
    endResetModel();
}

void SuiteModel::setScore(std::size_t row, assay::kneron::CaseScore score)
{
    m_rows[row].score = std::move(score);
    emit dataChanged(index(static_cast<int>(row), Name), index(static_cast<int>(row), WorstSnr));
}

int SuiteModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_rows.size());
}

int SuiteModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : ColumnCount;
}

QVariant SuiteModel::data(const QModelIndex& index, int role) const
{
    const assay::kneron::SuiteRow& row = m_rows[index.row()];
    const int column = index.column();
    switch (role) {
    case Qt::DisplayRole:
        return column == Name ? qs(row.entry.name) : column == Verdict ? markOf(row).word : snrText(row);
    case SortRole:
        return column == Name ? index.row() : column == Verdict ? markOf(row).rank : row.rank();
    case Qt::DecorationRole:
        return column == Verdict ? statusIcon(markOf(row).status) : QVariant();
    case Qt::ForegroundRole:
        return row.entry.isCase() ? QVariant() : colour(Colour::Muted);
    case Qt::TextAlignmentRole:
        return cellAlignment(column == WorstSnr);
    case Qt::ToolTipRole:
        return plainToolTip(qs(row.entry.name) + u'\n' + describeRow(row));
    default:
        return {};
    }
}

QVariant SuiteModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    const QStringList titles{tr("Case"), tr("Status"), tr("dB")};
    const QStringList toolTips{tr("The category and the case"), tr("What the status table and the job logs say"),
                               tr("The worst SNR of any layer, pooled over the case's inputs")};
    if (orientation != Qt::Horizontal || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    return (role == Qt::DisplayRole ? titles : toolTips).value(section);
}

QString describeRow(const assay::kneron::SuiteRow& row)
{
    if (!row.entry.isCase()) {
        return SuiteModel::tr("This is not a case: %1.").arg(qs(row.entry.whyNot));
    }
    QStringList sentences;
    if (!row.verdict.reasons.empty()) {
        sentences << SuiteModel::tr("Needs another run: %1.").arg(qs(join(row.verdict.reasons, "; ")));
    }
    if (row.score && row.score->snr) {
        sentences << SuiteModel::tr("Lowest SNR: %1 dB at %2.").arg(snrText(row), qs(row.score->layer));
    }
    if (row.score && !row.score->problem.empty()) {
        sentences << qs(row.score->problem);
    }
    return sentences.join(u' ');
}

QString describeNotes(std::vector<std::string> notes)
{
    constexpr std::size_t most = 3;
    if (const std::size_t all = notes.size(); all > most) {
        notes.resize(most);
        notes.push_back(fmt::format("There {} more. \"assay-cli kneron list\" prints all.",
                                    all == most + 1 ? "is one" : fmt::format("are {}", all - most)));
    }
    return qs(join(notes, "\n"));
}

SuiteProxy::SuiteProxy(SuiteModel* model, QObject* parent) : QSortFilterProxyModel(parent), m_model(model)
{
    setSourceModel(model);
    setSortRole(SortRole);
}

void SuiteProxy::setSelection(assay::kneron::Selection selection, bool failedOnly)
{
#if QT_VERSION >= QT_VERSION_CHECK(6, 10, 0)
    beginFilterChange();
#endif
    m_selection = std::move(selection);
    m_failedOnly = failedOnly;
#if QT_VERSION >= QT_VERSION_CHECK(6, 10, 0)
    endFilterChange(Direction::Rows);
#else
    invalidateRowsFilter();
#endif
}

bool SuiteProxy::filterAcceptsRow(int row, const QModelIndex& /*parent*/) const
{
    const assay::kneron::SuiteRow& found = m_model->rows()[row];
    return m_selection.keeps(found.entry.name) && (!m_failedOnly || found.verdict.needsAnotherRun());
}

} // namespace assay::ui::kneron
