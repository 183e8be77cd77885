// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/channel_model.h"

#include "core/base/limits.h"
#include "core/base/text.h"
#include "ui/featuremaps/layer/rulers.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/strings.h"

#include <cmath>

namespace assay::ui::featuremaps {
namespace {

/// Differences share `scale`, so that a faulty channel stands out. Values each have their own range.
QImage thumbnailOf(const compare::LayerPair& pair, const compare::ValueFilter& filter,
                   const compare::SliceRequest& request, Pane pane, ColourScale scale, Progress& progress)
{
    const compare::Slice slice = orThrow(compare::readSlice(pair, request, progress, filter));
    const QRectF window(0, 0, double(request.plane.columns(pair.shape())), double(request.plane.rows(pair.shape())));
    if (pane != Pane::Difference) {
        scale.range = rangeOf(slice, window, {pane}).value_or(compare::Range());
    }
    const QSize size = window.size().scaled(ChannelModel::thumbnailSize, Qt::KeepAspectRatio).toSize();
    QImage image = sliceImage(slice, window, size.expandedTo({24, 24}) * 2, pane, scale);
    image.setDevicePixelRatio(2);
    return image;
}

} // namespace

ChannelModel::ChannelModel(LayerInspection& inspection, const Colouring& colouring, QObject* parent)
    : QAbstractListModel(parent), m_inspection(inspection), m_colouring(colouring)
{
    connect(&inspection, &LayerInspection::layerChanged, this, &ChannelModel::measure);
    connect(&inspection, &LayerInspection::planeChanged, this, &ChannelModel::followPlane);
    connect(&inspection, &LayerInspection::modeChanged, this, &ChannelModel::dropThumbnails);
    connect(&colouring, &Colouring::changed, this, [this] {
        if (m_look != std::pair(pane(), m_colouring.scale(pane()).map)) {
            dropThumbnails();
        }
    });
}

int ChannelModel::rowCount(const QModelIndex& parent) const
{
    return parent.isValid() ? 0 : int(m_channels.size());
}

QVariant ChannelModel::data(const QModelIndex& index, int role) const
{
    const compare::ChannelFigures& channel = m_channels[index.row()];
    if (role == Qt::DisplayRole) {
        return (QString::number(channel.channel) + u'\n' + figureText(channel)).trimmed();
    }
    if (role == Qt::ToolTipRole && m_inspection.compared()) {
        compare::PairResult alone{.status = compare::Status::Compared, .figures = channel.figures};
        // The pairs that are left out were read as NaN.
        alone.figures.nan = std::min(alone.figures.nan, m_inspection.shown().figures.nan);
        QStringList lines = figurePhrases(alone);
        lines.prepend(tr("%1 %2, score %3")
                          .arg(m_inspection.axisName(*m_axis))
                          .arg(channel.channel)
                          .arg(decibelText(channel.score)));
        return lines.join(u'\n');
    }
    if (role == Qt::ForegroundRole) {
        return colour(holdsIndex(m_inspection.wrongAlong(m_axis), channel.channel) ? Colour::Error : Colour::Text);
    }
    if (role == Qt::DecorationRole) {
        if (const QImage* image = m_thumbnails.object(index.row())) {
            return *image;
        }
        std::erase(m_wanted, index.row());
        m_wanted.push_back(index.row());
        QMetaObject::invokeMethod(const_cast<ChannelModel*>(this), &ChannelModel::readThumbnails, Qt::QueuedConnection);
    }
    return {};
}

QString ChannelModel::figureText(const compare::ChannelFigures& channel) const
{
    if (!m_inspection.compared()) {
        return {};
    }
    if (channel.figures.newNan > 0 || channel.figures.newInf > 0) {
        return qs(channel.figures.newNan > 0 ? "NaN" : "Inf");
    }
    return std::isfinite(channel.score) ? qs("%1 dB").arg(qRound(channel.score)) : decibelText(channel.score);
}

QModelIndex ChannelModel::indexOf(std::int64_t channel) const
{
    return index(int(std::ranges::find(m_channels, channel, &compare::ChannelFigures::channel) - m_channels.begin()));
}

Pane ChannelModel::pane() const
{
    const compare::Figures& figures = m_inspection.shown().figures;
    const bool differs = m_inspection.compared() && (figures.absoluteMax > 0 || figures.strays() > 0);
    return differs ? m_colouring.solo().value_or(Pane::Difference) : Pane::Reference;
}

void ChannelModel::measure()
{
    m_measuring.abandon();
    const auto channel = m_inspection.channel();
    m_axis = channel ? std::optional(channel->axis) : std::nullopt;
    if (!m_inspection.pair() || !channel) {
        return setChannels({}, {});
    }
    if (const std::int64_t count = m_inspection.shape()[channel->axis]; count > limits::channels) {
        return setChannels({}, tr("%1 are too many to list.").arg(qs(counted(count, "channel"))));
    }
    setChannels({}, tr("Measuring the channels…"));
    m_measuring.start([pair = m_inspection.judgedPair(), axis = channel->axis, tolerance = m_inspection.tolerance()](
                          Progress& progress) { return compare::channelFigures(pair, axis, tolerance, progress); },
                      [this](Result<std::vector<compare::ChannelFigures>> channels) {
                          if (!channels) {
                              return setChannels({}, qs(channels.error().message()));
                          }
                          m_inspection.suggestChannel(channels->front().channel);
                          setChannels(std::move(*channels), {});
                      });
}

void ChannelModel::followPlane()
{
    const auto channel = m_inspection.channel();
    compare::Plane plane = m_inspection.plane();
    if (channel) {
        plane.position[channel->axis] = 0;
    }
    const bool turned = std::exchange(m_plane, plane) != plane;
    if (m_axis != (channel ? std::optional(channel->axis) : std::nullopt)) {
        measure();
    } else if (turned) {
        dropThumbnails();
    }
}

void ChannelModel::setChannels(std::vector<compare::ChannelFigures> channels, const QString& explanation)
{
    beginResetModel();
    m_channels.clear();
    dropThumbnails();
    m_channels = std::move(channels);
    endResetModel();
    emit explained(explanation);
}

void ChannelModel::dropThumbnails()
{
    m_reading.abandon();
    m_wanted.clear();
    m_thumbnails.clear();
    m_look = {pane(), m_colouring.scale(pane()).map};
    if (!m_channels.empty()) {
        emit dataChanged(index(0), index(rowCount() - 1), {Qt::DecorationRole});
    }
}

void ChannelModel::readThumbnails()
{
    if (m_reading.running() || m_wanted.empty()) {
        return;
    }
    // A few at a time, the latest first: rows that have scrolled past are asked for again if they come back.
    constexpr std::ptrdiff_t batch = 12;
    constexpr std::ptrdiff_t remembered = 512;
    std::vector<std::pair<int, compare::SliceRequest>> requests;
    m_wanted.erase(m_wanted.begin(), m_wanted.end() - std::min(std::ssize(m_wanted), remembered));
    for (; !m_wanted.empty() && std::ssize(requests) < batch; m_wanted.pop_back()) {
        compare::SliceRequest request{
            m_plane, {.mostCells = 64}, {.mostCells = 64}, m_inspection.mode(), m_inspection.tolerance()};
        request.plane.position[*m_axis] = channelAt(m_wanted.back());
        requests.emplace_back(m_wanted.back(), request);
    }
    const bool relative = m_inspection.mode() == compare::DifferenceMode::Relative;
    const compare::Range errors{0, relative ? 100 : m_inspection.shown().figures.absoluteMax};
    const ColourScale scale =
        pane() == Pane::Difference ? differenceScale(m_inspection.mode(), errors) : m_colouring.scale(pane());
    m_reading.start(
        [pair = *m_inspection.pair(), filter = m_inspection.shown().filter, requests, pane = pane(),
         scale](Progress& progress) {
            std::map<int, QImage> images;
            for (const auto& [row, request] : requests) {
                images[row] = thumbnailOf(pair, filter, request, pane, scale, progress);
            }
            return images;
        },
        [this](const Result<std::map<int, QImage>>& images) {
            if (!images) {
                return setChannels({}, qs(images.error().message()));
            }
            for (const auto& [row, image] : *images) {
                m_thumbnails.insert(row, new QImage(image));
                std::erase(m_wanted, row);
                emit dataChanged(index(row), index(row), {Qt::DecorationRole});
            }
            readThumbnails();
        });
}

} // namespace assay::ui::featuremaps
