// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/slice.h"

#include "core/base/parallel.h"

#include <algorithm>
#include <array>
#include <cmath>
#include <utility>

namespace assay::compare {
namespace {

constexpr std::int64_t sliceReadValues = 8192;
/// Values further apart than this are cheaper to read one by one.
constexpr std::int64_t widestGap = 512;

/// One direction of a window: its values, how they fold into cells, and how far apart both lie in memory.
struct Sweep {
    std::int64_t first = 0;
    std::int64_t count = 0;
    std::int64_t step = 1;
    std::int64_t stride = 0;
    std::int64_t cellStride = 1;

    std::int64_t cells() const { return (count + step - 1) / step; }
};

Sweep sweepOf(const Extent& extent, const tensors::Shape& shape, std::optional<int> axis)
{
    const std::int64_t length = axis ? shape[*axis] : 1;
    const std::int64_t most = std::max(extent.mostCells, 1);
    Sweep sweep{std::clamp<std::int64_t>(extent.first, 0, length)};
    const std::int64_t wanted = std::max<std::int64_t>(extent.count, 0) + std::min<std::int64_t>(extent.first, 0);
    sweep.count = std::clamp<std::int64_t>(wanted, 0, length - sweep.first);
    sweep.step = std::max<std::int64_t>(1, (sweep.count + most - 1) / most);
    sweep.stride = axis ? tensors::stridesOf(shape)[*axis] : 0;
    return sweep;
}

/// The number of the plane's first element.
std::int64_t originOf(const Plane& plane, const tensors::Shape& shape)
{
    const auto isAxis = [&](std::optional<int> axis) { return !axis || (*axis >= 0 && *axis < std::ssize(shape)); };
    tensors::Shape position = plane.position;
    position.resize(shape.size());
    bool inside =
        isAxis(plane.rowAxis) && isAxis(plane.columnAxis) && !(plane.rowAxis && plane.rowAxis == plane.columnAxis);
    for (int axis = 0; axis < std::ssize(shape); ++axis) {
        position[axis] = axis == plane.rowAxis || axis == plane.columnAxis ? 0 : position[axis];
        inside = inside && position[axis] >= 0 && position[axis] < std::max<std::int64_t>(shape[axis], 1);
    }
    if (!inside) {
        throwFailure("A layer of the shape {} has no such plane.", tensors::formatShape(shape));
    }
    return static_cast<std::int64_t>(tensors::flatIndexOf(position, shape));
}

bool outweighs(double value, double held)
{
    return !std::isnan(held) && !(std::abs(value) <= std::abs(held));
}

void foldInto(Cell& cell, const Sample& sample, double difference, bool leftOut, bool isFirst)
{
    if (leftOut && !isFirst) {
        return;
    }
    isFirst = std::exchange(cell.leftOut, leftOut) || isFirst;
    if (isFirst || outweighs(sample.reference, cell.reference)) {
        cell.reference = sample.reference;
    }
    if (isFirst || outweighs(sample.candidate, cell.candidate)) {
        cell.candidate = sample.candidate;
    }
    if (isFirst || outweighs(difference, cell.difference)) {
        cell.difference = difference;
        cell.worst = sample;
    }
}

/// Reads pairs at rising places, a buffer at a time.
class Cursor {
public:
    Cursor(const LayerPair& pair, const ValueFilter& filter) : m_pair(pair), m_filter(filter) {}

    /// It may read ahead as far as `last`.
    Sample at(std::int64_t index, std::int64_t last)
    {
        if (index < m_first || index >= m_first + std::ssize(m_reference)) {
            m_first = index;
            m_reference.resize(std::min(sliceReadValues, last - index + 1));
            m_candidate.resize(m_reference.size());
            m_pair.read(index, m_reference.size(), m_reference.data(), m_candidate.data());
            if (!m_filter.changesNothing()) {
                m_judged = {m_reference, m_candidate};
                m_filter.apply(m_pair.shape(), index, m_reference.size(), m_judged[0].data(), m_judged[1].data());
            }
        }
        return {static_cast<std::uint64_t>(index), m_reference[index - m_first], m_candidate[index - m_first]};
    }

