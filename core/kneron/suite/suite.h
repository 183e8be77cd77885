// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/base/progress.h"

#include <optional>
#include <vector>

namespace assay::kneron {

/// A folder two levels below a suite.
struct SuiteEntry {
    /// "category/case".
    std::string name;
    fs::path folder;
    /// A phrase on why the folder is not a case; empty if it is one.
    std::string whyNot;

    bool isCase() const { return whyNot.empty(); }
};

/// The .onnx or .bie file that carries the name of a case's folder.
std::optional<fs::path> modelFileOf(const fs::path& caseFolder);
/// Whether it has a model or inputs where a case has them, even if not both.
bool hasCaseParts(const fs::path& folder);
/// As SuiteEntry::whyNot.
std::string whyNotACase(const fs::path& folder);

/// Sorted by name. A case or a category in place of the suite is an error that says so.
Result<std::vector<SuiteEntry>> listSuite(const fs::path& suite, Progress& progress);
/// Whether any folder two levels below has the parts of a case.
bool looksLikeSuite(const fs::path& folder);

using Words = std::vector<std::string>;

/// Which cases to keep, by words in "category/case".
struct Selection {
    /// All of these must be there.
    Words include;
    /// None of these may be.
    Words exclude;
    /// All the words of at least one line must be there.
    std::optional<std::vector<Words>> allowList;
    /// The toolchain minds letter case.
    bool ignoreCase = false;

    bool keeps(std::string_view name) const;
};

/// The words between spaces, commas or semicolons.
Words wordsOf(std::string_view line);
/// The words of each line that has any.
Result<std::vector<Words>> readAllowList(const fs::path& path);
/// A sentence for each line of the allow list that selects none of the entries.
std::vector<std::string> unusedLines(const std::vector<Words>& allowList, const std::vector<SuiteEntry>& entries);

} // namespace assay::kneron
