// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/verdicts/findings_model.h"

#include "core/base/text.h"
#include "core/submission/folding.h"
#include "core/submission/tree/paths.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"

namespace assay::ui::submission {
namespace {

bool passesFilter(const Finding& finding, const WordFilter& filter)
{
    return filter.isEmpty() || filter.matches(searchable(findingAsText(finding)));
}

} // namespace

void FindingsModel::show(const FindingList& list, const WordFilter& filter)
{
    std::vector<const Finding*> shown = list.findings;
    std::erase_if(shown, [&](const Finding* finding) { return !passesFilter(*finding, filter); });
    std::ranges::stable_partition(shown, [](const Finding* finding) { return !isLeftover(*finding); });
    const auto key = [](const Finding& finding) {
        const bool leftover = isLeftover(finding);
        return std::tuple(finding.isError(), leftover, leftover ? submitterConcerned(finding) : finding.rule->id);
    };
    m_base = list.base;
    setItems(shown, key, [](const Finding& finding) { return finding.fails(); }, list.owner);
}

QModelIndex FindingsModel::indexOf(const Finding& finding) const
{
    return indexWhere([&](const Finding* other) {
        return other->rule == finding.rule && other->path == finding.path && other->file == finding.file &&
               other->message == finding.message;
    });
}

int FindingsModel::columnCount(const QModelIndex& /*parent*/) const
{
    return ColumnCount;
}

QString FindingsModel::text(const QModelIndex& index) const
{
    const auto findings = itemsAt(index);
    const Finding& first = *findings.front();
    if (index.column() == Message) {
        return qs(findings.size() > 1 ? foldedSummary(findings) : first.message).simplified();
    }
    if (findings.size() > 1 && isLeftover(first)) {
        return qs(counted(findings.size(), "warning"));
    }
    if (findings.size() > 1) {
        return qs(first.rule->id);
    }
    const std::string below = isWithin(first.path, m_base) ? shortPath(first.path, m_base) : "";
    return qs(below.empty() ? lastName(placeOf(first)) : below);
}

QVariant FindingsModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const Finding& first = *itemsAt(index).front();
    switch (role) {
    case Qt::DisplayRole:
        return text(index);
    case Qt::AccessibleTextRole:
        return index.column() == Message ? (first.isError() ? tr("Error: ") : tr("Warning: ")) + text(index)
                                         : text(index);
    case Qt::DecorationRole:
        return index.column() == Message ? statusIcon(statusOf(first)) : QVariant();
    case Qt::ForegroundRole:
        return index.column() == Where ? colour(Colour::Muted) : QVariant();
    case Qt::ToolTipRole:
        return plainToolTip(itemsAt(index).size() > 1 ? qs(foldedSummary(itemsAt(index)))
                                                      : qs(findingAsText(first)).trimmed());
    default:
        return {};
    }
}

} // namespace assay::ui::submission
