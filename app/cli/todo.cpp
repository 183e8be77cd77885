// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/console.h"
#include "app/cli/report_files.h"
#include "app/cli/submission_arguments.h"
#include "app/cli/submission_text.h"
#include "core/base/text.h"
#include "core/submission/layout.h"
#include "core/submission/owed.h"
#include "core/submission/reports/reports.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

using submission::Owed;
using submission::OwedItem;
using submission::OwedRow;

struct TodoArguments {
    SubmissionArguments submission;
    ReportFiles reports;
    bool all = false;
};

/// The rows of one system, under a heading of its own.
void printSystemGrid(const Owed& owed, std::span<const OwedRow> rows)
{
    const std::string_view system = submission::leadingNames(rows[0].path, 4);
    const auto nameOfRow = [&](const OwedRow& row) { return printable(row.path.substr(system.size() + 1)); };
    std::size_t width = 0;
    for (const OwedRow& row : rows) {
        width = std::max(width, nameOfRow(row).size());
    }
    std::vector<std::string> parts = owed.parts;
    std::erase_if(parts, [&](const std::string& part) {
        return std::ranges::none_of(rows, [&](const OwedRow& row) { return row.cell(part) != nullptr; });
    });
    constexpr std::size_t cellWidth = 13;
    std::string heading(width + 4, ' ');
    for (const std::string& part : parts) {
        heading += fmt::format("{:{}}", part, cellWidth);
    }
    printLine(styled(Style::Bold, printable(system)));
    printLine(styled(Style::Muted, heading.substr(0, heading.find_last_not_of(' ') + 1)));
    for (const OwedRow& row : rows) {
        std::string line = fmt::format("  {:{}}", nameOfRow(row), width);
        std::size_t gap = 2;
        for (const std::string& part : parts) {
            const submission::OwedCell* cell = row.cell(part);
            const std::string_view word = cell != nullptr ? wordFor(row, *cell) : "-";
            line.append(gap, ' ').append(styled(cell != nullptr ? styleOf(cell->state) : Style::Muted, word));
            gap = cellWidth - word.size();
        }
        printLine(line);
    }
    printLine();
}

void printGrid(const Owed& owed, bool all)
{
    const auto systemOf = [](const OwedRow& row) { return submission::leadingNames(row.path, 4); };
    for (auto first = owed.rows.begin(); first != owed.rows.end();) {
        const auto last =
            std::find_if(first, owed.rows.end(), [&](const OwedRow& row) { return systemOf(row) != systemOf(*first); });
        if (all || std::any_of(first, last,
                               [](const OwedRow& row) { return row.state() != submission::ResultState::Valid; })) {
            printSystemGrid(owed, {first, last});
        }
        first = last;
    }
}

/// Items of one folder that have the same cause share a line.
void printItems(const Owed& owed, bool runs)
{
    std::vector<OwedItem> items;
    std::ranges::copy_if(owed.items, std::back_inserter(items),
                         [&](const OwedItem& item) { return item.isRun == runs; });
    if (items.empty()) {
        return;
    }
    printLine(styled(Style::Bold, runs ? "Runs to make" : "Files to write or repair"));
    std::vector<std::string> names;
    for (auto item = items.begin(); item != items.end(); ++item) {
        if (item == items.begin() || std::prev(item)->path != item->path) {
            printLine("  " + (item->path.empty() ? "The whole tree" : printable(item->path)));
        }
        names.push_back(styled(styleOf(item->state), printable(item->what)) +
                        (item->leastMs > 0 ? fmt::format(" ({})", submission::durationText(item->leastMs)) : ""));
        if (const auto next = std::next(item);
            next == items.end() || next->path != item->path || next->why != item->why) {
            printLine(fmt::format("    {}: {}", join(std::exchange(names, {}), ", "), printable(item->why)));
        }
    }
    printLine();
}

Result<Outcome> runTodo(const TodoArguments& arguments)
{
    std::optional<ConsoleProgress> progress(std::in_place);
    const auto opened = arguments.submission.openToCheck(*progress, {});
    const auto report = orThrow(submission::check(opened, *progress));
    progress.reset();
    const Owed owed = owedBy(opened, report);
    arguments.reports.writeJson([&] { return owedAsJson(owed, report); });
    if (arguments.reports.printsText()) {
        printGrid(owed, arguments.all);
        printItems(owed, true);
        printItems(owed, false);
        printLine(styled(owed.items.empty() ? Style::Good : Style::Warning,
                         trimmed(summaryOf(owed) + ' ' + skippedText(report))));
    }
    return owed.items.empty() ? Outcome::Sound : Outcome::HasErrors;
}

void declareTodo(Command& program)
{
    const auto arguments = std::make_shared<TodoArguments>();
    Command command = program.subcommand("todo", "List the runs and files that a submission still needs");
    arguments->submission.declare(command);
    command.flag("--all", arguments->all, "Also show the systems that owe nothing");
    arguments->reports.declare(command);
    command.run([arguments] { return runTodo(*arguments); });
}

const Registration todoRegistration(11, declareTodo);

} // namespace
} // namespace assay::cli
