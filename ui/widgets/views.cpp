// SPDX-License-Identifier: GPL-3.0-only
#include "ui/widgets/views.h"

#include "ui/widgets/theme.h"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTableView>
#include <QTreeView>

namespace assay::ui {
namespace {

/// Paints over a view that has no rows.
class EmptyText : public QObject {
    Q_OBJECT

public:
    explicit EmptyText(QAbstractItemView* view) : QObject(view), m_view(view)
    {
        view->viewport()->installEventFilter(this);
    }

    QString text;

protected:
    bool eventFilter(QObject* /*watched*/, QEvent* event) override
    {
        if (event->type() != QEvent::Paint || (m_view->model() && m_view->model()->rowCount(m_view->rootIndex()) > 0)) {
            return false;
        }
        QPainter painter(m_view->viewport());
        painter.setPen(colour(Colour::Muted));
        painter.drawText(m_view->viewport()->rect().adjusted(gap::large, 0, -gap::large, 0),
                         Qt::AlignCenter | Qt::TextWordWrap, text);
        return true;
    }

private:
    QAbstractItemView* m_view;
};

class ElidingDelegate : public QStyledItemDelegate {
public:
    ElidingDelegate(Qt::TextElideMode mode, QObject* parent) : QStyledItemDelegate(parent), m_mode(mode) {}

protected:
    void initStyleOption(QStyleOptionViewItem* option, const QModelIndex& index) const override
    {
        QStyledItemDelegate::initStyleOption(option, index);
        option->textElideMode = m_mode;
    }

private:
    Qt::TextElideMode m_mode;
};

class WrappingDelegate : public QStyledItemDelegate {
public:
    explicit WrappingDelegate(QTreeView* view) : QStyledItemDelegate(view), m_view(view) {}

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QSize size = QStyledItemDelegate::sizeHint(option, index);
        if (size.width() > m_view->columnWidth(index.column())) {
            size.rheight() += option.fontMetrics.lineSpacing();
        }
        return size;
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        QStyleOptionViewItem wrapped = option;
        wrapped.features |= QStyleOptionViewItem::WrapText;
        QStyledItemDelegate::paint(painter, wrapped, index);
    }

private:
    QTreeView* m_view;
};

void copySelectedRows(const QAbstractItemView& view)
{
    if (!view.selectionModel()) {
        return;
    }
    QStringList lines;
    for (const QModelIndex& first : view.selectionModel()->selectedRows()) {
        QStringList cells;
        for (int column = 0; column < view.model()->columnCount(first.parent()); ++column) {
            cells.append(first.siblingAtColumn(column).data().toString());
        }
        lines.append(cells.join(u'\t'));
    }
    QApplication::clipboard()->setText(lines.join(u'\n'));
}

void setUpView(QAbstractItemView* view, QHeaderView* header, const QString& name)
{
    view->setAccessibleName(name);
    view->setSelectionBehavior(QAbstractItemView::SelectRows);
    view->setSelectionMode(QAbstractItemView::SingleSelection);
    view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    view->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
    view->setTabKeyNavigation(false);
    view->setIconSize({16, 16});
    header->setHighlightSections(false);
    header->setDefaultAlignment(Qt::AlignLeft | Qt::AlignVCenter);
    header->setResizeContentsPrecision(100);

    auto* copy = new QAction(QObject::tr("Copy the selected row"), view);
    copy->setObjectName("copy");
    copy->setShortcut(QKeySequence::Copy);
    copy->setShortcutContext(Qt::WidgetShortcut);
    QObject::connect(copy, &QAction::triggered, view, [view] { copySelectedRows(*view); });
    view->addAction(copy);
}

void fitSections(QHeaderView* header, int stretched)
{
    constexpr int widest = 320;
    header->setStretchLastSection(false);
    header->setSectionResizeMode(QHeaderView::Interactive);
    header->resizeSections(QHeaderView::ResizeToContents);
    for (int section = 0; section < header->count(); ++section) {
        header->resizeSection(section, std::min(header->sectionSize(section), widest));
    }
    if (stretched >= 0 && stretched < header->count()) {
        header->setSectionResizeMode(stretched, QHeaderView::Stretch);
    }
}

} // namespace

void setUpTree(QTreeView* view, const QString& name)
{
    setUpView(view, view->header(), name);
    view->setUniformRowHeights(true);
    view->setAllColumnsShowFocus(true);
}

void setUpTable(QTreeView* view, const QString& name)
{
    setUpTree(view, name);
    view->setRootIsDecorated(false);
    view->setItemsExpandable(false);
}

void setUpTable(QTableView* view, const QString& name)
{
    setUpView(view, view->horizontalHeader(), name);
    view->setShowGrid(false);
    view->setWordWrap(false);
    view->verticalHeader()->hide();
    view->verticalHeader()->setDefaultSectionSize(rowHeight(view->fontMetrics()));
}

void fitColumns(QTreeView* view, int stretched)
{
    fitSections(view->header(), stretched);
}

void fitColumns(QTableView* view, int stretched)
{
    fitSections(view->horizontalHeader(), stretched);
}

void setSampleWidths(QHeaderView* header, std::initializer_list<const char*> samples)
{
    header->setStretchLastSection(false);
    int section = 0;
    for (const char* sample : samples) {
        const int width = header->fontMetrics().horizontalAdvance(QString::fromUtf8(sample));
        header->setSectionResizeMode(section, width == 0 ? QHeaderView::Stretch : QHeaderView::Interactive);
        header->resizeSection(section++, width + gap::large);
    }
}

QVariant cellAlignment(bool isNumber)
{
    return static_cast<int>(Qt::AlignVCenter | (isNumber ? Qt::AlignRight : Qt::AlignLeft));
}

void setEmptyText(QAbstractItemView* view, const QString& text)
{
    auto* painter = view->findChild<EmptyText*>(QString(), Qt::FindDirectChildrenOnly);
    (painter ? painter : new EmptyText(view))->text = text;
    view->viewport()->update();
}

void wrapColumn(QTreeView* view, int column)
{
    view->setUniformRowHeights(false);
    view->setItemDelegateForColumn(column, new WrappingDelegate(view));
    QObject::connect(view->header(), &QHeaderView::sectionResized, view, &QTreeView::doItemsLayout,
                     Qt::QueuedConnection);
}

void setElideMode(QAbstractItemView* view, int column, Qt::TextElideMode mode)
{
    view->setItemDelegateForColumn(column, new ElidingDelegate(mode, view));
}

void setCopyHandler(QAbstractItemView* view, std::function<void()> copy)
{
    auto* action = view->findChild<QAction*>(QStringLiteral("copy"), Qt::FindDirectChildrenOnly);
    QObject::disconnect(action, &QAction::triggered, view, nullptr);
    QObject::connect(action, &QAction::triggered, view, std::move(copy));
}

int rowHeight(const QFontMetrics& metrics)
{
    return metrics.height() + gap::medium;
}

} // namespace assay::ui

#include "views.moc"
