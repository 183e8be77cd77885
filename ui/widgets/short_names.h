// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <QStringList>

class QAbstractItemView;
class QFontMetrics;

/// Text that is too long for its place. No number is ever cut.
namespace assay::ui {

/// Leaves out first the words that tell `name` from none of its neighbours: "…2.mlp.down_proj".
QString shortenedAmong(const QString& name, const QStringList& neighbours, const QFontMetrics& metrics, int width);
/// Shortens the names in a column in that way, among those of the rows around them.
void shortenNames(QAbstractItemView* view, int column);

/// Leaves out whole words at the end.
QString shortenedByWords(const QString& text, const QFontMetrics& metrics, int width);

} // namespace assay::ui
