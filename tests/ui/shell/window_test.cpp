// SPDX-License-Identifier: GPL-3.0-only
#include "tests/ui/support/drive.h"
#include "ui/shell/headline.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/strings.h"

#include <QDialog>
#include <QSplitter>
#include <QThread>

using namespace assay;
using namespace assay::test;
using namespace assay::ui;

namespace {

/// Opens any path at once, except that "/broken" fails and "/slow" never ends.
class PathWorkspace : public Workspace {
public:
    explicit PathWorkspace(const char* id = "submission", const char* title = "Paths")
        : Workspace({qs(id), qs(title), qs("Shows a path."), qs("Open a path…"), qs("Drop a path"), qs("Any path")})
    {
        setResults(
            splitter(qs("halves"), Qt::Horizontal, {new FilterEdit(qs("Filter"), nullptr), new QWidget}, {1, 1}));
    }

    void open(const QStringList& paths) override
    {
        const auto work = [path = paths.first()](Progress& progress) -> Result<QString> {
            progress.begin("Waiting for ever");
            while (path == u"/slow") {
                progress.stopIfCancelled();
                QThread::msleep(1);
            }
            return path == u"/broken" ? fail("/broken is <b>damaged</b>.") : Result<QString>(path);
        };
        load(qs("Opening"), work, [this](const QString& path) {
            opened.push_back(path.toStdString());
            headline().setTitle(path);
            addRecent({path});
        });
    }
    void openExample() override { open({qs("/example")}); }
    void chooseAndOpen() override { open({qs("/chosen")}); }
    void reload() override { open({qs(opened.back())}); }

    Strings opened;
};

} // namespace

class WindowTest : public QObject {
    Q_OBJECT

private slots:
    void opensByButtonKeyAndDrop()
    {
        auto* workspace = new PathWorkspace;
        TestWindow window(workspace);
        QCOMPARE(unnamedControls(window), Strings());
        click(window, "Open the example");
        QCOMPARE(workspace->state(), Workspace::State::Results);
        QCOMPARE(unnamedControls(window), Strings());
        press(window, "Ctrl+O");
        drop(*workspace, {"/a folder/naïve #1 %20"});
        press(window, "F5");
        QCOMPARE(workspace->opened,
                 (Strings{"/example", "/chosen", "/a folder/naïve #1 %20", "/a folder/naïve #1 %20"}));
        press(window, "Ctrl+W");
        QCOMPARE(workspace->state(), Workspace::State::Start);
    }

    void aFailureIsExplainedOnThePageThatWasThere()
    {
        auto* workspace = new PathWorkspace;
        TestWindow window(workspace);
        drop(*workspace, {"/broken"});
        QCOMPARE(workspace->state(), Workspace::State::Start);
        VERIFY_CONTAINS(visibleText(window), "/broken is <b>damaged</b>.");
        drop(*workspace, {"/good"});
        drop(*workspace, {"/broken"});
        QCOMPARE(workspace->state(), Workspace::State::Results);
        QCOMPARE(workspace->banner().status(), Status::Error);
        VERIFY_CONTAINS(visibleText(window), "/good");
    }

    void loadingNamesItsStageAndCanBeStopped()
    {
        auto* workspace = new PathWorkspace;
        TestWindow window(workspace);
        workspace->open({qs("/slow")});
        QTRY_VERIFY(visibleText(window).find("Waiting for ever") != std::string::npos);
        click(window, "Stop");
        QCOMPARE(workspace->state(), Workspace::State::Start);
        workspace->open({qs("/slow")});
        press(window, "Esc");
        QCOMPARE(workspace->state(), Workspace::State::Start);
        QCOMPARE(workspace->opened, Strings());
    }

    void closingDuringAJobEndsIt()
    {
        {
            auto* workspace = new PathWorkspace;
            TestWindow window(workspace);
            workspace->open({qs("/slow")});
            QTRY_VERIFY(visibleText(window).find("Waiting for ever") != std::string::npos);
            QVERIFY(window.close());
        }
        QVERIFY(!Job::anyRunning());
    }

    void keysSwitchWorkspacesAndReachOnlyTheOneInFront()
    {
        auto* first = new PathWorkspace;
        auto* second = new PathWorkspace("coverage", "Other");
        TestWindow window(first);
        window.addWorkspace(second);
        press(window, "Ctrl+2");
        press(window, "Ctrl+O");
        press(window, "Ctrl+F");
        QCOMPARE(first->opened, Strings());
        QCOMPARE(second->opened, Strings{"/chosen"});
        QCOMPARE(window.focusWidget(), &find<FilterEdit>(*second, "Filter"));
        click(window, "Paths");
        QCOMPARE(window.current(), first);
    }

    void listsItsKeys()
    {
        TestWindow window(new PathWorkspace);
        press(window, "F1");
        const auto* dialog = window.findChild<QDialog*>();
        QVERIFY(dialog);
        VERIFY_CONTAINS(visibleText(*dialog), "F5\nReload\n");
        VERIFY_CONTAINS(visibleText(*dialog), "Ctrl+1\nPaths\n");
    }

    void remembersRecentItemsLayoutAndTheme()
    {
        QList<int> sizes;
        {
            auto* workspace = new PathWorkspace;
            TestWindow window(workspace);
            for (const char* path : {"/data/one", "/data/two", "/data/one"}) {
                drop(*workspace, {path});
            }
            find<QSplitter>(window, "halves").setSizes({300, 800});
            sizes = find<QSplitter>(window, "halves").sizes();
            choose(window, "Dark");
            QVERIFY(isDarkTheme());
            applyTheme(Theme::Light);
            window.close();
        }
        QCOMPARE(MainWindow::storedTheme(), Theme::Dark);
        auto* workspace = new PathWorkspace;
        TestWindow window(workspace, TestWindow::Settings::Kept);
        auto& recent = find<QAbstractItemView>(window, "Recent items");
        QCOMPARE(modelText(*recent.model()), "one | /data\ntwo | /data\n");
        clickRow(recent, "two");
        QCOMPARE(workspace->opened, Strings{"/data/two"});
        QCOMPARE(find<QSplitter>(window, "halves").sizes(), sizes);
    }
};

ASSAY_TEST(WindowTest)
#include "window_test.moc"
