// SPDX-License-Identifier: GPL-3.0-only
#include "ui/coverage/pair_matrix.h"

#include "ui/coverage/pair_model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"

#include <QHeaderView>
#include <QPainter>
#include <QStyledItemDelegate>
#include <QTableView>

namespace assay::ui::coverage {
namespace {

/// How one pair looks. Two sets each own half of the cell, so they differ in place as well as in colour.
struct PairMark {
    bool inFirst = false;
    bool inSecond = false;
    bool overlay = false;
    bool reachable = true;

    void paint(QPainter& painter, const QRectF& cell) const
    {
        const QRectF box = cell.adjusted(1, 1, -1, -1);
        painter.save();
        painter.setPen(Qt::NoPen);
        if (inFirst && !overlay) {
            painter.fillRect(box, seriesColour(0));
        } else if (reachable || inFirst || inSecond) {
            painter.fillRect(box, tint(Colour::Muted));
        } else {
            painter.fillRect(QRectF(box.center() - QPointF(3, 0.5), QSizeF(6, 1)), colour(Colour::Muted));
        }
        painter.setRenderHint(QPainter::Antialiasing);
        if (inFirst && overlay) {
            painter.setBrush(seriesColour(0));
            painter.drawPolygon(QPolygonF({box.topLeft(), box.topRight(), box.bottomLeft()}));
        }
        if (inSecond && overlay) {
            painter.setBrush(seriesColour(1));
            painter.drawPolygon(QPolygonF({box.bottomRight(), box.topRight(), box.bottomLeft()}));
        }
        painter.restore();
    }
};

class PairDelegate : public QStyledItemDelegate {
public:
    explicit PairDelegate(PairModel* model) : QStyledItemDelegate(model), m_model(model) {}

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        PairMark{index.data(PairModel::InFirstRole).toBool(), index.data(PairModel::InSecondRole).toBool(),
                 m_model->isOverlay(), index.data(PairModel::ReachableRole).toBool()}
            .paint(*painter, option.rect);
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->setPen(QPen(colour(Colour::Text), 2));
            painter->drawRect(option.rect.adjusted(1, 1, -1, -1));
        }
    }

private:
    PairModel* m_model;
};

/// Names in small type, upright along the top, so that 22 of them fit either way.
class OperatorHeader : public QHeaderView {
public:
    OperatorHeader(Qt::Orientation orientation, QWidget* parent) : QHeaderView(orientation, parent)
    {
        m_font.setPointSizeF(m_font.pointSizeF() * 0.85);
        setMinimumSectionSize(QFontMetrics(m_font).ascent());
        setSectionResizeMode(Stretch);
    }

protected:
    QSize sectionSizeFromContents(int section) const override
    {
        const QSize size(QFontMetrics(m_font).horizontalAdvance(nameAt(section)) + 2 * gap::small, 1);
        return orientation() == Qt::Horizontal ? size.transposed() : size;
    }

    void paintSection(QPainter* painter, const QRect& rect, int section) const override
    {
        const QModelIndex current = selectionModel()->currentIndex();
        const bool top = orientation() == Qt::Horizontal;
        painter->setFont(m_font);
        painter->setPen(colour(section == (top ? current.column() : current.row()) ? Colour::Text : Colour::Muted));
        if (top) {
            painter->translate(rect.bottomLeft());
            painter->rotate(-90);
            painter->drawText(QRect(gap::small / 2, 0, rect.height(), rect.width()),
                              Qt::AlignVCenter | Qt::TextDontClip, nameAt(section));
        } else {
            painter->drawText(rect.adjusted(0, 0, -gap::small, 0), Qt::AlignRight | Qt::AlignVCenter | Qt::TextDontClip,
                              nameAt(section));
        }
    }

private:
    QString nameAt(int section) const { return model()->headerData(section, orientation()).toString(); }

    QFont m_font = font();
};

class PairKey : public QWidget {
public:
    explicit PairKey(const PairModel* model) : m_model(model) { setFixedHeight(fontMetrics().height()); }

protected:
    void paintEvent(QPaintEvent* /*event*/) override
    {
        std::vector<std::pair<PairMark, QString>> entries{{{true}, PairMatrix::tr("Covered")}};
        if (m_model->isOverlay()) {
            entries = {{{true, false, true}, PairMatrix::tr("In A")}, {{false, true, true}, PairMatrix::tr("In B")}};
        }
        entries.emplace_back(PairMark(), PairMatrix::tr("Not covered"));
        entries.emplace_back(PairMark{.reachable = false}, PairMatrix::tr("Ranks do not fit"));
        QPainter painter(this);
        painter.setPen(colour(Colour::Muted));
        int x = 0;
        for (const auto& [mark, text] : entries) {
            painter.fillRect(x, 0, height(), height(), colour(Colour::Surface));
            mark.paint(painter, QRectF(x, 0, height(), height()));
            x += height() + gap::small;
            painter.drawText(QRect(x, 0, width(), height()), Qt::AlignVCenter, text);
            x += fontMetrics().horizontalAdvance(text) + gap::large;
        }
    }

private:
    const PairModel* m_model;
};

} // namespace

PairMatrix::PairMatrix()
    : m_model(new PairModel(this)), m_view(new QTableView), m_key(new PairKey(m_model)), m_caption(new ElidedLabel)
{
    m_view->setHorizontalHeader(new OperatorHeader(Qt::Horizontal, m_view));
    m_view->setVerticalHeader(new OperatorHeader(Qt::Vertical, m_view));
    m_view->setModel(m_model);
    m_view->setItemDelegate(new PairDelegate(m_model));
    m_view->setAccessibleName(tr("Pairs of operators"));
    m_view->setShowGrid(false);
    m_view->setCornerButtonEnabled(false);
    m_view->setTabKeyNavigation(false);
    m_view->setSelectionMode(QTableView::SingleSelection);
    QVBoxLayout* layout = column({m_caption, m_view, m_key});
    layout->setSpacing(gap::small - 2);
    setLayout(layout);
    connect(m_view->selectionModel(), &QItemSelectionModel::currentChanged, this, &PairMatrix::describeCurrent);
}

void PairMatrix::setSets(const ShownSets& sets)
{
    m_model->setSets(sets);
    m_key->update();
    describeCurrent();
}

void PairMatrix::select(Operator producer, Operator consumer)
{
    m_view->setCurrentIndex(m_model->index(int(producer), int(consumer)));
}

void PairMatrix::describeCurrent()
{
    const QString text = m_view->currentIndex().data(Qt::AccessibleTextRole).toString();
    m_caption->setText(text.isEmpty() ? tr("Pairs: the operator of a row feeds that of a column") : text);
    m_view->horizontalHeader()->viewport()->update();
    m_view->verticalHeader()->viewport()->update();
}

} // namespace assay::ui::coverage
