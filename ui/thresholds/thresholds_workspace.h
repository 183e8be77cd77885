// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/shell/workspace.h"
#include "ui/thresholds/core_names.h"
#include "ui/widgets/theme.h"

#include <map>

namespace assay::ui::thresholds {

class OutcomePanes;
class TableChooser;
class TableNotes;

/// Shows measurements against the limits of a table for one framework version.
class ThresholdsWorkspace : public Workspace {
    Q_OBJECT

public:
    ThresholdsWorkspace();

    /// Takes files of tables, which add to those that are open, and at most one file of measurements.
    void open(const QStringList& paths) override;
    void openExample() override;
    void chooseAndOpen() override;
    void reload() override;

protected:
    void closed() override;
    ReportSources sources() const override;

private:
    struct Files;

    void showFiles(Files files);
    void changeTable();
    void readSource();
    void typeValue(const Entry& limit, const QString& text);
    void refresh();
    void showVerdict(const Table& table, const Range& range);
    void showNoVerdict(Status status, const QString& reason);
    void exportVerdict();

    std::vector<fs::path> m_tableFiles;
    std::vector<std::string> m_tableWarnings;
    fs::path m_source;
    bool m_example = false;
    /// What the source holds for the chosen table; nothing while it is being read.
    std::optional<Result<Measurements>> m_read;
    std::map<QString, Measurement> m_typed;
    std::optional<Verdict> m_verdict;
    TableChooser* m_chooser;
    TableNotes* m_notes;
    OutcomePanes* m_panes;
    QAction* m_export;
    Job m_reading{Pool::Bulk};
};

} // namespace assay::ui::thresholds
