// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/tree/entry.h"

namespace assay::submission {

void Entry::note(Readings::Extent extent) const
{
    if (m_tree != nullptr && m_tree->m_readings != nullptr) {
        m_tree->m_readings->note(m_path, extent);
    }
}

const Node* Entry::node() const
{
    note(Readings::Extent::Whole);
    return m_node;
}

void Entry::enter(const Node* child)
{
    m_node = child;
    if (child != nullptr && child->isLink()) {
        const bool again = std::ranges::find(m_linksFollowed, child) != m_linksFollowed.end();
        m_linksFollowed.push_back(child);
        m_node = again ? nullptr : m_tree->resolve(m_path).node.get();
    }
}

Entry Entry::operator/(std::string_view relative) const
{
    Entry entry;
    entry.m_tree = m_tree;
    entry.m_node = m_node;
    entry.m_linksFollowed = m_linksFollowed;
    entry.m_path.reserve(m_path.size() + relative.size() + 1);
    entry.m_path = m_path;
    while (!relative.empty()) {
        const std::string_view name = takeFirstName(relative);
        entry.m_path.append(entry.m_path.empty() ? "" : "/").append(name);
        entry.enter(entry.exists() ? entry.m_node->child(name).get() : nullptr);
    }
    entry.note(Readings::Extent::Presence);
    return entry;
}

std::vector<Entry> Entry::children(Node::Kind kind) const
{
    std::vector<Entry> found;
    if (!exists()) {
        return found;
    }
    note(Readings::Extent::Listing);
    for (const Node::Child& child : m_node->children) {
        if (child.node->kind == kind || child.node->isLink()) {
            if (Entry entry = *this / child.name; entry.exists() && entry.m_node->kind == kind) {
                found.push_back(std::move(entry));
            }
        }
    }
    return found;
}

} // namespace assay::submission
