// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/gather.h"

#include "core/base/parallel.h"
#include "core/tensors/spool.h"

#include <algorithm>
#include <cstring>
#include <numeric>

namespace assay::tensors {
namespace {

constexpr std::int64_t tileElements = 1 << 18;

/// One axis of a copy, with its strides in elements on either side.
struct CopyAxis {
    std::int64_t length = 1;
    std::int64_t from = 0;
    std::int64_t to = 0;
};
using Box = std::vector<CopyAxis>;

/// Calls `visit(from, to)` with the offsets of each position in a box, in C order.
template <typename Visit>
void forEachPosition(std::span<const CopyAxis> box, std::int64_t from, std::int64_t to, const Visit& visit)
{
    if (box.empty()) {
        return visit(from, to);
    }
    for (std::int64_t i = 0; i < box[0].length; ++i) {
        forEachPosition(box.subspan(1), from + i * box[0].from, to + i * box[0].to, visit);
    }
}

std::int64_t volumeOf(std::span<const CopyAxis> box)
{
    return std::accumulate(box.begin(), box.end(), std::int64_t{1},
                           [](std::int64_t volume, const CopyAxis& axis) { return volume * axis.length; });
}

/// Drops axes of length 1, and joins neighbours that follow each other in the source too.
Box simplifiedBox(const Shape& shape, const Shape& strides)
{
    const Shape target = stridesOf(shape);
    Box box;
    for (std::size_t axis = 0; axis < shape.size(); ++axis) {
        if (shape[axis] == 1) {
            continue;
        }
        CopyAxis next{shape[axis], strides[axis], target[axis]};
        if (!box.empty() && box.back().from == next.from * next.length) {
            next.length *= box.back().length;
            box.pop_back();
        }
        box.push_back(next);
    }
    return box;
}

/// Halves the axes whose halving leaves the longest unbroken runs on both sides, until the box is a tile.
Box tileOf(Box box)
{
    while (volumeOf(box) > tileElements) {
        auto& axis = *std::ranges::max_element(
            box, {}, [](const CopyAxis& a) { return a.length > 1 ? std::min(a.from, a.to) * a.length : -1; });
        axis.length = (axis.length + 1) / 2;
    }
    return box;
}

/// Reads a tile in few calls, gaps and all, and changes its `from` strides to those within what is returned.
std::string readTile(const Bytes& stored, std::int64_t size, std::int64_t start, Box& tile)
{
    std::vector<CopyAxis*> byStride;
    for (CopyAxis& axis : tile) {
        byStride.push_back(&axis);
    }
    std::ranges::sort(byStride, {}, &CopyAxis::from);
    std::int64_t span = 1;
    std::int64_t reads = volumeOf(tile);
    auto outer = byStride.begin();
    for (; outer != byStride.end(); ++outer) {
        const std::int64_t wider = span + ((*outer)->length - 1) * (*outer)->from;
        if (wider > 2 * tileElements / (reads / (*outer)->length)) {
            break;
        }
        span = wider;
        reads /= (*outer)->length;
    }
    Box calls;
    for (std::int64_t stride = span; outer != byStride.end(); stride *= (*outer++)->length) {
        calls.insert(calls.begin(), {(*outer)->length, (*outer)->from, stride});
        (*outer)->from = stride;
    }
    std::string buffer(reads * span * size, '\0');
    forEachPosition(calls, start, 0,
                    [&](auto from, auto to) { stored.read(from * size, &buffer[to * size], span * size); });
    return buffer;
}

template <std::size_t Size>
void pickRow(const char* from, std::int64_t stride, std::int64_t count, char* into)
{
    for (std::int64_t i = 0; i < count; ++i) {
        std::memcpy(into + i * Size, from + i * stride * Size, Size);
    }
}

/// Puts a tile in order, and writes each stretch that is unbroken in the target at once.
void writeTile(const std::string& buffer, std::int64_t size, const Box& tile, std::int64_t start, Spool& target)
{
    const auto pick = size == 1 ? pickRow<1> : size == 2 ? pickRow<2> : size == 4 ? pickRow<4> : pickRow<8>;
    const CopyAxis row = tile.back();
    std::size_t outer = tile.size() - 1;
    while (outer > 0 && tile[outer - 1].to == volumeOf(std::span(tile).subspan(outer))) {
        --outer;
    }
    const auto unbroken = std::span(tile).subspan(outer);
    std::string run(volumeOf(unbroken) * size, '\0');
    forEachPosition(std::span(tile).first(outer), 0, start, [&](auto runFrom, auto runTo) {
        forEachPosition(unbroken.first(unbroken.size() - 1), runFrom, 0,
                        [&](auto from, auto to) { pick(&buffer[from * size], row.from, row.length, &run[to * size]); });
        target.write(runTo * size, run.data(), run.size());
    });
}

} // namespace

BytesPtr gather(BytesPtr stored, std::size_t elementSize, const Shape& shape, const Shape& strides, Progress& progress)
{
    const std::uint64_t total = elementCount(shape) * elementSize;
    const Box whole = total == 0 ? Box() : simplifiedBox(shape, strides);
    if (whole.empty() || (whole.size() == 1 && whole[0].from == 1)) {
        return slice(std::move(stored), 0, total);
    }
    const Box usual = tileOf(whole);
    Shape tiles;
    for (std::size_t axis = 0; axis < whole.size(); ++axis) {
        tiles.push_back((whole[axis].length + usual[axis].length - 1) / usual[axis].length);
    }
    const auto size = static_cast<std::int64_t>(elementSize);
    auto target = std::make_shared<Spool>(total);
    parallelFor(elementCount(tiles), [&](std::size_t number) {
        progress.stopIfCancelled();
        const Shape place = positionOf(number, tiles);
        Box tile = usual;
        std::int64_t from = 0;
        std::int64_t to = 0;
        for (std::size_t axis = 0; axis < tile.size(); ++axis) {
            const std::int64_t first = place[axis] * usual[axis].length;
            tile[axis].length = std::min(usual[axis].length, whole[axis].length - first);
            from += first * tile[axis].from;
            to += first * tile[axis].to;
        }
        const std::string buffer = readTile(*stored, size, from, tile);
        writeTile(buffer, size, tile, to, *target);
    });
    stored->verify(progress);
    return target;
}

} // namespace assay::tensors
