// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/tree/readings.h"

#include "core/submission/tree/entry.h"

namespace assay::submission {
namespace {

bool looksAlike(const Node* seen, const Node* now, Readings::Extent extent)
{
    if (seen == now) {
        return true;
    }
    if (extent == Readings::Extent::Whole || seen == nullptr || now == nullptr || !seen->isFolder() ||
        !now->isFolder()) {
        return false;
    }
    const auto sameEntry = [](const Node::Child& a, const Node::Child& b) {
        return a.name == b.name && a.node->kind == b.node->kind;
    };
    return extent == Readings::Extent::Presence || std::ranges::equal(seen->children, now->children, sameEntry);
}

} // namespace

Tree Readings::watchedTree()
{
    Tree watched = m_tree;
    watched.m_readings = this;
    return watched;
}

void Readings::note(std::string_view path, Extent extent)
{
    std::string_view below = path;
    int depth = 0;
    for (; depth < m_wholeDepth && !below.empty(); ++depth) {
        takeFirstName(below);
    }
    if (depth == m_wholeDepth) {
        path.remove_suffix(below.empty() ? 0 : below.size() + 1);
        extent = Extent::Whole;
    }
    if (const auto known = std::ranges::find(m_readings, path, &Reading::path); known != m_readings.end()) {
        known->extent = std::max(known->extent, extent);
    } else {
        m_readings.push_back({std::string(path), extent, (Entry(m_tree) / path).node()});
    }
}

bool Readings::holdFor(const Tree& other) const
{
    return std::ranges::all_of(m_readings, [&](const Reading& reading) {
        return looksAlike(reading.node, (Entry(other) / reading.path).node(), reading.extent);
    });
}

} // namespace assay::submission
