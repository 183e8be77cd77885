// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/gather.h"

#include "core/base/parallel.h"
#include "core/tensors/spool.h"

#include <algorithm>
#include <cstring>
#include <numeric>
#include <utility>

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

/// Halves axes until the box is a tile. For a file, it leaves the longest unbroken runs on both sides. Memory takes
/// short runs as well, so there the source's stay long, and the tile fits the cache.
Box tileOf(Box box, bool toMemory)
{
    constexpr std::int64_t shortestRun = 32;
    const auto extent = [&](const CopyAxis& axis) -> std::int64_t {
        if (axis.length == 1 || (toMemory && axis.to == 1 && axis.length <= 2 * shortestRun)) {
            return -1;
        }
        return (toMemory ? axis.from : std::min(axis.from, axis.to)) * axis.length;
    };
    while (volumeOf(box) > (toMemory ? tileElements / 4 : tileElements)) {
        auto& axis = *std::ranges::max_element(box, {}, extent);
        axis.length = (axis.length + 1) / 2;
    }
    return box;
}

/// A fresh buffer for each tile would cost more, in page faults, than the copying does.
char* roomFor(std::vector<char>& room, std::size_t bytes)
{
    room.resize(std::max(room.size(), bytes));
    return room.data();
}

/// Reads a tile in few calls, gaps and all, and changes its `from` strides to those within what is returned.
const char* readTile(const Bytes& stored, std::int64_t size, std::int64_t start, Box& tile)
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
    thread_local std::vector<char> room;
    char* const buffer = roomFor(room, reads * span * size);
    forEachPosition(calls, start, 0,
                    [&](auto from, auto to) { stored.read(from * size, &buffer[to * size], span * size); });
    return buffer;
}

/// Exchanges the rows and the columns of four by four elements. Strides are in bytes.
template <typename Word>
void turnSquare(const char* from, std::int64_t fromStride, char* into, std::int64_t intoStride)
{
    using Four __attribute__((vector_size(4 * sizeof(Word)))) = Word;
    Four a, b, c, d;
    std::memcpy(&a, from, sizeof a);
    std::memcpy(&b, from + fromStride, sizeof b);
    std::memcpy(&c, from + 2 * fromStride, sizeof c);
    std::memcpy(&d, from + 3 * fromStride, sizeof d);
    const Four abLow = __builtin_shufflevector(a, b, 0, 4, 1, 5);
    const Four abHigh = __builtin_shufflevector(a, b, 2, 6, 3, 7);
    const Four cdLow = __builtin_shufflevector(c, d, 0, 4, 1, 5);
    const Four cdHigh = __builtin_shufflevector(c, d, 2, 6, 3, 7);
    a = __builtin_shufflevector(abLow, cdLow, 0, 1, 4, 5);
    b = __builtin_shufflevector(abLow, cdLow, 2, 3, 6, 7);
    c = __builtin_shufflevector(abHigh, cdHigh, 0, 1, 4, 5);
    d = __builtin_shufflevector(abHigh, cdHigh, 2, 3, 6, 7);
    std::memcpy(into, &a, sizeof a);
    std::memcpy(into + intoStride, &b, sizeof b);
    std::memcpy(into + 2 * intoStride, &c, sizeof c);
    std::memcpy(into + 3 * intoStride, &d, sizeof d);
}

/// Copies `rows` times `columns`, whose elements follow each other in the target. It goes in small blocks, so that each
/// cache line of either side is used up while it is at hand.
template <typename Word>
void copyPlane(const char* from, char* into, CopyAxis rows, CopyAxis columns)
{
    constexpr std::int64_t size = sizeof(Word);
    constexpr std::int64_t blockRows = 16;
    constexpr std::int64_t blockColumns = 128;
    const auto source = [&](std::int64_t row, std::int64_t column) {
        return from + (row * rows.from + column * columns.from) * size;
    };
    const auto target = [&](std::int64_t row, std::int64_t column) { return into + (row * rows.to + column) * size; };
    const std::int64_t squaredRows = rows.from == 1 ? rows.length / 4 * 4 : 0;
    const std::int64_t squaredColumns = columns.length / 4 * 4;
    for (std::int64_t top = 0; top < squaredRows; top += blockRows) {
        for (std::int64_t left = 0; left < squaredColumns; left += blockColumns) {
            for (std::int64_t row = top; row < std::min(top + blockRows, squaredRows); row += 4) {
                for (std::int64_t column = left; column < std::min(left + blockColumns, squaredColumns); column += 4) {
                    turnSquare<Word>(source(row, column), columns.from * size, target(row, column), rows.to * size);
                }
            }
        }
    }
    for (std::int64_t row = 0; row < rows.length; ++row) {
        for (std::int64_t column = row < squaredRows ? squaredColumns : 0; column < columns.length; ++column) {
            std::memcpy(target(row, column), source(row, column), size);
        }
    }
}

/// The last axis of the box is unbroken in the target.
void copyBox(const char* from, char* into, std::int64_t size, Box box)
{
    const auto copy = size == 1   ? copyPlane<std::uint8_t>
                      : size == 2 ? copyPlane<std::uint16_t>
                      : size == 4 ? copyPlane<std::uint32_t>
                                  : copyPlane<std::uint64_t>;
    const CopyAxis columns = box.back();
    box.back() = {.from = INT32_MAX};
    const CopyAxis rows = std::exchange(*std::ranges::min_element(box, {}, &CopyAxis::from), {});
    forEachPosition(box, 0, 0,
                    [&](auto source, auto target) { copy(from + source * size, into + target * size, rows, columns); });
}

/// Puts a tile in order. To a file, each stretch that is unbroken in the target is written at once.
void writeTile(const char* buffer, std::int64_t size, const Box& tile, std::int64_t start, Spool& target)
{
    if (target.memory() != nullptr) {
        return copyBox(buffer, target.memory() + start * size, size, tile);
    }
    Box packed = tile;
    for (std::size_t axis = 0; axis < tile.size(); ++axis) {
        packed[axis].to = volumeOf(std::span(tile).subspan(axis + 1));
    }
    thread_local std::vector<char> room;
    char* const ordered = roomFor(room, volumeOf(tile) * size);
    copyBox(buffer, ordered, size, packed);
    std::size_t outer = tile.size() - 1;
    while (outer > 0 && tile[outer - 1].to == packed[outer - 1].to) {
        --outer;
    }
    const std::int64_t run = volumeOf(std::span(tile).subspan(outer)) * size;
    const char* next = ordered;
    forEachPosition(std::span(tile).first(outer), 0, start, [&](auto, auto to) {
        target.write(to * size, next, run);
        next += run;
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
    auto target = std::make_shared<Spool>(total);
    const Box usual = tileOf(whole, target->memory() != nullptr);
    Shape tiles;
    for (std::size_t axis = 0; axis < whole.size(); ++axis) {
        tiles.push_back((whole[axis].length + usual[axis].length - 1) / usual[axis].length);
    }
    const auto size = static_cast<std::int64_t>(elementSize);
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
        const char* buffer = readTile(*stored, size, from, tile);
        writeTile(buffer, size, tile, to, *target);
    });
    stored->verify(progress);
    return target;
}

} // namespace assay::tensors
