// SPDX-License-Identifier: GPL-3.0-only
#include "tests/ui/support/drive.h"
#include "ui/submission/viewer/file_viewer.h"
#include "ui/submission/viewer/text_view.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/strings.h"

#include <QClipboard>

using namespace assay;
using namespace assay::test;
using namespace assay::ui;
using namespace assay::ui::submission;

namespace {

/// A shown viewer with one file, open at a line.
class ViewerOf : public FileViewer {
public:
    explicit ViewerOf(const std::string& bytes, int line = 0)
    {
        resize(600, 400);
        show();
        QVERIFY(QTest::qWaitForWindowActive(this));
        const auto file = Node::file(Content::inMemory(bytes));
        setFiles(Tree().with("log.txt", file), {{"log.txt", "log.txt", bytes.size()}}, {{"log.txt", line}});
        settle();
    }

    TextView& view() const { return test::find<TextView>(*this, "textView"); }
    std::string shown() const { return view().shownText().toStdString(); }
    void search(std::string_view phrase) const { type(test::find<FilterEdit>(*this, "Find in this file"), phrase); }
};

} // namespace

class FileViewerTest : public QObject {
    Q_OBJECT

private slots:
    void opensAtALineAndCopiesIt()
    {
        std::string text;
        for (int line = 1; line <= 5000; ++line) {
            text += fmt::format("line {}\r\n", line);
        }
        ViewerOf viewer(text, 4321);
        VERIFY_CONTAINS(viewer.shown(), "line 4320\nline 4321\nline 4322\n");
        viewer.view().setFocus();
        press(viewer, "Down");
        press(viewer, "Ctrl+C");
        QCOMPARE(QApplication::clipboard()->text(), qs("line 4322"));
    }

    void showsTheEndOfACitedLine()
    {
        const ViewerOf viewer("first\n" + std::string(400, 'k') + "=512\nlast\n", 2);
        VERIFY_CONTAINS(qs(viewer.shown()).remove(u'\n').toStdString(), "k=512");
    }

    void findsEachMatchInALineOfMegabytes()
    {
        const std::string filler(3'000'000, '7');
        ViewerOf viewer("first\n" + filler + "Needle-a" + filler + "NEEDLE-b\nlast\n");
        viewer.search("needle");
        VERIFY_CONTAINS(visibleText(viewer), "1 of 2");
        VERIFY_CONTAINS(viewer.shown(), "Needle-a");
        press(viewer, "F3");
        VERIFY_CONTAINS(viewer.shown(), "NEEDLE-b");
        click(viewer, "Wrap");
        press(viewer, "F3");
        VERIFY_CONTAINS(visibleText(viewer), "1 of 2");
        VERIFY_CONTAINS(qs(viewer.shown()).remove(u'\n').toStdString(), "Needle-a");
        QCOMPARE(viewer.view().markedLine(), 2);
        viewer.search("absent");
        VERIFY_CONTAINS(visibleText(viewer), "0 found");
    }

    void findsAPhraseOnceWhereverItLiesAroundABlocksEdge()
    {
        constexpr std::size_t edge = std::size_t{1} << 20;
        for (std::size_t offset = edge - 4; offset <= edge + 1; ++offset) {
            QCOMPARE(TextFile(std::string(offset, '.') + "abc...").find("ABC", Progress()).offsets,
                     std::vector{offset});
        }
    }

    void wrappingLosesAndSplitsNoCharacter()
    {
        const std::string line = "aé€😀bé€😀cé€😀";
        for (std::size_t width = 4; width < 12; ++width) {
            const TextRows rows(std::make_shared<TextFile>(line + "\n"), width);
            QString joined;
            for (int row = 0; row < rows.count(); ++row) {
                joined += qs(line.substr(rows.at(row).begin, rows.at(row).end - rows.at(row).begin));
            }
            QCOMPARE(joined, qs(line));
        }
    }

    void showsOtherEncodingsAndAnEmptyFile()
    {
        QCOMPARE(ViewerOf(std::string("\xFF\xFE\xE9\0\r\0\n\0b\0", 10)).shown(), "é\nb");
        ViewerOf empty("", 12);
        empty.view().setFocus();
        for (const char* key : {"Down", "End", "Ctrl+A", "F3"}) {
            press(empty, key);
        }
        QCOMPARE(empty.shown(), "");
    }
};

ASSAY_TEST(FileViewerTest)
#include "file_viewer_test.moc"
