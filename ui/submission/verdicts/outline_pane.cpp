// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/verdicts/outline_pane.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QCheckBox>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTreeView>

namespace assay::ui::submission {
namespace {

/// Up to this many rows, a tree starts with all of them open; a larger one opens the way to its errors.
constexpr int mostRowsOpened = 120;

void appendShownRows(const OutlineModel& model, const QModelIndex& parent, std::vector<const OutlineRow*>& rows)
{
    for (int position = 0; position < model.rowCount(parent); ++position) {
        const QModelIndex index = model.index(position, 0, parent);
        rows.push_back(&model.rowAt(index));
        appendShownRows(model, index, rows);
    }
}

/// Whether something is wrong with the row itself, and not only beneath it.
bool hasOwnProblem(const Outline& outline, const OutlineRow& row)
{
    int own = row.state().errors + row.state().warnings;
    for (const int child : row.children) {
        own -= outline.row(child).state().errors + outline.row(child).state().warnings;
    }
    return own > 0;
}

} // namespace

OutlinePane::OutlinePane()
    : m_model(new VerdictModel(this)),
      m_view(new QTreeView),
      m_filter(new FilterEdit(tr("Filter by name or rule"), m_view)),
      m_state(choiceBox(tr("Verdict"), tr("Show the results with one verdict"), {tr("Any verdict")})),
      m_problemsOnly(new QCheckBox(tr("Problems only")))
{
    setUpTree(m_view, tr("Results tree"));
    m_view->setModel(m_model);
    m_view->setTextElideMode(Qt::ElideMiddle);
    setSampleWidths(m_view->header(), {"", "0 failed, 0 incomplete", "0.0000000", "Latency (ms)", "Accuracy"});
    for (const ResultState state : allStates) {
        m_state->addItem(statusIcon(statusOf(state)), qs(nameOf(state)));
        m_state->setItemData(m_state->count() - 1, qs(meaningOf(state)), Qt::ToolTipRole);
    }
    m_problemsOnly->setToolTip(tr("Show only what has an error or a warning (Ctrl+I)"));

    QVBoxLayout* layout = column();
    layout->addLayout(row({m_filter, m_state, m_problemsOnly}));
    layout->addWidget(m_view);
    setLayout(layout);
    setFocusProxy(m_view);

    addCommand(this, tr("Problems only"), {}, "Ctrl+I", [this] { m_problemsOnly->toggle(); });
    addCommand(this, tr("Next problem"), {}, "F8", [this] { stepToProblem(1); });
    addCommand(this, tr("Previous problem"), {}, "Shift+F8", [this] { stepToProblem(-1); });
    connect(m_filter, &FilterEdit::filterChanged, this, &OutlinePane::followFilter);
    connect(m_state, &QComboBox::currentIndexChanged, this, &OutlinePane::followFilter);
    connect(m_problemsOnly, &QCheckBox::toggled, this, &OutlinePane::followFilter);
    connect(m_view, &QTreeView::expanded, this, [this](const QModelIndex& index) { noteFold(index, true); });
    connect(m_view, &QTreeView::collapsed, this, [this](const QModelIndex& index) { noteFold(index, false); });
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (!m_refilling && index.isValid()) {
            m_selectedPath = m_model->rowAt(index).path;
            emit selectionChanged();
        }
    });
}

void OutlinePane::setOutline(std::shared_ptr<const Outline> outline)
{
    const int scrolled = m_view->verticalScrollBar()->value();
    m_outline = std::move(outline);
    // It stays while it is in use, also when the last invalid result has been mended.
    m_state->setVisible(m_state->currentIndex() > 0 ||
                        (m_outline && m_outline->row(Outline::root).state().invalid > 0));
    refill();
    m_view->verticalScrollBar()->setValue(scrolled);
    emit selectionChanged();
}

void OutlinePane::clear()
{
    m_selectedPath.clear();
    m_opened.clear();
    m_state->setCurrentIndex(0);
    setOutline(nullptr);
    m_filter->clear();
    m_problemsOnly->setChecked(false);
}

void OutlinePane::select(std::string_view path)
{
    if (!m_outline) {
        return;
    }
    const int id = m_outline->nearest(path);
    if (!m_model->indexOf(id).isValid()) {
        m_filter->clear();
    }
    if (!m_model->indexOf(id).isValid()) {
        m_state->setCurrentIndex(0);
        m_problemsOnly->setChecked(false);
    }
    m_view->setCurrentIndex(m_model->indexOf(id));
    m_view->scrollTo(m_model->indexOf(id));
}

const OutlineRow* OutlinePane::selected() const
{
    return m_outline ? &m_outline->row(m_outline->nearest(m_selectedPath)) : nullptr;
}

bool OutlinePane::isFiltered() const
{
    return m_problemsOnly->isChecked() || m_state->currentIndex() > 0 || !m_filter->text().isEmpty();
}

void OutlinePane::refill()
{
    const QScopedValueRollback refilling(m_refilling, true);
    const WordFilter words(m_filter->text());
    const bool problemsOnly = m_problemsOnly->isChecked();
    const int chosen = m_state->currentIndex() - 1;
    m_model->show(m_outline, [&](const OutlineRow& row) {
        return (chosen < 0 || row.state().count(allStates.at(chosen)) > 0) &&
               (!problemsOnly || row.state().status >= Status::Warning) && words.matches(row.searchText);
    });
    if (!m_outline) {
        setEmptyText(m_view, tr("Nothing has been checked yet."));
        return;
    }
    setEmptyText(m_view, words.isEmpty() && chosen < 0 ? tr("Nothing has an error or a warning.")
                                                       : tr("Nothing matches the filter."));
    restoreFolds();
    m_view->setCurrentIndex(m_model->indexOf(m_outline->nearest(m_selectedPath)));
}

void OutlinePane::followFilter()
{
    refill();
    // The page beside the tree is to be that of a row in view.
    if (!m_view->currentIndex().isValid()) {
        QModelIndex first = m_model->index(0, 0);
        while (first.isValid() && m_model->hasChildren(first)) {
            first = m_model->index(0, 0, first);
        }
        m_view->setCurrentIndex(first);
    }
}

void OutlinePane::restoreFolds()
{
    if (isFiltered()) {
        m_view->expandAll();
        return;
    }
    // Straight after a reset, expand() only takes note, and the view lays itself out once.
    for (int id = 0; id < m_model->shownCount(); ++id) {
        const OutlineRow& row = m_outline->row(id);
        const auto chosen = m_opened.find(row.path);
        const bool usual =
            m_model->shownCount() <= mostRowsOpened || row.depth <= 1 || row.state().status > Status::Warning;
        if (!row.children.empty() && (chosen == m_opened.end() ? usual : chosen->second)) {
            m_view->expand(m_model->indexOf(id));
        }
    }
    m_view->doItemsLayout();
}

void OutlinePane::noteFold(const QModelIndex& index, bool open)
{
    if (!m_refilling && !isFiltered()) {
        m_opened[m_model->rowAt(index).path] = open;
    }
}

void OutlinePane::stepToProblem(int direction)
{
    std::vector<const OutlineRow*> rows;
    appendShownRows(*m_model, {}, rows);
    const auto count = std::ssize(rows);
    const auto start = std::ranges::find(rows, selected()) - rows.begin();
    for (std::ptrdiff_t step = 1; step <= count; ++step) {
        const OutlineRow& row = *rows[(start + count + direction * step) % count];
        if (hasOwnProblem(*m_outline, row)) {
            select(row.path);
            return;
        }
    }
}

} // namespace assay::ui::submission
