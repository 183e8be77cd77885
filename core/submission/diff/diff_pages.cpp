// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/html.h"
#include "core/base/markdown.h"
#include "core/base/text.h"
#include "core/submission/diff/diff_reports.h"

#include <cmath>

namespace assay::submission {
namespace {

/// The HTML page and the Markdown have the same tables.
struct PageTable {
    using Lines = std::vector<std::string>;

    std::string title;
    std::vector<std::string> headings;
    std::vector<std::vector<Lines>> rows;
};

PageTable::Lines linesOf(const std::vector<FieldChange>& fields)
{
    PageTable::Lines lines;
    std::ranges::transform(fields, std::back_inserter(lines),
                           [](const FieldChange& field) { return changeText(field); });
    return lines;
}

PageTable findingsTable(std::string title, const std::vector<const Finding*>& findings)
{
    PageTable table{std::move(title), {"Severity", "Finding", "Where", "Rule"}};
    for (const Finding* finding : findings) {
        table.rows.push_back({{finding->isError() ? "error" : "warning"},
                              {finding->message},
                              {placeOf(*finding)},
                              {std::string(finding->rule->id)}});
    }
    return table;
}

std::vector<PageTable> tablesOf(const TreeDiff& diff)
{
    PageTable changed{"Changed results", {"Result", "Change", "Old", "New", "Gain", "Details"}};
    PageTable removed{"Removed results", {"Result", "Value", "State"}};
    PageTable added{"Added results", removed.headings};
    for (const ResultDiff* result : changesByGain(diff)) {
        const ResultRecord& record = result->record();
        if (result->change == ChangeKind::Changed) {
            changed.rows.push_back({{record.path},
                                    {changeText(*result)},
                                    {valueText(*result->before)},
                                    {valueText(record)},
                                    {signedPercent(result->gainPercent)},
                                    linesOf(detailsOf(*result))});
        } else {
            (result->change == ChangeKind::Added ? added : removed)
                .rows.push_back({{record.path}, {valueText(record)}, {std::string(nameOf(record.state))}});
        }
    }
    PageTable systems{"Paired systems", {"Old", "New", "Paired", "Changed fields"}};
    for (const SystemDiff& system : diff.systems) {
        if (isWorthShowing(diff, system)) {
            systems.rows.push_back({{system.before}, {system.after}, {pairingText(system)}, linesOf(system.fields)});
        }
    }
    std::vector<PageTable> tables{changed,
                                  systems,
                                  removed,
                                  added,
                                  findingsTable("Findings that came", diff.newFindings),
                                  findingsTable("Findings that went", diff.goneFindings)};
    std::erase_if(tables, [](const PageTable& table) { return table.rows.empty(); });
    return tables;
}

std::string cellOf(const PageTable::Lines& lines, std::string (*escape)(std::string_view))
{
    std::vector<std::string> escaped;
    std::ranges::transform(lines, std::back_inserter(escaped), escape);
    return join(escaped, "<br>");
}

/// A bar for each gain and loss, to either side of a middle line.
std::string gainsChart(const TreeDiff& diff)
{
    std::vector<const ResultDiff*> moved = changesByGain(diff);
    std::erase_if(moved, [](const ResultDiff* result) { return result->gainPercent.value_or(0) == 0; });
    std::ranges::stable_sort(moved, {}, &ResultDiff::gainPercent);
    double most = 0;
    for (const ResultDiff* result : moved) {
        most = std::max(most, std::abs(result->gainPercent.value_or(0)));
    }
    std::string html;
    for (const ResultDiff* result : moved) {
        const double gain = result->gainPercent.value_or(0);
        const double width = 50 * std::abs(gain) / most;
        html +=
            fmt::format("<tr><td>{}</td><td class=\"number\">{}</td><td style=\"width:35%\"><div style=\"height:1em;"
                        "min-width:1px;margin-left:{:.2f}%;width:{:.2f}%;background:var(--{})\"></div></td></tr>\n",
                        escapeHtml(result->record().path), signedPercent(gain), gain < 0 ? 50 - width : 50, width,
                        gain < 0 ? "error" : "good");
    }
    return html.empty() ? "" : "<h2>Gains and losses</h2>\n<table>\n" + html + "</table>\n";
}

} // namespace

std::string diffAsHtml(const TreeDiff& diff)
{
    std::string body = fmt::format("<p><b>{}</b> {}</p>\n{}", escapeHtml(summaryOf(diff)),
                                   escapeHtml(skippedText(*diff.after)), gainsChart(diff));
    for (const PageTable& table : tablesOf(diff)) {
        body +=
            fmt::format("<h2>{}</h2>\n<table>\n<tr><th>{}</th></tr>\n", table.title, join(table.headings, "</th><th>"));
        for (const auto& row : table.rows) {
            body += "<tr>";
            for (const PageTable::Lines& cell : row) {
                const bool isShort = cell.size() == 1 && cell[0].size() < 28;
                body += (isShort ? "<td style=\"white-space:nowrap\">" : "<td>") + cellOf(cell, escapeHtml) + "</td>";
            }
            body += "</tr>\n";
        }
        body += "</table>\n";
    }
    return htmlPage(titleOf(diff), body);
}

std::string diffAsMarkdown(const TreeDiff& diff)
{
    std::string text = fmt::format("# {}\n\n{}\n", escapeMarkdown(titleOf(diff)),
                                   escapeMarkdown(summaryOf(diff) + " " + skippedText(*diff.after)));
    for (const PageTable& table : tablesOf(diff)) {
        text += fmt::format("\n## {}\n\n| {} |\n|{}|\n", table.title, join(table.headings, " | "),
                            join(std::vector<std::string>(table.headings.size(), "---"), "|"));
        for (const auto& row : table.rows) {
            for (const PageTable::Lines& cell : row) {
                text += "| " + cellOf(cell, escapeMarkdown) + " ";
            }
            text += "|\n";
        }
    }
    return text;
}

} // namespace assay::submission
