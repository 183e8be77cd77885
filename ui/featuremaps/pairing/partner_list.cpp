// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/pairing/partner_list.h"

#include "core/compare/pairing/by_values.h"
#include "ui/featuremaps/pairing/pairs_table.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/short_names.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QCheckBox>
#include <QTableView>

#include <algorithm>

namespace assay::ui::featuremaps {

PartnerList::PartnerList()
    : m_model(new ColumnModel<Offer>(this, columnsOf(false))),
      m_view(new QTableView),
      m_filter(new FilterEdit(tr("Filter the candidate's layers"), m_view)),
      m_leftOver(new QCheckBox(tr("Left over only")))
{
    m_view->setModel(m_model);
    setUpTable(m_view, tr("Layers of the candidate"));
    shortenNames(m_view, 0);
    m_leftOver->setToolTip(tr("Hide the layers of the candidate that are the partner of another layer"));
    m_leftOver->setChecked(true);
    QVBoxLayout* layout = column();
    layout->addLayout(row({m_filter, m_leftOver}));
    layout->addWidget(m_view, 1);
    setLayout(layout);

    connect(m_filter, &FilterEdit::filterChanged, this, &PartnerList::refilter);
    connect(m_leftOver, &QCheckBox::toggled, this, &PartnerList::refilter);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, &PartnerList::choiceChanged);
    connect(m_model, &QAbstractItemModel::modelReset, this, &PartnerList::choiceChanged);
    connect(m_view, &QTableView::activated, this, &PartnerList::activated);
    refilter();
}

ColumnModel<PartnerList::Offer>::Columns PartnerList::columnsOf(bool withLikeness)
{
    ColumnModel<Offer>::Columns columns{
        {tr("Layers of the candidate"), {}, [](const Offer& offer) { return qs(offer.layer->name); }},
        {tr("Shape"), {}, [](const Offer& offer) { return shapeText(offer.layer->shape); }}};
    if (withLikeness) {
        columns.push_back({tr("Likeness"), likenessToolTip(),
                           [](const Offer& offer) { return likenessText(offer.likeness); },
                           [](const Offer& offer) { return offer.likeness; }});
    }
    columns.push_back({tr("In use"), tr("It is the partner of another layer, which would lose it"),
                       [](const Offer& offer) { return offer.taken ? tr("in use") : QString(); }});
    return columns;
}

void PartnerList::offerFor(StudyPtr study, const compare::LayerResult* layer)
{
    const StudyPtr old = std::exchange(m_study, std::move(study));
    m_job.abandon();
    list(layer, {});
    if (layer == nullptr || !m_study || (layer->candidate != nullptr && !hasLikenesses(*m_study))) {
        return;
    }
    m_job.start(
        [study = m_study, place = layer->place](Progress& progress) {
            const compare::Inputs& inputs = study->comparison.inputs;
            return compare::likenessesTo(inputs.reference->layers[place], *inputs.candidate, progress);
        },
        [this, layer](const auto& likenesses) {
            // The list does not move under a choice that has been made.
            if (likenesses && chosen() == nullptr) {
                list(layer, *likenesses);
            }
        });
}

void PartnerList::list(const compare::LayerResult* layer, const std::vector<std::optional<double>>& likenesses)
{
    std::vector<Offer> offers(m_study ? m_study->comparison.inputs.candidate->layers.size() : 0);
    for (std::size_t i = 0; i < offers.size(); ++i) {
        offers[i] = {&m_study->comparison.inputs.candidate->layers[i], false,
                     likenesses.empty() ? std::nullopt : likenesses[i]};
    }
    for (const compare::LayerResult& other :
         m_study ? m_study->comparison.layers : std::span<const compare::LayerResult>()) {
        if (other.partnerPlace && &other != layer) {
            offers[*other.partnerPlace].taken = true;
        }
    }
    std::ranges::stable_sort(offers, std::greater(), [layer](const Offer& offer) {
        return std::pair(offer.likeness, layer != nullptr && offer.layer->count() == layer->reference->count());
    });
    m_model->setRows(std::move(offers), columnsOf(!likenesses.empty()));
    fitColumns(m_view);
}

void PartnerList::refilter()
{
    m_model->setFilter([text = m_filter->text().trimmed(), leftOver = m_leftOver->isChecked()](const Offer& offer) {
        return !(leftOver && offer.taken) &&
               (text.isEmpty() || qs(offer.layer->name).contains(text, Qt::CaseInsensitive));
    });
    setEmptyText(m_view, m_filter->text().isEmpty() ? tr("Every layer of the candidate has a partner.")
                                                    : tr("No layer matches."));
}

const tensors::Layer* PartnerList::chosen() const
{
    const QModelIndexList rows = m_view->selectionModel()->selectedRows();
    return rows.isEmpty() ? nullptr : m_model->rowAt(rows.front().row()).layer;
}

} // namespace assay::ui::featuremaps
