// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/tree_checks.h"
#include "core/submission/fix/result_edits.h"
#include "core/submission/fix/stages.h"

namespace assay::submission {
namespace {

bool isLitter(std::string_view name)
{
    return name == ".DS_Store" || name == "__pycache__" || name == ".ipynb_checkpoints";
}

/// Leaves hidden folders alone: what is inside .git is not ours to tidy.
void findLitter(const Node& folder, std::string& path, std::vector<std::string>& found)
{
    for (const auto& [name, node] : folder.children) {
        if (isLitter(name)) {
            found.push_back(joinPath(path, name));
        } else if (node->isFolder() && !name.starts_with('.')) {
            const std::size_t length = path.size();
            findLitter(*node, path.append("/").append(name), found);
            path.resize(length);
        }
    }
}

void removeLitter(Workbench& bench, const std::string& path)
{
    Edit edit(bench.tree());
    edit.remove(path);
    bench.propose({{.kind = "remove-clutter",
                    .path = path,
                    .title = fmt::format("Remove {}", lastName(path)),
                    .reason = "A program left it there, and an upload may not have it.",
                    .rules = {&rules::uploadName, &rules::fileUnexpected, &rules::powerFiles, &rules::treeStray}},
                   std::move(edit)});
}

void removeInferredTwins(Workbench& bench, const ModelReport& model)
{
    for (const ResultRecord& record : model.results) {
        const auto measured = std::ranges::find_if(model.results, [&](const ResultRecord& other) {
            return other.scenario == record.scenario && !other.inferred() && other.logFingerprint != 0;
        });
        if (record.inferred() && measured != model.results.end()) {
            Proposal proposal = proposeRemoval(
                bench, record.path, fmt::format("It is an inferred twin of the measured {}.", measured->scenarioFolder),
                {&rules::scenarioTwin});
            proposal.action.kind = "remove-clutter";
            bench.propose(std::move(proposal));
        }
    }
}

/// Whether a finding is about a file that no result needs.
bool isAboutSpareFile(const Workbench& bench, const Finding& finding)
{
    static const RuleSet spare{&rules::uploadName,   &rules::uploadSize, &rules::uploadLink, &rules::fileUnexpected,
                               &rules::systemUnused, &rules::treeStray,  &rules::treeEmpty,  &rules::scenarioLeftover};
    const std::string& path = finding.file;
    const NodePtr node = spare.contains(finding.rule) && !path.empty() ? bench.tree().find(path) : nullptr;
    if (!node || node->kind == Node::Kind::Unlisted || isLitter(lastName(path)) ||
        lastName(path) == names::accuracyLog) {
        return false;
    }
    const bool isBranch = node->isFolder() && leadingNames(path, 6) == path &&
                          (leadingNames(path, 2) == path || lastName(leadingNames(path, 3)) == "results");
    return !isBranch || finding.is(rules::treeEmpty);
}

void offerSpareFile(Workbench& bench, const Finding& finding, bool verify)
{
    const std::string& path = finding.file;
    Proposal proposal{{.kind = "remove-clutter",
                       .path = path,
                       .title = finding.is(rules::scenarioLeftover)
                                    ? fmt::format("Remove a leftover folder from {}/", lastName(leadingNames(path, 3)))
                                    : fmt::format("Remove {}", lastName(path)),
                       .reason = finding.message,
                       .rules = {finding.rule}},
                      Edit(bench.tree()),
                      finding.isError() ? Proposal::Default::Unfixable : Proposal::Default::Offered};
    proposal.verify = verify;
    proposal.edit.remove(path);
    bench.propose(std::move(proposal));
}

/// One check tells that all may go together. Only otherwise does each need its own.
void offerSpareFiles(Workbench& bench, const SubmitterReport& report)
{
    const bool mayTakeAny = bench.options().removeUnfixable || !bench.options().select.empty();
    std::vector<const Finding*> spare;
    Edit all(bench.tree());
    forEachFinding(report, [&](const Finding& finding) {
        if (isAboutSpareFile(bench, finding)) {
            spare.push_back(&finding);
        }
    });
    for (const Finding* finding : mayTakeAny ? spare : std::vector<const Finding*>()) {
        all.remove(finding->file);
    }
    const bool verify = !all.operations().empty() && bench.resultSpoiltIn(all.tree());
    for (const Finding* finding : spare) {
        offerSpareFile(bench, *finding, verify);
    }
}

/// Adds the topmost empty folders to `found`, and returns whether this one holds nothing that must stay.
bool findEmpty(const Node& folder, std::string& path, const std::set<std::string>& kept,
               std::vector<std::string>& found)
{
    const std::size_t foundBefore = found.size();
    bool empty = true;
    for (const auto& [name, node] : folder.children) {
        const std::size_t length = path.size();
        const bool entered = node->isFolder() && (!name.starts_with('.') || node->children.empty());
        empty = entered && findEmpty(*node, path.append("/").append(name), kept, found) && empty;
        path.resize(length);
    }
    if (!empty || kept.contains(path)) {
        return false;
    }
    found.resize(foundBefore);
    found.push_back(path);
    return true;
}

void removeEmpty(Workbench& bench, const std::string& path, const std::vector<std::string>& folders)
{
    Proposal proposal{{.kind = "remove-empty-dirs",
                       .path = path,
                       .title = "Remove " + counted(folders.size(), "empty folder"),
                       .reason = "git cannot hold an empty folder.",
                       .rules = {&rules::uploadEmptyDir, &rules::treeEmpty}},
                      Edit(bench.tree())};
    for (const std::string& folder : folders) {
        proposal.edit.remove(folder);
    }
    for (const Entry& result : scenarioFolders(bench.at(path))) {
        if (!proposal.edit.has(result.path())) {
            proposal.changes.push_back({ResultChange::Kind::Removed, result.path()});
        }
    }
    bench.propose(std::move(proposal));
}

} // namespace

void removeClutter(Workbench& bench)
{
    for (const auto& report : bench.reports()) {
        std::vector<std::string> litter;
        std::string path = report->path;
        findLitter(*bench.at(path).node(), path, litter);
        for (const std::string& file : litter) {
            removeLitter(bench, file);
        }
    }
    bench.forEachModel([&](const SystemReport&, const ModelReport& model) { removeInferredTwins(bench, model); });
    for (const auto& report : bench.reports()) {
        offerSpareFiles(bench, *report);
    }
}

void removeEmptyFolders(Workbench& bench)
{
    if (bench.options().keepEmptyFolders) {
        return;
    }
    for (const auto& report : bench.reports()) {
        // A result needs the folder of its code, empty or not.
        std::set<std::string> kept;
        for (const SystemReport& system : report->systems) {
            kept.insert(joinPath(report->path, usesMergedNames(bench.round(), report->facts->layout) ? "src" : "code"));
            for (const auto& model : system.models) {
                if (usesCodePerModel(bench.round(), report->facts->layout) && !model->results.empty()) {
                    kept.insert(codeOfModel(bench.at(model->path), bench.checker().cache()).path());
                }
            }
        }
        for (const auto& [link, target] : bench.context().links.into(report->path)) {
            if (bench.tree().find(link) || !bench.context().submission.tree.find(link)) {
                kept.insert(target);
            }
        }
        std::vector<std::string> empty;
        std::string path = report->path;
        if (findEmpty(*bench.at(path).node(), path, kept, empty); !empty.empty()) {
            removeEmpty(bench, report->path, empty);
        }
    }
}

void removeRootClutter(Workbench& bench)
{
    const Scope& scope = bench.scope();
    if (!scope.submitter.empty()) {
        return;
    }
    std::vector<std::string> folders(divisions.begin(), divisions.end());
    folders.emplace_back();
    for (const std::string& folder : folders) {
        if (const std::string path = joinPath(folder, ".DS_Store");
            (scope.division.empty() || scope.division == folder) && bench.tree().find(path)) {
            removeLitter(bench, path);
        }
    }
    std::vector<Finding> findings;
    checkRoot(bench.checker().inspector(findings), bench.tree(), scope);
    for (const Finding& finding : findings) {
        if (isAboutSpareFile(bench, finding)) {
            offerSpareFile(bench, finding, false);
        }
    }
}

} // namespace assay::submission
