// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/checks/tree_checks.h"
#include "core/submission/checks/wording.h"

namespace assay::submission {
namespace {

/// What stands where a division or a submitter could, and cannot be looked into.
void checkEnterable(const Inspector& inspector, const Tree& tree, const std::string& path, const Node& node)
{
    if (node.kind == Node::Kind::Unreadable) {
        inspector.unreadable(Entry(tree) / path, node.text);
    } else if (node.isLink() && tree.resolve(path).outcome != Resolution::Outcome::Found) {
        inspector.insist(rules::uploadLink, {.file = path,
                                             .message = fmt::format("The link {} does not lead to a folder of this "
                                                                    "submission, so nothing behind it was checked.",
                                                                    path),
                                             .found = node.text});
    }
}

void checkRootEntry(const Inspector& inspector, const Tree& tree, const std::string& name, const Node& node)
{
    const bool hidden = name.starts_with('.');
    if ((Entry(tree) / name).isFile()) {
        if (!name.ends_with(".md") && !name.ends_with(".pdf") &&
            (!hidden || inspector.round.checker.refusesHiddenRootFiles) && !inspector.options.skipRootFiles) {
            inspector.raise(rules::treeStray, {.file = name,
                                               .message = fmt::format("{} lies in the root.", name),
                                               .required = "only .md and .pdf files"});
        }
    } else if (!isDivision(name) && !hidden && name != "assets" && !node.isLink()) {
        inspector.warn(rules::treeStray,
                       {.file = name,
                        .message = fmt::format("The folder {} is not a division, so it was not checked.", name),
                        .required = "closed, network or open",
                        .advice = "Rename it if it holds results; otherwise move it out of the tree."});
    }
}

} // namespace

void checkRoot(const Inspector& inspector, const Tree& tree, const Scope& scope)
{
    for (const auto& [name, node] : tree.root()->children) {
        if (scope.division.empty()) {
            checkRootEntry(inspector, tree, name, *node);
        }
        if (!isDivision(name) || (!scope.division.empty() && scope.division != name)) {
            continue;
        }
        checkEnterable(inspector, tree, name, *node);
        const Entry division = Entry(tree) / name;
        if (!division.isFolder()) {
            continue;
        }
        const bool onlyOneSubmitterOpened = !scope.division.empty() && !scope.submitter.empty();
        for (const auto& child : division.node()->children) {
            const Entry entry = division / child.name;
            if (entry.isFile() && !onlyOneSubmitterOpened) {
                inspector.raise(rules::treeStray,
                                {.file = entry.path(),
                                 .message = fmt::format("{} lies in the folder {}.", child.name, name),
                                 .required = "only submitters' folders"});
            } else if (scope.covers(name, child.name)) {
                checkEnterable(inspector, tree, entry.path(), *child.node);
            }
        }
    }
}

Finding emptyTreeFinding(const Tree& tree, const Scope& scope)
{
    Finding finding{.rule = &rules::treeEmpty,
                    .message = "There is no result in this folder.",
                    .required = "<division>/<submitter>/results/<system>/<model>/<scenario>/",
                    .advice = "Open the folder that holds closed/, network/ or open/, and see that its results lie at "
                              "that depth.",
                    .state = rules::treeEmpty.state};
    std::set<std::string> submitters;
    for (const std::string_view name : divisions) {
        if (const Entry division = Entry(tree) / name; division.isFolder()) {
            for (const auto& child : division.node()->children) {
                if (!child.node->isFile()) {
                    submitters.insert(child.name);
                }
            }
        }
    }
    if (!scope.submitter.empty() && !submitters.empty() && !submitters.contains(scope.submitter)) {
        const std::vector<std::string> known(submitters.begin(), submitters.end());
        finding.message = fmt::format("There is no submitter {}. This tree has {}.", scope.submitter, fewOf(known));
        finding.required.clear();
        finding.advice = fmt::format("Give the name exactly as its folder is spelt, such as {}.",
                                     nearestName(scope.submitter, known));
    }
    return finding;
}

} // namespace assay::submission
