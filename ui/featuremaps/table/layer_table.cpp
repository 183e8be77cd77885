// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/table/layer_table.h"

#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/short_names.h"
#include "ui/widgets/views.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

namespace assay::ui::featuremaps {

LayerTable::LayerTable(Document& document, const TableKind& kind)
    : m_document(document), m_model(new LayerModel(kind, this)), m_view(new QTableView)
{
    m_view->setModel(m_model);
    setUpTable(m_view, kind.name);
    setEmptyText(m_view, tr("No layer matches."));
    m_view->setItemDelegate(new BarDelegate(m_view));
    m_view->setTextElideMode(Qt::ElideMiddle);
    shortenNames(m_view, 0);
    m_view->horizontalHeader()->setSortIndicatorClearable(true);
    m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_view->setSortingEnabled(true);

    auto* filter = new FilterEdit(tr("Filter %1").arg(kind.name.toLower()), m_view);
    auto* narrowed = new QCheckBox(kind.narrowing);
    narrowed->setToolTip(kind.narrowingToolTip);
    QVBoxLayout* layout = column();
    layout->addLayout(row({filter, narrowed}));
    layout->addWidget(m_view);
    setLayout(layout);
    setFocusProxy(m_view);

    const auto refilter = [=, this] { m_model->setFilter(filter->text(), narrowed->isChecked()); };
    connect(filter, &FilterEdit::filterChanged, this, refilter);
    connect(narrowed, &QCheckBox::toggled, this, refilter);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& now) {
        if (!now.isEmpty()) {
            m_document.select(m_model->layerAt(now.first().top()));
        }
    });
    connect(m_model, &QAbstractItemModel::modelReset, this, [this] { showSelection(false); });
    // One sorts to see the extremes, wherever the selection has gone.
    connect(m_view->horizontalHeader(), &QHeaderView::sortIndicatorChanged, this, [this](int column) {
        if (column >= 0) {
            m_view->verticalScrollBar()->setValue(0);
        }
    });
    connect(&document, &Document::studyChanged, this, &LayerTable::showStudy);
    connect(&document, &Document::selectionChanged, this, [this] { showSelection(false); });
}

QWidget* LayerTable::view() const
{
    return m_view;
}

void LayerTable::showStudy()
{
    const StudyPtr& study = m_document.study();
    m_model->setStudy(study);
    if (study && m_fitted.lock() != study->opened) {
        m_fitted = study->opened;
        fitColumns(m_view, -1);
        // The few rows that were measured may lack the longer figures and words.
        for (int column = 0; column < m_model->columnCount(); ++column) {
            m_view->setColumnWidth(
                column, std::max(m_view->columnWidth(column) - 8, fontMetrics().horizontalAdvance(u'0') * 9));
        }
        m_nameWidth = m_view->columnWidth(0) + 48;
        fitNames();
        showSelection(true);
    }
}

void LayerTable::fitNames()
{
    // The names give way to the next two columns, and to a third if that leaves them readable.
    constexpr int readable = 190;
    constexpr int narrowest = 120;
    int room = width() - m_view->verticalScrollBar()->sizeHint().width() - 2;
    room -= m_view->columnWidth(1) + m_view->columnWidth(2);
    if (room - m_view->columnWidth(3) >= std::min(readable, m_nameWidth)) {
        room -= m_view->columnWidth(3);
    }
    m_view->setColumnWidth(0, std::max(std::min(room, m_nameWidth), narrowest));
}

void LayerTable::resizeEvent(QResizeEvent* /*event*/)
{
    fitNames();
    showSelection(true);
}

void LayerTable::showSelection(bool centred)
{
    const QModelIndex index = m_document.selected() ? m_model->indexOf(*m_document.selected()) : QModelIndex();
    if (!index.isValid()) {
        return m_view->clearSelection();
    }
    const int left = m_view->horizontalScrollBar()->value();
    if (centred || !m_view->viewport()->rect().intersects(m_view->visualRect(index).adjusted(left, 0, left, 0))) {
        m_view->scrollTo(index, QAbstractItemView::PositionAtCenter);
    }
    if (!m_view->selectionModel()->isRowSelected(index.row())) {
        m_view->selectionModel()->setCurrentIndex(index,
                                                  QItemSelectionModel::ClearAndSelect | QItemSelectionModel::Rows);
    }
    m_view->horizontalScrollBar()->setValue(left);
}

void LayerTable::step(int direction)
{
    if (m_model->rowCount() > 0) {
        m_document.select(
            m_model->layerAt(std::clamp(m_view->currentIndex().row() + direction, 0, m_model->rowCount() - 1)));
    }
}

} // namespace assay::ui::featuremaps
