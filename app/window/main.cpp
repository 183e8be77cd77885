// SPDX-License-Identifier: GPL-3.0-only
#include "app/window/registration.h"
#include "core/base/system.h"
#include "core/base/system_process.h"
#include "core/base/version.h"
#include "ui/shell/main_window.h"
#include "ui/shell/workspace.h"
#include "ui/widgets/strings.h"

#include <QApplication>
#include <QCommandLineParser>
#include <QFontDatabase>
#include <QTimer>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <span>

using namespace assay;
using namespace assay::ui;
using assay::window::Launch;

namespace {

constexpr int couldNotRun = 2;
constexpr const char* fontsVariable = "FONTCONFIG_FILE";

constexpr const char* usage = R"(Usage: assay [TREE] | -r REFERENCE -f CANDIDATE | --example

Inspects MLPerf Inference submissions and feature-map dumps in a window.
assay-cli does the same work without one.

  TREE                  A submission's root, any folder inside it, or an archive of it
  -r, --reference FILE  The dump or ONNX model to compare against
  -f, --candidate FILE  The dump or ONNX model to compare
  --example             Open the built-in example
  --workspace NAME      Start in submission, featuremaps, thresholds or coverage, and open any paths there
  --theme light|dark    Use this theme for this run
  -h, --help            Print this and stop
  --version             Print the version and stop
)";

[[noreturn]] void refuse(const QString& message)
{
    std::fprintf(stderr, "assay: %s\n", qUtf8Printable(message));
    std::_Exit(couldNotRun);
}

/// Runs before there is a QApplication, so that --help and mistakes need no display.
Launch parseArguments(const QStringList& arguments)
{
    QCommandLineParser parser;
    parser.addOptions({QCommandLineOption(QStringList{qs("h"), qs("help")}),
                       QCommandLineOption(qs("version")),
                       QCommandLineOption(qs("example")),
                       {{qs("r"), qs("reference"), qs("reference_feature")}, {}, qs("FILE")},
                       {{qs("f"), qs("candidate"), qs("feature")}, {}, qs("FILE")},
                       {qs("workspace"), {}, qs("NAME")},
                       {qs("theme"), {}, qs("THEME")}});
    if (!parser.parse(arguments)) {
        refuse(parser.errorText() + qs(" See assay --help."));
    }
    if (parser.isSet(qs("help")) || parser.isSet(qs("version"))) {
        fmt::print("{}", parser.isSet(qs("help")) ? usage : fmt::format("assay {}\n", version()));
        std::exit(0);
    }
    Launch launch{parser.positionalArguments(), parser.value(qs("r")),         parser.value(qs("f")),
                  parser.isSet(qs("example")),  parser.value(qs("workspace")), parser.value(qs("theme"))};
    if (launch.reference.isEmpty() != launch.candidate.isEmpty()) {
        refuse(qs("a comparison needs both -r REFERENCE and -f CANDIDATE."));
    }
    if (launch.example && !(launch.paths.isEmpty() && launch.reference.isEmpty())) {
        refuse(qs("give either --example or files of your own."));
    }
    if (parser.isSet(qs("theme")) && launch.theme != u"light" && launch.theme != u"dark") {
        refuse(qs("--theme is light or dark, not \"%1\".").arg(launch.theme));
    }
    return launch;
}

[[noreturn]] void refuseWithoutDisplay(const QString& cause)
{
    refuse(qs("cannot open a window: %1.\nassay-cli does the same work without one; see assay-cli --help.").arg(cause));
}

/// QApplication aborts when it cannot reach the display, so its last words are caught here.
void startUpMessage(QtMsgType type, const QMessageLogContext& /*context*/, const QString& message)
{
    if (type == QtFatalMsg) {
        refuseWithoutDisplay(qs("the display does not answer, or Qt's plugin for it is not installed"));
    }
    std::fprintf(stderr, "%s\n", qUtf8Printable(message));
}

/// The bundle has its own fontconfig library, which cannot know where it was unpacked.
bool nameBundledFonts()
{
    const fs::path settings = sys::programPath().parent_path().parent_path() / "share/assay/fonts/fonts.conf";
    std::error_code absent;
    return fs::exists(settings, absent) && !qEnvironmentVariableIsSet(fontsVariable) &&
           qputenv(fontsVariable, settings.c_str());
}

Workspace* namedWorkspace(const MainWindow& window, const QString& name)
{
    Workspace* found = window.workspace(name.toLower().remove(u'-').remove(u' '));
    if (!found) {
        QStringList ids;
        for (const Workspace* workspace : window.workspaces()) {
            ids.append(workspace->info().id);
        }
        refuse(qs("there is no workspace \"%1\". Choose one of: %2.").arg(name, ids.join(qs(", "))));
    }
    return found;
}

void openExamplesWhenShown(MainWindow& window)
{
    const auto open = [seen = std::make_shared<QSet<Workspace*>>()](Workspace* workspace) {
        if (!seen->contains(workspace)) {
            seen->insert(workspace);
            workspace->openExample();
        }
    };
    QObject::connect(&window, &MainWindow::currentChanged, &window, open);
    open(window.current());
}

/// Closing stops the jobs, which then tidy up.
void closeOnSignal(MainWindow& window)
{
    static std::atomic<bool> asked = false;
    assay::sys::onStopSignal([] { asked = true; });
    auto* poll = new QTimer(&window);
    QObject::connect(poll, &QTimer::timeout, &window, [] {
        if (asked) {
            QApplication::exit();
        }
    });
    poll->start(250);
}

void openArguments(MainWindow& window, const Launch& launch)
{
    for (Workspace* workspace : window.workspaces()) {
        if (workspace->state() != Workspace::State::Start) {
            window.setCurrent(workspace);
        }
    }
    if (!launch.workspace.isEmpty() || !launch.paths.isEmpty() || launch.example) {
        window.setCurrent(namedWorkspace(window, launch.workspace.isEmpty() ? qs("submission") : launch.workspace));
    }
    if (!launch.paths.isEmpty()) {
        window.current()->open(launch.paths);
    }
    if (launch.example) {
        openExamplesWhenShown(window);
    }
}

} // namespace

int main(int argc, char** argv)
{
    QStringList arguments;
    for (const char* argument : std::span(argv, static_cast<std::size_t>(argc))) {
        arguments.append(qs(argument));
    }
    const Launch launch = parseArguments(arguments);
    if (std::ranges::all_of(std::array{"DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"}, qEnvironmentVariableIsEmpty)) {
        refuseWithoutDisplay(qs("there is no display"));
    }
    qInstallMessageHandler(startUpMessage);
    const bool bundled = nameBundledFonts();
    const QApplication application(argc, argv);
    if (bundled) {
        // Once the fonts are read, the variable would only mislead the programs that Assay opens files with.
        QFontDatabase::families();
        qunsetenv(fontsVariable);
    }
    qInstallMessageHandler(nullptr);
    QApplication::setOrganizationName(qs("assay"));
    QApplication::setApplicationName(qs("assay"));
    QApplication::setDesktopFileName(qs("assay"));
    const Theme asked = launch.theme == u"dark" ? Theme::Dark : Theme::Light;
    applyTheme(launch.theme.isEmpty() ? MainWindow::storedTheme() : asked);

    MainWindow window;
    for (Workspace* workspace : assay::window::createWorkspaces(launch)) {
        window.addWorkspace(workspace);
    }
    openArguments(window, launch);
    closeOnSignal(window);
    window.show();
    return QApplication::exec();
}
