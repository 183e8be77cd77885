// SPDX-License-Identifier: GPL-3.0-only
// Uses the Submission workspace on a tree, and prints for each step how long the window was unable to answer.
#include "tests/ui/support/drive.h"
#include "ui/submission/submission_workspace.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/strings.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>
#include <QTemporaryDir>
#include <QThread>

using namespace assay;
using namespace assay::test;
using namespace assay::ui;

namespace {

/// Times each event of the window's thread, painting included.
class TimingApplication : public QApplication {
public:
    using QApplication::QApplication;

    bool notify(QObject* receiver, QEvent* event) override
    {
        QElapsedTimer clock;
        clock.start();
        const bool handled = QApplication::notify(receiver, event);
        if (QThread::currentThread() == thread()) {
            m_longestNs = std::max(m_longestNs, clock.nsecsElapsed());
        }
        return handled;
    }

    void measure(std::string_view name, const std::function<void()>& step)
    {
        m_longestNs = 0;
        step();
        settle();
        fmt::print("{}\t{:.1f}\n", name, m_longestNs / 1e6);
    }

private:
    qint64 m_longestNs = 0;
};

void scrollThrough(QAbstractItemView& view)
{
    constexpr int jumps = 40;
    for (int jump = 0; jump <= jumps; ++jump) {
        view.verticalScrollBar()->setValue(view.verticalScrollBar()->maximum() * jump / jumps);
        QApplication::processEvents();
    }
}

/// An arrow key ends the filter's pause, so that its work falls within an event.
void filterBy(QWidget& window, std::string_view name, const char* text)
{
    auto& filter = find<FilterEdit>(window, name);
    QTest::keyClicks(&filter, qs(text));
    QTest::keyClick(&filter, Qt::Key_Down);
    QApplication::processEvents();
}

void clearFilter(QWidget& window, std::string_view name)
{
    QTest::keyClick(&find<FilterEdit>(window, name), Qt::Key_Escape);
}

void useVerdicts(TimingApplication& application, QWidget& window)
{
    auto& tree = find<QAbstractItemView>(window, "Results tree");
    application.measure("Filter all findings", [&] { filterBy(window, "Filter the findings", "e"); });
    application.measure("Filter the tree, opening all rows", [&] { filterBy(window, "Filter by name or rule", "e"); });
    application.measure("Scroll the tree", [&] { scrollThrough(tree); });
    application.measure("Clear the filter", [&] { clearFilter(window, "Filter by name or rule"); });
    application.measure("Problems only", [&] { click(window, "Problems only"); });
    application.measure("Next problem", [&] { press(window, "F8"); });
}

void useTable(TimingApplication& application, QWidget& window)
{
    application.measure("Show the table", [&] { click(window, "Results table"); });
    auto& table = find<QTableView>(window, "Results table");
    application.measure("Sort the table", [&] {
        const QHeaderView* header = table.horizontalHeader();
        for (const int column : {2, 6}) {
            QTest::mouseClick(header->viewport(), Qt::LeftButton, {}, {header->sectionPosition(column) + 20, 8});
        }
    });
    application.measure("Filter the table", [&] { filterBy(window, "Filter the table", "offline"); });
    application.measure("Scroll the table", [&] { scrollThrough(table); });
}

void usePreview(TimingApplication& application, QWidget& window)
{
    application.measure("Show the preview", [&] { click(window, "Preview fixes"); });
    application.measure("Untick a fix", [&] { press(window, "Space"); });
    application.measure("Show and scroll the whole planned tree", [&] {
        click(window, "Changes only");
        scrollThrough(find<QAbstractItemView>(window, "Before and after"));
    });
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 2) {
        fmt::print(stderr, "Usage: window-stalls TREE\n");
        return 2;
    }
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    TimingApplication application(argc, argv);
    auto* workspace = new ui::submission::SubmissionWorkspace;
    TestWindow window(workspace);
    application.measure("Open, check and plan", [&] { drop(*workspace, {fs::absolute(argv[1])}); });
    useVerdicts(application, window);
    useTable(application, window);
    usePreview(application, window);
}
