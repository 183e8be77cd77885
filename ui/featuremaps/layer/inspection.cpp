// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/inspection.h"

#include "ui/featuremaps/layer/slice_image.h"
#include "ui/widgets/strings.h"

namespace assay::ui::featuremaps {
namespace {

struct ReadSlice {
    compare::Slice slice;
    compare::ErrorProfiles profiles;
};

auto sliceReader(const compare::LayerPair& pair, const compare::ValueFilter& filter,
                 const compare::SliceRequest& request)
{
    return [=](Progress& progress) {
        ReadSlice read{orThrow(compare::readSlice(pair, request, progress, filter))};
        read.profiles = profilesOf(read.slice);
        return read;
    };
}

} // namespace

const compare::Cell* cellAt(const compare::Slice& slice, Place place)
{
    if (place.row < slice.firstRow || place.column < slice.firstColumn) {
        return nullptr;
    }
    const std::int64_t row = (place.row - slice.firstRow) / slice.rowStep;
    const std::int64_t column = (place.column - slice.firstColumn) / slice.columnStep;
    return row < slice.rows && column < slice.columns ? &slice.at(int(row), int(column)) : nullptr;
}

void LayerInspection::show(StudyPtr study, std::optional<std::size_t> layer, std::optional<std::int64_t> channel)
{
    const compare::LayerResult* next = layer ? &study->comparison.layers[*layer] : nullptr;
    if (study != m_study || next != m_layer) {
        m_pair.reset();
    }
    m_study = std::move(study);
    m_layer = next;
    display(channel);
}

void LayerInspection::display(std::optional<std::int64_t> channel)
{
    const compare::PairResult before = std::exchange(m_shown, tensorsToShow());
    const tensors::Layer* tensor = m_shown.reference;
    const bool stillOpen =
        m_pair && m_problem.isEmpty() && tensor == before.reference && m_shown.candidate == before.candidate;
    const std::string name = tensor ? m_layer->name() : std::string();
    m_wantedToken.reset();
    m_findingToken.abandon();
    if (std::exchange(m_name, name) != name || !tensor || tensor->shape != m_shape || channel) {
        m_shape = tensor ? tensor->shape : tensors::Shape();
        const bool hasValues = tensor && tensor->count() > 0;
        const auto axis = hasValues && m_layer->channelAxis < std::ssize(m_shape) ? m_layer->channelAxis : std::nullopt;
        m_plane = hasValues ? compare::defaultPlane(m_shape, axis) : compare::Plane();
        if (axis) {
            m_plane.position[*axis] = std::min(channel.value_or(m_shown.worstChannel.value_or(0)), m_shape[*axis] - 1);
        }
        m_channelChosen = channel.has_value();
        m_planeChosen = false;
        m_pickChosen = false;
    }
    if (stillOpen) {
        emit planeChanged();
        read();
    } else {
        open();
    }
}

void LayerInspection::open()
{
    m_pair.reset();
    examine();
    read();
    emit layerChanged();
    emit planeChanged();
    if (m_layer && !m_shown.reference) {
        return giveUp(tr("This input has no such layer."));
    }
    if (!m_layer || m_shown.reference->count() == 0) {
        return giveUp(m_layer ? tr("This layer has no values.") : tr("No layer is selected."));
    }
    m_reading.start(
        [study = m_study, shown = m_shown, both = compared()](Progress& progress) {
            return both ? openPair(shown, progress)
                        : compare::LayerPair::open(*shown.reference, *shown.reference, {}, progress);
        },
        [this](Result<compare::LayerPair> pair) {
            if (!pair) {
                return giveUp(qs(pair.error().message()));
            }
            m_pair = std::move(*pair);
            read();
            emit layerChanged();
            findToken();
        });
}

void LayerInspection::read()
{
    m_problem.clear();
    m_overview.reset();
    m_detail.reset();
    m_detailRequest.reset();
    m_readingDetail.abandon();
    if (!m_pickChosen) {
        m_picked.reset();
    }
    readPatch();
    emit valuesChanged();
    if (!m_pair) {
        return;
    }
    const compare::Extent across{.mostCells = m_plane.rowAxis ? 512 : 4096};
    m_reading.start(sliceReader(*m_pair, m_shown.filter, request({}, across)), [this](Result<ReadSlice> slice) {
        if (!slice) {
            return giveUp(qs(slice.error().message()));
        }
        m_overview = std::move(slice->slice);
        m_profiles[0] = std::move(slice->profiles);
        emit valuesChanged();
        if (!m_pickChosen) {
            pickWorst();
        }
    });
}

void LayerInspection::giveUp(const QString& problem)
{
    m_reading.abandon();
    m_problem = problem;
    m_overview.reset();
    m_detail.reset();
    emit valuesChanged();
}

compare::SliceRequest LayerInspection::request(compare::Extent rows, compare::Extent columns) const
{
    return {m_plane, rows, columns, m_mode, tolerance()};
}

void LayerInspection::turnTo(compare::Plane plane)
{
    if (plane == m_plane) {
        return;
    }
    m_pickChosen = m_pickChosen && plane.rowAxis == m_plane.rowAxis && plane.columnAxis == m_plane.columnAxis;
    m_plane = std::move(plane);
    emit planeChanged();
    if (m_pair) {
        read();
    }
}

void LayerInspection::setRowAxis(std::optional<int> axis)
{
    if (axis != m_plane.columnAxis) {
        turnTo({axis, m_plane.columnAxis, m_plane.position});
    } else if (m_plane.rowAxis) {
        turnTo({axis, m_plane.rowAxis, m_plane.position});
    }
}

void LayerInspection::setColumnAxis(int axis)
{
    turnTo({axis == m_plane.rowAxis ? m_plane.columnAxis : m_plane.rowAxis, axis, m_plane.position});
}

void LayerInspection::setPosition(int axis, std::int64_t index)
{
    compare::Plane plane = m_plane;
    plane.position[axis] = std::clamp<std::int64_t>(index, 0, m_shape[axis] - 1);
    m_channelChosen = true;
    m_planeChosen = true;
    turnTo(std::move(plane));
}

std::optional<compare::Channel> LayerInspection::channel() const
{
    std::optional<compare::Channel> found;
    for (int axis = 0; axis < std::ssize(m_plane.position); ++axis) {
        const bool across = axis != m_plane.rowAxis && axis != m_plane.columnAxis && m_shape[axis] > 1;
        if (across && (!found || found->axis != m_layer->channelAxis)) {
            found = {axis, m_plane.position[axis]};
        }
    }
    return found;
}

void LayerInspection::setChannel(std::int64_t index)
{
    if (const auto current = channel()) {
        setPosition(current->axis, index);
    }
}

void LayerInspection::suggestChannel(std::int64_t index)
{
    if (const auto current = channel(); current && !m_channelChosen && !m_pickChosen) {
        compare::Plane plane = m_plane;
        plane.position[current->axis] = index;
        m_channelChosen = true;
        turnTo(std::move(plane));
    }
}

void LayerInspection::suggestPlane(std::uint64_t index)
{
    if (const auto current = channel(); current && !m_planeChosen && !m_pickChosen) {
        compare::Plane plane = planeThrough(index);
        plane.position[current->axis] = current->index;
        turnTo(std::move(plane));
    }
}

void LayerInspection::setMode(compare::DifferenceMode mode)
{
    if (std::exchange(m_mode, mode) != mode) {
        emit modeChanged();
        if (m_pair) {
            read();
        }
    }
}

compare::Tolerance LayerInspection::tolerance() const
{
    return m_study ? m_study->comparison.options.tolerance : compare::Tolerance();
}

double LayerInspection::differenceOf(const compare::Sample& sample) const
{
    return compare::differenceOf(sample.reference, sample.candidate, m_mode, tolerance());
}

void LayerInspection::readDetail(compare::Extent rows, compare::Extent columns)
{
    if (!m_overview || m_detailRequest == request(rows, columns)) {
        return;
    }
    m_detailRequest = request(rows, columns);
    m_readingDetail.start(sliceReader(*m_pair, m_shown.filter, *m_detailRequest), [this](Result<ReadSlice> slice) {
        if (!slice) {
            return giveUp(qs(slice.error().message()));
        }
        m_detail = std::move(slice->slice);
        m_profiles[1] = std::move(slice->profiles);
        emit valuesChanged();
    });
}

const compare::Cell* LayerInspection::finestCell(Place place) const
{
    const compare::Cell* fine = m_detail ? cellAt(*m_detail, place) : nullptr;
    return fine || !m_overview ? fine : cellAt(*m_overview, place);
}

void LayerInspection::pick(Place place)
{
    if (m_pair) {
        m_picked = {std::clamp<std::int64_t>(place.row, 0, rows() - 1),
                    std::clamp<std::int64_t>(place.column, 0, columns() - 1)};
        m_pickChosen = true;
        readPatch();
    }
}

void LayerInspection::pickWorst()
{
    const auto worst = std::ranges::max_element(
        m_overview->cells, {}, [](const compare::Cell& cell) { return cell.leftOut ? -1 : weightOf(cell.difference); });
    m_picked = placeOf(worst->worst.index);
    readPatch();
}

compare::Plane LayerInspection::planeThrough(std::uint64_t index) const
{
    compare::Plane plane = m_plane;
    const tensors::Shape position = tensors::positionOf(index, m_shape);
    for (int axis = 0; axis < std::ssize(position); ++axis) {
        if (axis != plane.rowAxis && axis != plane.columnAxis) {
            plane.position[axis] = position[axis];
        }
    }
    return plane;
}

void LayerInspection::goTo(std::uint64_t index)
{
    if (m_pair) {
        turnTo(planeThrough(index));
        pick(placeOf(index));
        emit pickWanted();
    }
}

Place LayerInspection::placeOf(std::uint64_t index) const
{
    const tensors::Shape position = tensors::positionOf(index, m_shape);
    return {m_plane.rowAxis ? position[*m_plane.rowAxis] : 0, m_plane.columnAxis ? position[*m_plane.columnAxis] : 0};
}

void LayerInspection::readPatch()
{
    m_patch.reset();
    m_readingPatch.abandon();
    emit pickChanged();
    if (!m_pair || !m_picked) {
        return;
    }
    const auto around = [](std::int64_t centre) {
        return compare::Extent{std::max<std::int64_t>(centre - patchRadius, 0), 2 * patchRadius + 1};
    };
    m_readingPatch.start(sliceReader(*m_pair, m_shown.filter, request(around(m_picked->row), around(m_picked->column))),
                         [this](Result<ReadSlice> slice) {
                             if (!slice) {
                                 return giveUp(qs(slice.error().message()));
                             }
                             m_patch = std::move(slice->slice);
                             emit pickChanged();
                         });
}

} // namespace assay::ui::featuremaps
