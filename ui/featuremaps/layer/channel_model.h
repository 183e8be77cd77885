// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/featuremaps/layer/colouring.h"

#include <QAbstractListModel>
#include <QCache>

namespace assay::ui::featuremaps {

/// The channels of the inspected layer, worst first. A thumbnail is read when a view first asks for it.
class ChannelModel : public QAbstractListModel {
    Q_OBJECT

public:
    static constexpr QSize thumbnailSize{72, 44};

    ChannelModel(LayerInspection& inspection, const Colouring& colouring, QObject* parent);

    int rowCount(const QModelIndex& parent = {}) const override;
    QVariant data(const QModelIndex& index, int role) const override;

    std::int64_t channelAt(int row) const { return m_channels[row].channel; }
    QModelIndex indexOf(std::int64_t channel) const;
    /// What the thumbnails show.
    Pane pane() const;

signals:
    /// Why there are no rows.
    void explained(const QString& text);

private:
    void measure();
    void followPlane();
    void setChannels(std::vector<compare::ChannelFigures> channels, const QString& explanation);
    void dropThumbnails();
    void readThumbnails();
    QString figureText(const compare::ChannelFigures& channel) const;

    LayerInspection& m_inspection;
    const Colouring& m_colouring;
    std::vector<compare::ChannelFigures> m_channels;
    std::optional<int> m_axis;
    double m_largestError = 0;
    /// What the thumbnails were made for. The plane is that of channel 0.
    compare::Plane m_plane;
    std::pair<Pane, compare::ColourMap> m_look;
    QCache<int, QImage> m_thumbnails{2048};
    /// Rows that views have asked for, the latest last.
    mutable std::vector<int> m_wanted;
    Job m_measuring{Pool::Bulk};
    Job m_reading{Pool::Interactive};
};

} // namespace assay::ui::featuremaps
