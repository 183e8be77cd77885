// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/fix/links.h"

#include "core/submission/layout.h"
#include "core/submission/location.h"

namespace assay::submission {

namespace {

Tree withAllSubmitters(const Tree& tree, Progress& progress)
{
    const auto hasUnlisted = [&](std::string_view name) {
        const NodePtr division = tree.find(name);
        return division && std::ranges::any_of(division->children, [](const Node::Child& child) {
                   return child.node->kind == Node::Kind::Unlisted;
               });
    };
    return std::ranges::any_of(divisions, hasUnlisted) && fs::is_directory(tree.location())
               ? orThrow(scanScope(tree.location(), {}, progress))
               : tree;
}

/// The path of the tree that a link spells, be it as an absolute one.
std::string pathSpeltBy(const Tree& tree, const std::string& link, const std::string& text)
{
    const fs::path whole = (tree.location() / parentPath(link) / text / "").lexically_normal().parent_path();
    return tree.location().empty() ? whole.string() : whole.lexically_relative(tree.location()).string();
}

} // namespace

LinkIndex::LinkIndex(const Submission& submission, Progress& progress)
{
    const Tree tree = withAllSubmitters(submission.tree, progress);
    walk(tree.root(), "", [&](const std::string& path, const NodePtr& node) {
        if (node->isLink()) {
            const std::string spelt = pathSpeltBy(tree, path, node->text);
            const Resolution end = tree.resolve(node->text.starts_with('/') ? spelt : path);
            if (end.outcome == Resolution::Outcome::Found && !spelt.starts_with('/')) {
                m_links.push_back({path, end.path});
                m_links.insert(m_links.end(), spelt != end.path ? 1 : 0, {path, spelt});
            }
        }
        return node->hasLinks;
    });
    std::ranges::stable_sort(m_links, {}, &Link::target);
}

std::vector<LinkIndex::Link> LinkIndex::into(std::string_view path) const
{
    const auto exact = onto(path);
    std::vector<Link> found(exact.begin(), exact.end());
    const std::string below = fmt::format("{}/", path);
    for (auto link = std::ranges::lower_bound(m_links, below, {}, &Link::target);
         link != m_links.end() && link->target.starts_with(below); ++link) {
        found.push_back(*link);
    }
    return found;
}

std::span<const LinkIndex::Link> LinkIndex::onto(std::string_view path) const
{
    return std::ranges::equal_range(m_links, path, {}, [](const Link& link) { return std::string_view(link.target); });
}

} // namespace assay::submission
