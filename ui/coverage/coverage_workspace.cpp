// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/coverage_workspace.h"

#include "core/base/text.h"
#include "core/coverage/example.h"
#include "core/coverage/report.h"
#include "ui/coverage/coverage_panes.h"
#include "ui/coverage/generator_bar.h"
#include "ui/coverage/set_texts.h"
#include "ui/coverage/trials_pane.h"
#include "ui/shell/start_page.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QAction>
#include <QMenu>
#include <QSpinBox>

namespace assay::ui::coverage {
namespace {

WorkspaceInfo coverageInfo()
{
    return {qs("coverage"),
            QObject::tr("Coverage"),
            QObject::tr("Which operators, and pairs of operators, do my test models exercise?"),
            QObject::tr("Open a folder…"),
            QObject::tr("Drop ONNX models or folders here"),
            QObject::tr("Any IR version. Shapes that a file lacks are inferred.")};
}

QStringList chooseModelFolder(QWidget* parent)
{
    const QString folder = chooseFolder(parent, QObject::tr("Choose a folder of ONNX models"));
    return folder.isEmpty() ? QStringList() : QStringList(folder);
}

QStringList chooseModelFiles(QWidget* parent)
{
    return chooseFiles(parent, QObject::tr("Choose ONNX models"), QObject::tr("ONNX models (*.onnx);;All files (*)"));
}

} // namespace

CoverageWorkspace::CoverageWorkspace()
    : Workspace(coverageInfo()), m_generator(new GeneratorBar), m_openSize(new QSpinBox), m_panes(new CoveragePanes)
{
    QVBoxLayout* layout = column({widgetOf(row({m_generator, makeOpenSizeControl()}))});
    layout->addWidget(m_panes, 1);
    QWidget* content = widgetOf(layout);
    content->setFocusProxy(m_panes);
    setResults(content);
    startPage().addButton(
        button(tr("Open models…"), tr("Choose single ONNX files"), [this] { open(chooseModelFiles(this)); }));
    startPage().addButton(
        button(tr("Generate graphs"), tr("Generate valid graphs and watch what they cover"), [this] { generate(); }));
    addMenuButton(tr("Compare with"), "swap", tr("Overlay a second set of models"), makeCompareMenu());
    m_runMenu = new QMenu(this);
    addMenuButton(tr("Run"), "play", tr("Run the models in ONNX Runtime, and list those that disagree or fail"),
                  m_runMenu);
    m_exportMenu = new QMenu(this);
    addMenuButton(tr("Export"), "export", tr("Save the figures, the trend or the generated models"), m_exportMenu);

    for (ModelSet* set : {&m_first, &m_second}) {
        connect(set, &ModelSet::changed, this, &CoverageWorkspace::refresh);
        connect(set, &ModelSet::failed, this, [this](const Error& error) {
            if (error.kind != Error::Kind::Cancelled || shownSets().empty()) {
                showFailure(error);
            }
        });
    }
    for (Job* job : jobs()) {
        showProgressOf(*job);
        connect(job, &Job::runningChanged, this,
                [this] { m_generator->setRunning(std::ranges::any_of(jobs(), &Job::running)); });
    }
    connect(&m_panes->trials(), &TrialsPane::failed, this, &CoverageWorkspace::showFailure);
    connect(&m_panes->trials(), &TrialsPane::dumped, this,
            [this](const QStringList& paths) { emit handOver(qs("featuremaps"), paths); });
    connect(m_generator, &GeneratorBar::generateRequested, this, &CoverageWorkspace::generate);
    connect(m_generator, &GeneratorBar::stopRequested, this, &CoverageWorkspace::stop);
}

QWidget* CoverageWorkspace::makeOpenSizeControl()
{
    m_openSize->setRange(1, 99'999);
    m_openSize->setKeyboardTracking(false);
    m_openSize->setAccessibleName(tr("Open sizes"));
    m_openSize->setToolTip(tr("The size to assume where a model's input leaves one open, such as a batch size"));
    connect(m_openSize, &QSpinBox::valueChanged, this, [this](int size) {
        for (ModelSet* set : {&m_first, &m_second}) {
            const auto* models = std::get_if<MeasureOptions>(&set->source());
            if (models != nullptr && set->summary().modelsWithOpenSizes > 0) {
                start(*set, set->name(), MeasureOptions{models->paths, size});
            }
        }
    });
    return widgetOf(row({plainLabel(tr("Take open sizes as")), m_openSize}));
}

MeasureOptions CoverageWorkspace::measuring(const QStringList& paths) const
{
    MeasureOptions options{.openSize = m_openSize->value()};
    std::ranges::transform(paths, std::back_inserter(options.paths), toPath);
    return options;
}

void CoverageWorkspace::addMenuButton(const QString& text, std::string_view iconName, const QString& toolTip,
                                      QMenu* menu)
{
    QAction* action = addCommand(m_panes, text, iconName, {}, {});
    action->setToolTip(toolTip);
    action->setMenu(menu);
    headline().addButton(action);
}

QMenu* CoverageWorkspace::makeCompareMenu()
{
    auto* menu = new QMenu(this);
    const auto overlay = [this](const QStringList& paths) {
        if (!paths.isEmpty()) {
            start(m_first.isEmpty() ? m_first : m_second, nameOfModels(paths), measuring(paths));
        }
    };
    menu->addAction(tr("A folder of models…"), this, [=, this] { overlay(chooseModelFolder(this)); });
    menu->addAction(tr("Single models…"), this, [=, this] { overlay(chooseModelFiles(this)); });
    menu->addAction(tr("Generated graphs"), this, [this] {
        m_generator->setOverlays(true);
        generate();
    });
    menu->addSeparator();
    m_removeSecond = menu->addAction(tr("Remove set B"), this, [this] {
        m_generator->setOverlays(false);
        m_second.clear();
    });
    return menu;
}

void CoverageWorkspace::open(const QStringList& paths)
{
    if (paths.isEmpty()) {
        return;
    }
    const auto work = [options = measuring(paths)](Progress& progress) { return findModels(options.paths, progress); };
    load(tr("Opening %1").arg(nameOfModels(paths)), work, [this, paths](const std::vector<fs::path>& /*models*/) {
        addRecent(paths);
        closed();
        // Generate would otherwise replace what has just been opened.
        m_generator->setOverlays(true);
        start(m_first, nameOfModels(paths), measuring(paths));
    });
}

void CoverageWorkspace::openExample()
{
    const auto work = [folder = newExamplePath("models")](Progress& /*progress*/) {
        return writeExampleModels(folder).map([&] { return folder; });
    };
    load(tr("Making the example"), work, [this](const fs::path& folder) {
        closed();
        m_generator->setOverlays(true);
        const GenerateOptions few{.limit = 2000};
        start(m_first, tr("made-up classifiers"), MeasureOptions{{folder}});
        start(m_second, nameOfGenerated(few), few);
    });
}

void CoverageWorkspace::chooseAndOpen()
{
    open(chooseModelFolder(this));
}

void CoverageWorkspace::reload()
{
    for (ModelSet* set : {&m_first, &m_second}) {
        if (!set->isEmpty()) {
            start(*set, set->name(), set->source());
        }
    }
}

void CoverageWorkspace::closed()
{
    m_panes->hideTrials();
    m_second.clear();
    m_first.clear();
    m_generator->setOverlays(false);
}

ReportSources CoverageWorkspace::sources() const
{
    ReportSources open;
    for (const ModelSet* set : shownSets()) {
        if (const auto* models = std::get_if<MeasureOptions>(&set->source())) {
            open.paths.insert(open.paths.end(), models->paths.begin(), models->paths.end());
        }
    }
    return open;
}

void CoverageWorkspace::start(ModelSet& set, const QString& name, const ModelSet::Source& source)
{
    showResults();
    m_panes->hideTrials();
    set.start(name, source);
    refresh();
}

void CoverageWorkspace::generate()
{
    const auto options = m_generator->options();
    start(m_generator->overlays() && !m_first.isEmpty() ? m_second : m_first, nameOfGenerated(options), options);
}

void CoverageWorkspace::stop()
{
    for (Job* job : jobs()) {
        job->stop();
    }
}

std::vector<Job*> CoverageWorkspace::jobs()
{
    return {&m_first.job(), &m_second.job(), &m_saving, &m_panes->trials().job()};
}

ShownSets CoverageWorkspace::shownSets() const
{
    ShownSets sets{&m_first, &m_second};
    std::erase_if(sets, [](const ModelSet* set) { return set->isEmpty(); });
    return sets;
}

void CoverageWorkspace::refresh()
{
    const ShownSets sets = shownSets();
    m_panes->setSets(sets);
    m_removeSecond->setEnabled(!m_second.isEmpty());
    m_openSize->parentWidget()->setVisible(
        std::ranges::any_of(sets, [](const ModelSet* set) { return set->summary().modelsWithOpenSizes > 0; }));
    showHeadline(headline(), sets);
    fillMenus(sets);
    banner().clear();
    if (!m_first.isRunning() && !m_second.isRunning()) {
        showRemarks(banner(), sets, [this] { m_panes->showUncounted(); });
    }
}

void CoverageWorkspace::fillMenus(const ShownSets& sets)
{
    m_runMenu->clear();
    m_exportMenu->clear();
    for (std::size_t i = 0; i < sets.size(); ++i) {
        const ModelSet* set = sets[i];
        const QString of = sets.size() > 1 ? tr(" of set %1").arg(setLetter(i)) : QString();
        // Queued, since a refresh during the dialog deletes the action.
        const auto offer = [&](QMenu* menu, const QString& text, std::function<void()> chosen) {
            connect(menu->addAction(text.arg(of)), &QAction::triggered, this, std::move(chosen), Qt::QueuedConnection);
        };
        offer(m_runMenu, tr("Models%1 without and with the optimiser"), [=, this] { runModels(*set, {}); });
        offer(m_runMenu, tr("Models%1 against another runtime…"), [=, this] {
            if (const QString library = chooseFile(this, tr("Choose another ONNX Runtime library"));
                !library.isEmpty()) {
                runModels(*set, toPath(library));
            }
        });
        offer(m_exportMenu, tr("Figures%1 as JSON…"),
              [=, this] { exportSummary(qs("coverage.json"), *set, jsonText); });
        offer(m_exportMenu, tr("Trend%1…"), [=, this] {
            exportSummary(qs("trend.txt"), *set, [](const auto& summary) { return trendText(summary.trend); });
        });
        if (std::holds_alternative<GenerateOptions>(set->source())) {
            offer(m_exportMenu, tr("Generated models%1…"), [=, this] { exportModels(*set); });
        }
    }
}

void CoverageWorkspace::runModels(const ModelSet& set, const fs::path& otherLibrary)
{
    const auto openSize = m_openSize->value() > 1 ? std::optional<std::int64_t>(m_openSize->value()) : std::nullopt;
    m_panes->trials().run(set.sourceSoFar(), {.otherLibrary = otherLibrary, .openSize = openSize},
                          newExamplePath("runs"));
}

void CoverageWorkspace::exportSummary(const QString& name, const ModelSet& set, std::string (*format)(const Summary&))
{
    exportText(name, {}, [summary = set.summary(), format](Progress&) { return format(summary); });
}

/// The graphs are not kept: the same seed gives them again.
void CoverageWorkspace::exportModels(const ModelSet& set)
{
    auto options = std::get<GenerateOptions>(set.sourceSoFar());
    options.folder = toPath(chooseFolder(this, tr("Choose an empty folder for the models")));
    if (options.folder.empty()) {
        return;
    }
    m_saving.start([options](Progress& progress) { return coverage::generate(options, progress); },
                   [this, folder = fromPath(options.folder)](const Result<Summary>& saved) {
                       if (!saved) {
                           showFailure(saved.error());
                           return;
                       }
                       banner().showMessage(
                           Status::Good, tr("Saved %1 in %2.").arg(qs(counted(saved->trend.size(), "model")), folder));
                   });
}

} // namespace assay::ui::coverage
