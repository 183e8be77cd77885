// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/table/layer_model.h"

#include "core/base/text.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <cmath>

namespace assay::ui::featuremaps {
namespace {

/// `keyOf` gives an optional, and is called once for each row.
template <typename KeyOf, typename Less>
void sortByKey(std::vector<std::size_t>& rows, KeyOf keyOf, Less less, bool descending)
{
    std::vector<std::pair<decltype(keyOf(0)), std::size_t>> keyed;
    keyed.reserve(rows.size());
    for (const std::size_t layer : rows) {
        keyed.emplace_back(keyOf(layer), layer);
    }
    std::ranges::stable_sort(keyed, [&](const auto& a, const auto& b) {
        if (!a.first || !b.first) {
            return a.first.has_value();
        }
        return descending ? less(*b.first, *a.first) : less(*a.first, *b.first);
    });
    std::ranges::transform(keyed, rows.begin(), [](const auto& each) { return each.second; });
}

/// A blank one keeps the names in line.
QIcon iconOf(const Remark& remark)
{
    if (!remark.words.isEmpty()) {
        return statusIcon(remark.status);
    }
    QPixmap blank(16, 16);
    blank.fill(Qt::transparent);
    return blank;
}

} // namespace

LayerModel::LayerModel(TableKind kind, QObject* parent) : QAbstractTableModel(parent), m_kind(std::move(kind)) {}

void LayerModel::setStudy(StudyPtr study)
{
    arrange([&] {
        m_study = std::move(study);
        m_columns = m_study ? m_kind.columns(*m_study) : std::vector<LayerColumn>();
    });
}

void LayerModel::setFilter(const QString& text, bool narrowed)
{
    arrange([&] {
        m_filter = text.trimmed();
        m_narrowed = narrowed;
    });
}

void LayerModel::sort(int column, Qt::SortOrder order)
{
    arrange([&] {
        m_sortColumn = column;
        m_sortOrder = order;
    });
}

void LayerModel::arrange(const std::function<void()>& change)
{
    beginResetModel();
    change();
    m_rows.clear();
    const auto matches = [this](const std::string& text) { return qs(text).contains(m_filter, Qt::CaseInsensitive); };
    for (std::size_t index = 0; m_study && index < m_study->comparison.layers.size(); ++index) {
        const compare::LayerResult& layer = m_study->comparison.layers[index];
        const bool found = m_filter.isEmpty() || matches(layer.name()) || matches(layer.operatorType) ||
                           (layer.candidate && matches(layer.candidate->name));
        if (found && (!m_narrowed || m_kind.keeps(*m_study, index))) {
            m_rows.push_back(index);
        }
    }
    if (m_sortColumn >= 0 && m_sortColumn < std::ssize(m_columns)) {
        sortRows(m_columns[m_sortColumn]);
    }
    endResetModel();
}

void LayerModel::sortRows(const LayerColumn& column)
{
    const bool descending = m_sortOrder == Qt::DescendingOrder;
    if (column.number) {
        const auto number = [&](std::size_t layer) {
            const std::optional<double> value = column.number(layer);
            return value && std::isnan(*value) ? std::nullopt : value;
        };
        return sortByKey(m_rows, number, std::less(), descending);
    }
    const auto text = [&](std::size_t layer) {
        const QString shown = column.text(layer);
        return shown.isEmpty() ? std::nullopt : std::optional(shown.toStdString());
    };
    sortByKey(m_rows, text, naturalLess, descending);
}

bool LayerModel::standsRight(int column) const
{
    // Text on the left would touch a number before it.
    return m_columns[column].number || (column > 0 && m_columns[column - 1].number);
}

QModelIndex LayerModel::indexOf(std::size_t layer) const
{
    return index(int(std::ranges::find(m_rows, layer) - m_rows.begin()), 0);
}

int LayerModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_rows.size());
}

int LayerModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_columns.size());
}

QVariant LayerModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const std::size_t layer = m_rows[index.row()];
    const LayerColumn& column = m_columns[index.column()];
    const compare::LayerResult& result = m_study->comparison.layers[layer];
    switch (role) {
    case Qt::DisplayRole:
        return column.text(layer);
    case Qt::ToolTipRole:
        return plainToolTip(column.number ? figurePhrases(result).join(u'\n') : column.text(layer));
    case Qt::ForegroundRole:
        return result.status == compare::Status::Compared ? QVariant() : colour(Colour::Muted);
    case Qt::DecorationRole:
        return index.column() == 0 ? iconOf(remarkOn(m_study->comparison, layer)) : QVariant();
    case Qt::TextAlignmentRole:
        return cellAlignment(standsRight(index.column()));
    case BarRole:
        return column.fullBar > 0 ? column.number(layer).value_or(0) / column.fullBar : QVariant();
    default:
        return {};
    }
}

QVariant LayerModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || section < 0 || section >= std::ssize(m_columns)) {
        return {};
    }
    if (role == Qt::TextAlignmentRole) {
        return cellAlignment(standsRight(section));
    }
    if (role == Qt::ToolTipRole) {
        return plainToolTip(m_columns[section].toolTip);
    }
    return role == Qt::DisplayRole ? m_columns[section].title : QVariant();
}

} // namespace assay::ui::featuremaps
