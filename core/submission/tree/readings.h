// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/tree/tree.h"

namespace assay::submission {

/// What was looked at in a tree, absent paths too. Work that looked at nothing else has the same outcome on every tree
/// for which this holds. One thread at a time may use the watched tree.
class Readings {
public:
    /// How much of a folder was seen. A file always counts whole.
    enum class Extent { Presence, Listing, Whole };

    /// Whatever lies `wholeDepth` names deep is noted whole, in place of the many paths below it.
    Readings(Tree tree, int wholeDepth) : m_tree(std::move(tree)), m_wholeDepth(wholeDepth) {}

    /// The tree, such that it and its entries note here what they are asked. It must not outlive this.
    Tree watchedTree();
    void note(std::string_view path, Extent extent);
    bool holdFor(const Tree& other) const;

private:
    struct Reading {
        std::string path;
        Extent extent = Extent::Presence;
        const Node* node = nullptr; ///< m_tree keeps it alive.
    };

    Tree m_tree;
    int m_wholeDepth;
    std::vector<Reading> m_readings;
};

} // namespace assay::submission
