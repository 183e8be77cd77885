// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/fix/workbench.h"

#include "core/base/text.h"

namespace assay::submission {
namespace {

std::string actionId(std::string_view kind, std::string_view path)
{
    return fmt::format("{}:{}", kind, path);
}

std::set<std::string> validResultsOf(const SubmitterReport& report)
{
    std::set<std::string> valid;
    for (const SystemReport& system : report.systems) {
        for (const auto& model : system.models) {
            for (const ResultRecord& record : model->results) {
                if (record.valid && system.isSound()) {
                    valid.insert(record.path);
                }
            }
        }
    }
    return valid;
}

} // namespace

Workbench::Workbench(const PlanContext& context, std::string submitter)
    : m_context(&context),
      m_submitter(std::move(submitter)),
      m_tree(context.submission.tree),
      m_scope(context.submission.scope)
{
}

Workbench Workbench::trial(const Tree& tree) const
{
    Workbench other(*m_context, m_submitter);
    other.m_tree = tree;
    other.m_scope = m_scope;
    return other;
}

std::shared_ptr<const SubmitterReport> Workbench::report(const Tree& tree, const std::string& folder) const
{
    return checker().submitter(tree, folder, m_context->progress);
}

std::vector<std::shared_ptr<const SubmitterReport>> Workbench::reports() const
{
    std::vector<std::shared_ptr<const SubmitterReport>> all;
    for (const std::string_view division : divisions) {
        if (const std::string folder = joinPath(division, m_submitter);
            m_scope.covers(division, m_submitter) && at(folder).isFolder()) {
            all.push_back(report(m_tree, folder));
        }
    }
    return all;
}

std::shared_ptr<const ModelReport> Workbench::model(const SystemReport& system, const std::string& path) const
{
    m_context->progress.stopIfCancelled();
    return checker().model(m_tree, path, system.facts);
}

void Workbench::forEachModel(const std::function<void(const SystemReport&, const ModelReport&)>& visit) const
{
    const NodePtr start = m_tree.root();
    for (const auto& report : reports()) {
        for (const SystemReport& system : report->systems) {
            for (const auto& known : system.models) {
                visit(system, m_tree.root() == start ? *known : *model(system, known->path));
            }
        }
    }
}

bool Workbench::isSkipped(std::string_view kind, std::string_view path) const
{
    return options().skip.contains(actionId(kind, path));
}

bool Workbench::breaksLink(Edit& edit) const
{
    for (const FileOperation& operation : edit.operations()) {
        const bool moves = operation.kind == FileOperation::Kind::Move;
        if (!moves && operation.kind != FileOperation::Kind::Remove) {
            continue;
        }
        const std::string& gone = moves ? operation.source : operation.path;
        for (const auto& [link, target] : m_context->links) {
            if (const NodePtr node = isWithin(target, gone) ? edit.tree().find(link) : nullptr;
                node && node->isLink()) {
                edit.block(fmt::format("The link {} points at {}.", link, target));
                return true;
            }
        }
    }
    return false;
}

void Workbench::verify(Proposal& proposal) const
{
    for (const auto& before : reports()) {
        std::set<std::string> kept = validResultsOf(*report(proposal.edit.tree(), before->path));
        for (const ResultChange& change : proposal.changes) {
            kept.insert(change.before);
        }
        for (const std::string& path : validResultsOf(*before)) {
            if (!kept.contains(path)) {
                proposal.edit.block(fmt::format("{} would no longer be valid.", path));
            }
        }
    }
}

bool Workbench::isAskedFor(const std::string& path) const
{
    const Submission& opened = m_context->submission;
    const auto isReached = [&](const std::string& folder) { return isWithin(path, folder); };
    if (opened.scope.covers(leadingNames(path, 1), m_submitter) || std::ranges::none_of(m_scope.reached, isReached)) {
        return true;
    }
    const auto movedHere = [&](const ResultChange& change) { return isWithin(change.after, leadingNames(path, 4)); };
    return !opened.tree.find(leadingNames(path, 6)) && std::ranges::any_of(m_changes, movedHere);
}

bool Workbench::propose(Proposal proposal)
{
    Action& action = proposal.action;
    action.id = actionId(action.kind, action.path);
    if (!isAskedFor(action.path)) {
        proposal.byDefault = Proposal::Default::Offered;
    }
    action.offered = proposal.byDefault != Proposal::Default::Selected;
    action.selected = !options().skip.contains(action.id) &&
                      (!action.offered || options().select.contains(action.id) ||
                       (options().removeUnfixable && proposal.byDefault == Proposal::Default::Unfixable));
    if (!breaksLink(proposal.edit) && proposal.verify && action.selected) {
        verify(proposal);
    }
    if (!proposal.edit.obstacle().empty()) {
        note(action.path, fmt::format("Not done: {}. {}", action.title, proposal.edit.obstacle()));
        return false;
    }
    if (proposal.edit.operations().empty()) {
        return false;
    }
    action.operations = proposal.edit.operations();
    const auto [listed, isNew] = m_actions.try_emplace(action.id, action);
    if (!isNew && listed->second.selected && action.selected) {
        std::ranges::copy(action.operations, std::back_inserter(listed->second.operations));
    } else if (!isNew && !listed->second.selected) {
        listed->second = action;
    }
    if (!action.selected) {
        return false;
    }
    m_tree = proposal.edit.tree();
    for (ResultChange& change : proposal.changes) {
        change.actionId = action.id;
        change.reason = action.reason;
        if (!change.after.empty() && !m_scope.covers(leadingNames(change.after, 1), m_submitter)) {
            m_scope.reached.emplace(leadingNames(change.after, 2));
        }
        record(std::move(change));
    }
    return true;
}

/// Joins a change to what has already happened to the same result.
void Workbench::record(ResultChange change)
{
    using Kind = ResultChange::Kind;
    const auto earlier = std::ranges::find_if(m_changes, [&](const ResultChange& other) {
        return change.before.empty() ? other.kind == Kind::Removed && equalsIgnoringCase(other.before, change.after)
                                     : other.after == change.before;
    });
    if (earlier == m_changes.end()) {
        m_changes.push_back(std::move(change));
    } else if (change.before.empty()) {
        *earlier = {Kind::Replaced, earlier->before, change.after, change.actionId,
                    earlier->reason + " " + change.reason};
    } else if (change.after.empty() && earlier->before.empty()) {
        m_changes.erase(earlier);
    } else if (earlier->kind == Kind::Inferred || change.kind == Kind::Repaired) {
        earlier->after = change.after;
    } else {
        change.before = earlier->before;
        *earlier = std::move(change);
    }
}

void Workbench::note(std::string path, std::string message)
{
    if (std::ranges::none_of(m_notes,
                             [&](const PlanNote& old) { return old.path == path && old.message == message; })) {
        m_notes.push_back({std::move(path), std::move(message)});
    }
}

void Workbench::beginPass()
{
    m_notes.clear();
    std::erase_if(m_actions,
                  [&](const auto& item) { return !item.second.selected && !options().skip.contains(item.first); });
}

void forEachFinding(const SubmitterReport& report, const std::function<void(const Finding&)>& visit)
{
    std::ranges::for_each(report.findings, visit);
    for (const SystemReport& system : report.systems) {
        std::ranges::for_each(system.findings, visit);
        for (const auto& model : system.models) {
            std::ranges::for_each(model->findings, visit);
        }
    }
}

} // namespace assay::submission
