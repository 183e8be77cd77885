// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/preview/changes_pane.h"

#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/strings.h"
#include "ui/widgets/views.h"

#include <QCheckBox>
#include <QScopedValueRollback>
#include <QScrollBar>
#include <QTreeView>

namespace assay::ui::submission {

ChangesPane::ChangesPane()
    : m_model(new ChangesModel(this)), m_view(new QTreeView), m_changesOnly(new QCheckBox(tr("Changes only")))
{
    setUpTree(m_view, tr("Before and after"));
    m_view->setModel(m_model);
    m_view->setTextElideMode(Qt::ElideMiddle);
    setSampleWidths(m_view->header(), {"", "MMi 00 incomplete", "MMi incomplete, run added", "000,000 Samples/s"});
    m_changesOnly->setChecked(true);
    m_changesOnly->setToolTip(tr("Leave out the models that stay as they are"));

    QVBoxLayout* layout = column();
    QHBoxLayout* heading = row({plainLabel(tr("Before and after"), TextStyle::Heading), nullptr, m_changesOnly});
    heading->addStrut(rowHeight(fontMetrics()) + 2);
    layout->addLayout(heading);
    layout->addWidget(m_view);
    setLayout(layout);

    connect(m_changesOnly, &QCheckBox::toggled, this, &ChangesPane::refill);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentRowChanged, this, [this](const QModelIndex& index) {
        if (!m_revealing && index.isValid() && m_model->rowAt(index).change) {
            emit chosen(m_model->rowAt(index).change->actionId);
        }
    });
}

void ChangesPane::setPreview(PreviewPtr preview)
{
    if (preview != m_preview) {
        const int scrolled = m_view->verticalScrollBar()->value();
        m_preview = std::move(preview);
        refill();
        m_view->verticalScrollBar()->setValue(scrolled);
    }
}

void ChangesPane::refill()
{
    const bool all = !m_changesOnly->isChecked();
    m_model->noteLosses(m_preview ? std::span(m_preview->plan.changes) : std::span<const ResultChange>());
    m_model->show(m_preview ? std::shared_ptr<const Outline>(m_preview, &m_preview->outline) : nullptr,
                  [all](const OutlineRow& row) { return all || row.affected; });
    m_view->expandAll();
    setEmptyText(m_view, m_preview ? tr("No result and no verdict changes.") : QString());
}

void ChangesPane::reveal(const std::string& actionId, const std::string& path)
{
    if (!m_preview) {
        return;
    }
    const QScopedValueRollback revealing(m_revealing, true);
    const auto& changes = m_preview->plan.changes;
    const auto change = std::ranges::find(changes, actionId, &ResultChange::actionId);
    std::string_view target = path;
    if (change != changes.end()) {
        target = change->after.empty() ? change->before : change->after;
    }
    m_view->setCurrentIndex(m_model->indexOf(m_preview->outline.nearest(target)));
}

} // namespace assay::ui::submission
