// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/check.h"

namespace assay::submission {

/// The links of a tree that lead somewhere, by where they lead. It has those of submitters that were not opened, too.
class LinkIndex {
public:
    struct Link {
        std::string path;
        std::string target; ///< Where it ends, or where it points on the way there.
    };

    /// Throws a Failure.
    LinkIndex(const Submission& submission, Progress& progress);

    const std::vector<Link>& all() const { return m_links; }
    /// Those that lead to a path or to anything below it.
    std::vector<Link> into(std::string_view path) const;
    /// Those that lead to exactly this path.
    std::span<const Link> onto(std::string_view path) const;

private:
    std::vector<Link> m_links; ///< Sorted by target.
};

} // namespace assay::submission
