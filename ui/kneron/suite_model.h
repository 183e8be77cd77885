// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/suite/overview.h"

#include <QAbstractTableModel>
#include <QSortFilterProxyModel>

namespace assay::ui::kneron {

/// A row for each folder of a suite, whether it is a case or not.
class SuiteModel : public QAbstractTableModel {
    Q_OBJECT
public:
    enum Column { Name, Verdict, WorstSnr, ColumnCount };

    using QAbstractTableModel::QAbstractTableModel;

    const std::vector<assay::kneron::SuiteRow>& rows() const { return m_rows; }
    void setRows(std::vector<assay::kneron::SuiteRow> rows);
    void setScore(std::size_t row, assay::kneron::CaseScore score);

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    std::vector<assay::kneron::SuiteRow> m_rows;
};

/// All that is known of a row, in sentences.
QString describeRow(const assay::kneron::SuiteRow& row);
/// The first few of a suite's notes.
QString describeNotes(std::vector<std::string> notes);

/// Keeps the rows that a selection does.
class SuiteProxy : public QSortFilterProxyModel {
    Q_OBJECT
public:
    SuiteProxy(SuiteModel* model, QObject* parent);
    void setSelection(assay::kneron::Selection selection, bool failedOnly);

protected:
    bool filterAcceptsRow(int row, const QModelIndex& parent) const override;

private:
    const SuiteModel* m_model;
    assay::kneron::Selection m_selection;
    bool m_failedOnly = false;
};

} // namespace assay::ui::kneron
