// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/markdown.h"
#include "core/base/text.h"
#include "core/submission/rules/rules.h"
#include "core/submission/writeup/writeup.h"
#include "tests/support/scratch.h"
#include "tests/support/test.h"

#include <future>

using namespace assay;
using namespace assay::submission;
using namespace assay::test;

class WriteUpTest : public QObject {
    Q_OBJECT

    static Finding findingOf(const std::string& submitter, const std::string& message, int line)
    {
        const std::string path = "closed/" + submitter + "/results/box";
        return {.rule = &rules::reviewOutlier,
                .severity = Severity::Warning,
                .path = path,
                .file = path + "/log.txt",
                .line = line,
                .message = message};
    }

    static Report reportOf(std::vector<Finding> findings)
    {
        return {.round = "v6.0", .submitters = {{"closed/Acme"}, {"closed/Zeta"}}, .findings = std::move(findings)};
    }

    static Strings marksOf(const std::vector<ReviewItem>& items)
    {
        Strings marks;
        for (const ReviewItem& item : items) {
            marks.push_back(std::string(nameOf(item.note.mark)) + (item.changedSinceNoted() ? " changed" : "") +
                            (item.finding == nullptr ? " gone" : ""));
        }
        return marks;
    }

private slots:
    void notesSurviveAnUpdatedTree()
    {
        const Scratch scratch;
        const fs::path file = scratch / "notes.json";
        const Report first = reportOf({findingOf("Acme", "ROUGE1 is 40% low.", 3),
                                       findingOf("Acme", "ROUGE2 is 40% low.", 4), findingOf("Zeta", "It is odd.", 5)});
        auto items = reviewItemsOf(first, {});
        VERIFY_OK(editNotesFile(file, {&items[1], &items[2]}, {Mark::Raised, "Why?"}));
        VERIFY_OK(editNotesFile(file, {&items[1]}, {.mark = Mark::Dismissed}));
        QCOMPARE(marksOf(reviewItemsOf(first, orThrow(loadNotes(file)))), (Strings{"unmarked", "dismissed", "raised"}));

        const Report updated =
            reportOf({findingOf("Acme", "ROUGE1 is 40% low.", 8), findingOf("Acme", "ROUGE2 is 35% low.", 9)});
        items = reviewItemsOf(updated, orThrow(loadNotes(file)));
        QCOMPARE(marksOf(items), (Strings{"unmarked", "dismissed changed", "raised gone"}));
        QCOMPARE(items[1].note.text, "Why?");
        QCOMPARE(orThrow(editNotesFile(file, {&items[1]}, {.mark = Mark::Raised})).size(), 2U);
        QVERIFY(!items[1].changedSinceNoted());
        QCOMPARE(orThrow(editNotesFile(file, {&items[1]}, {Mark::None, ""})).size(), 1U);
    }

    void whatWasNotCheckedHasNotGone()
    {
        const Notes notes{{.rule = "review.outlier", .path = "closed/Acme/results/box", .mark = Mark::Raised}};
        Report report = reportOf({});
        QCOMPARE(marksOf(reviewItemsOf(report, notes)), Strings{"raised gone"});
        report.part = "closed/Acme/results/rack";
        QCOMPARE(marksOf(reviewItemsOf(report, notes)), Strings());
        report.part.clear();
        report.submitters = {{"closed/Zeta"}};
        QCOMPARE(marksOf(reviewItemsOf(report, notes)), Strings());
    }

    void twoReviewersOfOneFileKeepEachOthersEdits()
    {
        const Scratch scratch;
        const Report report = reportOf({findingOf("Acme", "One.", 1)});
        auto mine = reviewItemsOf(report, {});
        auto theirs = mine;
        VERIFY_OK(editNotesFile(scratch / "n.json", {theirs.data()}, {.text = "Theirs"}));
        const Notes notes = orThrow(editNotesFile(scratch / "n.json", {mine.data()}, {.mark = Mark::Raised}));
        QVERIFY(notes.size() == 1 && notes[0].mark == Mark::Raised && notes[0].text == "Theirs");
    }

    void editsAtTheSameTimeAreAllKept()
    {
        const Scratch scratch;
        const Report report =
            reportOf({findingOf("Acme", "One.", 1), findingOf("Zeta", "Two.", 1), findingOf("Beta", "Three.", 1)});
        auto items = reviewItemsOf(report, {});
        for (int time = 0; time < 10; ++time) {
            const fs::path file = scratch / fmt::format("{}.json", time);
            std::vector<std::future<Result<Notes>>> edits;
            std::ranges::transform(items, std::back_inserter(edits), [&](ReviewItem& item) {
                return std::async(std::launch::async,
                                  [&] { return editNotesFile(file, {&item}, {.mark = Mark::Raised}); });
            });
            edits.clear();
            QCOMPARE(orThrow(loadNotes(file)).size(), 3U);
        }
    }

    void aFileThatIsNotUnderstoodIsLeftAlone()
    {
        const Scratch scratch;
        const Report report = reportOf({findingOf("Acme", "One.", 1)});
        auto items = reviewItemsOf(report, {});
        const std::string start = R"({"format": "assay-review-notes", "version": )";
        for (const auto& [text, cause] : {std::pair{start + R"(2, "notes": []})", "its version is 2"},
                                          {start + R"(1, "notes": [{"rule": "a", "mark": "maybe"}]})", "\"maybe\""},
                                          {start + R"(1, "notes": [{"rule": "a", "by": "me"}]})", "unknown member"},
                                          {R"({"system_name": "box"})", "not a file of review notes"}}) {
            VERIFY_FAILS(editNotesFile(scratch.write("n.json", text), {items.data()}, {.mark = Mark::Raised}), cause);
            QCOMPARE(scratch.read("n.json"), text);
            QVERIFY(items[0].note.mark == Mark::None);
        }
    }

