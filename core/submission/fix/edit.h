// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/fix/plan.h"
#include "core/submission/tree/entry.h"

namespace assay::submission {

/// File operations on a Tree, with their record. One that cannot be done is not: it leaves an obstacle instead.
class Edit {
public:
    explicit Edit(Tree tree) : m_tree(std::move(tree)) {}

    const Tree& tree() const { return m_tree; }
    /// Without following a link at the end of the path.
    bool has(std::string_view path) const { return m_tree.find(path) || m_tree.resolve(path).node; }

    /// Both do nothing if `from` is absent, and replace nothing. A link that changes folders gives way to its target.
    void copy(const std::string& from, const std::string& to);
    void move(const std::string& from, const std::string& to);
    /// Copies what `to` lacks, at any depth. Links stay as they are, so both must lie equally deep.
    void fill(const std::string& from, const std::string& to);
    /// Copies a file from outside the tree, over whatever is there. `from` says where it lies.
    void bring(Content::Ptr content, std::string from, const std::string& to);
    /// Does nothing if it is absent.
    void remove(const std::string& path);
    /// Removes a folder if it is empty, and likewise those above it, below the submitter's.
    void prune(std::string_view folder);
    /// `before` is the decoded text that it replaces, if any.
    void write(const std::string& path, Content::Ptr content, std::string before = {});
    void truncate(const std::string& path);

    void block(std::string why);
    /// Why it cannot be done; empty if it can.
    const std::string& obstacle() const { return m_obstacle; }
    const std::vector<FileOperation>& operations() const { return m_operations; }
    /// The files that fill() did not copy because another file has their place.
    const std::vector<std::string>& notFilled() const { return m_notFilled; }

private:
    bool put(const std::string& path, NodePtr node);
    bool place(const std::string& from, const std::string& to);

    Tree m_tree;
    std::vector<FileOperation> m_operations;
    std::vector<std::string> m_notFilled;
    std::string m_obstacle;
};

} // namespace assay::submission
