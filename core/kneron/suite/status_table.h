// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

#include <vector>

namespace assay::kneron {

struct CaseStatus {
    /// "category/case", as the table spells it.
    std::string name;
    /// The same with cleanCaseName(), by which reports are compared.
    std::string cleanName;
    std::int64_t modelId = 0;
    int line = 0;
    bool succeeded = false;
    /// Of a case that failed, the steps that did: "kdp720/gen_nef: Err: 1".
    std::vector<std::string> failedSteps;
};

/// The table that a regression run leaves, with a row for each case.
struct StatusTable {
    fs::path path;
    std::vector<CaseStatus> rows;

    /// The row of "category/case": by that name, or else by its clean form. Of several, one that failed.
    const CaseStatus* find(const std::string& name) const;
};

/// The caller adds the file's name to an error.
Result<StatusTable> parseStatusTable(std::string_view text);

/// The table of the last run in a folder of reports. With `configuration`, it is the last run that used that file.
Result<fs::path> findStatusTable(const fs::path& folder, const std::string& configuration);

} // namespace assay::kneron
