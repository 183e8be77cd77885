// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/fix/result_edits.h"
#include "core/submission/checks/hidden_files.h"

namespace assay::submission {
namespace {

std::vector<std::string> resultsBelow(const Entry& folder)
{
    if (leadingNames(folder.path(), 5) != folder.path()) {
        return {folder.path()};
    }
    std::vector<std::string> paths;
    for (const Entry& child : folder.folders()) {
        std::ranges::move(resultsBelow(child), std::back_inserter(paths));
    }
    return paths;
}

/// What cannot be listed, or lies behind a link that leaves the tree, may be results too.
bool mayHoldResults(const Entry& folder)
{
    return folder.isFolder() && std::ranges::any_of(folder.node()->children, [&](const Node::Child& child) {
               const Entry entry = folder / child.name;
               return entry.isFolder() || barrierOn(folder.tree(), entry.path());
           });
}

} // namespace

std::span<const std::string_view> areasOf(Layout layout)
{
    return std::span(areas).first(layout == Layout::Split ? areas.size() : 1);
}

void copyResult(Edit& edit, Layout layout, const std::string& from, const std::string& to)
{
    for (const std::string_view area : areasOf(layout)) {
        edit.remove(inArea(to, area));
        edit.copy(inArea(from, area), inArea(to, area));
    }
}

void removeBranch(Edit& edit, const std::string& path)
{
    for (const std::string_view area : areas) {
        const std::string folder = inArea(path, area);
        const bool present = edit.has(folder);
        edit.remove(folder);
        if (present && area != "results") {
            edit.prune(parentPath(folder));
        }
    }
    if (leadingNames(path, 4) == path) {
        edit.remove(descriptionPath(path));
        edit.remove(designPowerPath(path));
    }
}

void removeEmptiedAbove(Edit& edit, std::string_view path)
{
    const auto isEmptied = [&](int depth) { return !mayHoldResults(Entry(edit.tree()) / leadingNames(path, depth)); };
    if (leadingNames(path, 4) != path && isEmptied(5)) {
        removeBranch(edit, std::string(leadingNames(path, 5)));
    }
    if (isEmptied(4)) {
        removeBranch(edit, std::string(leadingNames(path, 4)));
    }
    if (isEmptied(3)) {
        edit.remove(std::string(leadingNames(path, 2)));
    }
}

Proposal proposeRemoval(const Workbench& bench, const std::string& path, std::string reason, RuleSet settled)
{
    const std::string_view what = leadingNames(path, 4) == path   ? "system"
                                  : leadingNames(path, 5) == path ? "model"
                                                                  : "result";
    Proposal proposal{{.kind = fmt::format("remove-{}", what),
                       .path = path,
                       .title = what == "result"
                                    ? fmt::format("Remove {} of {}", lastName(path), lastName(parentPath(path)))
                                    : fmt::format("Remove the {} {}", what, lastName(path)),
                       .reason = std::move(reason),
                       .rules = std::move(settled)},
                      Edit(bench.tree())};
    for (std::string& result : resultsBelow(bench.at(path))) {
        proposal.changes.push_back({ResultChange::Kind::Removed, std::move(result)});
    }
    removeBranch(proposal.edit, path);
    removeEmptiedAbove(proposal.edit, path);
    return proposal;
}

RuleSet brokenRules(const ModelReport& model, std::string_view path)
{
    RuleSet broken;
    for (const Finding& finding : model.findings) {
        if (finding.isError() && isWithin(finding.path, path)) {
            broken.insert(finding.rule);
        }
    }
    return broken;
}

const Finding* failureOf(const ModelReport& model, const ResultRecord& record)
{
    const Finding* run = model.errorAt(record.path, {FaultKind::Run});
    return run != nullptr ? run : model.errorAt(record.path, {FaultKind::Closed});
}

bool onlyOwesRuns(const ModelReport& model, std::string_view path, std::initializer_list<FaultKind> kinds)
{
    return model.errorAt(path, kinds) != nullptr && std::ranges::all_of(model.findings, [&](const Finding& finding) {
               return !finding.isError() || finding.path != path || std::ranges::count(kinds, finding.kind) == 0 ||
                      finding.state == ResultState::Incomplete;
           });
}

std::string lowAccuracyPath(std::string_view model)
{
    return model.ends_with("-99.9") ? std::string(model.substr(0, model.size() - 2)) : std::string();
}

} // namespace assay::submission
