// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/featuremaps_workspace.h"

#include "core/base/text.h"
#include "ui/featuremaps/input/example_source.h"
#include "ui/featuremaps/input/file_picker.h"
#include "ui/featuremaps/results_page.h"
#include "ui/featuremaps/summary.h"
#include "ui/featuremaps/wording.h"
#include "ui/shell/start_page.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QDockWidget>
#include <QFileInfo>
#include <QFileSystemWatcher>
#include <QMainWindow>
#include <QMenu>
#include <QScopedValueRollback>
#include <QStackedWidget>

namespace assay::ui::featuremaps {

FeatureMapsWorkspace::FeatureMapsWorkspace()
    : Workspace({qs("featuremaps"), tr("Feature maps"), tr("At which layer does my converted model start to go wrong?"),
                 tr("Open dumps…"), tr("Drop a reference and a candidate dump here"),
                 tr("Pickle, .npz, .npy, safetensors, torch.save, ONNX tensors, Polygraphy JSON, text, raw values, or "
                    "a folder of these. Either side may be an ONNX model, which is then run.")}),
      m_document(new Document(this)),
      m_picker(new FilePicker(this)),
      m_results(new ResultsPage(*this, *m_document, m_picker->baselineCommand(), m_picker->modelCommand())),
      m_hint(paragraphLabel({}, TextStyle::Muted)),
      m_centre(new QStackedWidget),
      m_docks(new QMainWindow),
      m_inputs(new QMenu(this)),
      m_watcher(new QFileSystemWatcher(this))
{
    m_hint->setAlignment(Qt::AlignCenter);
    m_centre->addWidget(m_results);
    m_centre->addWidget(m_hint);
    m_docks->setObjectName("docks");
    m_docks->setWindowFlags(Qt::Widget);
    m_docks->setContextMenuPolicy(Qt::NoContextMenu);
    m_docks->setCentralWidget(m_centre);
    m_docks->setFocusProxy(m_results);
    setResults(m_docks);
    addCommands();
    for (Job* job : {&m_opening, &m_document->job()}) {
        showProgressOf(*job);
    }

    connect(m_picker, &FilePicker::chosen, this, [this](const Source& source, bool sameDumps) {
        if (sameDumps || !takenByOpener(source.paths)) {
            start(source, sameDumps ? Purpose::SameDumps : Purpose::OtherDumps);
        }
    });
    connect(m_picker, &FilePicker::failed, this, &FeatureMapsWorkspace::showFailure);
    connect(m_document, &Document::failed, this, &FeatureMapsWorkspace::showFailure);
    connect(m_results, &ResultsPage::failed, this, &FeatureMapsWorkspace::showFailure);
    connect(m_document, &Document::studyChanged, this, [this] {
        const StudyPtr& study = m_document->study();
        for (QAction* action : {m_swap, m_results->pairingCommand(), m_results->exportCommand()}) {
            action->setEnabled(study != nullptr);
        }
        if (study) {
            summarise(*study, headline());
            showNotes();
        }
    });
    connect(m_document, &Document::selectionChanged, this, [this] {
        const compare::LayerResult* layer = m_document->inspection().layer();
        emit layerSelected(layer ? qs(layer->name()) : QString());
    });
    connect(m_watcher, &QFileSystemWatcher::fileChanged, this, [this](const QString& path) {
        banner().showMessage(Status::Warning, tr("%1 has changed on disk.").arg(nameOf(toPath(path))),
                             {{tr("Reload"), [this] { reload(); }}});
    });
}

void FeatureMapsWorkspace::addCommands()
{
    m_swap = addCommand(m_results, tr("Swap the sides"), "swap", "Ctrl+T", [this] {
        m_document->change([](Settings& settings) { settings = settings.withSidesSwapped(); });
    });
    m_inputs->addAction(tr("Change the files…"), this, &FeatureMapsWorkspace::chooseAndOpen);
    m_inputs->addActions({m_swap, m_picker->baselineCommand(), m_picker->modelCommand(), m_picker->rawCommand(),
                          m_results->sliceCommand()});
    m_inputs->addSeparator();
    m_inputs->setToolTipsVisible(true);
    QAction* inputs = addCommand(this, tr("Inputs"), "file", {}, {});
    inputs->setToolTip(tr("Change the files, swap the sides, or add a baseline or a model"));
    inputs->setMenu(m_inputs);
    for (QAction* action : {inputs, m_results->pairingCommand(), m_results->exportCommand()}) {
        headline().addButton(action);
    }
    describeKey(tr("Space, held"), tr("Flip reference and candidate"));
    describeKey(tr("Wheel, drag"), tr("Zoom and pan the heat maps; zoom the plot"));
}

bool FeatureMapsWorkspace::takenByOpener(const QStringList& paths) const
{
    return std::ranges::any_of(m_openers, [&](const auto& opener) { return opener(paths); });
}

void FeatureMapsWorkspace::open(const QStringList& paths)
{
    if (!takenByOpener(paths)) {
        m_picker->open(m_dropping ? referenceFirst(paths) : paths);
    }
}

void FeatureMapsWorkspace::dropEvent(QDropEvent* event)
{
    const QScopedValueRollback dropping(m_dropping, true);
    Workspace::dropEvent(event);
}

void FeatureMapsWorkspace::openExample()
{
    leaveSource();
    openSource(exampleSource(newExamplePath("example")));
}

void FeatureMapsWorkspace::chooseAndOpen()
{
    m_picker->choose();
}

void FeatureMapsWorkspace::reload()
{
    emit reloading();
    if (m_source) {
        start(*m_source, Purpose::Reload);
    }
}

void FeatureMapsWorkspace::openSource(const Source& source)
{
    start(source, Purpose::OtherDumps);
}

void FeatureMapsWorkspace::replaceSource(const Source& source)
{
    start(source, Purpose::Reload);
}

void FeatureMapsWorkspace::start(const Source& source, Purpose purpose)
{
    const Settings& now = m_document->settings();
    const auto work = [open = source.open,
                       settings = purpose == Purpose::OtherDumps ? now.forOtherDumps() : now](Progress& progress) {
        return makeStudy(std::make_shared<const Opened>(orThrow(open(progress))), settings, progress);
    };
    const auto show = [=, this](StudyPtr study) { present(source, purpose, std::move(study)); };
    if (state() != State::Results) {
        return load(tr("Comparing %1").arg(source.name), work, show, source.failed);
    }
    m_opening.start(work, [this, show, failed = source.failed](Result<StudyPtr> study) {
        if (study) {
            return show(std::move(*study));
        }
        showFailure(study.error());
        if (failed) {
            failed();
        }
    });
}

void FeatureMapsWorkspace::present(const Source& source, Purpose purpose, StudyPtr study)
{
    if (purpose != Purpose::Reload) {
        m_picker->confirm(source.paths);
        if (m_picker->hasFiles()) {
            leaveSource();
        }
        if (!source.paths.isEmpty()) {
            addRecent(source.paths);
        }
    }
    setSource(source);
    m_centre->setCurrentWidget(m_results);
    if (study->opened->shown) {
        study->opened->shown();
    }
    m_document->setStudy(std::move(study),
                         purpose == Purpose::Reload ? Document::Selection::Kept : Document::Selection::Diagnosed);
}

void FeatureMapsWorkspace::setSource(std::optional<Source> source)
{
    m_source = std::move(source);
    m_notes.clear();
    banner().clear();
    for (const QString& path : m_watcher->files()) {
        m_watcher->removePath(path);
    }
    for (const QString& path : m_source ? m_source->paths : QStringList()) {
        if (QFileInfo(path).isFile()) {
            m_watcher->addPath(path);
        }
    }
    if (!m_source) {
        m_opening.abandon();
        m_picker->confirm({});
        m_document->setStudy(nullptr, Document::Selection::Diagnosed);
    }
}

void FeatureMapsWorkspace::showNotes()
{
    const std::vector<std::string>& notes = m_document->study()->comparison.notes;
    if (std::exchange(m_notes, notes) == notes) {
        return;
    }
    if (notes.empty()) {
        return banner().clear();
    }
    const QString more =
        notes.size() > 1 ? tr(" Details has %1.").arg(qs(counted(notes.size() - 1, "more note"))) : QString();
    banner().showMessage(Status::Info, qs(notes.front()) + more);
}

ReportSources FeatureMapsWorkspace::sources() const
{
    return m_source ? m_source->spared : ReportSources();
}

void FeatureMapsWorkspace::closed()
{
    setSource(std::nullopt);
    m_results->pairingCommand()->setChecked(false);
    leaveSource();
}

void FeatureMapsWorkspace::leaveSource()
{
    for (QDockWidget* dock : m_docks->findChildren<QDockWidget*>()) {
        dock->hide();
    }
    emit sourceLeft();
}

void FeatureMapsWorkspace::showDocksOnly(const QString& title, const QString& hint)
{
    setSource(std::nullopt);
    m_hint->setText(hint);
    m_centre->setCurrentWidget(m_hint);
    headline().setTitle(title);
    headline().setFigures({});
    showResults();
}

void FeatureMapsWorkspace::addOpener(std::function<bool(const QStringList&)> opener)
{
    m_openers.push_back(std::move(opener));
}

void FeatureMapsWorkspace::addOpenCommand(const QString& text, const QString& toolTip,
                                          const std::function<void()>& triggered)
{
    startPage().addButton(button(text, toolTip, triggered));
    m_inputs->addAction(text, this, triggered)->setToolTip(toolTip);
}

void FeatureMapsWorkspace::addPage(PageKind kind)
{
    m_results->pages().add(std::move(kind));
}

QDockWidget* FeatureMapsWorkspace::addDock(const QString& name, const QString& title, std::string_view key,
                                           QWidget* content)
{
    auto* dock = new QDockWidget(title);
    dock->setObjectName(name);
    dock->setFeatures(QDockWidget::DockWidgetClosable | QDockWidget::DockWidgetMovable);
    dock->setWidget(content);
    m_docks->addDockWidget(Qt::LeftDockWidgetArea, dock);
    dock->hide();
    dock->toggleViewAction()->setShortcut(QKeySequence(qs(key)));
    m_docks->addAction(dock->toggleViewAction());
    m_inputs->addAction(dock->toggleViewAction());
    return dock;
}

} // namespace assay::ui::featuremaps
