// SPDX-License-Identifier: GPL-3.0-only
#include "ui/kneron/channel_facts_model.h"

#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <cmath>

namespace assay::ui::kneron {
namespace {

/// Where a column's fact is among factKinds(). The first of those, the bits, is the same for all channels.
std::size_t factOfColumn(int column)
{
    return column - ChannelFactsModel::Radix + 1;
}

} // namespace

void ChannelFactsModel::setLayer(ShownCasePtr shown, const std::string& name)
{
    beginResetModel();
    m_shown = std::move(shown);
    m_layer = nullptr;
    m_channels = {};
    if (m_shown) {
        const auto& layers = m_shown->found->layers;
        if (const auto found = std::ranges::find(layers, name, &assay::kneron::LayerInfo::name);
            found != layers.end()) {
            m_layer = &*found;
            m_channels = m_shown->layers[found - layers.begin()].pooled.channels;
        }
    }
    endResetModel();
}

int ChannelFactsModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : static_cast<int>(m_channels.size());
}

int ChannelFactsModel::columnCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : m_layer && !m_layer->quantisation ? Radix : ColumnCount;
}

featuremaps::Fact ChannelFactsModel::factAt(const QModelIndex& index) const
{
    const assay::kneron::Sums& sums = m_channels[index.row()];
    switch (index.column()) {
    case Channel:
        return {QString::number(index.row()), static_cast<double>(index.row())};
    case Snr:
        return {qs(assay::kneron::formatSnr(sums.snr())), sums.snr().value_or(-INFINITY)};
    default:
        return factsOf(*m_layer, sums, index.row())[factOfColumn(index.column())];
    }
}

QVariant ChannelFactsModel::data(const QModelIndex& index, int role) const
{
    switch (role) {
    case Qt::DisplayRole:
        return factAt(index).text;
    case SortRole:
        return factAt(index).sortValue;
    case Qt::TextAlignmentRole:
        return cellAlignment(true);
    default:
        return {};
    }
}

QVariant ChannelFactsModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (role == Qt::TextAlignmentRole) {
        return cellAlignment(true);
    }
    if (orientation != Qt::Horizontal || section < 0 || section >= ColumnCount ||
        (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const featuremaps::FactKind kind = section == Channel ? featuremaps::FactKind{tr("Ch"), tr("The channel")}
                                       : section == Snr   ? featuremaps::FactKind{tr("dB"), tr("The channel's SNR")}
                                                          : factKinds()[factOfColumn(section)];
    return role == Qt::DisplayRole ? kind.title : kind.toolTip;
}

} // namespace assay::ui::kneron
