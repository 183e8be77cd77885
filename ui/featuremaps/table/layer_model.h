// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/study.h"

#include <QAbstractTableModel>

namespace assay::ui::featuremaps {

/// One column of a table of layers. Its functions take an index into the comparison's layers.
struct LayerColumn {
    QString title;
    QString toolTip;
    std::function<QString(std::size_t)> text;
    /// What the column sorts by; layers without one come last. A column that lacks the function sorts by its text.
    std::function<std::optional<double>(std::size_t)> number;
    /// If not 0, the number that fills a bar behind the text.
    double fullBar = 0;
};

/// What a table shows of a study. The functions of the columns may refer to the study.
struct TableKind {
    QString name;
    std::function<std::vector<LayerColumn>(const Study&)> columns;
    /// The words on the check box that narrows the table, and the layers that it keeps.
    QString narrowing;
    QString narrowingToolTip;
    std::function<bool(const Study&, std::size_t)> keeps;
};

/// The layers of a study. It sorts and filters by itself, on plain keys, because a dump may have a million layers.
class LayerModel : public QAbstractTableModel {
    Q_OBJECT
public:
    LayerModel(TableKind kind, QObject* parent);

    void setStudy(StudyPtr study);
    void setFilter(const QString& text, bool narrowed);

    std::size_t layerAt(int row) const { return m_rows[row]; }
    /// Invalid if the layer is filtered out.
    QModelIndex indexOf(std::size_t layer) const;

    int rowCount(const QModelIndex& parent = {}) const override;
    int columnCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;
    QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
    /// A column of -1 gives the order of the comparison.
    void sort(int column, Qt::SortOrder order) override;

private:
    void arrange(const std::function<void()>& change);
    void sortRows(const LayerColumn& column);
    bool standsRight(int column) const;

    TableKind m_kind;
    StudyPtr m_study;
    std::vector<LayerColumn> m_columns;
    std::vector<std::size_t> m_rows;
    QString m_filter;
    bool m_narrowed = false;
    int m_sortColumn = -1;
    Qt::SortOrder m_sortOrder = Qt::AscendingOrder;
};

} // namespace assay::ui::featuremaps
