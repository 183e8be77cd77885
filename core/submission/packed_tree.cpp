// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/packed_tree.h"

#include "core/base/text.h"
#include "core/submission/checks/wording.h"
#include "core/submission/layout.h"
#include "core/submission/rules/rules.h"
#include "core/submission/tree/unpack.h"

namespace assay::submission {
namespace {

/// The Finder's "Compress" puts a shadow of the whole tree into __MACOSX.
bool isPackersOwn(std::string_view name)
{
    return name.starts_with('.') || name == "__MACOSX";
}

bool isRootOfTree(const Node& folder)
{
    const auto isDivisionFolder = [](const Node::Child& child) {
        return isDivision(child.name) && child.node->isFolder();
    };
    return std::ranges::any_of(folder.children, isDivisionFolder);
}

/// The paths of the trees that lie least deep below `top`. A submitter's folder is not searched: its code may well
/// have a folder named open.
std::vector<std::string> treesIn(const NodePtr& top)
{
    std::vector<Node::Child> level{{"", top}};
    std::vector<std::string> found;
    while (found.empty() && !level.empty()) {
        for (const auto& [path, folder] : std::exchange(level, {})) {
            if (isRootOfTree(*folder)) {
                found.push_back(path);
            }
            const bool ofSubmitter = folder->child("results") && folder->child("systems");
            for (const auto& [name, node] : folder->children) {
                if (node->isFolder() && !isPackersOwn(name) && !ofSubmitter) {
                    level.push_back({joinPath(path, name), node});
                }
            }
        }
    }
    return found;
}

std::vector<std::string> pathsBeside(const NodePtr& top, const std::string& wrapper)
{
    std::vector<std::string> beside;
    walk(top, "", [&](const std::string& path, const NodePtr&) {
        const bool onTheWay = isWithin(wrapper, path);
        if (!onTheWay && !isPackersOwn(lastName(path))) {
            beside.push_back(path);
        }
        return onTheWay && path != wrapper;
    });
    return beside;
}

NodePtr withOnlyDivisionsListed(const NodePtr& root)
{
    std::vector<Node::Child> children = root->children;
    for (auto& [name, node] : children) {
        if (node->isFolder() && !isDivision(name)) {
            node = std::make_shared<Node>(Node{.kind = Node::Kind::Unlisted});
        }
    }
    return Node::folder(std::move(children));
}

std::vector<Finding> findingsOfRefused(const std::vector<RefusedMember>& members)
{
    constexpr std::size_t listed = 1000;
    const Rule& rule = rules::archiveMember;
    std::vector<Finding> findings;
    for (const auto& [path, why] : std::span(members).first(std::min(members.size(), listed))) {
        // The path is no `file`: nothing may take it for a place in the tree.
        findings.push_back({.rule = &rule,
                            .message = fmt::format("A member of the archive {}, so it was left out.", why),
                            .found = path,
                            .advice = std::string(rule.advice),
                            .state = rule.state});
    }
    if (members.size() > listed) {
        findings.back().message += fmt::format(" So were {}.", counted(members.size() - listed, "more", "more"));
    }
    return findings;
}

} // namespace

bool PackedTree::changed() const
{
    const auto now = sys::statusOf(tree.location(), sys::Links::Follow);
    return !now || now->stamp != status.stamp || now->changedNs != status.changedNs;
}

Result<PackedTree> openPackedTree(const fs::path& archive, Progress& progress)
{
    return guarded([&] {
        PackedTree packed{.status = sys::statusOf(archive, sys::Links::Follow).value_or(sys::FileStatus())};
        const Unpacked unpacked = orThrow(unpackArchive(archive, progress));
        const std::vector<std::string> trees = treesIn(unpacked.top);
        if (trees.size() > 1) {
            throwFailure("{} holds more than one submission: {}. Unpack it, and open one of them.", archive.string(),
                         fewOf(trees));
        }
        const std::string wrapper = trees.empty() ? "" : trees.front();
        packed.whole = Tree(archive, unpacked.top).find(wrapper);
        packed.tree = Tree(archive, withOnlyDivisionsListed(packed.whole));
        packed.refused = findingsOfRefused(unpacked.refused);
        if (const auto beside = pathsBeside(unpacked.top, wrapper); !beside.empty()) {
            packed.notices.push_back(
                fmt::format("Only the archive's folder {} was opened, and not {}.", wrapper, fewOf(beside)));
        }
        return packed;
    });
}

void requireFolder(const fs::path& location, std::string_view instead)
{
    if (std::error_code error; fs::is_regular_file(location, error)) {
        throwFailure("{} is an archive, which Assay only reads. {}", location.string(), instead);
    }
}

} // namespace assay::submission
