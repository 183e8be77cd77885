// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/verdicts/findings_pane.h"

#include "core/submission/folding.h"
#include "ui/submission/paperwork/row_menu.h"
#include "ui/submission/text_card.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/filter_edit.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QTreeView>

namespace assay::ui::submission {
namespace {

QString severityText(const Finding& finding)
{
    return finding.isError()        ? QObject::tr("error")
           : finding.failsByRequest ? QObject::tr("warning, set in Options to fail the check")
                                    : QObject::tr("warning");
}

std::vector<TextCard::Line> foldedLines(std::span<const Finding* const> findings)
{
    using Style = TextCard::Style;
    const Finding& first = *findings.front();
    const bool alike =
        std::ranges::all_of(findings, [&](const Finding* other) { return other->advice == first.advice; });
    const QString advice = isLeftover(first) ? QObject::tr("They cost no result. Remove them, or leave them.")
                           : alike           ? qs(first.advice)
                                             : QString();
    return {{Style::Heading, qs(foldedSummary(findings))},
            {Style::Field, qs(foldedNames(findings)), QObject::tr("Where")},
            {Style::Field, advice, QObject::tr("Advice")},
            {Style::Field, qs("%1 (%2)").arg(qs(foldedRules(findings)), severityText(first)), QObject::tr("Rule")}};
}

std::vector<TextCard::Line> findingLines(const Finding& finding, const Action* fix)
{
    using Style = TextCard::Style;
    return {{Style::Heading, qs(finding.message)},
            {Style::Field, qs(finding.found), QObject::tr("Found")},
            {Style::Field, qs(finding.required), QObject::tr("Required")},
            {Style::Field, qs(finding.advice), QObject::tr("Advice")},
            {Style::Field, fix ? actionTitle(qs(fix->title), fix->offered) : QString(), QObject::tr("Fix")},
            {Style::Field, qs(placeOf(finding)), QObject::tr("Where")},
            {Style::Field, qs("%1 (%2)").arg(qs(finding.rule->id), severityText(finding)), QObject::tr("Rule")}};
}

} // namespace

FindingsPane::FindingsPane(const QString& name, const SubmissionDocument& document)
    : m_document(document),
      m_model(new FindingsModel(this)),
      m_view(new QTreeView),
      m_filter(new FilterEdit(tr("Filter the findings"), m_view)),
      m_card(new TextCard(tr("Selected finding"))),
      m_buttons(makeButtons())
{
    setUpTree(m_view, name);
    m_view->setModel(m_model);
    m_view->setHeaderHidden(true);
    m_view->setExpandsOnDoubleClick(false);
    m_view->header()->setStretchLastSection(false);
    m_view->header()->setSectionResizeMode(FindingsModel::Message, QHeaderView::Stretch);
    setElideMode(m_view, FindingsModel::Where, Qt::ElideLeft);
    setCopyHandler(m_view, [this] { copySelected(); });
    addRowMenu(m_view, document,
               [this] { return selected() ? std::optional(rowTargetOf(m_document, *selected())) : std::nullopt; });
    m_card->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Maximum);

    QVBoxLayout* layout = column({m_filter});
    layout->addWidget(m_view, 1);
    layout->addWidget(m_card);
    layout->addWidget(m_buttons);
    setLayout(layout);
    setFocusProxy(m_view);

    connect(m_filter, &FilterEdit::filterChanged, this, &FindingsPane::refill);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this] {
        showSelected();
        emit selectionChanged();
    });
    connect(m_view, &QTreeView::activated, this, [this](const QModelIndex& index) {
        const QModelIndex first = index.siblingAtColumn(0);
        if (m_model->hasChildren(first)) {
            m_view->setExpanded(first, !m_view->isExpanded(first));
        } else if (formPlace()) {
            requestForm();
        } else {
            requestCause();
        }
    });
    connect(m_view, &QTreeView::expanded, this, &FindingsPane::fitList);
    connect(m_view, &QTreeView::collapsed, this, &FindingsPane::fitList);
    connect(&document, &SubmissionDocument::previewChanged, this, &FindingsPane::showSelected);
    connect(&document, &SubmissionDocument::replaced, m_filter, &QLineEdit::clear);
    refill();
}

QWidget* FindingsPane::makeButtons()
{
    m_unfold = addCommand(this, tr("Show each"), "file", {}, [this] {
        m_view->setCurrentIndex(m_model->index(0, 0, m_view->currentIndex().siblingAtColumn(0)));
    });
    m_unfold->setToolTip(tr("Open this row, and go to the first of its findings"));
    m_cause = addCommand(this, tr("Show the cause"), "file", {}, [this] { requestCause(); });
    m_cause->setToolTip(tr("Go to the folder, file and line at fault (Enter)"));
    QAction* copy = addCommand(this, tr("Copy"), "copy", {}, [this] { copySelected(); });
    copy->setToolTip(tr("Copy the finding as text, with its file and line (Ctrl+C)"));
    m_fix = addCommand(this, tr("Preview this fix"), "fix", {}, [this] {
        if (const Action* fix = offeredFix()) {
            emit fixRequested(std::string(fix->id));
        }
    });
    m_fix->setToolTip(tr("See what this fix does before anything is changed"));
    m_editForm = addCommand(this, tr("Edit in the form…"), "edit", {}, [this] { requestForm(); });
    m_editForm->setToolTip(tr("Fill this in here. Undo takes it back."));
    return widgetOf(row({actionButton(m_unfold), actionButton(m_editForm), actionButton(m_cause), actionButton(m_fix),
                         nullptr, actionButton(copy, ButtonStyle::IconOnly)}));
}

