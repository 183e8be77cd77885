// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/channel_grid.h"

#include "ui/featuremaps/layer/channel_model.h"
#include "ui/widgets/controls.h"
#include "ui/widgets/labels.h"
#include "ui/widgets/views.h"

#include <QListView>
#include <QPainter>
#include <QStyledItemDelegate>

namespace assay::ui::featuremaps {
namespace {

/// A thumbnail above one line: the channel's number, and its score in grey.
class ChannelDelegate : public QStyledItemDelegate {
public:
    using QStyledItemDelegate::QStyledItemDelegate;

    QSize sizeHint(const QStyleOptionViewItem& option, const QModelIndex& /*index*/) const override
    {
        return ChannelModel::thumbnailSize + QSize(6, option.fontMetrics.height() + 7);
    }

    void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override
    {
        painter->save();
        if (option.state.testFlag(QStyle::State_Selected)) {
            painter->setPen(colour(Colour::Accent));
            painter->setBrush(tint(Colour::Accent, 0.2));
            painter->drawRect(option.rect.adjusted(0, 0, -1, -1));
        }
        const QRect frame(option.rect.topLeft() + QPoint(3, 3), ChannelModel::thumbnailSize);
        const auto image = index.data(Qt::DecorationRole).value<QImage>();
        QRect picture({}, image.isNull() ? frame.size() : image.deviceIndependentSize().toSize());
        picture.moveCenter(frame.center());
        painter->fillRect(picture.adjusted(-1, -1, 1, 1), colour(Colour::Line));
        painter->drawImage(picture, image);

        QFont font = option.font;
        font.setPointSizeF(font.pointSizeF() * 0.85);
        painter->setFont(font);
        const QString text = index.data().toString();
        QRect line(0, frame.bottom() + 2, QFontMetrics(font).horizontalAdvance(QString(text).remove(u'\n')) + 7,
                   option.fontMetrics.height());
        line.moveLeft(frame.center().x() - line.width() / 2);
        painter->setPen(index.data(Qt::ForegroundRole).value<QColor>());
        painter->drawText(line, Qt::AlignVCenter, text.section(u'\n', 0, 0));
        painter->setPen(colour(Colour::Muted));
        painter->drawText(line, Qt::AlignVCenter | Qt::AlignRight, text.section(u'\n', 1));
        painter->restore();
    }
};

} // namespace

ChannelGrid::ChannelGrid(LayerInspection& inspection, const Colouring& colouring)
    : m_inspection(inspection),
      m_model(new ChannelModel(inspection, colouring, this)),
      m_title(new ElidedLabel(TextStyle::Muted)),
      m_view(new QListView)
{
    m_view->setAccessibleName(tr("Channels"));
    m_view->setModel(m_model);
    m_view->setItemDelegate(new ChannelDelegate(m_view));
    m_view->setFlow(QListView::LeftToRight);
    m_view->setWrapping(true);
    m_view->setResizeMode(QListView::Adjust);
    m_view->setUniformItemSizes(true);
    m_view->setEditTriggers(QAbstractItemView::NoEditTriggers);
    m_view->setMinimumHeight(70);
    setLayout(column({m_title, m_view}));
    layout()->setSpacing(4);

    connect(m_view->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this](const QItemSelection& now) {
        const auto shown = m_inspection.channel();
        if (!now.isEmpty() && shown && shown->index != m_model->channelAt(now.first().top())) {
            m_inspection.setChannel(m_model->channelAt(now.first().top()));
        }
    });
    connect(m_model, &ChannelModel::explained, this, [this](const QString& text) {
        setEmptyText(m_view, text);
        follow();
    });
    connect(&inspection, &LayerInspection::planeChanged, this, &ChannelGrid::follow);
    connect(&inspection, &LayerInspection::examined, m_view->viewport(), qOverload<>(&QWidget::update));
    connect(&colouring, &Colouring::changed, this, &ChannelGrid::follow);
}

void ChannelGrid::follow()
{
    const auto channel = m_inspection.channel();
    QString title = tr("Channels");
    if (channel) {
        const QString name = m_inspection.axisName(channel->axis);
        const bool known = m_inspection.roleOf(channel->axis) != compare::AxisRole::Index;
        title = known ? name + u's' : tr("Along %1").arg(name.toLower());
    }
    if (channel && m_inspection.compared()) {
        title = tr("%1, worst first: %2").arg(title, paneName(m_model->pane()).toLower());
    }
    m_title->setText(title);
    setVisible(channel.has_value());
    if (channel) {
        m_view->setCurrentIndex(m_model->indexOf(channel->index));
    }
}

} // namespace assay::ui::featuremaps
