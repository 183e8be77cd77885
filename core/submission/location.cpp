// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/location.h"

#include "core/submission/layout.h"
#include "core/submission/tree/scan.h"

namespace assay::submission {

namespace {

/// The submitters' folders that links lead into, but that were not listed.
std::set<std::string> unlistedTargets(const Tree& tree)
{
    std::set<std::string> folders;
    walk(tree.root(), "", [&](const std::string& path, const NodePtr& node) {
        if (const Resolution target = node->isLink() ? tree.resolve(path) : Resolution();
            target.outcome == Resolution::Outcome::NotListed && isDivision(parentPath(target.path))) {
            folders.insert(target.path);
        }
        return node->hasLinks;
    });
    return folders;
}

} // namespace

Result<Location> locate(const fs::path& given)
{
    std::error_code error;
    const fs::path folder = fs::canonical(given, error);
    if (error) {
        return fail("Cannot open {}: {}.", given.string(), error.message());
    }
    if (!fs::is_directory(folder, error)) {
        return fail(
            "{} is not a folder. Give the folder that holds closed/, network/ or open/; unpack an archive first.",
            given.string());
    }
    const auto holds = [&](std::string_view name) { return fs::is_directory(folder / name, error); };
    const fs::path parent = folder.parent_path();
    if (std::ranges::any_of(divisions, holds)) {
        return Location{folder, folder};
    }
    if (isDivision(parent.filename().string())) {
        return Location{folder, parent.parent_path(), {parent.filename().string(), folder.filename().string()}};
    }
    if (isDivision(folder.filename().string())) {
        return Location{folder, parent, {folder.filename().string()}};
    }
    return Location{folder, folder};
}

Result<Tree> scanScope(const fs::path& root, const Scope& scope, Progress& progress)
{
    progress.begin("Listing files");
    std::set<std::string> linked;
    const auto wanted = [&](std::string_view path) {
        const bool isLinked = linked.contains(std::string(path));
        const std::string_view top = takeFirstName(path);
        return isDivision(top) && (path.empty() || scope.submitter.empty() || scope.submitter == path || isLinked);
    };
    for (;;) {
        auto tree = scanTree(root, wanted, progress);
        const std::size_t known = linked.size();
        if (tree && !scope.submitter.empty()) {
            linked.merge(unlistedTargets(*tree));
        }
        if (linked.size() == known) {
            return tree;
        }
    }
}

} // namespace assay::submission
