// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/document.h"
#include "ui/shell/workspace.h"

#include <QWidget>

namespace assay::ui::featuremaps {

class LayerView;
class Overview;
class Pages;
class SliceBar;

/// Lays out a comparison: the diagnosis and the plot, above either the table and the selected layer, or the pairing.
class ResultsPage : public QWidget {
    Q_OBJECT
public:
    /// The actions add a baseline and a model.
    ResultsPage(Workspace& workspace, Document& document, QAction* baseline, QAction* model);

    Pages& pages() const { return *m_pages; }
    QAction* pairingCommand() const { return m_pairing; }
    QAction* sliceCommand() const;
    QAction* exportCommand() const { return m_export; }

    /// Beside a banner, whose text wraps, Qt would take the preferred height for the least, and enlarge the window.
    QSize sizeHint() const override { return minimumSizeHint(); }
    bool hasHeightForWidth() const override { return false; }

signals:
    void failed(const assay::Error& error);

private:
    using Report = Result<std::string> (*)(const compare::Comparison&, Progress&);

    QAction* makeExportCommand();
    void exportReport(const QString& suffix, const QString& filter, Report report);

    Workspace& m_workspace;
    Document& m_document;
    Overview* m_overview;
    LayerView* m_layer;
    Pages* m_pages;
    SliceBar* m_slice;
    QAction* m_pairing;
    QAction* m_export;
    bool m_enlarged = false;
};

} // namespace assay::ui::featuremaps
