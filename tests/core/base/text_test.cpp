// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/csv.h"
#include "core/base/encoding.h"
#include "core/base/html.h"
#include "core/base/json.h"
#include "core/base/text.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>

using namespace assay;
using namespace assay::test;
using namespace std::string_literals;

class TextTest : public QObject {
    Q_OBJECT

private slots:
    void splitsEveryKindOfLineEnd()
    {
        const auto lines = splitLines("a\r\nb\rc\n\nd\n");
        QCOMPARE(Strings(lines.begin(), lines.end()), (Strings{"a", "b", "c", "", "d"}));
    }

    void parsesOnlyWholeNumbers()
    {
        QCOMPARE(parseNumber(" +1.5e3 "), 1500.0);
        QVERIFY(!parseNumber("1,5"));
        QVERIFY(!parseNumber(""));
        QVERIFY(!parseInteger("1.0"));
    }

    void formatsNumbersForPeople()
    {
        QCOMPARE(formatNumber(-31204.56), "-31,204.6"s);
        QCOMPARE(formatNumber(12345678), "12,345,678"s);
        QCOMPARE(formatNumber(100), "100"s);
        QCOMPARE(formatNumber(0), "0"s);
        QCOMPARE(formatBytes(52428800), "50 MiB"s);
        QCOMPARE(counted(1174, "result"), "1,174 results"s);
    }

    void ordersAndSuggestsNames()
    {
        QVERIFY(naturalLess("layer2", "layer10"));
        QVERIFY(naturalLess("a01", "a1") != naturalLess("a1", "a01"));
        QCOMPARE(nearestName("bert99", {"resnet", "bert-99", "bert-99.9"}), "bert-99"s);
    }

    void decodesTextAsPeopleSaveIt()
    {
        for (const std::string& bytes : {"é1"s, "\xef\xbb\xbfé1"s, "\xff\xfe\xe9\0\x31\0"s, "\xfe\xff\0\xe9\0\x31"s,
                                         "\xe9\0\x31\0"s, "\xe9\x31"s, "\xff\xfe\0\0\xe9\0\0\0\x31\0\0\0"s}) {
            QCOMPARE(decodeText(bytes).text, "é1"s);
            QCOMPARE(decodeText(bytes).encoding == Encoding::Utf8, bytes == "é1");
        }
        QCOMPARE(decodeText("\x80\x9f").text, "€Ÿ"s);
    }

    void parsesJsonAsTheLibraryDoes()
    {
        const std::string text =
            R"({"z": [1, -2, 2.5, null, {"b": {}, "a": []}], "a": "x", "z": true, "m": {"k": 1, "k": 2}})";
        QVERIFY(orThrow(parseJson(text)) == Json::parse(text));
        QCOMPARE(orThrow(parseJson(R"({"b": [{"d": 1, "c": [2]}], "a": 0})")).dump(),
                 R"({"b":[{"d":1,"c":[2]}],"a":0})"s);
        VERIFY_FAILS(parseJsonWithUniqueKeys(text), "\"z\" stands twice");
        VERIFY_FAILS(parseJson("{}\0\0"s), "zero bytes");
        QCOMPARE(parseJson("[1,\n 2 3]").error().line, 2);
    }

    void namesStayText()
    {
        QCOMPARE(csvLine({"=1+1", "-2.5", "a\"b,c"}), "'=1+1,-2.5,\"a\"\"b,c\"\n"s);
        QCOMPARE(escapeHtml("<b>&</b>"), "&lt;b&gt;&amp;&lt;/b&gt;"s);
    }

    void readsTablesAsSpreadsheetsSaveThem()
    {
        const auto table = parseCsv("Title\r\n\r\nkey;value\r\n\"a;\"\"b\"; 1,5\r\n;\r\n");
        VERIFY_OK(table);
        QCOMPARE(table->rows.size(), 3U);
        QCOMPARE(table->rows[2].cells, (Strings{"a;\"b", "1,5"}));
        QCOMPARE(table->rows[2].line, 4);
        VERIFY_FAILS(parseCsv("a,\"b\n"), "never closed");
    }

    void jsonErrorsNameTheCause()
    {
        VERIFY_FAILS(parseJson("{\n\"a\": 1,\n}"), "line 3");
        VERIFY_FAILS(parseJson(std::string(100'000, '[')), "limit of 256");
        QCOMPARE(formatJson(jsonNumber(-HUGE_VAL)), "\"-inf\"\n"s);
    }
};

ASSAY_TEST(TextTest)
#include "text_test.moc"
