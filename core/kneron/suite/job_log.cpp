// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/suite/job_log.h"

#include "core/base/csv.h"
#include "core/base/text.h"

#include <algorithm>
#include <cmath>

namespace assay::kneron {
namespace {

bool isJobHeader(std::string_view line)
{
    const std::string lower = lowerCase(line);
    return contains(lower, "seq") && contains(lower, "exitval") && contains(lower, "signal");
}

/// GNU parallel never quotes, and commands are full of quotes, so a CSV reader would misread its own logs.
std::vector<CsvRow> tabRows(const std::vector<std::string_view>& lines)
{
    std::vector<CsvRow> rows;
    for (std::size_t index = 0; index < lines.size(); ++index) {
        if (!trimmed(lines[index]).empty()) {
            CsvRow& row = rows.emplace_back(CsvRow{static_cast<int>(index) + 1, {}});
            for (const std::string_view cell : split(lines[index], '\t')) {
                row.cells.emplace_back(trimmed(cell));
            }
        }
    }
    return rows;
}

Result<std::vector<CsvRow>> jobRows(std::string_view text)
{
    const auto lines = splitLines(text);
    const auto header = std::ranges::find_if(lines, isJobHeader);
    if (header != lines.end() && contains(*header, "\t") && !contains(*header, "\"")) {
        return tabRows(lines);
    }
    return parseCsv(text).map([](CsvTable table) { return std::move(table.rows); });
}

struct JobColumns {
    std::size_t sequence = 0;
    std::size_t exitValue = 0;
    std::size_t signal = 0;
    std::size_t command = 0;
    std::size_t count = 0;
};

std::optional<JobColumns> jobColumns(const CsvRow& row)
{
    const auto column = [&](std::string_view title) -> std::size_t {
        const auto isTitle = [&](const std::string& cell) { return equalsIgnoringCase(cell, title); };
        return std::ranges::find_if(row.cells, isTitle) - row.cells.begin();
    };
    const JobColumns columns{column("Seq"), column("Exitval"), column("Signal"), column("Command"), row.cells.size()};
    const bool complete =
        std::max({columns.sequence, columns.exitValue, columns.signal, columns.command}) < columns.count;
    return complete ? std::optional(columns) : std::nullopt;
}

/// A table that has been through pandas has "3.0" for 3.
std::optional<std::int64_t> wholeNumber(std::string_view cell)
{
    const double number = parseNumber(cell).value_or(NAN);
    return std::abs(number) < 0x1p53 && number == std::floor(number) ? std::optional<std::int64_t>(number)
                                                                     : std::nullopt;
}

std::optional<LoggedJob> jobOf(const CsvRow& row, const JobColumns& columns)
{
    if (row.cells.size() <= std::max({columns.sequence, columns.exitValue, columns.signal, columns.command})) {
        return std::nullopt;
    }
    const auto sequence = wholeNumber(row.cells[columns.sequence]);
    const auto exitValue = wholeNumber(row.cells[columns.exitValue]);
    const auto signal = wholeNumber(row.cells[columns.signal]);
    if (!sequence || !exitValue || !signal) {
        return std::nullopt;
    }
    // The command may hold tabs of its own.
    const auto first = row.cells.begin() + static_cast<std::ptrdiff_t>(columns.command);
    const auto last = columns.command + 1 == columns.count ? row.cells.end() : first + 1;
    return LoggedJob{*sequence, row.line, *exitValue, *signal, std::string(trimmed(join({first, last}, " ")))};
}

} // namespace

std::string LoggedJob::describe() const
{
    return signal != 0 ? fmt::format("job {} was killed by signal {}: {}", sequence, signal, command)
                       : fmt::format("job {} exited with {}: {}", sequence, exitValue, command);
}

std::size_t JobLog::failures() const
{
    return std::ranges::count_if(jobs, &LoggedJob::failed);
}

bool isJobLog(std::string_view text)
{
    constexpr std::size_t start = 2048;
    return std::ranges::any_of(splitLines(text.substr(0, start)), isJobHeader);
}

Result<JobLog> parseJobLog(std::string_view text)
{
    const auto rows = jobRows(text);
    if (!rows) {
        return fail(rows.error());
    }
    JobLog log;
    std::optional<JobColumns> columns;
    for (const CsvRow& row : *rows) {
        // Logs that were joined repeat their header.
        if (const auto header = jobColumns(row)) {
            columns = header;
        } else if (const auto job = columns ? jobOf(row, *columns) : std::nullopt) {
            log.jobs.push_back(*job);
        } else if (columns) {
            log.unreadLines.push_back(row.line);
        }
    }
    if (!columns) {
        return fail("it has no header with Seq, Exitval, Signal and Command between tabs, as a job log has");
    }
    std::ranges::stable_sort(log.jobs, {}, &LoggedJob::sequence);
    return log;
}

} // namespace assay::kneron
