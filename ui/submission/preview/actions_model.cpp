// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/preview/actions_model.h"

#include "core/base/text.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"

namespace assay::ui::submission {

namespace {

constexpr std::size_t mostUnfoldedActions = 12;

std::string foldKey(const Action& action)
{
    return fmt::format("{} {}", action.offered ? "offered" : "planned", action.kind);
}

/// "truncate-log" reads "Truncate log".
QString kindTitle(const Action& action)
{
    QString title = qs(action.kind).replace(u'-', u' ');
    return title.replace(0, 1, title.left(1).toUpper());
}

std::size_t lossesOf(std::span<const Action* const> actions)
{
    std::size_t losses = 0;
    for (const Action* action : actions) {
        losses += action->losses;
    }
    return losses;
}

/// The action's path, without the last names that its title already says.
std::string placeBesideTitle(const Action& action)
{
    std::string_view path = action.path;
    while (contains(path, "/") && contains(action.title, lastName(path))) {
        path = parentPath(path);
    }
    return shortPath(path);
}

} // namespace

void ActionsModel::show(const PreviewPtr& preview, const WordFilter& filter)
{
    const auto actions = preview ? std::span(preview->plan.actions) : std::span<const Action>();
    std::vector<const Action*> shown;
    for (const Action& action : actions) {
        if (filter.isEmpty() || filter.matches(searchable(join({action.title, action.path, action.kind}, " ")))) {
            shown.push_back(&action);
        }
    }
    const auto key = [&](const Action& action) {
        return actions.size() > mostUnfoldedActions ? foldKey(action) : action.id;
    };
    m_pending.clear();
    setItems(shown, key, [](const Action& action) { return !action.offered; }, preview);
}

std::string ActionsModel::keyOf(const QModelIndex& index) const
{
    const auto actions = itemsAt(index);
    if (actions.empty()) {
        return {};
    }
    return actions.size() > 1 ? foldKey(*actions.front()) : actions.front()->id;
}

QModelIndex ActionsModel::indexOf(const std::string& key) const
{
    for (int row = 0; row < rowCount(); ++row) {
        if (keyOf(index(row, 0)) == key) {
            return index(row, 0);
        }
    }
    return indexWhere([&](const Action* action) { return action->id == key; });
}

bool ActionsModel::hidesLoss(const QModelIndex& index) const
{
    const auto actions = itemsAt(index);
    return actions.size() > 1 &&
           std::ranges::any_of(actions, [](const Action* action) { return action->selected && action->losses > 0; });
}

int ActionsModel::columnCount(const QModelIndex& /*parent*/) const
{
    return ColumnCount;
}

Qt::ItemFlags ActionsModel::flags(const QModelIndex& index) const
{
    return FoldedModel::flags(index).setFlag(Qt::ItemIsUserCheckable, index.isValid());
}

QString ActionsModel::text(const QModelIndex& index) const
{
    const auto actions = itemsAt(index);
    const Action& first = *actions.front();
    if (index.column() == Where) {
        if (actions.size() == 1) {
            return qs(placeBesideTitle(first));
        }
        const std::size_t losses = lossesOf(actions);
        return qs(losses > 0 ? counted(losses, "result") : counted(actions.size(), "step"));
    }
    return actionTitle(actions.size() > 1 ? kindTitle(first) : qs(first.title), first.offered);
}

Qt::CheckState ActionsModel::checkState(const QModelIndex& index) const
{
    const auto actions = itemsAt(index);
    const auto count = std::ranges::count_if(actions, [this](const Action* action) {
        const auto pending = m_pending.find(action->id);
        return pending == m_pending.end() ? action->selected : pending->second;
    });
    if (count == 0) {
        return Qt::Unchecked;
    }
    return count == std::ssize(actions) ? Qt::Checked : Qt::PartiallyChecked;
}

QVariant ActionsModel::data(const QModelIndex& index, int role) const
{
    if (!index.isValid()) {
        return {};
    }
    const auto actions = itemsAt(index);
    const Action& first = *actions.front();
    switch (role) {
    case Qt::DisplayRole:
        return text(index);
    case Qt::CheckStateRole:
        return index.column() == Title ? checkState(index) : QVariant();
    case Qt::DecorationRole:
        return index.column() == Title && lossesOf(actions) > 0 ? statusIcon(Status::Warning) : QVariant();
    case Qt::ForegroundRole:
        return index.column() == Where ? colour(Colour::Muted) : QVariant();
    case Qt::ToolTipRole:
        return actions.size() > 1 ? QVariant() : plainToolTip(qs(join({first.title, first.path, first.reason}, "\n")));
    default:
        return {};
    }
}

bool ActionsModel::setData(const QModelIndex& index, const QVariant& value, int role)
{
    if (!index.isValid() || role != Qt::CheckStateRole) {
        return false;
    }
    const bool on = value.toInt() == Qt::Checked;
    std::vector<std::string> ids;
    for (const Action* action : itemsAt(index)) {
        ids.push_back(action->id);
        m_pending[action->id] = on;
    }
    const QModelIndex top = index.parent().isValid() ? index.parent() : index.siblingAtColumn(Title);
    emit dataChanged(top, top);
    if (hasChildren(top)) {
        emit dataChanged(this->index(0, Title, top), this->index(rowCount(top) - 1, Title, top));
    }
    emit ticked(ids, on);
    return true;
}

} // namespace assay::ui::submission
