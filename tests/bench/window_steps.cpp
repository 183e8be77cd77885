// SPDX-License-Identifier: GPL-3.0-only
// Opens two dumps in the window, without a display and with their model if one is named, and prints for each of a
// user's steps how long it took and for how long at most the window did not answer.
#include "tests/ui/support/drive.h"
#include "ui/featuremaps/featuremaps_workspace.h"
#include "ui/modelgraph/graph_page.h"
#include "ui/widgets/strings.h"

#include <QApplication>
#include <QElapsedTimer>
#include <QTableView>
#include <QTemporaryDir>
#include <QTimer>

#include <sys/resource.h>

using namespace assay;

namespace {

void timeStep(const char* name, const std::function<void()>& step)
{
    QElapsedTimer clock;
    clock.start();
    qint64 lastBeat = 0;
    qint64 longestPause = 0;
    QEventLoop loop;
    QTimer heart;
    QObject::connect(&heart, &QTimer::timeout, [&] {
        const qint64 now = clock.elapsed();
        longestPause = std::max(longestPause, now - std::exchange(lastBeat, now));
        if (!ui::Job::anyRunning()) {
            loop.quit();
        }
    });
    heart.start(2);
    step();
    loop.exec();
    fmt::print("| {} | {} | {} |\n", name, clock.elapsed(), longestPause);
}

} // namespace

int main(int argc, char** argv)
{
    if (argc != 3 && argc != 4) {
        fmt::print(stderr, "Usage: window-steps REFERENCE CANDIDATE [MODEL]\n");
        return 2;
    }
    const QTemporaryDir settings;
    qputenv("XDG_CONFIG_HOME", settings.path().toLocal8Bit());
    qputenv("QT_QPA_PLATFORM", "offscreen");
    const QApplication application(argc, argv);
    auto* workspace = new ui::featuremaps::FeatureMapsWorkspace;
    ui::modelgraph::addGraphPage(*workspace);
    test::TestWindow window(workspace);
    const auto press = [&](const char* keys) { QTest::keySequence(window.focusWidget(), QKeySequence(ui::qs(keys))); };

    timeStep("Open, compare, plot and show the suspect", [&] { workspace->open(QApplication::arguments().mid(1)); });
    auto& table = test::find<QTableView>(window, "Layers");
    timeStep("Plot another figure", [&] { press("M"); });
    timeStep("Sort by name", [&] { table.sortByColumn(0, Qt::DescendingOrder); });
    timeStep("Next channel", [&] { press("Right"); });
    timeStep("Zoom to the numbers", [&] { press("V"); });
    timeStep("Change the tolerance", [&] { QTest::keyClick(&test::find<QWidget>(window, "Tolerance"), Qt::Key_Down); });
    if (argc == 4) {
        timeStep("Show the graph", [&] { test::click(window, "Graph"); });
        timeStep("Fit the whole graph", [&] { test::click(window, "Fit the whole graph"); });
    }

    rusage usage{};
    getrusage(RUSAGE_SELF, &usage);
    fmt::print("\nPeak memory: {} MB\n", usage.ru_maxrss * 1024 / 1'000'000);
}