    /// For the place that was last asked for.
    bool leavesOut(std::int64_t index) const
    {
        const std::size_t at = index - m_first;
        return !m_judged[0].empty() && std::isnan(m_judged[0][at]) && std::isnan(m_judged[1][at]) &&
               !(std::isnan(m_reference[at]) && std::isnan(m_candidate[at]));
    }

private:
    const LayerPair& m_pair;
    const ValueFilter& m_filter;
    std::array<std::vector<double>, 2> m_judged;
    std::int64_t m_first = 0;
    std::vector<double> m_reference;
    std::vector<double> m_candidate;
};

/// Goes over the values in the order of memory: lines along `inner`, one after the other along `outer`.
void fillCells(const LayerPair& pair, const ValueFilter& filter, const SliceRequest& request, const Sweep& outer,
               const Sweep& inner, std::vector<Cell>& cells, Progress& progress)
{
    const std::int64_t origin =
        originOf(request.plane, pair.shape()) + outer.first * outer.stride + inner.first * inner.stride;
    const std::int64_t lineSpan = (inner.count - 1) * inner.stride;
    const bool linesAdjoin = outer.stride - lineSpan <= widestGap;
    // Each task takes whole rows of cells, and enough of them to be worth a thread.
    const std::int64_t linesInTask = outer.step * std::max<std::int64_t>(1, sliceReadValues / outer.step / inner.count);
    parallelFor((outer.count + linesInTask - 1) / linesInTask, [&](std::size_t task) {
        const std::int64_t begin = static_cast<std::int64_t>(task) * linesInTask;
        const std::int64_t end = std::min(outer.count, begin + linesInTask);
        Cursor cursor(pair, filter);
        for (std::int64_t line = begin; line < end; ++line) {
            const std::int64_t start = origin + line * outer.stride;
            const std::int64_t last = (linesAdjoin ? origin + (end - 1) * outer.stride : start) + lineSpan;
            const bool opensCells = line % outer.step == 0;
            std::int64_t place = line / outer.step * outer.cellStride;
            for (std::int64_t from = 0; from < inner.count; from += inner.step, place += inner.cellStride) {
                progress.stopIfCancelled();
                for (std::int64_t i = from; i < std::min(inner.count, from + inner.step); ++i) {
                    const std::int64_t index = start + i * inner.stride;
                    const Sample sample = cursor.at(index, inner.stride > widestGap ? index : last);
                    foldInto(cells[place], sample,
                             differenceOf(sample.reference, sample.candidate, request.mode, request.tolerance),
                             cursor.leavesOut(index), opensCells && i == from);
                }
            }
        }
    });
}

} // namespace

Plane defaultPlane(const tensors::Shape& shape, std::optional<int> channelAxis, std::uint64_t through)
{
    std::vector<int> axes;
    for (int axis = 0; axis < std::ssize(shape); ++axis) {
        if (shape[axis] > 1) {
            axes.push_back(axis);
        }
    }
    if (axes.size() > 2 && channelAxis) {
        std::erase(axes, *channelAxis);
    }
    Plane plane{.position = tensors::positionOf(through, shape)};
    if (!shape.empty()) {
        plane.columnAxis = axes.empty() ? static_cast<int>(shape.size()) - 1 : axes.back();
    }
    if (axes.size() >= 2) {
        plane.rowAxis = axes[axes.size() - 2];
    }
    return plane;
}

Result<Slice> readSlice(const LayerPair& pair, const SliceRequest& request, Progress& progress,
                        const ValueFilter& filter)
{
    return guarded([&] {
        originOf(request.plane, pair.shape());
        if (pair.count() == 0) {
            return Slice();
        }
        Sweep rows = sweepOf(request.rows, pair.shape(), request.plane.rowAxis);
        const Sweep columns = sweepOf(request.columns, pair.shape(), request.plane.columnAxis);
        rows.cellStride = columns.cells();
        Slice slice{rows.first, columns.first, rows.step, columns.step};
        slice.rows = static_cast<int>(rows.cells());
        slice.columns = static_cast<int>(columns.cells());
        slice.cells.resize(rows.cells() * columns.cells());
        if (!slice.cells.empty()) {
            const bool byRows = rows.stride > columns.stride;
            fillCells(pair, filter, request, byRows ? rows : columns, byRows ? columns : rows, slice.cells, progress);
        }
        pair.checkUnchanged();
        return slice;
    });
}

ErrorProfiles profilesOf(const Slice& slice)
{
    std::array lines{std::vector<Figures>(slice.rows), std::vector<Figures>(slice.columns)};
    for (int row = 0; row < slice.rows; ++row) {
        for (int column = 0; column < slice.columns; ++column) {
            if (const Cell& cell = slice.at(row, column); !cell.leftOut) {
                lines[0][row].add(cell.worst.reference, cell.worst.candidate, {});
                lines[1][column].add(cell.worst.reference, cell.worst.candidate, {});
            }
        }
    }
    const auto sharesOf = [](const std::vector<Figures>& all) {
        double largest = 0;
        for (const Figures& line : all) {
            largest = std::max(largest, line.rmse().value_or(0));
        }
        std::vector<double> shares(all.size());
        std::ranges::transform(all, shares.begin(), [&](const Figures& line) {
            const double rms = line.rmse().value_or(0);
            return line.strays() > 0 || std::isinf(rms) ? 1 : rms > 0 ? rms / largest : 0;
        });
        return shares;
    };
    return {sharesOf(lines[0]), sharesOf(lines[1])};
}

} // namespace assay::compare