    void eachSubmitterGetsWhatWasNotDismissed()
    {
        const Report report = reportOf({findingOf("Acme", "First.", 3), findingOf("Acme", "Second.", 4),
                                        findingOf("Acme", "Third.", 5), findingOf("Zeta", "Fourth.", 6)});
        Notes notes;
        auto items = reviewItemsOf(report, notes);
        editNotes(notes, {&items[1]}, {Mark::Raised, "Please look.\n# Soon"});
        editNotes(notes, {&items[2]}, {.mark = Mark::Dismissed});
        const auto raised = writeUpsOf(report, items, true);
        QCOMPARE(raised.size(), 1U);
        QCOMPARE(raised[0].markdown, "## Review of Acme, v6.0\n\n### Raised by the reviewer\n\n"
                                     "- [ ] Second. (`review.outlier`)\n"
                                     "  - Where: `closed/Acme/results/box/log.txt:4`\n"
                                     "  - **Reviewer's note:** Please look.<br>\\# Soon\n");
        const auto all = writeUpsOf(report, items, false);
        QCOMPARE(all.size(), 2U);
        QVERIFY(all[0].markdown.find("Second.") < all[0].markdown.find("First."));
        QVERIFY(contains(all[0].markdown, "First.") && !contains(all[0].markdown, "Third.") &&
                !contains(all[0].markdown, "Fourth."));
    }

    void manyWarningsOfARuleFoldUnlessTheyHaveNotes()
    {
        const Report report =
            reportOf({findingOf("Acme", "A.", 1), findingOf("Acme", "B.", 2), findingOf("Acme", "C.", 3),
                      findingOf("Acme", "C.", 4), findingOf("Acme", "D.", 5)});
        Notes notes;
        auto items = reviewItemsOf(report, notes);
        editNotes(notes, {&items[4]}, {.text = "See"});
        const std::string markdown = writeUpsOf(report, items, false).at(0).markdown;
        VERIFY_CONTAINS(markdown, "- [ ] D. (");
        VERIFY_CONTAINS(markdown, "- [ ] 4 warnings of `review.outlier`.");
        VERIFY_CONTAINS(markdown, "  - B. `closed/Acme/results/box/log.txt:2`\n");
        editNotes(notes, {&items[2], &items[3]}, {.mark = Mark::Dismissed});
        QCOMPARE(marksOf(reviewItemsOf(report, notes)),
                 (Strings{"unmarked", "unmarked", "dismissed", "dismissed", "unmarked"}));
    }

    void writeUpsReplaceOnlyWriteUps()
    {
        const Scratch scratch;
        const fs::path root = fs::canonical(scratch.path());
        const Submission submission{.folder = root / "tree", .tree = Tree(root, Node::folder())};
        const Report report = reportOf({findingOf("Acme", "One.", 1), findingOf("..", "Two.", 1)});
        const auto writeUps = writeUpsOf(report, reviewItemsOf(report, {}), false);
        VERIFY_OK(saveWriteUps(scratch / "out", writeUps, report, submission));
        VERIFY_OK(saveWriteUps(scratch / "out", writeUps, report, submission));
        VERIFY_CONTAINS(scratch.read("out/%2E..md"), "Two.");
        VERIFY_OK(saveWriteUps(scratch / "out", {}, report, submission));
        QCOMPARE(scratch.read("out/Acme.md"), "## Review of Acme\n\nNothing is left to say.\n");
        QVERIFY(!fs::exists(scratch / "out/Zeta.md"));
        scratch.write("out/Acme.md", "Mine");
        VERIFY_FAILS(saveWriteUps(scratch / "out", writeUps, report, submission), "is not a write-up");
        QCOMPARE(scratch.read("out/Acme.md"), "Mine");
        VERIFY_FAILS(saveWriteUps(scratch / "tree/out", writeUps, report, submission), "lies in the reviewed tree");
        VERIFY_FAILS(checkNotesPlace(scratch / "out/../tree/notes.json", submission), "lies in the reviewed tree");
    }

    void textStaysText()
    {
        QCOMPARE(escapeMarkdown("min_duration is 1.5 (low)."), "min_duration is 1.5 (low).");
        QCOMPARE(escapeMarkdown("<b>*a*</b> _b_ [c](d) `e` a|b"),
                 R"(&lt;b&gt;\*a\*&lt;/b&gt; \_b\_ \[c\](d) \`e\` a\|b)");
        QCOMPARE(escapeMarkdown("ask @all about #12 at http://x.invalid"),
                 "ask `@all` about `#12` at `http://x.invalid`");
        QCOMPARE(escapeMarkdown("1. one\n- two"), R"(1\. one - two)");
        QCOMPARE(escapeMarkdown("---"), R"(\-\-\-)");
        QCOMPARE(markdownCode("a`b"), R"(a\`b)");
    }
};

ASSAY_TEST(WriteUpTest)
#include "writeup_test.moc"
