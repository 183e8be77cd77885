// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/csv.h"

#include "core/base/limits.h"
#include "core/base/text.h"

#include <algorithm>

namespace assay {
namespace {

bool startsFormula(std::string_view cell)
{
    return !cell.empty() && contains("=+-@\t\r", cell.substr(0, 1)) && !parseNumber(cell);
}

/// Reads a quoted cell from after its opening quote. Returns false if the quote is never closed.
bool takeQuoted(std::string_view& text, std::string& cell)
{
    for (auto end = text.find('"'); end != std::string_view::npos; end = text.find('"')) {
        cell += text.substr(0, end);
        text.remove_prefix(end + 1);
        if (!text.starts_with('"')) {
            return true;
        }
        cell += '"';
        text.remove_prefix(1);
    }
    return false;
}

Result<CsvTable> parseWith(std::string_view text, char separator)
{
    CsvTable table{separator, {}};
    const std::string ends{separator, '\n', '\r'};
    int line = 1;
    std::size_t cells = 0;
    while (!text.empty()) {
        CsvRow row{line, {}};
        for (bool more = true; more;) {
            if (++cells > limits::tableCells) {
                return fail("it has more than the limit of {} cells", formatNumber(limits::tableCells));
            }
            std::string cell;
            text.remove_prefix(std::min(text.find_first_not_of(' '), text.size()));
            if (text.starts_with('"')) {
                text.remove_prefix(1);
                if (!takeQuoted(text, cell)) {
                    return fail("a quote that opens on line {} is never closed", line);
                }
                line += static_cast<int>(std::ranges::count(cell, '\n'));
            }
            const auto end = std::min(text.find_first_of(ends), text.size());
            row.cells.push_back(cell + std::string(trimmed(text.substr(0, end))));
            text.remove_prefix(end);
            more = text.starts_with(separator);
            text.remove_prefix(text.starts_with("\r\n") ? 2 : std::min<std::size_t>(1, text.size()));
        }
        ++line;
        if (!std::ranges::all_of(row.cells, &std::string::empty)) {
            table.rows.push_back(std::move(row));
        }
    }
    return table;
}

} // namespace

std::string csvLine(const std::vector<std::string>& cells, CsvQuoting quoting)
{
    std::string line;
    for (const std::string& cell : cells) {
        const bool quoted = quoting == CsvQuoting::Always || cell.find_first_of(",;\"\r\n\t") != std::string::npos;
        line += &cell == cells.data() ? "" : ",";
        line += quoted ? "\"" : "";
        line += startsFormula(cell) ? "'" : "";
        for (const char c : cell) {
            line.append(c == '"' ? 2 : 1, c);
        }
        line += quoted ? "\"" : "";
    }
    return line + '\n';
}

Result<CsvTable> parseCsv(std::string_view text)
{
    if (text.size() > 5 && equalsIgnoringCase(text.substr(0, 4), "sep=") && (text[5] == '\r' || text[5] == '\n')) {
        return parseWith(text.substr(5), text[4]);
    }
    constexpr std::size_t sampleBytes = 1 << 20;
    const std::string_view sample = text.size() > sampleBytes ? text.substr(0, text.rfind('\n', sampleBytes)) : text;
    char best = ',';
    std::ptrdiff_t mostSplit = 0;
    // On a tie the comma loses to tab and semicolon: beside them it is a decimal comma.
    for (const char separator : {'\t', ';', ',', '|'}) {
        const auto table = parseWith(sample, separator);
        const auto split =
            table ? std::ranges::count_if(table->rows, [](const CsvRow& row) { return row.cells.size() > 1; }) : 0;
        if (split > mostSplit) {
            mostSplit = split;
            best = separator;
        }
    }
    return parseWith(text, best);
}

} // namespace assay
