// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/pair_model.h"

#include "core/base/text.h"
#include "ui/widgets/strings.h"

namespace assay::ui::coverage {

void PairModel::setSets(const ShownSets& sets)
{
    m_sets = sets;
    emit dataChanged(index(0, 0), index(rowCount() - 1, columnCount() - 1));
}

int PairModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(operatorCount);
}

int PairModel::columnCount(const QModelIndex& parent) const
{
    return rowCount(parent);
}

QString PairModel::describe(Operator producer, Operator consumer) const
{
    QStringList counts;
    for (std::size_t i = 0; i < m_sets.size(); ++i) {
        const auto count = m_sets[i]->summary().edges[producer][consumer];
        const QString times = count == 0 ? tr("never") : qs(counted(count, "time"));
        counts.append(isOverlay() ? tr("%1 in %2").arg(times, setLetter(i)) : times);
    }
    return tr("%1 feeds %2: %3")
               .arg(qs(infoOf(producer).title()), qs(infoOf(consumer).title()), counts.join(qs(", "))) +
           (canFollow(producer, consumer) ? QString() : tr(" (their usual ranks do not fit)"));
}

QVariant PairModel::data(const QModelIndex& index, int role) const
{
    if (m_sets.empty()) {
        return {};
    }
    const auto producer = Operator(index.row());
    const auto consumer = Operator(index.column());
    switch (role) {
    case Qt::ToolTipRole:
    case Qt::AccessibleTextRole:
        return describe(producer, consumer);
    case InFirstRole:
        return m_sets.front()->summary().edges[producer][consumer] > 0;
    case InSecondRole:
        return m_sets.back()->summary().edges[producer][consumer] > 0;
    case ReachableRole:
        return canFollow(producer, consumer);
    default:
        return {};
    }
}

QVariant PairModel::headerData(int section, Qt::Orientation /*orientation*/, int role) const
{
    if (role != Qt::DisplayRole || section < 0 || section >= rowCount()) {
        return {};
    }
    return qs(operators()[section].title()).replace(qs("Normalization"), qs("Norm"));
}

} // namespace assay::ui::coverage
