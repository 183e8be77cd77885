// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/suite/status_table.h"

#include "core/base/csv.h"
#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/kneron/folders.h"
#include "core/kneron/names.h"

#include <algorithm>
#include <ranges>

namespace assay::kneron {
namespace {

constexpr std::string_view tick = "✓";
constexpr std::string_view tableSuffix = "_status.csv";
constexpr std::string_view infoSuffix = "_regression.info";

struct TableHeader {
    /// "group/column" for each column.
    std::vector<std::string> titles;
    std::size_t success = 0;
    /// The two columns that name a case.
    std::size_t category = 0;
    std::size_t name = 1;
    std::size_t firstRow = 0;
};

std::string_view cellAt(const CsvRow& row, std::size_t column)
{
    return column < row.cells.size() ? std::string_view(row.cells[column]) : std::string_view();
}

/// A spreadsheet that merges equal cells leaves the group's name in the first of them only.
std::vector<std::string> titlesOf(const CsvRow& groups, const CsvRow& columns)
{
    std::vector<std::string> titles;
    std::string_view group;
    for (std::size_t column = 0; column < columns.cells.size(); ++column) {
        group = cellAt(groups, column).empty() ? group : cellAt(groups, column);
        titles.push_back(fmt::format("{}/{}", group, columns.cells[column]));
    }
    return titles;
}

/// The third row names the index columns, and holds nothing else.
void takeIndexNames(const CsvRow& row, TableHeader& header)
{
    const auto columnOf = [&](std::string_view title) -> std::size_t {
        const auto isTitle = [&](const std::string& cell) { return equalsIgnoringCase(cell, title); };
        return std::ranges::find_if(row.cells, isTitle) - row.cells.begin();
    };
    if (columnOf("category") < row.cells.size() && cellAt(row, header.success).empty()) {
        header.category = columnOf("category");
        header.name = columnOf("case") < row.cells.size() ? columnOf("case") : header.category + 1;
        ++header.firstRow;
    }
}

std::optional<TableHeader> findHeader(const std::vector<CsvRow>& rows)
{
    const auto isSuccess = [](const std::string& title) { return equalsIgnoringCase(title, "general/Success"); };
    for (std::size_t row = 1; row < rows.size(); ++row) {
        TableHeader header{.titles = titlesOf(rows[row - 1], rows[row]), .firstRow = row + 1};
        header.success = std::ranges::find_if(header.titles, isSuccess) - header.titles.begin();
        if (header.success == header.titles.size()) {
            continue;
        }
        if (header.firstRow < rows.size()) {
            takeIndexNames(rows[header.firstRow], header);
        }
        return header;
    }
    return std::nullopt;
}

/// The columns that tell whether a step succeeded, as opposed to those with figures.
std::vector<bool> stepColumns(const TableHeader& header, std::span<const CsvRow> rows)
{
    std::vector<bool> isStep(header.titles.size());
    for (std::size_t column = 0; column < isStep.size(); ++column) {
        isStep[column] =
            column != header.category && column != header.name && std::ranges::any_of(rows, [&](const CsvRow& row) {
                return cellAt(row, column) == tick || lowerCase(cellAt(row, column)).starts_with("err");
            });
    }
    isStep[header.success] = true;
    return isStep;
}

CaseStatus statusOf(const CsvRow& row, std::string_view category, const TableHeader& header,
                    const std::vector<bool>& isStep)
{
    const std::string_view name = cellAt(row, header.name);
    CaseStatus status{.name = fmt::format("{}/{}", category, name),
                      .cleanName = fmt::format("{}/{}", category, cleanCaseName(name)),
                      .modelId = modelId(name),
                      .line = row.line,
                      .succeeded = cellAt(row, header.success) == tick};
    for (std::size_t column = 0; !status.succeeded && column < isStep.size(); ++column) {
        if (const auto cell = cellAt(row, column); isStep[column] && !cell.empty() && cell != tick && cell != "N/A") {
            status.failedSteps.push_back(fmt::format("{}: {}", header.titles[column], cell));
        }
    }
    return status;
}

/// Saving in a code page turns each tick into a question mark, and opening as one turns it into three letters.
bool lostItsTicks(std::string_view text, std::span<const CsvRow> rows, std::size_t success)
{
    return !contains(text, tick) && std::ranges::any_of(rows, [&](const CsvRow& row) {
        return cellAt(row, success) == "?" || cellAt(row, success) == "âœ“";
    });
}

} // namespace

const CaseStatus* StatusTable::find(const std::string& name) const
{
    const auto pick = [&](const std::string CaseStatus::* key, const std::string& wanted) {
        const CaseStatus* found = nullptr;
        for (const CaseStatus& row : rows) {
            found = row.*key == wanted && (!found || found->succeeded) ? &row : found;
        }
        return found;
    };
    const CaseStatus* exact = pick(&CaseStatus::name, name);
    const std::size_t start = name.find('/') + 1;
    return exact ? exact : pick(&CaseStatus::cleanName, name.substr(0, start) + cleanCaseName(name.substr(start)));
}

Result<StatusTable> parseStatusTable(std::string_view text)
{
    const auto csv = parseCsv(text);
    if (!csv) {
        return fail(csv.error());
    }
    const auto header = findHeader(csv->rows);
    if (!header) {
        return fail(R"(it has no column "Success" in a group "general", as a status table has in its two header rows)");
    }
    const auto rows = std::span(csv->rows).subspan(header->firstRow);
    if (lostItsTicks(text, rows, header->success)) {
        return fail("its marks of success ({}) were lost when it was saved in an encoding other than UTF-8", tick);
    }
    const auto isStep = stepColumns(*header, rows);
    StatusTable table;
    std::string_view category;
    for (const CsvRow& row : rows) {
        if (cellAt(row, header->name).empty()) {
            return fail({.cause = fmt::format("there is no case in column {}", header->name + 1), .line = row.line});
        }
        category = cellAt(row, header->category).empty() ? category : cellAt(row, header->category);
        table.rows.push_back(statusOf(row, category, *header, isStep));
    }
    return table;
}

Result<fs::path> findStatusTable(const fs::path& folder, const std::string& configuration)
{
    const auto listing = listFolder(folder);
    if (!listing) {
        return fail(listing.error());
    }
    const std::string wanted = fs::path(configuration).filename().string();
    for (const fs::path& file : std::views::reverse(listing->files)) {
        const std::string& name = file.native();
        if (wanted.empty() && name.ends_with(tableSuffix)) {
            return file;
        }
        if (!wanted.empty() && name.ends_with(infoSuffix) && mentions(readTextFile(file).value_or(""), wanted)) {
            fs::path table = name.substr(0, name.size() - infoSuffix.size()) + std::string(tableSuffix);
            if (!isFile(table)) {
                return fail("The last run with {} has left no table: {} is missing.", wanted, table.string());
            }
            return table;
        }
    }
    if (wanted.empty()) {
        return fail("{} holds no *{}.", folder.string(), tableSuffix);
    }
    return fail("No *{} in {} mentions {}.", infoSuffix, folder.string(), wanted);
}

} // namespace assay::kneron
