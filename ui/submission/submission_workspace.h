// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/shell/workspace.h"
#include "ui/submission/document.h"
#include "ui/widgets/controls.h"

class QMenu;
class QStackedWidget;

namespace assay::ui::submission {

class Notices;
class OverviewPage;

/// What fills the workspace below the headline: the overview, the preview of the fixes, a comparison.
struct WorkspacePage {
    QWidget* widget = nullptr;
    std::function<void(Headline&)> writeHeadline;
    /// What F5 does. By default it checks the open tree again.
    std::function<void()> reload;
    /// What it reads beside the open tree, so that no export replaces that.
    std::function<std::vector<fs::path>()> sources;
    /// Whether it takes the place of the overview for what is open now.
    std::function<bool()> isOverview;
};

/// A button of the headline, which is there only while its page is.
struct PageButton {
    QString text;
    std::string_view icon;
    std::string_view key;
    QString toolTip;
    ButtonStyle style = ButtonStyle::Flat;
    std::function<void()> run;
    QMenu* menu = nullptr;
    /// Both are asked at each refresh(), and hold by default.
    std::function<bool()> enabled;
    std::function<bool()> visible;
};

/// Opens and checks a submission. Each further feature is a class of its own, listed in the constructor, that plugs
/// into the members below.
class SubmissionWorkspace : public Workspace {
    Q_OBJECT

public:
    /// Returns whether it has taken the paths. Those that none takes are opened as a tree.
    using Opener = std::function<bool(const QStringList& paths)>;

    SubmissionWorkspace();
    ~SubmissionWorkspace() override;

    void open(const QStringList& paths) override;
    void openExample() override;
    void chooseAndOpen() override;
    void reload() override;

    SubmissionDocument& document() { return m_document; }
    OverviewPage& overview() { return *m_overview; }
    Notices& notices() { return *m_notices; }

    void addOpener(Opener opener);
    void addPage(WorkspacePage page);
    /// Each goes to the right of those before it.
    QAction* addButton(QWidget* page, PageButton button);
    void showPage(QWidget* page);
    void showOverview();
    bool isShowing(const QWidget* page) const;
    /// Writes the headline and its buttons anew. It follows the document by itself.
    void refresh();
    /// Checks, and then says `news` if there is any.
    void check(const Request& request, const QString& news = {});
    /// Opens what has been checked already.
    void showSnapshot(SnapshotPtr snapshot);
    bool isExporting() const { return exporting().running(); }

    using Workspace::addRecent;
    using Workspace::describeKey;
    using Workspace::load;
    using Workspace::newExamplePath;
    using Workspace::showFailure;
    using Workspace::showProgressOf;
    using Workspace::showResults;
    using Workspace::startPage;

signals:
    /// The user has closed the results: features stop their jobs and free their memory.
    void emptied();

protected:
    void closed() override;
    ReportSources sources() const override;

private:
    struct ShownButton {
        QWidget* page;
        QAction* action;
        PageButton button;
    };

    template <typename Feature, typename... Arguments>
    Feature& add(Arguments&... arguments)
    {
        return static_cast<Feature&>(*m_features.emplace_back(std::make_unique<Feature>(arguments...)));
    }
    void chooseAndOpenArchive();
    void followDocument();
    const WorkspacePage& currentPage() const;

    SubmissionDocument m_document;
    Notices* m_notices;
    OverviewPage* m_overview;
    QStackedWidget* m_stack;
    std::vector<WorkspacePage> m_pages;
    std::vector<ShownButton> m_buttons;
    std::vector<Opener> m_openers;
    /// They go before the document, which they use.
    std::vector<std::unique_ptr<QObject>> m_features;
};

} // namespace assay::ui::submission
