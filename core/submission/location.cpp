// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/location.h"

#include "core/submission/layout.h"
#include "core/submission/part.h"
#include "core/submission/tree/archive_reader.h"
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

bool holdsAnythingVisible(const fs::path& folder)
{
    bool any = false;
    const Descriptor listed = sys::openFolder(folder);
    return !listed || !sys::listFolder(listed, [&](const char* name, bool) { any = any || *name != '.'; }) || any;
}

/// Many folders are named open or network, so what is below one must also look like a submitter's.
std::optional<Location> withinSubmitter(const fs::path& folder)
{
    for (fs::path above = folder.parent_path(); above.has_relative_path(); above = above.parent_path()) {
        const fs::path division = above.parent_path();
        if (std::error_code error;
            isDivision(division.filename().string()) &&
            (fs::is_directory(above / "results", error) || fs::is_directory(above / "systems", error))) {
            Scope scope{division.filename().string(), above.filename().string()};
            scope.part = partOf(folder.lexically_relative(above).generic_string());
            // An empty folder among a harness's files is where a new submission is to start.
            if (scope.part.empty() && !holdsAnythingVisible(folder)) {
                break;
            }
            return Location{folder, division.parent_path(), std::move(scope)};
        }
    }
    return std::nullopt;
}

} // namespace

Result<Location> locate(const fs::path& given)
{
    std::error_code error;
    const fs::path folder = fs::canonical(given, error);
    if (error) {
        return fail("Cannot open {}: {}.", given.string(), error.message());
    }
    if (isArchive(folder)) {
        return Location{.folder = folder, .root = folder, .packed = true};
    }
    if (!fs::is_directory(folder, error)) {
        return fail("{} is neither a folder nor an archive. Give the folder that holds closed/, network/ or open/, or "
                    "a .tar.gz, .tar.zst, .tar.xz or .zip of it.",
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
    return withinSubmitter(folder).value_or(Location{folder, folder});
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
