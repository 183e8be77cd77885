// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/overview/drop_list.h"

#include "ui/featuremaps/wording.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/short_names.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace assay::ui::featuremaps {

DropList::DropList(Document& document) : m_document(document)
{
    setUpTable(this, tr("Largest drops"));
    setHeaderLabels({tr("Largest drops"), tr("Channel"), tr("Drop")});
    headerItem()->setToolTip(1, tr("The worst channel"));
    headerItem()->setToolTip(2, tr("How far the SNR of the worst channel falls below that of the layers before"));
    shortenNames(this, 0);
    setMinimumSize(180, 60);
    setSampleWidths(header(), {"", "Channel  ", "first NaN"});

    connect(&document, &Document::studyChanged, this, &DropList::refresh);
    connect(&document, &Document::selectionChanged, this, &DropList::showSelection);
    connect(this, &QTreeWidget::itemSelectionChanged, this,
            [this] { goTo(selectedItems().isEmpty() ? -1 : indexOfTopLevelItem(selectedItems().front())); });
    connect(this, &QTreeWidget::clicked, this, [this](const QModelIndex& index) { goTo(index.row()); });
}

void DropList::refresh()
{
    m_places.clear();
    clear();
    if (!m_document.study()) {
        return;
    }
    const compare::Diagnosis& diagnosis = m_document.study()->comparison.diagnosis;
    if (diagnosis.firstInf) {
        addPlace({*diagnosis.firstInf}, Status::Error, tr("first Inf"),
                 tr("The first Inf where the reference is finite"));
    }
    if (diagnosis.firstNan) {
        addPlace({*diagnosis.firstNan}, Status::Error, tr("first NaN"),
                 tr("The first NaN where the reference is finite"));
    }
    for (const compare::Drop& drop : diagnosis.suspects) {
        addPlace(drop, Status::Error, decibelText(drop.decibels),
                 dotted({tr("Suspect"), qs(drop.difference.description)}));
    }
    for (const compare::Drop& drop : diagnosis.largestDrops) {
        if (std::ranges::count(diagnosis.suspects, drop.layer, &compare::Drop::layer) == 0) {
            addPlace(drop, Status::Neutral, decibelText(drop.decibels), tr("Not a suspect"));
        }
    }
    setEmptyText(this, diagnosis.verdict == compare::DumpVerdict::OrderUnknown
                           ? tr("Drops need the order of the layers.")
                           : tr("No layer is worse than those before it."));
}

void DropList::addPlace(const compare::Drop& drop, Status status, const QString& figure, const QString& explanation)
{
    const QString name = qs(m_document.study()->comparison.layers[drop.layer].name());
    auto* item = new QTreeWidgetItem(this, {name, drop.channel ? QString::number(*drop.channel) : QString(), figure});
    item->setIcon(0, statusIcon(status));
    for (int column = 0; column < columnCount(); ++column) {
        item->setToolTip(column, plainToolTip(name + u'\n' + explanation));
    }
    m_places.push_back(drop);
}

void DropList::showSelection()
{
    const auto isSelected = [this](const compare::Drop& place) { return place.layer == m_document.selected(); };
    if (const int row = currentIndex().row(); row >= 0 && !selectedItems().isEmpty() && isSelected(m_places[row])) {
        return;
    }
    const QScopedValueRollback following(m_following, true);
    setCurrentItem(topLevelItem(int(std::ranges::find_if(m_places, isSelected) - m_places.begin())));
}

void DropList::goTo(int row)
{
    if (!m_following && row >= 0 && row < std::ssize(m_places)) {
        m_document.select(m_places[row].layer, m_places[row].channel);
    }
}

} // namespace assay::ui::featuremaps
