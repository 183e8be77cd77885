// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/results_page.h"

#include "core/compare/reports.h"
#include "ui/featuremaps/layer/layer_view.h"
#include "ui/featuremaps/overview/diagnosis_bar.h"
#include "ui/featuremaps/overview/overview.h"
#include "ui/featuremaps/overview/run_bar.h"
#include "ui/featuremaps/overview/slice_bar.h"
#include "ui/featuremaps/pages.h"
#include "ui/featuremaps/pairing/pairing_pane.h"
#include "ui/featuremaps/quantisation/quantisation_page.h"
#include "ui/featuremaps/table/layer_table.h"
#include "ui/featuremaps/table/table_kinds.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/theme.h"

#include <QMenu>
#include <QSplitter>

#include <nlohmann/json.hpp>

namespace assay::ui::featuremaps {

ResultsPage::ResultsPage(Workspace& workspace, Document& document, QAction* baseline, QAction* model)
    : m_workspace(workspace),
      m_document(document),
      m_overview(new Overview(document)),
      m_layer(new LayerView(document.inspection(), document.colouring())),
      m_pages(new Pages(document, m_layer)),
      m_slice(new SliceBar(document)),
      m_pairing(addCommand(this, tr("Pairing"), "link", "Ctrl+P", {})),
      m_export(makeExportCommand())
{
    m_pairing->setToolTip(tr("See and change which layers are compared, their layouts and their order"));
    m_pairing->setCheckable(true);
    m_pages->add(quantisationPage(workspace));

    auto* diagnosis = new DiagnosisBar(document, {baseline, model, m_pairing, m_export->menu()->actions().front()});
    auto* table = new LayerTable(document, figuresTable());
    auto* pairing = new PairingPane(workspace, document);
    QSplitter* layers = splitter(qs("layers"), Qt::Horizontal, {table, m_pages}, {37, 63});
    QWidget* below = widgetOf(column({layers, pairing}));
    pairing->hide();
    QVBoxLayout* layout = column({diagnosis});
    layout->addLayout(row({m_pages->tabs(), new RunBar(document), m_slice, nullptr}));
    layout->addWidget(splitter(qs("overview"), Qt::Vertical, {m_overview, below}, {31, 69}), 1);
    setLayout(layout);
    addAction(m_slice->command());
    setFocusProxy(table);
    m_layer->lendKeys(table->view());

    connect(m_pairing, &QAction::toggled, this, [=, this](bool on) {
        if (on) {
            m_pages->showLayerView();
        }
        // One goes before the other comes, so that the plot keeps its height.
        (on ? static_cast<QWidget*>(layers) : pairing)->hide();
        (on ? static_cast<QWidget*>(pairing) : layers)->show();
        (on ? static_cast<QWidget*>(pairing) : table)->setFocus();
    });
    connect(&document, &Document::revealWanted, this, [this] {
        m_pages->showLayerView();
        m_pairing->setChecked(false);
        m_layer->setFocus();
    });
    connect(diagnosis, &DiagnosisBar::followed, m_overview, &Overview::showDecisiveFigure);
    connect(m_layer, &LayerView::layerStepped, table, &LayerTable::step);
    const auto arrange = [this, table] {
        const bool layerView = m_pages->showsLayerView();
        m_overview->setVisible(layerView && !m_enlarged);
        table->setVisible(layerView ? !m_enlarged : m_pages->wantsTable());
    };
    connect(m_layer, &LayerView::enlarged, this, [this, arrange](bool enlarged) {
        m_layer->setFocus();
        m_enlarged = enlarged;
        arrange();
    });
    connect(m_pages, &Pages::currentChanged, this, [this, arrange] {
        m_pairing->setChecked(m_pairing->isChecked() && m_pages->showsLayerView());
        arrange();
    });
    connect(pairing, &PairingPane::failed, this, &ResultsPage::failed);
}

QAction* ResultsPage::sliceCommand() const
{
    return m_slice->command();
}

QAction* ResultsPage::makeExportCommand()
{
    auto* menu = new QMenu(this);
    const auto add = [&](const QString& text, std::string_view key, std::function<void()> triggered) {
        menu->addAction(addCommand(this, text, {}, key, std::move(triggered)));
    };
    add(tr("HTML report…"), "Ctrl+E",
        [this] { exportReport(qs("html"), tr("Web pages (*.html)"), compare::htmlReport); });
    add(tr("CSV table…"), {}, [this] {
        exportReport(qs("csv"), tr("Tables (*.csv)"), [](const auto& comparison, Progress&) -> Result<std::string> {
            return compare::csvReport(comparison);
        });
    });
    add(tr("JSON…"), {}, [this] {
        exportReport(qs("json"), tr("JSON (*.json)"), [](const auto& comparison, Progress&) -> Result<std::string> {
            return formatJson(compare::jsonReport(comparison));
        });
    });
    menu->addSeparator();
    add(tr("The plot as PNG…"), "Ctrl+S", [this] { m_overview->savePicture(); });
    add(tr("The layer as PNG…"), {}, [this] { m_layer->savePicture(); });

    QAction* action = addCommand(this, tr("Export"), "export", {}, {});
    action->setToolTip(tr("Save a report or a picture"));
    action->setMenu(menu);
    return action;
}

void ResultsPage::exportReport(const QString& suffix, const QString& filter, Report report)
{
    m_workspace.exportText(qs("comparison.") + suffix, filter,
                           [study = m_document.study(), report](Progress& progress) {
                               return orThrow(report(study->comparison, progress));
                           });
}

} // namespace assay::ui::featuremaps
