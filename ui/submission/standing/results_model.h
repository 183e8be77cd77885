// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/outline.h"

#include <QAbstractTableModel>

namespace assay::ui::submission {

/// Results of all systems in one flat table. Like the tree, it filters and sorts by itself, in one pass.
class ResultsModel : public QAbstractTableModel {
    Q_OBJECT

public:
    enum Column {
        Submitter,
        Division,
        System,
        Accelerators,
        Model,
        Scenario,
        Value,
        Unit,
        Accuracy,
        Power,
        Verdict,
        ColumnCount
    };

    /// Which results to show, and in what order.
    struct Query {
        WordFilter words;
        std::string benchmark; ///< Empty for all.
        std::optional<assay::submission::Scenario> scenario;
        int column = -1; ///< To sort by; the order of the tree if it is none.
        Qt::SortOrder order = Qt::AscendingOrder;
    };

    using QAbstractTableModel::QAbstractTableModel;

    /// Null for no rows.
    void show(std::shared_ptr<const Outline> outline, const Query& query);
    const ResultRecord& resultAt(int row) const;
    /// In the order in which they are shown.
    std::vector<const ResultRecord*> results() const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;

private:
    /// Results whose values can be compared: those of one benchmark, scenario and unit.
    using Peers = std::tuple<std::string_view, std::optional<assay::submission::Scenario>, std::string_view>;

    void sortRows(int column, Qt::SortOrder order);
    QVariant barOf(const ResultRecord& result) const;

    std::shared_ptr<const Outline> m_outline;
    std::vector<const RowState*> m_rows;
    std::map<Peers, double> m_largest;
};

} // namespace assay::ui::submission
