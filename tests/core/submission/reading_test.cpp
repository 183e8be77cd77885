// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/limits.h"
#include "core/base/text.h"
#include "core/example/made_up_logs.h"
#include "core/submission/logs/line_splitter.h"
#include "core/submission/logs/loadgen_log.h"
#include "core/submission/logs/yaml.h"
#include "core/submission/tree/entry.h"
#include "core/submission/tree/scan.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <nlohmann/json.hpp>
#include <rapidcheck.h>

#include <sys/stat.h>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

namespace {

std::string lineFor(std::string_view key, const Json& value, bool isError = false)
{
    return example::withLogValue("", key, value, isError);
}

constexpr std::string_view newRound = R"({"based_on": "v6.1", "round": "v7.0", "seeds": {"qsl_rng_seed": "7"}, )"
                                      R"("models": {"resnet": null, "rgat": {"accuracy": {"acc": {"min": 0.9}}}}})";

} // namespace

class ReadingTest : public QObject {
    Q_OBJECT

private slots:
    void aLogKeepsFirstValuesAndAllBitsOfASeed()
    {
        const auto log = parseLoadgenLog(lineFor("effective_seed", 18446744073709551615U) + "a stray line\r\n" +
                                         lineFor("effective_seed", 1) + lineFor("result_x", 0.5));
        VERIFY_OK(log);
        QCOMPARE(log->whole("effective_seed"), 18446744073709551615U);
        QCOMPARE(log->line("result_x"), 4);
    }

    void aLongLineIsSkippedButItsErrorIsNot()
    {
        const Scratch scratch;
        const std::string megabytes(3'000'000, '7');
        const fs::path file = scratch.write("log", lineFor("loaded_qsl_set", megabytes) +
                                                       lineFor("other", megabytes, true) + lineFor("result_x", 2));
        const auto log = readLoadgenLog(*Content::onDisk({file.string(), InputFile::open(file)->stamp()}));
        VERIFY_OK(log);
        QCOMPARE(log->errors().size(), 1U);
        QCOMPARE(log->errors()[0].line, 2);
        QCOMPARE(log->number("result_x"), 2.0);
    }

    void aByteThatIsNotUtf8IsNoticedAnywhere()
    {
        const Scratch scratch;
        const auto encodingWith = [&](std::size_t offset, const std::string& bytes) {
            std::string text = lineFor("result_x", 1);
            text.resize(offset, ' ');
            const fs::path file = scratch.write("log", text + bytes + "\n");
            return readLoadgenLog(*Content::onDisk({file.string(), InputFile::open(file)->stamp()}))->encoding;
        };
        constexpr std::size_t blockEnd = std::size_t{128} << 10;
        for (std::size_t offset = blockEnd - 5; offset <= blockEnd; ++offset) {
            QCOMPARE(encodingWith(offset, "\xF0\x9F\x98\x80\xC3\xA9"), Encoding::Utf8);
            QCOMPARE(encodingWith(offset, "\xF0\x9F\x98"), Encoding::Windows1252);
            QCOMPARE(encodingWith(offset, "\xE9"), Encoding::Windows1252);
        }
    }

    void aDamagedLogSaysWhere()
    {
        const std::string line = lineFor("unneeded", 1);
        VERIFY_FAILS(parseLoadgenLog(""), "empty");
        VERIFY_FAILS(parseLoadgenLog("MLPerf Results Summary\n" + line), "line 1: it does not start");
        VERIFY_FAILS(parseLoadgenLog(line + R"(:::MLLOG {"key": "result_x", "value": oops, "metadata": {}})"),
                     "line 2: the line is not JSON");
        for (std::size_t length = 3; length < line.size() - 1; ++length) {
            VERIFY_FAILS(parseLoadgenLog(line + line.substr(0, length)), "line 2: the line is cut short");
        }
    }

    void linesDoNotDependOnBlocks()
    {
        QVERIFY(rc::check([] {
            const auto text = *rc::gen::container<std::string>(rc::gen::element('a', 'b', '\n'));
            const auto block = *rc::gen::inRange<std::size_t>(1, 9);
            Strings lines;
            LineSplitter splitter([&](const LineSplitter::Line& line) { lines.emplace_back(line.text); });
            for (std::size_t at = 0; at < text.size(); at += block) {
                splitter.add(std::string_view(text).substr(at, block));
            }
            splitter.finish();
            RC_ASSERT(std::ranges::equal(lines, splitLines(text)));
        }));
    }

    void aLineOverTheLimitIsRefused()
    {
        LineSplitter splitter([](const LineSplitter::Line&) {}, nullptr, 100);
        VERIFY_FAILS(guarded([&] {
                         splitter.add(std::string(60, 'x'));
                         splitter.add(std::string(60, 'x'));
                     }),
                     "limit");
    }

