// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/table/layer_table.h"

#include "ui/featuremaps/wording.h"
#include "ui/widgets/bar_delegate.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/short_names.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QCheckBox>
#include <QHeaderView>
#include <QScrollBar>
#include <QTableView>

#include <numeric>

namespace assay::ui::featuremaps {
namespace {

constexpr int spareForNames = 48;

/// A blank one keeps the names in line.
QIcon iconOf(const Remark& remark)
{
    if (!remark.words.isEmpty()) {
        return statusIcon(remark.status);
    }
    QPixmap blank(16, 16);
    blank.fill(Qt::transparent);
    return blank;
}

/// Adds the look that all tables of layers have.
std::vector<LayerColumn> dressed(std::vector<LayerColumn> columns, const compare::Comparison& comparison)
{
    for (std::size_t i = 0; i < columns.size(); ++i) {
        // Text on the left would touch a number before it.
        const bool right = columns[i].number || (i > 0 && columns[i - 1].number);
        columns[i].role = [&comparison, own = columns[i].role, first = i == 0, right,
                           isFigure = bool(columns[i].number)](std::size_t layer, int role) {
            const compare::LayerResult& result = comparison.layers[layer];
            if (QVariant value = own ? own(layer, role) : QVariant(); value.isValid()) {
                return value;
            }
            switch (role) {
            case Qt::ToolTipRole:
                return isFigure ? plainToolTip(figurePhrases(result).join(u'\n')) : QVariant();
            case Qt::ForegroundRole:
                return result.status == compare::Status::Compared ? QVariant() : colour(Colour::Muted);
            case Qt::DecorationRole:
                return first ? iconOf(remarkOn(comparison, layer)) : QVariant();
            case Qt::TextAlignmentRole:
                return cellAlignment(right);
            default:
                return QVariant();
            }
        };
    }
    return columns;
}

} // namespace

LayerTable::LayerTable(Document& document, const TableKind& kind)
    : m_document(document), m_kind(kind), m_model(new ColumnModel<std::size_t>(this)), m_view(new QTableView)
{
    m_view->setModel(m_model);
    setUpTable(m_view, kind.name);
    m_view->horizontalHeader()->setResizeContentsPrecision(1000);
    setEmptyText(m_view, tr("No layer matches."));
    m_view->setItemDelegate(new BarDelegate(m_view));
    m_view->setTextElideMode(Qt::ElideMiddle);
    for (int column = 0; column < kind.nameColumns; ++column) {
        shortenNames(m_view, column);
    }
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

    const auto refilter = [=, this] {
        m_model->setFilter([this, text = filter->text().trimmed(), narrow = narrowed->isChecked()](std::size_t layer) {
            return matches(layer, text) && (!narrow || m_kind.keeps(*m_study, layer));
        });
    };
    connect(filter, &FilterEdit::filterChanged, this, refilter);
    connect(narrowed, &QCheckBox::toggled, this, refilter);
    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& now) {
        if (!now.isEmpty()) {
            m_document.select(m_model->rowAt(now.first().top()));
        }
    });
    connect(m_view, &QTableView::clicked, this, [this](const QModelIndex& index) {
        if (const QVariant input = index.data(inputRole); input.isValid()) {
            m_document.inspection().setInput(input.toULongLong());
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

bool LayerTable::matches(std::size_t layer, const QString& text) const
{
    const compare::LayerResult& result = m_study->comparison.layers[layer];
    const auto holds = [&](const std::string& words) { return qs(words).contains(text, Qt::CaseInsensitive); };
    return text.isEmpty() || holds(result.name()) || holds(result.operatorType) ||
           (result.candidate && holds(result.candidate->name));
}

void LayerTable::showStudy()
{
    const StudyPtr& study = m_document.study();
    const StudyPtr old = std::exchange(m_study, study);
    std::vector<std::size_t> layers(study ? study->comparison.layers.size() : 0);
    std::iota(layers.begin(), layers.end(), 0);
    const int columnsBefore = m_model->columnCount();
    m_model->setRows(std::move(layers),
                     study ? dressed(m_kind.columns(*study), study->comparison) : std::vector<LayerColumn>());
    if (study && (m_fitted.lock() != study->opened || m_model->columnCount() != columnsBefore)) {
        m_fitted = study->opened;
        fitColumns(m_view, -1);
        // The few rows that were measured may lack the longer figures and words.
        for (int column = 0; column < m_model->columnCount(); ++column) {
            m_view->setColumnWidth(
                column, std::max(m_view->columnWidth(column) - 8, fontMetrics().horizontalAdvance(u'0') * 9));
        }
        m_nameWidth = std::max(m_view->columnWidth(0), m_view->columnWidth(m_kind.nameColumns - 1)) + spareForNames;
        fitNames();
        showSelection(true);
    }
}

void LayerTable::fitNames()
{
    // The names give way to the next two columns, and to a third if that leaves them readable. Own errors and worst
    // inputs are worth more of their room.
    const int readable = m_study && (m_study->hasOwnErrors || m_study->hasManyInputs()) ? 160 : 240;
    constexpr int narrowest = 120;
    int room = width() - m_view->verticalScrollBar()->sizeHint().width() - 2;
    const int names = m_kind.nameColumns;
    room -= m_view->columnWidth(names) + m_view->columnWidth(names + 1);
    int each = room / names;
    // The third column shows whole or not at all.
    if (const int beside = (room - m_view->columnWidth(names + 2)) / names;
        beside >= std::min(readable, m_nameWidth - spareForNames)) {
        each = std::min(beside, m_nameWidth);
    }
    for (int column = 0; column < names; ++column) {
        m_view->setColumnWidth(column, std::max(each, narrowest));
    }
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
            m_model->rowAt(std::clamp(m_view->currentIndex().row() + direction, 0, m_model->rowCount() - 1)));
    }
}

} // namespace assay::ui::featuremaps
