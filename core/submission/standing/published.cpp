// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/csv.h"
#include "core/base/encoding.h"
#include "core/base/text.h"
#include "core/submission/diff/diff.h"
#include "core/submission/standing/figures.h"
#include "core/submission/standing/standing.h"

#include <QString>
#include <cmath>

namespace assay::submission {
namespace {

/// MLCommons' summary gives the figure of some benchmarks another label than what it counts.
std::string trueUnitOf(const ResultRecord& record, Scenario scenario)
{
    for (const RoundPtr& round : builtInRounds()) {
        const auto found = round->benchmarks.find(lowerCase(record.benchmark));
        if (found != round->benchmarks.end() && found->second.summaryUnit.contains(scenario) &&
            equalsIgnoringCase(found->second.summaryUnit.at(scenario), record.unit)) {
            return found->second.unit.at(scenario);
        }
    }
    return record.unit;
}

/// The decimal mark that a number gives away; 0 for "12" and for "1,234".
char decimalMarkIn(std::string_view number)
{
    const auto last = number.find_last_of(".,");
    if (last == std::string_view::npos) {
        return 0;
    }
    const char mark = number[last];
    const char other = mark == '.' ? ',' : '.';
    if (number.find(mark) != last) {
        return other;
    }
    const bool mayGroup = number.size() - last == 4 && last >= 1 && last <= 3 && number[0] != '0';
    return mayGroup && !contains(number, {&other, 1}) ? '\0' : mark;
}

std::string withoutSpaces(std::string_view cell)
{
    std::string plain(cell);
    for (const std::string_view space : {" ", "'", "\u00a0", "\u202f", "\u2009", "\u2019"}) {
        for (auto at = plain.find(space); at != std::string::npos; at = plain.find(space, at)) {
            plain.erase(at, space.size());
        }
    }
    return plain;
}

/// What a result's row shares with the row of its power.
std::string keyOf(const Entrant& entrant)
{
    return QString::fromStdString(entrant.path).normalized(QString::NormalizationForm_KC).toLower().toStdString();
}

class SummaryReader {
public:
    explicit SummaryReader(CsvTable table) : m_table(std::move(table))
    {
        const auto isHeader = [](const CsvRow& row) {
            return std::ranges::any_of(row.cells, [](const auto& cell) { return plainName(cell) == "scenario"; });
        };
        const auto header = std::ranges::find_if(m_table.rows, isHeader);
        if (header == m_table.rows.end()) {
            throwFailure("it has no column Scenario, so it is not the summary.csv of a round");
        }
        for (std::size_t index = 0; index < header->cells.size(); ++index) {
            m_columns.try_emplace(plainName(header->cells[index]), index);
        }
        m_width = header->cells.size();
        for (const char* name : {"Organization", "Platform", "MlperfModel", "Result", "Units", "accelerator_model_name",
                                 "accelerators_per_node", "number_of_nodes"}) {
            if (!m_columns.contains(plainName(name))) {
                fault(*header, fmt::format("the column {} is missing", name));
            }
        }
        // A header stands again where the tables of several trees were joined.
        m_table.rows.erase(m_table.rows.begin(), header);
        std::erase_if(m_table.rows, [&](const CsvRow& row) { return plainName(cell(row, "scenario")) == "scenario"; });
        for (const CsvRow& row : m_table.rows) {
            m_mark = m_mark != 0 ? m_mark : decimalMarkIn(withoutSpaces(cell(row, "result")));
        }
        m_mark = m_mark == 0 && m_table.separator == ',' && !anyResultHas(",") ? '.' : m_mark;
    }

    PublishedRound read()
    {
        PublishedRound published;
        std::map<std::string, PowerFigure> powers;
        std::set<std::pair<std::string, std::optional<double>>> seen;
        std::vector<std::string> skipped;
        for (const CsvRow& row : m_table.rows) {
            if (cell(row, "scenario").empty() || cell(row, "result").empty()) {
                skipped.push_back(std::to_string(row.line));
                continue;
            }
            Entrant entrant = entrantAt(row);
            const std::string unit = lowerCase(entrant.unit);
            if (contains(unit, "watt") || contains(unit, "joule") || contains(unit, "power")) {
                powers[keyOf(entrant)] = {entrant.value.value_or(0), entrant.unit};
            } else if (seen.emplace(entrant.path, entrant.value).second) {
                published.round = published.round.empty() ? cell(row, "version") : published.round;
                published.entrants.push_back(std::move(entrant));
            }
        }
        for (Entrant& entrant : published.entrants) {
            if (const auto power = powers.find(keyOf(entrant)); power != powers.end()) {
                entrant.power = power->second;
            }
        }
        if (!skipped.empty()) {
            published.notices.push_back(fmt::format("Left out {} without a scenario or a result, from line {} on.",
                                                    counted(skipped.size(), "row"), skipped.front()));
        }
        return published;
    }

private:
    [[noreturn]] static void fault(const CsvRow& row, std::string cause, std::string advice = {})
    {
        throw Failure({.cause = std::move(cause), .line = row.line, .advice = std::move(advice)});
    }

