// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/preview/actions_pane.h"

#include "core/base/text.h"
#include "ui/submission/text_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QScopedValueRollback>
#include <QScrollBar>
#include <QSplitter>
#include <QTreeView>

namespace assay::ui::submission {
namespace {

using CardLines = std::vector<TextCard::Line>;

void appendOperations(CardLines& lines, const std::vector<FileOperation>& operations)
{
    using Style = TextCard::Style;
    constexpr std::size_t mostLines = 600;
    for (std::size_t done = 0; done < operations.size(); ++done) {
        if (lines.size() > mostLines) {
            lines.push_back({Style::Muted, QObject::tr("… and %1 more. “Export the plan” under Options lists them all.")
                                               .arg(numberText(operations.size() - done))});
            return;
        }
        lines.push_back({Style::Field, qs(describe(operations[done])), done == 0 ? QObject::tr("Files") : qs(" ")});
        for (const DiffLine& line : diffOf(operations[done])) {
            const Style changed = line.mark == '+' ? Style::Added : Style::Removed;
            lines.push_back({line.mark == ' ' ? Style::Code : changed, qs(fmt::format("{} {}", line.mark, line.text))});
        }
    }
}

CardLines actionLines(const Action& action)
{
    using Style = TextCard::Style;
    CardLines lines{{Style::Heading, qs(action.title)},
                    {Style::Field, qs(action.path), QObject::tr("Where")},
                    {Style::Field, qs(action.reason), QObject::tr("Why")},
                    {Style::Field, numberText(action.value, action.unit), QObject::tr("Result")}};
    if (action.losses > 0) {
        lines.push_back({Style::Caution, QObject::tr("It affects %1.").arg(qs(counted(action.losses, "result"))),
                         QObject::tr("Loss")});
    }
    for (const std::string& caution : action.cautions) {
        lines.push_back({Style::Caution, qs(caution), QObject::tr("Caution")});
    }
    if (!action.selected) {
        lines.push_back({Style::Field, QObject::tr("It is not ticked, so it will not be made."), QObject::tr("Note")});
    }
    appendOperations(lines, action.operations);
    return lines;
}

} // namespace

ActionsPane::ActionsPane()
    : m_title(plainLabel({}, TextStyle::Heading)),
      m_model(new ActionsModel(this)),
      m_view(new QTreeView),
      m_filter(new FilterEdit(tr("Filter the fixes"), m_view)),
      m_card(new TextCard(tr("Selected fix")))
{
    setUpTree(m_view, tr("Fixes"));
    m_view->setModel(m_model);
    m_view->setHeaderHidden(true);
    setSampleWidths(m_view->header(), {"", "Submitter/system"});
    setElideMode(m_view, ActionsModel::Where, Qt::ElideLeft);

    QVBoxLayout* layout = column();
    layout->addLayout(row({m_title, nullptr, m_filter}));
    layout->addWidget(splitter(qs("fixes"), Qt::Vertical, {m_view, m_card}, {2, 3}), 1);
    setLayout(layout);
    setFocusProxy(m_view);

    connect(m_filter, &FilterEdit::filterChanged, this, &ActionsPane::refill);
    connect(m_model, &ActionsModel::ticked, this, &ActionsPane::ticked);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        showSelected();
        if (const auto actions = m_model->itemsAt(index); actions.size() == 1 && !m_selecting) {
            emit chosen(actions.front()->id, actions.front()->path);
        }
    });
}

void ActionsPane::setPreview(PreviewPtr preview, const QString& absence)
{
    if (preview != m_preview) {
        const int scrolled = m_view->verticalScrollBar()->value();
        m_preview = std::move(preview);
        refill();
        m_view->doItemsLayout();
        m_view->verticalScrollBar()->setValue(scrolled);
    }
    if (!m_preview) {
        m_filter->clear();
        setEmptyText(m_view, absence);
    }
}

void ActionsPane::setAdding(bool adding)
{
    m_adding = adding;
    m_title->setText(adding ? tr("Steps") : tr("Fixes"));
    m_filter->setPlaceholderText(adding ? tr("Filter the steps") : tr("Filter the fixes"));
}

void ActionsPane::select(const std::string& actionId)
{
    const QScopedValueRollback selecting(m_selecting, true);
    if (!m_model->indexOf(actionId).isValid()) {
        m_filter->clear();
    }
    if (const QModelIndex index = m_model->indexOf(actionId); index.isValid()) {
        m_view->setCurrentIndex(index);
        m_view->scrollTo(index);
    }
}

void ActionsPane::refill()
{
    const QScopedValueRollback selecting(m_selecting, true);
    const std::string selected = m_model->keyOf(m_view->currentIndex());
    std::set<std::string> opened;
    for (int row = 0; row < m_model->rowCount(); ++row) {
        if (m_view->isExpanded(m_model->index(row, 0))) {
            opened.insert(m_model->keyOf(m_model->index(row, 0)));
        }
    }
    m_model->show(m_preview, WordFilter(m_filter->text()));
    m_view->setRootIsDecorated(m_model->foldsAny());
    for (int row = 0; row < m_model->rowCount(); ++row) {
        if (m_adding || opened.contains(m_model->keyOf(m_model->index(row, 0))) ||
            m_model->hidesLoss(m_model->index(row, 0))) {
            m_view->expand(m_model->index(row, 0));
        }
    }
    const QModelIndex index = m_model->indexOf(selected);
    m_view->setCurrentIndex(index.isValid() ? index : m_model->index(0, 0));
    showSelected();
    const bool hasActions = m_preview && !m_preview->plan.actions.empty();
    setEmptyText(m_view, hasActions ? tr("Nothing matches the filter.")
                         : m_adding ? tr("No run is left to add. “Needs you” says why.")
                                    : tr("There is nothing that Assay can fix."));
}

void ActionsPane::showSelected()
{
    const auto actions = m_model->itemsAt(m_view->currentIndex());
    m_card->setVisible(!actions.empty());
    if (actions.size() == 1) {
        m_card->setLines(actionLines(*actions.front()));
    } else if (!actions.empty()) {
        m_card->setLines({{TextCard::Style::Heading, m_view->currentIndex().siblingAtColumn(0).data().toString()},
                          {TextCard::Style::Body, tr("Open this row to see each of its %1 steps, with its reason and "
                                                     "its files. Its box ticks or unticks them all.")
                                                      .arg(numberText(actions.size()))}});
    }
}

} // namespace assay::ui::submission
