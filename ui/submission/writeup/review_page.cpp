// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/writeup/review_page.h"

#include "ui/submission/finding_lines.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/icons.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include "core/submission/layout.h"
#include <QComboBox>
#include <QHeaderView>
#include <QPlainTextEdit>
#include <QSplitter>
#include <QTableView>

namespace assay::ui::submission {
namespace {

using ItemRow = const ReviewItem&;

QVariant markRole(ItemRow item, int role)
{
    if (role != Qt::DecorationRole || (item.note.mark == Mark::None && item.note.text.empty())) {
        return {};
    }
    return item.note.mark == Mark::Raised      ? icon("flag", Colour::Accent)
           : item.note.mark == Mark::Dismissed ? icon("close", Colour::Muted)
                                               : icon("edit", Colour::Muted);
}

QString markText(ItemRow item)
{
    QStringList words{item.note.mark == Mark::None ? QString() : qs(nameOf(item.note.mark)),
                      item.finding == nullptr    ? QObject::tr("gone")
                      : item.changedSinceNoted() ? QObject::tr("changed")
                      : item.note.text.empty()   ? QString()
                                                 : QObject::tr("note")};
    words.removeAll(QString());
    return words.join(qs(", "));
}

ColumnModel<ReviewItem>::Columns reviewColumns()
{
    return {
        {.title = QObject::tr("Mark"), .text = markText, .role = markRole},
        {.title = QObject::tr("Finding"),
         .text = [](ItemRow item) { return qs(item.finding != nullptr ? item.finding->message : item.note.message); },
         .role =
             [](ItemRow item, int role) {
                 if (role == Qt::DecorationRole) {
                     return QVariant(statusIcon(item.finding != nullptr ? statusOf(*item.finding) : Status::Good));
                 }
                 return role == Qt::ForegroundRole && item.note.mark == Mark::Dismissed ? colour(Colour::Muted)
                                                                                        : QVariant();
             }},
        {.title = QObject::tr("Submitter"), .text = [](ItemRow item) { return qs(item.submitter()); }},
        {.title = QObject::tr("Where"),
         .text = [](ItemRow item) { return qs(shortPath(item.note.path, leadingNames(item.note.path, 2))); }}};
}

/// Errors, then what reviewers look for, then the rest, so that clutter does not bury them.
int weightOf(ItemRow item)
{
    return item.finding == nullptr ? 1 : item.finding->isError() ? 0 : item.note.rule.starts_with("review.") ? 2 : 3;
}

} // namespace

ReviewPage::ReviewPage(Editor editor)
    : m_editor(std::move(editor)),
      m_model(new ColumnModel<ReviewItem>(this, reviewColumns())),
      m_view(new QTableView),
      m_filter(new FilterEdit(tr("Filter the review"), m_view)),
      m_submitter(choiceBox(tr("Submitter"), tr("Show the findings of one submitter"), {tr("All submitters")})),
      m_mark(choiceBox(tr("Mark"), tr("Show the findings with one mark"),
                       {tr("Any mark"), tr("Unmarked"), tr("Raised"), tr("Dismissed")})),
      m_card(new TextCard(tr("Finding under review"))),
      m_note(new QPlainTextEdit)
{
    setUpTable(m_view, tr("Findings to review"));
    m_view->setModel(m_model);
    m_view->setSelectionMode(QAbstractItemView::ExtendedSelection);
    m_view->horizontalHeader()->setSortIndicator(-1, Qt::AscendingOrder);
    m_view->setSortingEnabled(true);
    setSampleWidths(m_view->horizontalHeader(), {"MM dismissed, note", "", "SubmitterMM", "…/llama2-70b-99/Offline"});
    setElideMode(m_view, 3, Qt::ElideLeft);
    m_submitter->setMaxVisibleItems(24);

    QVBoxLayout* list = column();
    list->addLayout(row({m_filter, m_submitter, m_mark}));
    list->addWidget(m_view);
    setLayout(column({splitter(qs("review"), Qt::Horizontal, {widgetOf(list), makeDetails()}, {2, 1})}));
    setFocusProxy(m_view);

    constexpr int pauseMs = 800;
    m_pause.setSingleShot(true);
    m_pause.setInterval(pauseMs);
    connect(&m_pause, &QTimer::timeout, this, &ReviewPage::flush);
    connect(m_note, &QPlainTextEdit::textChanged, &m_pause, qOverload<>(&QTimer::start));
    connect(m_filter, &FilterEdit::filterChanged, this, &ReviewPage::refilter);
    connect(m_submitter, &QComboBox::activated, this, &ReviewPage::refilter);
    connect(m_mark, &QComboBox::activated, this, &ReviewPage::refilter);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, &ReviewPage::showCurrent);
    connect(m_view, &QTableView::activated, this, &ReviewPage::requestCause);
}

QWidget* ReviewPage::makeDetails()
{
    const auto command = [this](const QString& text, std::string_view iconName, std::string_view key,
                                const QString& toolTip, std::function<void()> run) {
        QAction* action = addCommand(this, text, iconName, key, std::move(run));
        action->setToolTip(toolTip);
        return actionButton(action);
    };
    m_note->setAccessibleName(tr("Note"));
    m_note->setPlaceholderText(tr("Your note on this finding. It goes into the write-up."));
    m_note->setTabChangesFocus(true);
    QVBoxLayout* layout = column();
    layout->addWidget(m_card, 3);
    layout->addLayout(
        row({command(tr("Raise"), "flag", "Ctrl+R", tr("Put the selected findings first in the write-up"),
                     [this] { mark(Mark::Raised); }),
             command(tr("Dismiss"), "close", "Ctrl+D", tr("Leave the selected findings out of the write-up"),
                     [this] { mark(Mark::Dismissed); }),
             command(tr("Unmark"), {}, "Ctrl+U", tr("Take the marks off the selected findings"),
                     [this] { mark(Mark::None); }),
             command(tr("Show"), "file", {}, tr("Go to the folder, file and line at fault (Enter)"),
                     [this] { requestCause(); }),
             nullptr}));
    layout->addWidget(m_note, 1);
    return m_details = widgetOf(layout);
}

