// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/overview/drop_list.h"

#include "core/base/text.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/short_names.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QHeaderView>
#include <QScopedValueRollback>

namespace assay::ui::featuremaps {
namespace {

/// "feature 37", or "4 heads" for what takes more words.
QString briefPlace(const compare::LayerResult& layer, const compare::Drop& drop)
{
    if (drop.where.empty()) {
        return drop.channel && layer.channelAxis
                   ? qs(fmt::format("{} {}", nounOf(layer.roles[*layer.channelAxis]), *drop.channel))
                   : QString();
    }
    const compare::AxisPart& part = drop.where.front();
    const compare::AxisRole role = layer.roles[part.axis];
    std::int64_t count = 0;
    for (const compare::IndexRange& range : part.ranges) {
        count += range.last - range.first + 1;
    }
    if (count == 1) {
        return qs(fmt::format("{} {}", nounOf(role), part.ranges.front().first));
    }
    return role == compare::AxisRole::Index ? qs(counted(count, "index", "indices")) : qs(counted(count, nounOf(role)));
}

} // namespace

DropList::DropList(Document& document) : m_document(document)
{
    setUpTable(this, tr("Largest drops"));
    setHeaderLabels({tr("Largest drops"), tr("Where"), tr("Drop")});
    headerItem()->setToolTip(1, tr("The channels, tokens or features that are wrong, or the worst channel"));
    headerItem()->setToolTip(2, tr("How far the SNR of the worst part falls below that of the layers before, or the "
                                   "own error lies above rounding"));
    shortenNames(this, 0);
    setMinimumSize(180, 60);
    setSampleWidths(header(), {"", "000 features", "own 00.0 dB"});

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
    const auto isOwn = [](const compare::Drop& drop) { return drop.ground == compare::Drop::Ground::OwnError; };
    if (diagnosis.firstInf) {
        addPlace({*diagnosis.firstInf}, Status::Error, tr("first Inf"),
                 tr("The first Inf where the reference is finite"));
    }
    if (diagnosis.firstNan) {
        addPlace({*diagnosis.firstNan}, Status::Error, tr("first NaN"),
                 tr("The first NaN where the reference is finite"));
    }
    for (const compare::Drop& drop : diagnosis.suspects) {
        addPlace(drop, Status::Error,
                 drop.ground == compare::Drop::Ground::Values
                     ? tr("suspect")
                     : (isOwn(drop) ? tr("own %1") : qs("%1")).arg(decibelText(drop.decibels)),
                 dotted({isOwn(drop) ? tr("Suspect: its own error lies this far above rounding") : tr("Suspect"),
                         qs(drop.difference.description)}));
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
    const compare::LayerResult& layer = m_document.study()->comparison.layers[drop.layer];
    const QString name = qs(layer.name());
    QStringList lines{name, explanation};
    std::ranges::transform(drop.where, std::back_inserter(lines),
                           [](const compare::AxisPart& part) { return capitalised(part.words); });
    auto* item = new QTreeWidgetItem(this, {name, briefPlace(layer, drop), figure});
    item->setIcon(0, statusIcon(status));
    for (int column = 0; column < columnCount(); ++column) {
        item->setToolTip(column, plainToolTip(lines.join(u'\n')));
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