void FindingsPane::setFindings(FindingList list, Form form)
{
    m_list = std::move(list);
    m_form = form;
    constexpr std::size_t fewestToFilter = 4;
    m_filter->setVisible(form == Form::Full && m_list.findings.size() >= fewestToFilter);
    // A list of one would only repeat the card.
    m_view->setVisible(form == Form::Full || m_list.findings.size() > 1);
    refill();
}

void FindingsPane::select(const Finding& finding)
{
    if (!m_model->indexOf(finding).isValid()) {
        m_filter->clear();
    }
    if (const QModelIndex index = m_model->indexOf(finding); index.isValid()) {
        m_view->setCurrentIndex(index);
    }
}

const Finding* FindingsPane::selected() const
{
    const auto findings = m_model->itemsAt(m_view->currentIndex());
    return findings.empty() ? nullptr : findings.front();
}

const Action* FindingsPane::offeredFix() const
{
    const PreviewPtr& preview = m_document.preview();
    const Action* fix = preview && selected() ? preview->plan.actionFor(*selected()) : nullptr;
    return fix != nullptr && fix->losses > 0 && formPlace() ? nullptr : fix;
}

std::optional<FormPlace> FindingsPane::formPlace() const
{
    return selected() && m_document.isWritable() ? rowTargetOf(m_document, *selected()).form : std::nullopt;
}

void FindingsPane::requestForm()
{
    if (const auto place = formPlace()) {
        emit m_document.formRequested(*place);
    }
}

void FindingsPane::refill()
{
    const bool wasFolded = m_model->hasChildren(m_view->currentIndex().siblingAtColumn(0));
    const std::optional<Finding> earlier = selected() ? std::optional(*selected()) : std::nullopt;
    m_model->show(m_list, WordFilter(m_filter->isHidden() ? QString() : m_filter->text()));
    setEmptyText(m_view,
                 m_list.findings.empty() ? tr("No errors and no warnings.") : tr("Nothing matches the filter."));
    QModelIndex index = earlier ? m_model->indexOf(*earlier) : QModelIndex();
    if (wasFolded && index.parent().isValid()) {
        index = index.parent();
    }
    m_view->setCurrentIndex(index.isValid() ? index : m_model->index(0, 0));
    showSelected();
    fitList();
}

void FindingsPane::fitList()
{
    constexpr int mostCompactRows = 5;
    int rows = 0;

    for (int group = 0; group < m_model->rowCount(); ++group) {
        const QModelIndex index = m_model->index(group, 0);
        rows += 1 + (m_view->isExpanded(index) ? m_model->rowCount(index) : 0);
    }
    m_view->setRootIsDecorated(m_model->foldsAny());
    const auto heightOf = [this](int count) { return count * rowHeight(fontMetrics()) + 2 * m_view->frameWidth() + 2; };
    m_view->setMinimumHeight(heightOf(std::clamp(rows, 1, 3)));
    m_view->setMaximumHeight(m_form == Form::Full ? QWIDGETSIZE_MAX : heightOf(std::clamp(rows, 1, mostCompactRows)));
}

void FindingsPane::showSelected()
{
    const auto findings = m_model->itemsAt(m_view->currentIndex());
    m_card->setVisible(!findings.empty());
    m_buttons->setVisible(!findings.empty());
    if (!findings.empty()) {
        const bool folded = findings.size() > 1;
        m_card->setLines(folded ? foldedLines(findings) : findingLines(*findings.front(), offeredFix()));
        m_unfold->setVisible(folded);
        m_cause->setVisible(!folded && !placeOf(*findings.front()).empty());
        m_fix->setVisible(!folded && offeredFix() != nullptr);
        m_editForm->setVisible(!folded && formPlace().has_value());
    }
}

void FindingsPane::requestCause()
{
    if (selected()) {
        // A copy, because those who listen fill this list anew.
        emit causeRequested(Finding(*selected()));
    }
}

void FindingsPane::copySelected()
{
    std::string text;
    for (const Finding* finding : m_model->itemsAt(m_view->currentIndex())) {
        text += findingAsText(*finding);
    }
    QApplication::clipboard()->setText(qs(text));
}

void FindingsPane::resizeEvent(QResizeEvent* /*event*/)
{
    m_view->setColumnWidth(FindingsModel::Where, width() * 28 / 100);
}

} // namespace assay::ui::submission
