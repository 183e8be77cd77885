// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/fix/workbench.h"

#include "core/base/text.h"
#include "core/submission/checks/system_checks.h"
#include "core/submission/checks/tree_checks.h"
#include "core/submission/part.h"

#include <ranges>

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

SystemReport Workbench::systemWith(const std::string& path, Layout layout) const
{
    const std::string submitter(leadingNames(path, 2));
    const Tree bare = m_tree.with(joinPath(submitter, "results"), nullptr);
    std::vector<Finding> ofSubmitter;
    SubmitterFacts facts = readSubmitter(checker().inspector(ofSubmitter).about(submitter), Entry(bare) / submitter);
    facts.layout = layout;

    SystemReport system;
    const Entry folder = at(leadingNames(path, 4));
    system.facts = checkSystem(checker().inspector(system.findings).about(folder.path()), folder,
                               std::make_shared<SubmitterFacts>(std::move(facts)));
    system.models.push_back(
        std::make_shared<ModelReport>(checkModel(checker().inspector(ofSubmitter), at(path), system.facts)));
    return system;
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

void Workbench::listUnticked(Action action)
{
    action.selected = false;
    m_actions.try_emplace(action.id, action);
}

bool Workbench::isSkipped(std::string_view kind, std::string_view path) const
{
    const std::string id = actionId(kind, path);
    return !ignoresTicks && (options().skip.contains(id) || (options().onlySelected && !options().select.contains(id)));
}

bool Workbench::breaksLink(Edit& edit, bool clutter) const
{
    const Submission& opened = m_context->submission;
    for (const FileOperation& operation : edit.operations()) {
        const bool moves = operation.kind == FileOperation::Kind::Move;
        if (!moves && operation.kind != FileOperation::Kind::Remove) {
            continue;
        }
        const std::string& gone = moves ? operation.source : operation.path;
        std::vector<LinkIndex::Link> links = m_context->links.into(gone);
        for (std::string_view above = parentPath(gone); !clutter && !above.empty(); above = parentPath(above)) {
            std::ranges::copy_if(m_context->links.onto(above), std::back_inserter(links), [&](const auto& link) {
                return !m_scope.covers(leadingNames(link.path, 1), lastName(leadingNames(link.path, 2)));
            });
        }
        for (const auto& [link, target] : links) {
            const NodePtr node = edit.tree().find(link);
            const bool unlisted = !opened.tree.find(link);
            if (unlisted || (node && node->isLink())) {
                edit.block(fmt::format("The link {} points at {}.", link, target));
                return true;
            }
        }
    }
    return false;
}

std::optional<std::string> Workbench::resultSpoiltIn(const Tree& tree, const std::vector<ResultChange>& changes) const
{
    for (const auto& before : reports()) {
        std::set<std::string> kept = validResultsOf(*report(tree, before->path));
        for (const ResultChange& change : changes) {
            kept.insert(change.before);
        }
        for (const std::string& path : validResultsOf(*before)) {
            if (!kept.contains(path)) {
                return path;
            }
        }
    }
    return std::nullopt;
}

std::optional<Layout> Workbench::layoutIn(const std::string& folder) const
{
    if (!m_layouts.contains(folder) && !(at(folder) / "results").folders().empty()) {
        m_layouts.emplace(folder, layoutOf(at(folder), round()));
    }
    const auto known = m_layouts.find(folder);
    return known == m_layouts.end() ? std::nullopt : std::optional(known->second);
}

bool Workbench::isAskedFor(const std::string& path) const
{
    const Submission& opened = m_context->submission;
    const auto isReached = [&](const std::string& folder) { return isWithin(path, folder); };
    if (opened.scope.covers(leadingNames(path, 1), m_submitter) || std::ranges::none_of(m_scope.reached, isReached)) {
        return true;
    }
    const std::string system = fmt::format("{}/", leadingNames(path, 4));
    const auto next = m_changed.lower_bound(system);
    return !opened.tree.find(leadingNames(path, 6)) && next != m_changed.end() && next->first.starts_with(system);
}

bool Workbench::selects(const Proposal& proposal) const
{
    const auto removes = [](const ResultChange& change) { return change.kind == ResultChange::Kind::Removed; };
    const bool keptAsFailed = options().keepFailed && std::ranges::any_of(proposal.changes, removes);
    return !isSkipped(proposal.action.kind, proposal.action.path) &&
           (!proposal.action.offered || options().select.contains(proposal.action.id) ||
            (options().removeUnfixable && proposal.byDefault == Proposal::Default::Unfixable && !keptAsFailed));
}

bool Workbench::propose(Proposal proposal)
{
    Action& action = proposal.action;
    action.id = actionId(action.kind, action.path);
    if (!isAskedFor(action.path) || !liesInPart(m_scope, action.path)) {
        proposal.byDefault = Proposal::Default::Offered;
    }
    if (proposal.awaitsRun) {
        action.cautions.emplace(action.cautions.begin(), "A run is still owed, and nothing else calls for this. If you "
                                                         "can make that run in time, leave this fix out.");
        if (options().waitForOwedRuns && proposal.byDefault == Proposal::Default::Selected) {
            proposal.byDefault = Proposal::Default::Unfixable;
        }
    }
    action.offered = proposal.byDefault != Proposal::Default::Selected;
    action.selected = selects(proposal);
    action.losses = std::ranges::count_if(proposal.changes, &ResultChange::isLoss);
    const bool clutter = action.kind == "remove-clutter" || action.kind == "remove-empty-dirs";
    if (!breaksLink(proposal.edit, clutter && action.losses == 0) && proposal.verify && action.selected) {
        if (const auto spoilt = resultSpoiltIn(proposal.edit.tree(), proposal.changes)) {
            proposal.edit.block(fmt::format("{} would no longer be valid.", *spoilt));
        }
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
    if (change.before.empty()) {
        if (const auto removed = m_removed.extract(lowerCase(change.after))) {
            change = {Kind::Replaced, removed.mapped().before, change.after, change.actionId,
                      removed.mapped().reason + " " + change.reason};
        }
    } else if (auto known = m_changed.extract(change.before)) {
        ResultChange& earlier = known.mapped();
        if (earlier.before.empty() || change.kind == Kind::Repaired || change.kind == Kind::GainedRun) {
            earlier.after = change.after;
            change = std::move(earlier);
        } else {
            change.before = earlier.before;
        }
    }
    if (!change.after.empty()) {
        const std::string place = change.after;
        m_changed.insert_or_assign(place, std::move(change));
    } else if (!change.before.empty()) {
        const std::string place = lowerCase(change.before);
        m_removed.emplace(place, std::move(change));
    }
}

std::vector<ResultChange> Workbench::changes() const
{
    std::vector<ResultChange> all;
    std::ranges::copy(std::views::values(m_changed), std::back_inserter(all));
    std::ranges::copy(std::views::values(m_removed), std::back_inserter(all));
    return all;
}

void Workbench::note(std::string path, std::string message)
{
    if (m_noted.emplace(path, message).second) {
        m_notes.push_back({std::move(path), std::move(message)});
    }
}

void Workbench::beginPass()
{
    m_notes.clear();
    m_noted.clear();
    m_layouts.clear();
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
