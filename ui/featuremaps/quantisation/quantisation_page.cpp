// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/quantisation/quantisation_page.h"

#include "ui/featuremaps/quantisation/range_delegate.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/column_model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/short_names.h"
#include "ui/widgets/strings.h"

#include <QHeaderView>
#include <QPushButton>
#include <QSplitter>
#include <QTableView>

namespace assay::ui::featuremaps {
namespace {

using compare::QuantiserRange;
using compare::WeightError;

template <typename Row>
Column<Row> figureColumn(const QString& title, const QString& toolTip, double Row::* figure,
                         QString (*format)(std::optional<double>))
{
    return {title, toolTip, [=](const Row& row) { return format(row.*figure); },
            [=](const Row& row) { return row.*figure; }};
}

QString shortNumber(std::optional<double> value)
{
    return numberText(value, 3);
}

std::vector<Column<QuantiserRange>> rangeColumns()
{
    using Row = QuantiserRange;
    return {
        {.title = QObject::tr("Values in the range"),
         .toolTip = QObject::tr("The frame is what the codes can stand for. The bar is the reference's values, red "
                                "where they are clipped."),
         .text =
             [](const Row& row) {
                 return QObject::tr("%1 to %2 in %3 to %4")
                     .arg(shortNumber(row.least), shortNumber(row.greatest), shortNumber(row.low),
                          shortNumber(row.high));
             },
         .rank = [](const Row& row) { return row.clippingSnr; },
         .role =
             [](const Row& row, int role) {
                 if (role == RangeDelegate::RangeRole) {
                     return QVariant(QPointF(row.low, row.high));
                 }
                 return role == RangeDelegate::ValuesRole ? QPointF(row.least, row.greatest) : QVariant();
             }},
        figureColumn(QObject::tr("Clipped"), QObject::tr("The share of the values that lie outside the range"),
                     &Row::clipped, percentText),
        figureColumn(QObject::tr("Clipping SNR"), QObject::tr("What clipping alone leaves of the layer"),
                     &Row::clippingSnr, decibelText),
        figureColumn(QObject::tr("Used"),
                     QObject::tr("How much of the range the values span. A small share wastes codes."), &Row::used,
                     percentText),
        figureColumn(QObject::tr("Range from"), QObject::tr("What the lowest code stands for"), &Row::low, shortNumber),
        figureColumn(QObject::tr("Range to"), QObject::tr("What the highest code stands for"), &Row::high, shortNumber),
        figureColumn(QObject::tr("Values from"), QObject::tr("The reference's least value"), &Row::least, shortNumber),
        figureColumn(QObject::tr("Values to"), QObject::tr("The reference's greatest value"), &Row::greatest,
                     shortNumber),
        figureColumn(QObject::tr("Step"), QObject::tr("The distance between two codes"), &Row::step, shortNumber)};
}

std::vector<Column<WeightError>> weightColumns()
{
    using Row = WeightError;
    return {{QObject::tr("Weights"), QObject::tr("The tensor's name in the reference model"),
             [](const Row& row) { return qs(row.weights); }},
            figureColumn(QObject::tr("SNR"), QObject::tr("The candidate model's weights against the reference model's"),
                         &Row::snr, decibelText),
            {QObject::tr("Worst channel"), QObject::tr("The output channel whose weights are worst"),
             [](const Row& row) { return QString::number(row.worstChannel); },
             [](const Row& row) { return double(row.worstChannel); }},
            figureColumn(QObject::tr("Its SNR"),
                         QObject::tr("Far below the SNR of all, it calls for a scale for each channel"),
                         &Row::worstChannelSnr, decibelText),
            {.title = QObject::tr("Note"),
             .toolTip =
                 QObject::tr("Rescaled: a factor for each channel, such as a folded batch norm's, was taken out first"),
             .text = [](const Row& row) { return row.rescaled ? QObject::tr("rescaled") : QString(); },
             .role = [](const Row&,
                        int role) { return role == Qt::TextAlignmentRole ? cellAlignment(true) : QVariant(); }}};
}

/// Rows that each belong to a layer. Its selection is the document's.
template <typename Row>
class RemarkTable : public QWidget {
public:
    RemarkTable(Workspace& workspace, Document& document, const QString& name,
                std::vector<Row> compare::ReplayRemarks::* rows, std::vector<Column<Row>> columns)
        : m_document(document),
          m_rows(rows),
          m_model(new ColumnModel<Row>(this, withNames(std::move(columns)))),
          m_view(new QTableView)
    {
        m_view->setModel(m_model);
        setUpTable(m_view, name);
        m_view->horizontalHeader()->setResizeContentsPrecision(-1);
        setEmptyText(m_view, tr("The candidate's model has none that could be compared."));
        shortenNames(m_view, 0);
        m_view->horizontalHeader()->setSortIndicatorClearable(true);
        m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
        m_view->setSortingEnabled(true);
        QPushButton* save = button(
            tr("Save as CSV…"), tr("Save the table of %1").arg(name.toLower()),
            [&workspace, this, name] {
                workspace.exportText(name.toLower() + qs(".csv"), tr("Tables (*.csv)"),
                                     [text = m_model->csv()](Progress&) { return text; });
            },
            ButtonStyle::Flat);
        save->setAccessibleName(tr("Save the table of %1").arg(name.toLower()));
        setLayout(
            column({widgetOf(row({plainLabel(name, TextStyle::Heading),
                                  plainLabel(tr("Double-click a row to see the layer's values."), TextStyle::Muted),
                                  nullptr, save})),
                    m_view}));
        connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this,
                [this](const QItemSelection& now) {
                    if (!now.isEmpty()) {
                        m_document.select(m_model->rowAt(now.first().top()).layer);
                    }
                });
        connect(m_view, &QTableView::activated, &document, &Document::reveal);
        connect(&document, &Document::studyChanged, this, &RemarkTable::showStudy);
        connect(&document, &Document::selectionChanged, this, &RemarkTable::showSelection);
        showStudy();
        showSelection();
    }

