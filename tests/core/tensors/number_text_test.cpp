// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/number_text.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <bit>
#include <charconv>
#include <random>

using namespace assay;
using namespace assay::test;

class NumberTextTest : public QObject {
    Q_OBJECT
private slots:
    /// Decimals of up to 22 digits lie on both sides of what the quick way takes.
    void decimalsReadAsFromCharsReadsThem()
    {
        std::mt19937 random(3);
        const auto digits = [&](std::size_t count) {
            std::string text(count, '0');
            std::ranges::generate(text, [&] { return static_cast<char>('0' + random() % 10); });
            return text;
        };
        Strings words{"-0.00000000", "5.", ".5", "1e3", "999999999999999"};
        while (words.size() < 20'000) {
            std::string word = random() % 2 == 0 ? "-" : "";
            word += digits(1 + random() % 10);
            words.push_back(random() % 5 == 0 ? word : word + '.' + digits(random() % 13));
        }
        std::string text;
        for (const std::string& word : words) {
            text += word + Strings{"\n", "\n", "\r\n", " "}[random() % 4];
        }
        const Scratch scratch;
        Progress progress;
        const auto numbers = orThrow(tensors::readNumbers(scratch.write("a.txt", text), progress));
        QCOMPARE(numbers.size(), words.size());
        for (std::size_t i = 0; i < words.size(); ++i) {
            double wanted = 0;
            std::from_chars(words[i].data(), words[i].data() + words[i].size(), wanted);
            QVERIFY2(std::bit_cast<std::uint64_t>(numbers[i]) == std::bit_cast<std::uint64_t>(wanted),
                     words[i].c_str());
        }
    }

    void commasAndSemicolonsSeparate()
    {
        const Scratch scratch;
        Progress progress;
        const auto read = [&](const std::string& text) {
            return tensors::readNumbers(scratch.write("a.csv", text), progress);
        };
        for (const char* text : {"1.5,-2\n3,4\n", "1.5, -2, 3, 4,", "1,5;-2\r\n;\r\n3;4\r\n",
                                 "# a;b\n,1.5,-2,\n,,,\n,3,4,\n", "\"1.5\",\"-2\"\n\"3\",\"4\"", "1.5;-2;3;4"}) {
            QVERIFY2(read(text) == (std::vector{1.5, -2., 3., 4.}), text);
        }
        VERIFY_FAILS(read("1,5\n2,25\n"), "line 1: '1,5' is not a number. Write a decimal point");
        VERIFY_FAILS(read("1,234.5\n"), "'1,234.5' is not a number");
        VERIFY_FAILS(read("\"1,5\",\"2,5\"\n"), "'1,5' is not a number");
        VERIFY_FAILS(read("1,2,3\n4,,6\n"), "line 2: the cell before '6' is empty");
    }

    void oneLongLineReadsInEachEncoding()
    {
        const Scratch scratch;
        Progress progress;
        constexpr std::size_t count = 300'000;
        std::string text;
        std::string wide = "\xff\xfe";
        for (std::size_t i = 0; i < count; ++i) {
            text += "0.25,";
        }
        for (const char c : text) {
            wide += {c, '\0'};
        }
        for (const std::string& content : {text, wide, "\xef\xbb\xbf" + text}) {
            QVERIFY(tensors::readNumbers(scratch.write("a.csv", content), progress) == std::vector(count, 0.25));
        }
    }

    void aWordThatIsNoNumberHasItsLine()
    {
        const Scratch scratch;
        Progress progress;
        VERIFY_FAILS(tensors::readNumbers(scratch.write("a.txt", "1\r\n2.5\n-\n"), progress), "line 3: '-' is not");
        VERIFY_FAILS(tensors::readNumbers(scratch.write("a.txt", "1\n1.2.3\n"), progress), "line 2: '1.2.3' is not");
        for (const std::string word : {"#DIV/0!", "#N/A", "1.#INF00"}) {
            VERIFY_FAILS(tensors::readNumbers(scratch.write("a.txt", "1 #A\n" + word + "\n3"), progress),
                         "line 2: '" + word);
        }
    }
};

ASSAY_TEST(NumberTextTest)
#include "number_text_test.moc"