    std::string cell(const CsvRow& row, const char* column) const
    {
        const auto found = m_columns.find(column);
        return found == m_columns.end() || found->second >= row.cells.size()
                   ? ""
                   : std::string(trimmed(row.cells[found->second]));
    }

    bool anyResultHas(std::string_view part) const
    {
        return std::ranges::any_of(m_table.rows,
                                   [&](const CsvRow& row) { return contains(cell(row, "result"), part); });
    }

    double resultAt(const CsvRow& row) const
    {
        const std::string text = cell(row, "result");
        std::string digits = withoutSpaces(text);
        const char own = decimalMarkIn(digits);
        const char mark = own != 0 ? own : m_mark;
        if (mark == 0 && digits.find_first_of(".,") != std::string::npos) {
            fault(row, fmt::format("the result \"{}\" could be a decimal or have a mark between thousands", text),
                  "Save the table with commas between its cells, and no marks between thousands.");
        }
        std::erase(digits, mark == ',' ? '.' : ',');
        std::ranges::replace(digits, ',', '.');
        const auto value = parseNumber(digits);
        if (!value || !std::isfinite(*value) || *value < 0) {
            fault(row, fmt::format("the result \"{}\" is not a number of 0 or more", text));
        }
        return *value;
    }

    Entrant entrantAt(const CsvRow& row) const
    {
        const auto beyond = std::span(row.cells).subspan(std::min(m_width, row.cells.size()));
        if (!std::ranges::all_of(beyond, &std::string::empty)) {
            fault(row, "it has more cells than the header", "Put quotes round cells that hold the separator.");
        }
        ResultRecord record{.division = lowerCase(cell(row, "division")),
                            .submitter = cell(row, "organization"),
                            .system = cell(row, "platform"),
                            .model = cell(row, m_columns.contains("model") ? "model" : "mlperfmodel"),
                            .scenario = scenarioNamed(plainName(cell(row, "scenario"))),
                            .benchmark = cell(row, "mlperfmodel")};
        if (!record.scenario) {
            fault(row, fmt::format("\"{}\" is not a scenario", cell(row, "scenario")));
        }
        record.path = fmt::format("{}/{}/results/{}/{}/{}", record.division, record.submitter, record.system,
                                  record.model, nameOf(*record.scenario));
        record.value = resultAt(row);
        record.unit = cell(row, "units");
        if (record.unit.empty()) {
            fault(row, "its result has no unit");
        }
        record.unit = trueUnitOf(record, *record.scenario);
        auto system = std::make_shared<SystemDescription>();
        for (const char* field : {"accelerator_model_name", "host_processor_model_name"}) {
            system->fields[field] = cell(row, plainName(field).c_str());
        }
        for (const char* field : {"accelerators_per_node", "number_of_nodes"}) {
            std::string& count = system->fields[field] = cell(row, plainName(field).c_str());
            std::ranges::replace(count, ',', '.');
        }
        system->fields["status"] = cell(row, "availability");
        record.description = std::move(system);
        return entrantOf(record);
    }

    CsvTable m_table;
    std::map<std::string, std::size_t> m_columns;
    std::size_t m_width = 0;
    char m_mark = 0;
};

bool isTable(const fs::path& source)
{
    const std::string ending = lowerCase(source.extension().string());
    return !fs::is_directory(source) && (ending == ".csv" || ending == ".tsv" || ending == ".txt");
}

PublishedRound publishedTree(const fs::path& source, Progress& progress)
{
    // Only the runs count here, and a published repository lacks some files.
    const CheckOptions options{.skipCompliance = true, .skipPowerSession = true, .skipSampleOutputs = true};
    const CheckedTree tree = orThrow(checkOnce(source, options, progress));
    PublishedRound published{.round = tree.report->round};
    for (const ResultRecord& record : tree.report->results) {
        if (record.value && record.state != ResultState::Failed) {
            published.entrants.push_back(entrantOf(record));
        }
    }
    if (const std::size_t left = tree.report->results.size() - published.entrants.size(); left > 0) {
        published.notices.push_back(
            fmt::format("Left out {} with a failed run or no value.", counted(left, "published result")));
    }
    return published;
}

} // namespace

Result<PublishedRound> parseSummaryCsv(std::string_view text)
{
    return guarded([&] { return SummaryReader(orThrow(parseCsv(text))).read(); });
}

Result<PublishedRound> loadPublished(const fs::path& source, Progress& progress)
{
    return guarded([&] {
        if (lowerCase(source.extension().string()).starts_with(".xls")) {
            throwFailure("{} is a workbook. Save its table as CSV, or name the round's summary.csv.", source.string());
        }
        PublishedRound published = isTable(source) ? orThrow(parseSummaryCsv(orThrow(readTextFile(source))), source)
                                                   : publishedTree(source, progress);
        if (published.entrants.empty()) {
            throwFailure("{} has no results to rank against.", source.string());
        }
        published.source = source;
        return published;
    });
}

} // namespace assay::submission