    QTableView* view() const { return m_view; }

private:
    std::vector<Column<Row>> withNames(std::vector<Column<Row>> columns) const
    {
        columns.insert(columns.begin(), {tr("Layer"), tr("The name in the reference"), [this](const Row& row) {
                                             return qs(m_study->comparison.layers[row.layer].name());
                                         }});
        return columns;
    }

    void showStudy()
    {
        m_model->setRows({});
        m_study = m_document.study();
        m_model->setRows(m_study ? m_study->comparison.replay.*m_rows : std::vector<Row>());
        fitColumns(m_view, -1);
    }

    void showSelection()
    {
        const QModelIndexList shown = m_view->selectionModel()->selectedRows();
        if (shown.isEmpty() || m_model->rowAt(shown.front().row()).layer != m_document.selected()) {
            const auto& rows = m_model->rows();
            m_view->setCurrentIndex(
                m_model->indexOf(std::ranges::find(rows, m_document.selected(), &Row::layer) - rows.begin()));
        }
    }

    Document& m_document;
    std::vector<Row> compare::ReplayRemarks::* m_rows;
    /// The one that the rows refer to.
    StudyPtr m_study;
    ColumnModel<Row>* m_model;
    QTableView* m_view;
};

} // namespace

PageKind quantisationPage(Workspace& workspace)
{
    const auto make = [&workspace](Document& document) -> QWidget* {
        auto* ranges = new RemarkTable(workspace, document, QObject::tr("Quantisers"),
                                       &compare::ReplayRemarks::quantisers, rangeColumns());
        auto* weights = new RemarkTable(workspace, document, QObject::tr("Weights"), &compare::ReplayRemarks::weights,
                                        weightColumns());
        ranges->view()->setItemDelegateForColumn(1, new RangeDelegate(ranges));
        shortenNames(weights->view(), 1);
        return splitter(qs("quantisation"), Qt::Vertical, {ranges, weights}, {3, 2});
    };
    return {.title = QObject::tr("Quantisation"),
            .toolTip = QObject::tr("Each quantiser's range against the values, and the error of the weights"),
            .applies =
                [](const Study& study) {
                    return !study.comparison.replay.quantisers.empty() || !study.comparison.replay.weights.empty();
                },
            .make = make};
}

} // namespace assay::ui::featuremaps