    void yamlKeepsSeedsAndRefusesBombs()
    {
        QCOMPARE(parseYaml("a: 16159082839903944936")->at("a").get<std::uint64_t>(), 16159082839903944936U);
        std::string bomb = "a0: &a0 [x, x]\n";
        for (int level = 1; level < 40; ++level) {
            bomb += fmt::format("a{0}: &a{0} [*a{1}, *a{1}]\n", level, level - 1);
        }
        QVERIFY(!parseYaml(bomb));
        QVERIFY(!parseYaml("a: &a [*a]"));
    }

    void yamlIsAsStrictAsThatOfTheChecker()
    {
        for (const char* text : {"a: 1\n---\nb: 2", "a: !!python/tuple [1]", "a: 1\t\n", "? [1]\n: 2", "a: \x01",
                                 "[1], x", "a: \"open\nb: 1\n"}) {
            QVERIFY2(!parseYaml(text), text);
        }
        QCOMPARE(parseYaml("---\na: 'x\ty' #\tnote\nb: [1.0e+3, 1e3, 010, -2, y, on]\n...\n")->dump(),
                 R"({"a":"x\ty","b":[1000.0,"1e3",8,-2.0,"y",true]})");
    }

    void linksResolveWithinTheTree()
    {
        using Outcome = Resolution::Outcome;
        const Tree tree = Tree()
                              .with("a/file", Node::file(Content::inMemory("x")))
                              .with("a/up", Node::link(".."))
                              .with("b", Node::link("a/up/a"))
                              .with("loop", Node::link("loop"))
                              .with("out", Node::link("a/../.."));
        QCOMPARE(tree.resolve("b/file").path, "a/file");
        QCOMPARE(tree.resolve("loop").outcome, Outcome::Loops);
        QCOMPARE(tree.resolve("out").outcome, Outcome::LeavesTree);
        QVERIFY((Entry(tree) / "a/up/a").isFolder());
        QVERIFY(!(Entry(tree) / "a/up/a/up").exists());
        QVERIFY(!tree.canWrite("b/new"));
        QCOMPARE(tree.with("c", Node::folder()).find("a"), tree.find("a"));
    }

    void aScanSurvivesAPipeAndKeepsItsLimits()
    {
        const Scratch scratch;
        scratch.write("a/b/file", "x");
        QCOMPARE(::mkfifo((scratch / "a/pipe").c_str(), 0600), 0);
        Progress progress;
        QCOMPARE(scanTree(scratch.path(), {}, progress)->find("a/pipe")->kind, Node::Kind::Unreadable);
        VERIFY_FAILS(scanTree(scratch.path(), {}, progress, 3), "limit of 3 files");
        scratch.write(join(Strings(limits::nesting + 2, "d"), "/"), "x");
        VERIFY_FAILS(scanTree(scratch.path(), {}, progress), "limit of 256 folders");
    }

    void aNewRoundIsOneFile()
    {
        const Scratch scratch;
        const auto round = loadRound(scratch.write("v7.json", newRound));
        VERIFY_OK(round);
        QCOMPARE((*round)->seeds.at("qsl_rng_seed"), 7U);
        QVERIFY(!(*round)->benchmarks.contains("resnet"));
        QCOMPARE((*round)->benchmarks.at("rgat").accuracy.at(Scenario::Offline).at(0).min, 0.9);
        for (const RoundPtr& builtIn : builtInRounds()) {
            QCOMPARE((*loadRound(scratch.write("own.json", *builtInRoundText(builtIn->name))))->seeds, builtIn->seeds);
        }
    }

    void aMalformedRoundIsRefusedByField()
    {
        const Scratch scratch;
        const auto load = [&](const std::string& members) {
            return loadRound(scratch.write("r.json", R"({"based_on": "v6.1", "round": "v7.0", )" + members + "}"));
        };
        VERIFY_FAILS(load(R"("seeds": {"qsl_rng_seed": 1.5})"), "seeds.qsl_rng_seed");
        VERIFY_FAILS(load(R"("models": {"rgat": {"equal_isue": true}})"), "equal_issue");
        VERIFY_FAILS(load(R"("models": {"new": {}})"), "models.new.scenarios");
        VERIFY_FAILS(load(R"("models": {"rgat": {"accuracy": {"top5": {"min": 1}}}})"), "top5");
        VERIFY_FAILS(load(R"("metrics": {"top5": "top5"})"), "metrics.top5");
        VERIFY_FAILS(load(R"("review": {"settings": {"Server": {"qps": 1}}})"), "review.settings.Server.qps");
        VERIFY_FAILS(load(R"("review": {"models": {"rgat": {"output_tokens": {"min": 2, "max": 1}}}})"),
                     "output_tokens");
        VERIFY_FAILS(load(R"("format_version": 2)"), "format_version");
        VERIFY_FAILS(load(R"("format_version": 2, "based_on": "v9.0")"), "format_version");
        VERIFY_FAILS(load("\n,"), "line 2");
    }
};

ASSAY_TEST(ReadingTest)
#include "reading_test.moc"
