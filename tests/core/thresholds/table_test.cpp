// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/thresholds/range_notes.h"
#include "tests/core/thresholds/built_in.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::thresholds;
using namespace assay::test;

namespace {

std::string fileWith(std::string_view fields)
{
    return fmt::format(R"({{"format_version": 1, "tables": [{{"name": "mine", {}}}]}})", fields);
}

Table tableWithRanges(const Strings& specifiers)
{
    Table table{.name = "mine"};
    for (const auto& specifier : specifiers) {
        table.ranges.push_back({orThrow(Specifier::parse(specifier))});
    }
    return table;
}

Strings notesOn(const Strings& specifiers)
{
    Strings notes;
    for (const auto& note : rangeNotes(tableWithRanges(specifiers))) {
        notes.push_back(fmt::format("{} {}", note.kindName(), note.example));
    }
    return notes;
}

} // namespace

class TableTest : public QObject {
    Q_OBJECT

private slots:
    void shipsTwentyTablesWithTheirCredit()
    {
        std::size_t limits = 0;
        const auto tables = builtInTables();
        for (const auto& table : tables) {
            VERIFY_CONTAINS(table.credit, "Amazon.com, Inc. or its affiliates, April 2023, Apache-2.0");
            QCOMPARE(rangeWarnings(table), Strings());
            for (const auto& range : table.ranges) {
                limits += range.entries.size();
            }
        }
        QCOMPARE(tables.size(), 20U);
        QCOMPARE(limits, 61U);
    }

    void takesTheFirstRangeThatHoldsTheVersion()
    {
        const auto table = tableWithRanges({">=2,<3", ">=2.5"});
        QCOMPARE(table.rangeFor(versionOf("2.7"))->title(), ">=2,<3");
        QCOMPARE(table.rangeFor(versionOf("3"))->title(), ">=2.5");
        QVERIFY(table.rangeFor(versionOf("2rc1")) == nullptr);
        VERIFY_CONTAINS(table.noRangeMessage(versionOf("2rc1")), R"(">=2,<3", ">=2.5". This is a pre-release)");
    }

    void pointsOutGapsAndOverlaps()
    {
        QCOMPARE(notesOn({"<2", ">=2.dev0"}), Strings());
        QCOMPARE(notesOn({"<2", ""}), Strings());
        QCOMPARE(notesOn({"<2", ">=2"}), Strings{"pre-release-gap 2rc1"});
        QCOMPARE(notesOn({"==2.1.*", "==2.3.*"}), Strings{"gap 2.2"});
        QCOMPARE(notesOn({"<=2.4", ">=2.5"}), Strings{"gap 2.4.1"});
        QCOMPARE(notesOn({"<=2.4", ">=2.4"}), Strings{"overlap 2.4"});
        QCOMPARE(notesOn({">=1", ">=2"}), (Strings{"overlap 2", "unused "}));
    }

    void readsWhatItWrites()
    {
        const auto text = formatJson(toJson(builtInTables()));
        const auto again = orThrow(parseTables(text));
        QCOMPARE(again.warnings, Strings());
        QCOMPARE(formatJson(toJson(again.tables)), text);
    }

    void takesOtherCaseAndNumbersInQuotes()
    {
        const auto file = orThrow(parseTables(fileWith(
            R"("Direction": "Lower is better", "nodse": 2, "RANGES": [{"specifier": "", "threshold": "1.5"}])")));
        QCOMPARE(file.tables.at(0).ranges.at(0).entries.at(0).limitText(), "<= 1.5");
        VERIFY_CONTAINS(file.warnings.at(0), R"("nodse" is ignored. The nearest known one is "nodes")");
    }

    void saysWhereAFileIsWrong()
    {
        const auto withRange = [](std::string_view range) {
            return parseTables(fileWith(fmt::format(R"("passes_if": ">", "keys": "k", "ranges": [{{{}}}])", range)));
        };
        VERIFY_FAILS(withRange(R"("specifier": "2.0")"), "table mine, range 1: its specifier is not valid");
        VERIFY_FAILS(withRange(R"("specifier": "", "threshold": 1)"), "has 0 parts");
        VERIFY_FAILS(withRange(R"("specifier": "", "key": "a", "threshold": "nan")"), "must be a number");
        VERIFY_FAILS(
            withRange(R"("specifier": "", "entries": [{"key": "a", "threshold": 1}, {"key": "A", "threshold": 2}])"),
            "entry 2: an earlier entry has the same key");
        VERIFY_FAILS(parseTables(fileWith(R"("passes_if": ">", "direction": "lower_is_better")")), "Correct one");
        VERIFY_FAILS(parseTables(fileWith(R"("ranges": [])")), "needs \"passes_if\"");
        VERIFY_FAILS(parseTables(R"({"format_version": 2})"), "Update Assay");
    }

    void prefersTheUsersTables()
    {
        const Scratch scratch;
        const auto path = scratch.write("t.json", R"({"tables": [{"name": "trcomp_threshold", "passes_if": "<",
                                                      "ranges": [{"specifier": "", "threshold": 1}]}]})");
        const auto tables = orThrow(loadTables({path})).tables;
        QCOMPARE(tables.size(), 20U);
        QVERIFY(!orThrow(findTable(tables, "TRCOMP_THRESHOLD")).builtIn);
        QCOMPARE(orThrow(findTable(tables, "")).name, "trcomp_threshold");
        VERIFY_FAILS(findTable(builtInTables(), "TRCOMP_TRESHOLD"), "nearest name is TRCOMP_THRESHOLD");
    }
};

ASSAY_TEST(TableTest)
#include "table_test.moc"
