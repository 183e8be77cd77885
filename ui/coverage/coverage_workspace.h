// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/coverage/model_set.h"
#include "ui/shell/workspace.h"

class QMenu;
class QSpinBox;

namespace assay::ui::coverage {

class CoveragePanes;
class GeneratorBar;

/// Shows what a set of ONNX models covers while it is read or generated, and overlays a second set.
class CoverageWorkspace : public Workspace {
    Q_OBJECT

public:
    CoverageWorkspace();

    /// Takes models and folders as the first set.
    void open(const QStringList& paths) override;
    void openExample() override;
    void chooseAndOpen() override;
    void reload() override;

protected:
    void closed() override;
    ReportSources sources() const override;

private:
    void addMenuButton(const QString& text, std::string_view iconName, const QString& toolTip, QMenu* menu);
    QMenu* makeCompareMenu();
    QWidget* makeOpenSizeControl();

    MeasureOptions measuring(const QStringList& paths) const;
    void start(ModelSet& set, const QString& name, const ModelSet::Source& source);
    void generate();
    void stop();
    std::vector<Job*> jobs();
    ShownSets shownSets() const;
    void refresh();

    void fillMenus(const ShownSets& sets);
    void runModels(const ModelSet& set, const fs::path& otherLibrary);
    void exportSummary(const QString& name, const ModelSet& set, std::string (*format)(const Summary&));
    void exportModels(const ModelSet& set);

    GeneratorBar* m_generator;
    QSpinBox* m_openSize;
    CoveragePanes* m_panes;
    QAction* m_removeSecond = nullptr;
    QMenu* m_runMenu = nullptr;
    QMenu* m_exportMenu = nullptr;
    ModelSet m_first;
    ModelSet m_second;
    Job m_saving{Pool::Bulk};
};

} // namespace assay::ui::coverage
