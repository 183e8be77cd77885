// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/tree/tree.h"

#include "core/base/text.h"
#include "core/submission/tree/readings.h"

#include <algorithm>
#include <stdexcept>

namespace assay::submission {
namespace {

/// As many as Linux follows.
constexpr int maxLinksFollowed = 40;

auto placeOf(const std::vector<Node::Child>& children, std::string_view name)
{
    return std::lower_bound(children.begin(), children.end(), name,
                            [](const Node::Child& child, std::string_view wanted) { return child.name < wanted; });
}

NodePtr replaced(const NodePtr& folder, std::string_view path, NodePtr node)
{
    if (path.empty()) {
        return node;
    }
    if (folder && !folder->isFolder()) {
        throw std::logic_error("a plan tried to write through a link or a file");
    }
    const std::string_view name = takeFirstName(path);
    std::vector<Node::Child> children = folder ? folder->children : std::vector<Node::Child>();
    auto place = children.begin() + (placeOf(children, name) - children.cbegin());
    if (place == children.end() || place->name != name) {
        place = children.insert(place, {std::string(name), nullptr});
    }
    place->node = replaced(place->node, path, std::move(node));
    if (!place->node) {
        children.erase(place);
    }
    return Node::folder(std::move(children));
}

} // namespace

NodePtr Node::folder(std::vector<Child> children)
{
    if (!std::ranges::is_sorted(children, {}, &Child::name)) {
        std::ranges::sort(children, {}, &Child::name);
    }
    const bool hasLinks = std::ranges::any_of(children, [](const Child& child) { return child.node->hasLinks; });
    return std::make_shared<Node>(Node{.hasLinks = hasLinks, .children = std::move(children)});
}

NodePtr Node::file(Content::Ptr content)
{
    return std::make_shared<Node>(Node{.kind = Kind::File, .content = std::move(content)});
}

NodePtr Node::link(std::string target)
{
    return std::make_shared<Node>(Node{.kind = Kind::Link, .hasLinks = true, .text = std::move(target)});
}

const NodePtr& Node::child(std::string_view name) const
{
    static const NodePtr none;
    const auto place = placeOf(children, name);
    return place != children.end() && place->name == name ? place->node : none;
}

const NodePtr& Tree::root() const
{
    // Whoever has the root may read anything, and a link may lead anywhere.
    if (m_readings != nullptr) {
        m_readings->note("", Readings::Extent::Whole);
    }
    return m_root;
}

NodePtr Tree::find(std::string_view path) const
{
    const NodePtr* node = &root();
    while (*node && !path.empty()) {
        node = &(*node)->child(takeFirstName(path));
    }
    return *node;
}

Resolution Tree::resolve(std::string_view path) const
{
    using Outcome = Resolution::Outcome;
    std::vector<const NodePtr*> stack{&root()};
    std::string reached;
    std::string rest(path);
    int linksFollowed = 0;
    for (std::string_view left = rest; !left.empty();) {
        const std::string_view name = takeFirstName(left);
        const Node& folder = **stack.back();
        if (!folder.isFolder()) {
            return {folder.kind == Node::Kind::Unlisted ? Outcome::NotListed : Outcome::Missing, nullptr, reached};
        }
        if (name == "..") {
            if (stack.size() == 1) {
                return {Outcome::LeavesTree};
            }
            stack.pop_back();
            reached.resize(parentPath(reached).size());
        } else if (!name.empty() && name != ".") {
            const NodePtr& child = folder.child(name);
            if (!child) {
                return {Outcome::Missing};
            }
            if (!child->isLink()) {
                stack.push_back(&child);
                reached = joinPath(reached, name);
            } else if (child->text.starts_with('/')) {
                // Even if it points into this folder, it will not once the tree is uploaded.
                return {Outcome::LeavesTree};
            } else if (++linksFollowed > maxLinksFollowed) {
                return {Outcome::Loops};
            } else {
                rest = joinPath(child->text, left);
                left = rest;
            }
        }
    }
    const NodePtr& node = *stack.back();
    return {node->kind == Node::Kind::Unlisted ? Outcome::NotListed : Outcome::Found, node, reached};
}

Result<std::string> Tree::read(std::string_view path, std::uint64_t maxBytes) const
{
    const NodePtr node = resolve(path).node;
    if (!node || !node->isFile()) {
        return fail("{} is not a file of this submission.", path);
    }
    return node->content->read(maxBytes);
}

bool Tree::canWrite(std::string_view path) const
{
    const Node* node = root().get();
    while (node != nullptr && !path.empty()) {
        if (!node->isFolder()) {
            return false;
        }
        node = node->child(takeFirstName(path)).get();
    }
    return true;
}

Tree Tree::with(std::string_view path, NodePtr node) const
{
    if (node == find(path)) {
        return *this;
    }
    NodePtr root = replaced(m_root, path, std::move(node));
    return {m_location, root ? std::move(root) : Node::folder()};
}

void walk(const NodePtr& node, const std::string& path,
          const std::function<bool(const std::string&, const NodePtr&)>& visit)
{
    if (node && visit(path, node)) {
        for (const auto& child : node->children) {
            walk(child.node, joinPath(path, child.name), visit);
        }
    }
}

} // namespace assay::submission
