// SPDX-License-Identifier: GPL-3.0-only
#include "ui/shell/workspace.h"

#include "ui/shell/headline.h"
#include "ui/shell/progress_view.h"
#include "ui/shell/start_page.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/dialogs.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QAction>
#include <QApplication>
#include <QDropEvent>
#include <QMimeData>
#include <QStackedLayout>
#include <QTemporaryDir>

namespace assay::ui {
namespace {

QStringList localPaths(const QMimeData& data)
{
    QStringList paths;
    for (const QUrl& url : data.urls()) {
        if (url.isLocalFile()) {
            paths.append(QDir::cleanPath(url.toLocalFile()));
        }
    }
    return paths;
}

} // namespace

Workspace::Workspace(WorkspaceInfo info)
    : m_info(std::move(info)),
      m_start(new StartPage(m_info)),
      m_headline(new Headline),
      m_banner(new Banner),
      m_loadingTitle(new ElidedLabel(TextStyle::Heading, Qt::ElideMiddle)),
      m_body(column({m_banner})),
      m_pages(new QStackedLayout(this))
{
    setObjectName(m_info.id);
    setAccessibleName(m_info.title);
    setAcceptDrops(true);
    m_open = addCommand(this, m_info.openText, "open", "Ctrl+O", [this] { chooseAndOpen(); });
    m_pages->addWidget(m_start);
    m_pages->addWidget(makeLoadingPage());
    m_pages->addWidget(makeResultsPage());
    showProgressOf(m_exporting);
    setFocusProxy(m_start);
    connect(m_start, &StartPage::openRequested, this, [this] { chooseAndOpen(); });
    connect(m_start, &StartPage::exampleRequested, this, [this] { openExample(); });
    connect(m_start, &StartPage::recentChosen, this, [this](const QStringList& paths) { open(paths); });
}

Workspace::~Workspace() = default;

QWidget* Workspace::makeLoadingPage()
{
    m_loadingTitle->setAlignment(Qt::AlignCenter);
    QVBoxLayout* layout = column({nullptr, m_loadingTitle, new ProgressView(m_loading, ProgressView::Form::Page)});
    layout->setSpacing(gap::large);
    layout->addStretch(1);
    QWidget* middle = widgetOf(layout);
    middle->setFixedWidth(460);
    QWidget* page = widgetOf(row({nullptr, middle, nullptr}));
    // The focus rests on the page, so that a key meant for the page before does not press Stop.
    page->setFocusPolicy(Qt::ClickFocus);
    addCommand(page, tr("Stop, or go back"), {}, "Esc", [this] { m_loading.stop(); });
    return page;
}

QWidget* Workspace::makeResultsPage()
{
    m_body->setContentsMargins(gap::large, gap::medium, gap::large, gap::large);
    m_body->setSpacing(gap::medium);
    QVBoxLayout* layout = column({m_headline});
    layout->setSpacing(0);
    layout->addLayout(m_body, 1);
    QWidget* page = widgetOf(layout);
    m_headline->addCommonButton(m_open);
    m_headline->addCommonButton(addCommand(page, tr("Reload"), "reload", "F5", [this] { reload(); }));
    m_headline->addCommonButton(addCommand(page, tr("Close"), "close", "Ctrl+W", [this] { closeResults(); }));
    addCommand(page, tr("Filter or find"), {}, "Ctrl+F", [this] { focusFilter(); });
    return page;
}

void Workspace::setResults(QWidget* content)
{
    m_body->insertWidget(1, content, 1);
    m_pages->widget(static_cast<int>(State::Results))->setFocusProxy(content);
}

std::vector<Workspace::Key> Workspace::keys() const
{
    std::vector<Key> all;
    for (const QAction* action : findChildren<QAction*>()) {
        const Key key{action->shortcut().toString(QKeySequence::NativeText), action->iconText().remove(u'…')};
        const auto same = [&](const Key& other) { return other.keys == key.keys && other.meaning == key.meaning; };
        // Pages give one key different meanings, so only those of the page in view are listed.
        const auto* owner = qobject_cast<const QWidget*>(action->parent());
        const bool inView = action->isVisible() && owner != nullptr && owner->isVisible();
        if (!key.keys.isEmpty() && (inView || state() != State::Results) && std::ranges::none_of(all, same)) {
            all.push_back(key);
        }
    }
    all.insert(all.end(), m_keys.begin(), m_keys.end());
    return all;
}

void Workspace::showLoading(const QString& title)
{
    m_loadingTitle->setText(title);
    m_start->banner().clear();
    m_banner->clear();
    setState(State::Loading);
}

void Workspace::showResults()
{
    m_hasResults = true;
    setState(State::Results);
}

void Workspace::showFailure(const Error& error)
{
    if (!m_loading.running()) {
        setState(m_hasResults ? State::Results : State::Start);
    }
    Banner& target = m_hasResults ? *m_banner : m_start->banner();
    target.showMessage(error.kind == Error::Kind::Cancelled ? Status::Info : Status::Error, qs(error.message()));
}

void Workspace::exportAs(const QString& suggested, const QString& filter,
                         std::function<Result<>(const fs::path&, Progress&)> write, std::string_view binaryEnding)
{
    if (m_exporting.running()) {
        return showFailure({tr("Another export is still being written. Wait for it, or stop it.").toStdString()});
    }
    const QString path = chooseSaveFile(this, tr("Export"), suggested, filter);
    if (path.isEmpty()) {
        return;
    }
    if (const auto checked = checkReportTarget(toPath(path), sources(), binaryEnding); !checked) {
        return showFailure(checked.error());
    }
    m_exporting.start(
        [file = toPath(path), write = std::move(write)](Progress& progress) {
            progress.begin("Writing " + file.filename().string());
            return write(file, progress);
        },
        [this, path](const Result<>& written) {
            if (written) {
                m_banner->showMessage(Status::Good, tr("Saved %1.").arg(displayPath(path)));
            } else {
                showFailure(written.error());
            }
        });
}

void Workspace::exportText(const QString& suggested, const QString& filter, std::function<std::string(Progress&)> make)
{
    exportAs(suggested, filter, [make = std::move(make)](const fs::path& file, Progress& progress) {
        return writeFile(file, make(progress));
    });
}

void Workspace::showProgressOf(Job& job)
{
    m_body->addWidget(new ProgressView(job, ProgressView::Form::Strip));
}

void Workspace::setState(State state)
{
    if (state == m_state) {
        return;
    }
    m_state = state;
    m_open->setEnabled(state != State::Loading);
    m_pages->setCurrentIndex(static_cast<int>(state));
    setFocusProxy(m_pages->currentWidget());
    if (isVisible()) {
        m_pages->currentWidget()->setFocus();
    }
    emit stateChanged();
}

void Workspace::closeResults()
{
    m_hasResults = false;
    m_banner->clear();
    setState(State::Start);
    closed();
}

void Workspace::focusFilter()
{
    QWidget* focus = QApplication::focusWidget();
    for (const QWidget* scope = isAncestorOf(focus) ? focus : this; scope; scope = scope->parentWidget()) {
        for (FilterEdit* filter : scope->findChildren<FilterEdit*>()) {
            if (filter->isVisible()) {
                filter->setFocus(Qt::ShortcutFocusReason);
                filter->selectAll();
                return;
            }
        }
    }
}

void Workspace::addRecent(const QStringList& paths)
{
    m_start->addRecent(paths);
}

void Workspace::describeKey(const QString& keys, const QString& meaning)
{
    m_keys.push_back({keys, meaning});
}

std::filesystem::path Workspace::newExamplePath(const std::string& name)
{
    const QString pattern = QDir::temp().filePath(qs("assay-XXXXXX"));
    const QTemporaryDir& folder = *m_exampleFolders.emplace_back(std::make_unique<QTemporaryDir>(pattern));
    // Without a folder, writing the example fails with the system's reason, and nothing lands in the current one.
    return toPath(folder.isValid() ? folder.path() : pattern) / name;
}

void Workspace::dragEnterEvent(QDragEnterEvent* event)
{
    if (m_state != State::Loading && !localPaths(*event->mimeData()).isEmpty()) {
        // A file manager deletes what it believes to have been moved.
        event->setDropAction(Qt::CopyAction);
        event->accept();
        m_start->setDragging(true);
    }
}

void Workspace::dragLeaveEvent(QDragLeaveEvent* /*event*/)
{
    m_start->setDragging(false);
}

void Workspace::dropEvent(QDropEvent* event)
{
    m_start->setDragging(false);
    event->setDropAction(Qt::CopyAction);
    event->accept();
    open(localPaths(*event->mimeData()));
}

} // namespace assay::ui
