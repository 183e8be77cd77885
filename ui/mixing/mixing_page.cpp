// SPDX-License-Identifier: GPL-3.0-only
#include "ui/mixing/mixing_page.h"

#include "core/base/text.h"
#include "core/mixing/sensitivity.h"
#include "ui/featuremaps/document.h"
#include "ui/featuremaps/featuremaps_workspace.h"
#include "ui/featuremaps/pages.h"
#include "ui/shell/progress_view.h"
#include "ui/widgets/banner.h"
#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/column_model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/short_names.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QAction>
#include <QClipboard>
#include <QGuiApplication>
#include <QTableView>

#include <cmath>

namespace assay::ui::mixing {
namespace {

using namespace assay::mixing;
using featuremaps::Document;
using Cost = Sensitivity::Cost;
using Choice = Sensitivity::Choice;

/// Null unless they can be ranked.
std::shared_ptr<const runtime::Models> rankableModels(const featuremaps::Study* study)
{
    const auto models = study != nullptr ? study->comparison.inputs.models : nullptr;
    return models && canRank(*models) ? models : nullptr;
}

class MixingPage : public QWidget {
public:
    MixingPage(Document& document, Workspace& workspace)
        : m_document(document),
          m_workspace(workspace),
          m_model(new ColumnModel<Cost>(this, columns())),
          m_table(new QTableView),
          m_icon(new IconLabel),
          m_outcome(paragraphLabel({}, TextStyle::Heading)),
          m_suggest(addCommand(this, tr("Suggest"), "fix", {}, [this] { suggest(); })),
          m_copy(addCommand(this, tr("Copy node names"), "copy", {}, [this] { copyNodes(); })),
          m_save(addCommand(this, tr("Save the mixed model…"), "save", {}, [this] { save(); }))
    {
        m_suggest->setToolTip(tr("Tick the five costliest layers, or fewer if those measure no better"));
        m_copy->setToolTip(tr("For your quantiser's list of nodes to exclude, one on each line"));
        m_save->setToolTip(tr("Save the quantised model with the ticked layers in float, as a new file"));
        m_table->setModel(m_model);
        setUpTable(m_table, tr("Layers by their cost"));
        m_table->setItemDelegate(new BarDelegate(this));
        shortenNames(m_table, 0);
        m_table->sortByColumn(-1, Qt::AscendingOrder);
        m_table->setSortingEnabled(true);
        QHBoxLayout* top = row({m_icon, m_outcome, actionButton(m_suggest), actionButton(m_copy),
                                actionButton(m_save, ButtonStyle::Primary)});
        top->setStretch(1, 1);
        QVBoxLayout* layout = column({widgetOf(top), new ProgressView(m_job, ProgressView::Form::Strip)});
        layout->addWidget(m_table, 1);
        setLayout(layout);
        setFocusProxy(m_table);
        connect(&document, &Document::studyChanged, this, &MixingPage::followStudy);
    }

protected:
    void showEvent(QShowEvent* /*event*/) override { followStudy(); }

private:
    ColumnModel<Cost>::Columns columns()
    {
        const auto listed = [this](std::vector<std::string> MixableLayer::* list) {
            return [this, list](const Cost& cost) { return qs(join(m_ranking->layer(cost.layer).*list, ", ")); };
        };
        return {{.title = tr("Keep in float"),
                 .text = [this](const Cost& cost) { return qs(m_ranking->layer(cost.layer).tensor.name); },
                 .role =
                     [this](const Cost& cost, int role) {
                         return role == Qt::CheckStateRole
                                    ? int(m_ticked.contains(cost.layer) ? Qt::Checked : Qt::Unchecked)
                                    : QVariant();
                     },
                 .tick = [this](const Cost& cost, bool ticked) { tick(cost.layer, ticked); }},
                {.title = tr("Operators"), .text = listed(&MixableLayer::operators)},
                {.title = tr("Output's SNR if only this is quantised"),
                 .toolTip = tr("The lowest costs most. A bar is the layer's noise, against that of the costliest."),
                 .text = [](const Cost& cost) { return qs(formatOutputSnr(cost.snr)); },
                 .number = &Cost::snr,
                 .role =
                     [this](const Cost& cost, int role) {
                         return role == BarRole ? std::pow(10, (m_ranking->costs().front().snr - cost.snr) / 20)
                                                : QVariant();
                     }}};
    }

