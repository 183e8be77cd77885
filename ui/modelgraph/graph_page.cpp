// SPDX-License-Identifier: GPL-3.0-only
#include "ui/modelgraph/graph_page.h"

#include "core/mixing/excerpt.h"
#include "ui/featuremaps/document.h"
#include "ui/featuremaps/featuremaps_workspace.h"
#include "ui/featuremaps/pages.h"
#include "ui/modelgraph/layer_diagram.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"

#include <QAction>
#include <QComboBox>

namespace assay::ui::modelgraph {
namespace {

using featuremaps::Document;

class GraphPage : public QWidget {
public:
    GraphPage(Document& document, Workspace& workspace)
        : m_document(document),
          m_workspace(workspace),
          m_canvas(new GraphCanvas([this](std::size_t box) { return m_layers->lookOf(box, shownError()); })),
          m_search(new FilterEdit(tr("Find a node"), nullptr)),
          m_found(plainLabel({}, TextStyle::Muted)),
          m_kind(choiceBox(tr("Colour by"), tr("A layer's own error, or all that it has inherited too"),
                           {tr("Own error"), tr("Inherited error")})),
          m_suspect(addCommand(this, tr("To the suspect"), "error", {}, [this] { toSuspect(); })),
          m_save(addCommand(this, tr("Save up to here…"), "save", {}, [this] { saveExcerpt(); }))
    {
        m_save->setToolTip(
            tr("Save the nodes up to the selected one as a small model with its inputs, for a bug report"));
        const auto zoomButton = [this](const QString& text, std::string_view icon, std::string_view key,
                                       std::function<void()> zoom) {
            return actionButton(addCommand(this, text, icon, key, std::move(zoom)), ButtonStyle::IconOnly);
        };
        addCommand(this, tr("Show the graph at its actual size"), {}, "Ctrl+0", [this] { m_canvas->showActualSize(); });
        QHBoxLayout* tools =
            row({m_search, m_found, m_kind, actionButton(m_suspect, ButtonStyle::Flat),
                 zoomButton(tr("Zoom into the graph"), "zoom-in", "+", [this] { m_canvas->zoomBy(1.4); }),
                 zoomButton(tr("Zoom out of the graph"), "zoom-out", "-", [this] { m_canvas->zoomBy(1 / 1.4); }),
                 zoomButton(tr("Fit the whole graph"), "fit", "F", [this] { m_canvas->fitAll(); })});
        tools->setStretch(0, 1);
        auto* key = new ElidedLabel(TextStyle::Muted);
        key->setText(tr("Figures are SNRs: the redder, the lower. A ring ends a line from far away."));
        QHBoxLayout* foot = row({key, actionButton(m_save, ButtonStyle::Flat)});
        foot->setStretch(0, 1);
        setLayout(column({widgetOf(tools), m_canvas, widgetOf(foot)}));
        setFocusProxy(m_canvas);

        connect(&document, &Document::studyChanged, this, &GraphPage::followStudy);
        connect(&document, &Document::selectionChanged, this, &GraphPage::followSelection);
        connect(m_canvas, &GraphCanvas::picked, this, &GraphPage::pick);
        connect(m_canvas, &GraphCanvas::activated, &document, &Document::reveal);
        connect(m_kind, &QComboBox::currentIndexChanged, m_canvas->viewport(), qOverload<>(&QWidget::update));
        connect(m_search, &FilterEdit::filterChanged, this, [this] { find(false); });
        connect(m_search, &QLineEdit::returnPressed, this, [this] { find(true); });
        followStudy();
    }

private:
    ErrorKind shownError() const
    {
        return m_hasOwn && m_kind->currentIndex() == 0 ? ErrorKind::Own : ErrorKind::Inherited;
    }

    void followStudy()
    {
        const featuremaps::StudyPtr& study = m_document.study();
        m_layers.reset();
        if (study && study->comparison.inputs.model) {
            m_layers.emplace(study);
        }
        m_canvas->setDiagram(m_layers ? m_layers->diagram() : std::make_shared<diagram::Diagram>());
        m_hasOwn = m_layers && m_layers->hasOwnErrors();
        m_kind->setVisible(m_hasOwn);
        m_suspect->setVisible(m_layers && study->comparison.diagnosis.startsAt);
        m_search->clear();
        followSelection();
    }

    void followSelection()
    {
        const auto layer = m_layers && m_layers->study() == m_document.study() ? m_document.selected() : std::nullopt;
        m_canvas->setCurrent(layer ? m_layers->boxOf(*layer) : std::nullopt);
        m_save->setEnabled(layer && assay::mixing::canExcerpt(m_document.study()->comparison, *layer));
    }

    void pick(std::size_t box)
    {
        m_save->setEnabled(false);
        if (const auto layer = m_layers->layerOf(box)) {
            m_document.select(*layer);
            followSelection();
        }
    }

    void toSuspect()
    {
        m_document.selectDiagnosed();
        followSelection();
        m_canvas->showActualSize();
    }

    /// Goes to the first match, or to the one after the current box.
    void find(bool onward)
    {
        const QString text = m_search->text().trimmed();
        const std::vector<std::size_t> matches = m_layers ? m_layers->search(text) : std::vector<std::size_t>();
        if (matches.empty()) {
            return m_found->setText(text.isEmpty() ? QString() : tr("none"));
        }
        const auto after =
            onward && m_canvas->current() ? std::ranges::upper_bound(matches, *m_canvas->current()) : matches.begin();
        const std::size_t place = std::size_t(after - matches.begin()) % matches.size();
        m_found->setText(tr("%1 of %2").arg(place + 1).arg(matches.size()));
        m_canvas->setCurrent(matches[place]);
        pick(matches[place]);
    }

    void saveExcerpt()
    {
        m_workspace.exportAs(
            qs("excerpt.onnx"), tr("ONNX models (*.onnx)"),
            [study = m_document.study(), layer = m_document.selected().value(),
             sources = m_workspace.sources()](const fs::path& file, Progress& progress) {
                return assay::mixing::saveExcerpt(study->comparison, layer, file, sources, progress);
            },
            ".onnx");
    }

    Document& m_document;
    Workspace& m_workspace;
    std::optional<LayerDiagram> m_layers;
    bool m_hasOwn = false;
    GraphCanvas* m_canvas;
    FilterEdit* m_search;
    QLabel* m_found;
    QComboBox* m_kind;
    QAction* m_suspect;
    QAction* m_save;
};

} // namespace

void addGraphPage(featuremaps::FeatureMapsWorkspace& workspace)
{
    workspace.addPage(
        {.title = QObject::tr("Graph"),
         .toolTip = QObject::tr("The model's nodes, coloured by their error"),
         .applies = [](const featuremaps::Study& study) { return study.comparison.inputs.model != nullptr; },
         .make = [&workspace](Document& document) { return new GraphPage(document, workspace); },
         .besideTable = true});
}

} // namespace assay::ui::modelgraph
