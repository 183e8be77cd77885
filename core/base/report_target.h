// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

#include <functional>
#include <vector>

namespace assay {

/// What a file of a reviewer's notes calls its format. Of all that users store, it alone looks like a report.
constexpr std::string_view notesFormat = "assay-review-notes";

/// The files and folders that a command or a workspace reads, which its reports must spare.
struct ReportSources {
    std::vector<fs::path> paths;
    /// Whether opening one of those folders reads `file`, which exists. Both paths are absolute, and `folder` has no
    /// links.
    std::function<bool(const fs::path& folder, const fs::path& file)> reads;
};

/// Refuses a place for a report if that would replace a source, notes, or a binary file such as a model or a dump.
/// A report that is itself binary may replace a file whose name has `binaryEnding`.
Result<> checkReportTarget(const fs::path& target, const ReportSources& sources, std::string_view binaryEnding = {});

/// Whether `path` is `folder` or lies below it, going by their names alone.
bool liesIn(const fs::path& path, const fs::path& folder);

} // namespace assay
