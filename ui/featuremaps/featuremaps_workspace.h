// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/pages.h"
#include "ui/shell/workspace.h"

class QDockWidget;
class QFileSystemWatcher;
class QMainWindow;
class QMenu;
class QStackedWidget;

namespace assay::ui::featuremaps {

class FilePicker;
class ResultsPage;

/// Compares two dumps, from the whole network down to one value. Other tools add sources and docks to it.
class FeatureMapsWorkspace : public Workspace {
    Q_OBJECT
public:
    FeatureMapsWorkspace();

    /// As Files::fromPaths() takes them, unless an opener does.
    void open(const QStringList& paths) override;
    void openExample() override;
    void chooseAndOpen() override;
    void reload() override;

    /// Loads, compares and shows. While results are showing they stay, and so do the docks and the focus.
    void openSource(const Source& source);
    /// The same for another version of what is open: the settings and the selected layer stay.
    void replaceSource(const Source& source);
    /// Shows the docks beside a hint in place of a comparison.
    void showDocksOnly(const QString& title, const QString& hint);
    /// `opener` is asked first about any paths that are to be opened, and says whether it took them.
    void addOpener(std::function<bool(const QStringList& paths)> opener);
    /// A further way to start: a button on the start page, and an entry in the Inputs menu.
    void addOpenCommand(const QString& text, const QString& toolTip, const std::function<void()>& triggered);
    /// A hidden dock on the left. `key`, such as "Ctrl+K", shows and hides it. It hides when its source is left.
    QDockWidget* addDock(const QString& name, const QString& title, std::string_view key, QWidget* content);
    /// A tab after those that there are.
    void addPage(PageKind kind);

    using Workspace::addRecent;
    using Workspace::showFailure;
    using Workspace::showProgressOf;

signals:
    /// The user has closed the results, or opened plain dumps.
    void sourceLeft();
    /// The user has asked for a reload, whether or not a comparison is open.
    void reloading();
    /// By its name in the reference, or empty for none. It is told again after each new comparison.
    void layerSelected(const QString& name);

protected:
    ReportSources sources() const override;
    void closed() override;
    void dropEvent(QDropEvent* event) override;

private:
    enum class Purpose {
        OtherDumps, ///< Only the tolerance carries over.
        SameDumps,  ///< All settings do.
        Reload      ///< So does the selection.
    };

    void addCommands();
    bool takenByOpener(const QStringList& paths) const;
    void start(const Source& source, Purpose purpose);
    void present(const Source& source, Purpose purpose, StudyPtr study);
    void showNotes();
    void setSource(std::optional<Source> source);
    void leaveSource();

    Document* m_document;
    FilePicker* m_picker;
    ResultsPage* m_results;
    QLabel* m_hint;
    QStackedWidget* m_centre;
    QMainWindow* m_docks;
    QMenu* m_inputs;
    QAction* m_swap = nullptr;
    QFileSystemWatcher* m_watcher;
    std::vector<std::function<bool(const QStringList&)>> m_openers;
    std::optional<Source> m_source;
    /// Those that the banner last told of.
    std::vector<std::string> m_notes;
    bool m_dropping = false;
    Job m_opening{Pool::Bulk};
};

} // namespace assay::ui::featuremaps
