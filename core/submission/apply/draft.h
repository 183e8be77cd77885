// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/system.h"

#include <vector>

namespace assay::submission {

/// A hidden name beside a target, to write a file or a folder under until it is complete. Whatever still has that name
/// goes with the object, as do the folders above it that were absent before and are empty.
class Draft {
public:
    /// Also removes the drafts that killed processes of this machine have left there.
    explicit Draft(const fs::path& target);
    Draft(const Draft&) = delete;
    Draft& operator=(const Draft&) = delete;
    ~Draft();

    const fs::path& path() const { return m_path; }

private:
    fs::path m_path;
    std::vector<fs::path> m_absentAbove; ///< Deepest first.
};

} // namespace assay::submission