    /// Ranking runs the model once for each layer, so it waits until the page is looked at.
    void followStudy()
    {
        if (auto models = rankableModels(m_document.study().get()); models != m_models) {
            m_job.abandon();
            m_model->setRows({});
            m_ranking.reset();
            m_ticked.clear();
            m_models = std::move(models);
        }
        if (m_models && !m_ranking && !m_job.running() && isVisible()) {
            rank();
        }
    }

    void rank()
    {
        say(Status::Info, tr("Measuring what each layer costs the output…"));
        setEmptyText(m_table, tr("The layers appear when all are measured."));
        m_job.start([models = m_models](Progress& progress) { return Sensitivity::rank(*models, progress); },
                    [this](const Result<std::shared_ptr<const Sensitivity>>& ranking) {
                        if (!ranking) {
                            setEmptyText(m_table, tr("Suggest measures the layers again."));
                            return say(Status::Error, qs(ranking.error().message()));
                        }
                        m_ranking = *ranking;
                        m_model->setRows(m_ranking->costs());
                        fitColumns(m_table);
                        suggest();
                    });
    }

    void suggest()
    {
        if (!m_ranking) {
            return rank();
        }
        preview(
            [ranking = m_ranking](Progress& progress) { return ranking->propose(Sensitivity::usualKeep, progress); });
    }

    void tick(std::size_t layer, bool ticked)
    {
        if (ticked) {
            m_ticked.insert(layer);
        } else {
            m_ticked.erase(layer);
        }
        preview(
            [ranking = m_ranking, kept = m_ticked](Progress& progress) { return ranking->measure(kept, progress); });
    }

    void preview(const std::function<Result<Choice>(Progress&)>& measure)
    {
        say(Status::Info, tr("Running the mixed model…"));
        m_job.start(measure, [this](const Result<Choice>& choice) {
            if (!choice) {
                return say(Status::Error, qs(choice.error().message()));
            }
            m_ticked = choice->kept;
            m_model->refresh();
            const Status gain = choice->snr > m_ranking->snrBefore() ? Status::Good : Status::Warning;
            say(m_ticked.empty() ? Status::Info : gain, qs(m_ranking->describe(*choice)));
            m_copy->setEnabled(!m_ticked.empty());
            m_save->setEnabled(!m_ticked.empty());
        });
    }

    /// Only what has been measured can be saved.
    void say(Status status, const QString& text)
    {
        m_icon->setIcon(statusIcon(status));
        m_outcome->setText(text);
        m_copy->setEnabled(false);
        m_save->setEnabled(false);
    }

    void copyNodes()
    {
        const std::vector<std::string> nodes = m_ranking->nodesOf(m_ticked);
        QGuiApplication::clipboard()->setText(qs(join(nodes, "\n")));
        m_workspace.banner().showMessage(Status::Good,
                                         tr("Copied the names of %1.").arg(qs(counted(nodes.size(), "node"))));
    }

    void save()
    {
        m_workspace.exportAs(
            fromPath(fs::path(m_models->candidate->path()).replace_extension(".mixed.onnx")),
            tr("ONNX models (*.onnx)"),
            [ranking = m_ranking, kept = m_ticked](const fs::path& file, Progress&) {
                return writeFile(file, ranking->mixer().mix(kept));
            },
            ".onnx");
    }

    Document& m_document;
    Workspace& m_workspace;
    std::shared_ptr<const runtime::Models> m_models;
    std::shared_ptr<const Sensitivity> m_ranking;
    LayerSet m_ticked;
    ColumnModel<Cost>* m_model;
    QTableView* m_table;
    IconLabel* m_icon;
    QLabel* m_outcome;
    QAction* m_suggest;
    QAction* m_copy;
    QAction* m_save;
    Job m_job{Pool::Bulk};
};

} // namespace

void addMixingPage(featuremaps::FeatureMapsWorkspace& workspace)
{
    workspace.addPage(
        {.title = QObject::tr("Keep in float"),
         .toolTip = QObject::tr("Which layers cost the quantised model most, and a model with those in float"),
         .applies = [](const featuremaps::Study& study) { return rankableModels(&study) != nullptr; },
         .make = [&workspace](Document& document) { return new MixingPage(document, workspace); }});
}

} // namespace assay::ui::mixing
