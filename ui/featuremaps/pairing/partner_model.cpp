// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/pairing/partner_model.h"

#include "ui/featuremaps/wording.h"
#include "ui/widgets/strings.h"

namespace assay::ui::featuremaps {

void PartnerModel::show(StudyPtr study, const QString& filter, bool unpairedOnly, std::uint64_t wantedCount)
{
    beginResetModel();
    m_study = std::move(study);
    m_layers.clear();
    if (m_study && unpairedOnly) {
        m_layers = m_study->comparison.onlyInCandidate;
    } else if (m_study) {
        for (const tensors::Layer& layer : m_study->comparison.inputs.candidate->layers) {
            m_layers.push_back(&layer);
        }
    }
    if (!filter.isEmpty()) {
        std::erase_if(m_layers,
                      [&](const auto* layer) { return !qs(layer->name).contains(filter, Qt::CaseInsensitive); });
    }
    std::ranges::stable_partition(m_layers, [=](const auto* layer) { return layer->count() == wantedCount; });
    endResetModel();
}

QVariant PartnerModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid() || (role != Qt::DisplayRole && role != Qt::ToolTipRole)) {
        return {};
    }
    const tensors::Layer& layer = layerAt(index.row());
    const QString text = index.column() == 0 ? qs(layer.name) : shapeText(layer.shape);
    return role == Qt::ToolTipRole ? plainToolTip(text) : text;
}

QVariant PartnerModel::headerData(int section, Qt::Orientation orientation, int role) const
{
    if (orientation != Qt::Horizontal || role != Qt::DisplayRole) {
        return {};
    }
    return section == 0 ? tr("Layers of the candidate") : tr("Shape");
}

} // namespace assay::ui::featuremaps
