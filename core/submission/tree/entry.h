// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/tree/readings.h"

namespace assay::submission {

/// A path in a Tree together with what it leads to, links followed. It may lead nowhere. The tree must outlive it.
class Entry {
public:
    Entry() = default;
    explicit Entry(const Tree& tree) : m_tree(&tree), m_node(tree.m_root.get()) {}

    /// `relative` may have several names.
    Entry operator/(std::string_view relative) const;
    Entry parent() const { return Entry(*m_tree) / parentPath(m_path); }

    const Tree& tree() const { return *m_tree; }
    const std::string& path() const { return m_path; }
    std::string_view name() const { return lastName(m_path); }
    /// Null if it leads nowhere.
    const Node* node() const;
    bool exists() const { return m_node != nullptr; }
    bool isFile() const { return exists() && m_node->isFile(); }
    bool isFolder() const { return exists() && m_node->isFolder(); }
    /// Only for a file.
    const Content::Ptr& content() const { return m_node->content; }
    std::uint64_t size() const { return content()->size(); }

    /// By name. They leave out a link that was already followed on the way here.
    std::vector<Entry> folders() const { return children(Node::Kind::Folder); }
    std::vector<Entry> files() const { return children(Node::Kind::File); }

private:
    void note(Readings::Extent extent) const;
    void enter(const Node* child);
    std::vector<Entry> children(Node::Kind kind) const;

    const Tree* m_tree = nullptr;
    const Node* m_node = nullptr;
    std::string m_path;
    std::vector<const Node*> m_linksFollowed;
};

} // namespace assay::submission
