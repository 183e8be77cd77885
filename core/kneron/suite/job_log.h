// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

#include <vector>

namespace assay::kneron {

struct LoggedJob {
    std::int64_t sequence = 0;
    int line = 0;
    std::int64_t exitValue = 0;
    std::int64_t signal = 0;
    std::string command;

    /// A simulator that crashes can show exit value 0, so the signal counts too.
    bool failed() const { return exitValue != 0 || signal != 0; }
    /// "job 3 was killed by signal 11: dynasty in_0003.txt".
    std::string describe() const;
};

/// What GNU parallel writes with --joblog.
struct JobLog {
    fs::path path;
    /// By their sequence numbers.
    std::vector<LoggedJob> jobs;
    /// The lines that could not be read. Their jobs may have failed.
    std::vector<int> unreadLines;

    std::size_t failures() const;
};

/// Whether one of the first lines is a job log's header.
bool isJobLog(std::string_view text);
/// The caller adds the file's name to an error.
Result<JobLog> parseJobLog(std::string_view text);

} // namespace assay::kneron