const ReviewItem* ReviewPage::current() const
{
    const QModelIndex index = m_view->currentIndex();
    return index.isValid() ? &m_model->rowAt(index.row()) : nullptr;
}

void ReviewPage::setItems(std::vector<ReviewItem> items)
{
    flush();
    const std::optional<Note> selected = current() != nullptr ? std::optional(current()->note) : std::nullopt;
    const int cursor = m_note->textCursor().position();
    m_noted.reset();
    std::ranges::stable_sort(items, {}, weightOf);
    std::set<std::string> submitters;
    std::ranges::transform(items, std::inserter(submitters, submitters.end()), &ReviewItem::submitter);
    submitters.erase("");
    const QString chosen = m_submitter->currentText();
    while (m_submitter->count() > 1) {
        m_submitter->removeItem(1);
    }
    for (const std::string& submitter : submitters) {
        m_submitter->addItem(qs(submitter));
    }
    m_submitter->setCurrentIndex(std::max(0, m_submitter->findText(chosen)));
    m_submitter->setVisible(submitters.size() > 1);
    m_view->setColumnHidden(2, submitters.size() <= 1);
    const auto again = static_cast<std::size_t>(std::ranges::find(items, selected, &ReviewItem::note) - items.begin());
    m_model->setRows(std::move(items));
    refilter();
    if (const QModelIndex index = m_model->indexOf(again); index.isValid()) {
        m_view->setCurrentIndex(index);
        QTextCursor place = m_note->textCursor();
        place.setPosition(std::min(cursor, static_cast<int>(m_note->toPlainText().size())));
        m_note->setTextCursor(place);
    }
}

void ReviewPage::clearFilters()
{
    m_filter->clear();
    m_submitter->setCurrentIndex(0);
    m_mark->setCurrentIndex(0);
}

void ReviewPage::refilter()
{
    m_model->setFilter(
        [words = WordFilter(m_filter->text()), mark = m_mark->currentIndex(),
         submitter = m_submitter->currentIndex() > 0 ? m_submitter->currentText().toStdString() : ""](ItemRow item) {
            const Note& note = item.note;
            return (mark == 0 || note.mark == static_cast<Mark>(mark - 1)) &&
                   (submitter.empty() || item.submitter() == submitter) &&
                   (words.isEmpty() || words.matches(searchable(fmt::format("{} {} {} {} {}", note.rule, note.path,
                                                                            note.file, note.message, note.text))));
        });
    setEmptyText(m_view, items().empty() ? tr("There are no findings to review.") : tr("Nothing matches the filter."));
    m_view->setCurrentIndex(m_model->index(0, 0));
    showCurrent();
}

void ReviewPage::mark(Mark mark)
{
    flush();
    std::vector<ReviewItem*> chosen;
    for (const QModelIndex& index : m_view->selectionModel()->selectedRows()) {
        chosen.push_back(&m_model->rows()[m_model->itemAt(index.row())]);
    }
    if (chosen.empty() && m_noted) {
        chosen.push_back(&m_model->rows()[*m_noted]);
    }
    if (!chosen.empty() && m_editor(chosen, {.mark = mark})) {
        m_model->refresh();
        showCard();
    }
}

void ReviewPage::flush()
{
    m_pause.stop();
    if (!m_noted || !m_note->document()->isModified()) {
        return;
    }
    if (m_editor({&m_model->rows()[*m_noted]}, {.text = m_note->toPlainText().trimmed().toStdString()})) {
        m_note->document()->setModified(false);
        m_model->refresh();
    }
}

void ReviewPage::showCurrent()
{
    const QModelIndex index = m_view->currentIndex();
    const auto item = index.isValid() ? std::optional(m_model->itemAt(index.row())) : std::nullopt;
    flush();
    if (item != m_noted || !item) {
        m_noted = item;
        m_note->setPlainText(item ? qs(items()[*item].note.text) : QString());
        m_note->document()->setModified(false);
    }
    m_details->setEnabled(item.has_value());
    showCard();
    emit currentChanged();
}

void ReviewPage::showCard()
{
    using Style = TextCard::Style;
    const ReviewItem* item = current();
    std::vector<TextCard::Line> lines;
    if (item != nullptr && item->finding == nullptr) {
        lines = {{Style::Heading, qs(item->note.message)},
                 {Style::Body, tr("The tree no longer has this finding.")},
                 {Style::Field, qs(item->note.path), tr("Where")}};
    } else if (item != nullptr) {
        lines = linesOf(*item->finding);
        if (item->changedSinceNoted()) {
            lines.push_back(
                {Style::Caution, qs(item->note.message + " " + item->note.found), tr("When you marked it")});
        }
    }
    m_card->setLines(std::move(lines));
}

void ReviewPage::requestCause()
{
    if (const ReviewItem* item = current(); item != nullptr && item->finding != nullptr) {
        emit causeRequested(*item->finding);
    }
}

void ReviewPage::hideEvent(QHideEvent* /*event*/)
{
    flush();
}

} // namespace assay::ui::submission
