// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/report_target.h"
#include "ui/shell/job.h"
#include "ui/shell/workspace_info.h"

#include <QWidget>

#include <filesystem>

class QLabel;
class QStackedLayout;
class QTemporaryDir;
class QVBoxLayout;

namespace assay::ui {

class Banner;
class Headline;
class StartPage;

/// One of the rail's tools. It is in one of three states: the start page, loading with progress and Stop, or results
/// under a headline. It takes drops, and has Open (Ctrl+O), Reload (F5), Close (Ctrl+W) and Find (Ctrl+F).
class Workspace : public QWidget {
    Q_OBJECT

public:
    enum class State { Start, Loading, Results };

    /// A key that a widget handles itself. Those of actions are found without being told.
    struct Key {
        QString keys;
        QString meaning;
    };

    explicit Workspace(WorkspaceInfo info);
    ~Workspace() override;

    const WorkspaceInfo& info() const { return m_info; }
    State state() const { return m_state; }
    std::vector<Key> keys() const;
    /// The message above the results.
    Banner& banner() { return *m_banner; }

    /// Opens what was dropped, named on the command line or chosen from the recent items.
    virtual void open(const QStringList& paths) = 0;
    virtual void openExample() = 0;
    /// Asks what to open, with the functions of dialogs.h.
    virtual void chooseAndOpen() = 0;
    virtual void reload() = 0;

    /// Asks where to save, refuses a place that would harm what is open, runs `write` in the background and says how
    /// it went. `suggested` is a name or a whole path, and `filter` is as in dialogs.h. What `write` needs, it captures
    /// by value, since the results may change meanwhile. `binaryEnding` is as for checkReportTarget.
    void exportAs(const QString& suggested, const QString& filter,
                  std::function<Result<>(const fs::path&, Progress&)> write, std::string_view binaryEnding = {});
    /// The same, for a report that is one text.
    void exportText(const QString& suggested, const QString& filter, std::function<std::string(Progress&)> make);
    const Job& exporting() const { return m_exporting; }
    /// What is open, so that no export replaces it.
    virtual ReportSources sources() const { return {}; }

signals:
    void stateChanged();
    /// Asks the window to turn to another workspace, and open these there.
    void handOver(const QString& workspaceId, const QStringList& paths);

protected:
    /// Gives the content that stands below the headline and the banner. Call it once. It gets the page's margins.
    void setResults(QWidget* content);
    Headline& headline() { return *m_headline; }
    StartPage& startPage() { return *m_start; }

    /// Shows the loading page while `work(Progress&)` runs, as for Job::start. Then `show(T)` fills the results, and
    /// they appear. After a failure or Stop, the page that was there before comes back and says why, and then
    /// `failed` is called.
    template <typename Work, typename Show>
    void load(const QString& title, Work work, Show show, const std::function<void()>& failed = {})
    {
        showLoading(title);
        m_loading.start(std::move(work), [this, show = std::move(show), failed](auto outcome) mutable {
            if (!outcome) {
                showFailure(outcome.error());
                if (failed) {
                    failed();
                }
                return;
            }
            showResults();
            show(std::move(*outcome));
        });
    }

    /// For results that need no loading, or that fill in while a job of one's own runs.
    void showResults();
    /// In the banner of the results if there are any, or else on the start page.
    void showFailure(const Error& error);
    /// Gives a job a strip with progress and Stop at the foot of the results, for as long as it runs.
    void showProgressOf(Job& job);
    /// The user has closed the results: stop jobs and free memory.
    virtual void closed() {}

    void addRecent(const QStringList& paths);
    void describeKey(const QString& keys, const QString& meaning);
    /// A path for an example that does not exist yet, in a temporary folder that goes with the workspace.
    std::filesystem::path newExamplePath(const std::string& name);

    void dragEnterEvent(QDragEnterEvent* event) override;
    void dragLeaveEvent(QDragLeaveEvent* event) override;
    void dropEvent(QDropEvent* event) override;

private:
    QWidget* makeLoadingPage();
    QWidget* makeResultsPage();
    void showLoading(const QString& title);
    void setState(State state);
    void closeResults();
    void focusFilter();

    WorkspaceInfo m_info;
    State m_state = State::Start;
    bool m_hasResults = false;
    std::vector<Key> m_keys;
    std::vector<std::unique_ptr<QTemporaryDir>> m_exampleFolders;
    Job m_loading{Pool::Bulk};
    Job m_exporting{Pool::Bulk};
    StartPage* m_start;
    Headline* m_headline;
    Banner* m_banner;
    QLabel* m_loadingTitle;
    QVBoxLayout* m_body;
    QStackedLayout* m_pages;
    QAction* m_open = nullptr;
};

} // namespace assay::ui
