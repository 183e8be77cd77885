// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QString>
#include <QVariant>

#include <functional>

class QAbstractItemView;
class QFontMetrics;
class QHeaderView;
class QTableView;
class QTreeView;

namespace assay::ui {

/// Roles that shared delegates and proxies read. A model's own start at FirstOwnRole.
enum Role {
    SortRole = Qt::UserRole, ///< The raw value of a cell.
    BarRole,                 ///< For BarDelegate: a fraction from 0 to 1; no bar if absent.
    BarColourRole,           ///< For BarDelegate: a QColor; the accent if absent.
    FirstOwnRole,
};

/// Gives a view our look and habits: whole rows of one height, a name for screen readers, and Ctrl+C to copy rows.
void setUpTree(QTreeView* view, const QString& name);
/// The same, for rows without children.
void setUpTable(QTreeView* view, const QString& name);
void setUpTable(QTableView* view, const QString& name);

/// Gives column `stretched` the spare room, and the others the width of their first rows. Call it after filling a view.
void fitColumns(QTreeView* view, int stretched = 0);
void fitColumns(QTableView* view, int stretched = 0);

/// Sizes columns for text such as these samples, whatever rows come first. An empty sample takes the spare room.
void setSampleWidths(QHeaderView* header, std::initializer_list<const char*> samples);

/// For Qt::TextAlignmentRole: numbers stand on the right.
QVariant cellAlignment(bool isNumber);

/// What a view says while it has no rows. Call it again to change the words.
void setEmptyText(QAbstractItemView* view, const QString& text);

/// Where the text of one column gives way when it is too long.
void setElideMode(QAbstractItemView* view, int column, Qt::TextElideMode mode);
/// Lets the text of one column take a second line where it needs one. For short lists: rows lose their common height.
void wrapColumn(QTreeView* view, int column);
/// Replaces what Ctrl+C does in a view that has been set up.
void setCopyHandler(QAbstractItemView* view, std::function<void()> copy);

int rowHeight(const QFontMetrics& metrics);

} // namespace assay::ui
