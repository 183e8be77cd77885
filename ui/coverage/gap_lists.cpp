// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/gap_lists.h"

#include "core/base/text.h"
#include "core/coverage/report.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

namespace assay::ui::coverage {
namespace {

constexpr int producerRole = FirstOwnRole;
constexpr int consumerRole = FirstOwnRole + 1;

using Items = QList<QTreeWidgetItem*>;

QTreeWidgetItem* listItem(const QString& text, std::optional<std::uint64_t> count = {})
{
    auto* item = new QTreeWidgetItem({text, count ? qs(formatNumber(double(*count))) : QString()});
    item->setToolTip(0, plainToolTip(text));
    item->setTextAlignment(1, Qt::AlignRight | Qt::AlignVCenter);
    return item;
}

void setUpGroups(QTreeWidget* list, const QString& name, const QString& emptyText)
{
    setUpTree(list, name);
    list->setColumnCount(2);
    list->setHeaderHidden(true);
    setEmptyText(list, emptyText);
}

/// Groups that have no child are left out.
void addGroup(QTreeWidget* list, const QString& title, const Items& children, std::optional<std::uint64_t> count = {})
{
    if (children.isEmpty()) {
        return;
    }
    QTreeWidgetItem* group = listItem(title, count.value_or(children.size()));
    QFont bold = list->font();
    bold.setWeight(QFont::DemiBold);
    group->setFont(0, bold);
    group->addChildren(children);
    list->addTopLevelItem(group);
    group->setExpanded(children.size() <= std::ssize(coverage::operators()));
}

/// One bit for each set in which `count` is not zero.
std::size_t setsWith(const ShownSets& sets, const std::function<std::uint64_t(const Summary&)>& count)
{
    std::size_t bits = 0;
    for (std::size_t i = 0; i < sets.size(); ++i) {
        bits |= count(sets[i]->summary()) > 0 ? 1U << i : 0U;
    }
    return bits;
}

} // namespace

UncoveredList::UncoveredList()
{
    setUpGroups(this, tr("Not covered"), tr("Nothing is missing."));
    connect(this, &QTreeWidget::currentItemChanged, this, [this](const QTreeWidgetItem* item) {
        if (item != nullptr && item->data(0, producerRole).isValid()) {
            emit pairChosen(Operator(item->data(0, producerRole).toInt()),
                            Operator(item->data(0, consumerRole).toInt()));
        }
    });
}

void UncoveredList::setSets(const ShownSets& sets)
{
    clear();
    if (sets.empty()) {
        return;
    }
    const std::size_t inAll = (1U << sets.size()) - 1;
    std::array<Items, 3> operators;
    std::array<Items, 3> pairs;
    Items unreachable;
    for (const auto& producer : coverage::operators()) {
        if (const auto in = setsWith(sets, [&](const auto& set) { return set.calls[producer.op]; }); in != inAll) {
            operators.at(in).append(listItem(qs(producer.title())));
        }
        for (const auto& consumer : coverage::operators()) {
            const auto in = setsWith(sets, [&](const auto& set) { return set.edges[producer.op][consumer.op]; });
            if (in != inAll) {
                QTreeWidgetItem* item = listItem(qs("%1 → %2").arg(qs(producer.title()), qs(consumer.title())));
                item->setData(0, producerRole, int(producer.op));
                item->setData(0, consumerRole, int(consumer.op));
                (in == 0 && !canFollow(producer.op, consumer.op) ? unreachable : pairs.at(in)).append(item);
            }
        }
    }
    const std::array where{sets.size() > 1 ? tr("in neither set") : tr("that never occur"), tr("only in A"),
                           tr("only in B")};
    for (std::size_t in = 0; in < where.size(); ++in) {
        addGroup(this, tr("Operators %1").arg(where[in]), operators[in]);
        addGroup(this, tr("Pairs %1").arg(where[in]), pairs[in]);
    }
    addGroup(this, tr("Pairs whose usual ranks do not fit"), unreachable);
    fitColumns(this);
}

UncountedList::UncountedList()
{
    setUpGroups(this, tr("Not counted"), tr("Every node of every model was counted."));
    setTextElideMode(Qt::ElideMiddle);
}

void UncountedList::setSets(const ShownSets& sets)
{
    clear();
    for (std::size_t i = 0; i < sets.size(); ++i) {
        const QString prefix = sets.size() > 1 ? setLetter(i) + qs(": ") : QString();
        Items files;
        for (const auto& skipped : sets[i]->summary().skipped) {
            files.append(listItem(fromPath(fs::path(skipped.file).filename()) + qs(": ") + qs(skipped.cause)));
            files.last()->setToolTip(0, plainToolTip(qs(skipped.message())));
            files.last()->setIcon(0, statusIcon(Status::Error));
        }
        addGroup(this, prefix + tr("Skipped files"), files);
        for (const auto& group : uncountedGroups(sets[i]->summary())) {
            Items names;
            for (const auto& [count, name] : group.operators) {
                names.append(listItem(qs(name), count));
            }
            QString reason = qs(reasonText(group.reason));
            reason[0] = reason[0].toUpper();
            addGroup(this, prefix + reason, names, group.count);
        }
    }
    fitColumns(this);
}

} // namespace assay::ui::coverage
