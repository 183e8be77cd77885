// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/kneron.h"

namespace assay::cli {
namespace {

void declareKneron(Command& program)
{
    Command group = program.subcommand("kneron", "Work with test cases and dumps of Kneron's NPU toolchain");
    declareKneronSuite(group);
    declareKneronCase(group);
    declareKneronInputs(group);
}

const Registration kneronRegistration(70, declareKneron);

} // namespace

void printSentences(std::string_view label, const std::vector<std::string>& sentences)
{
    for (const std::string& sentence : sentences) {
        printMessage(fmt::format("{}: {}", label, printable(sentence)));
    }
}

void printColumns(const std::vector<std::vector<std::string>>& rows, std::string_view alignment)
{
    std::vector<std::size_t> widths(alignment.size());
    for (const auto& row : rows) {
        for (std::size_t column = 0; column < row.size(); ++column) {
            widths[column] = std::max(widths[column], printable(row[column]).size());
        }
    }
    for (const auto& row : rows) {
        std::string line;
        for (std::size_t column = 0; column < row.size(); ++column) {
            const std::string cell = printable(row[column]);
            line += alignment[column] == '<' ? fmt::format("{:<{}}  ", cell, widths[column])
                                             : fmt::format("{:>{}}  ", cell, widths[column]);
        }
        line.erase(line.find_last_not_of(' ') + 1);
        printLine(&row == rows.data() ? styled(Style::Bold, line) : line);
    }
}

} // namespace assay::cli
