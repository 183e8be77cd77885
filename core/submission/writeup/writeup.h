// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/submission/writeup/notes.h"

namespace assay::submission {

/// What to tell one submitter, as Markdown to paste into an issue.
struct WriteUp {
    std::string submitter; ///< Empty for the findings about the whole tree.
    std::string markdown;

    /// A name that is safe on any disk.
    std::string fileName() const;
};

/// One for each submitter with something to say, by name. Dismissed findings are always left out.
std::vector<WriteUp> writeUpsOf(const Report& report, const std::vector<ReviewItem>& items, bool onlyRaised);
/// The verdict, and then all write-ups.
std::string reviewAsMarkdown(const Report& report, const std::vector<ReviewItem>& items, bool onlyRaised);
/// Writes a file for each into a folder, which it makes if need be. It replaces only files that are write-ups, and none
/// inside the reviewed tree. An earlier write-up for another of the report's submitters then says that nothing is left.
Result<> saveWriteUps(const fs::path& folder, const std::vector<WriteUp>& writeUps, const Report& report,
                      const Submission& submission);

/// "2 raised, 1 dismissed, 40 unmarked, 1 no longer found"
std::string reviewCountsOf(const std::vector<ReviewItem>& items);
Json reviewAsJson(const std::vector<ReviewItem>& items);

} // namespace assay::submission
