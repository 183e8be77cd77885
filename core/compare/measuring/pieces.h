// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/parallel.h"
#include "core/compare/layer_pair.h"

#include <algorithm>
#include <map>
#include <mutex>

/// How a layer is gone over: in pieces on all threads, each piece in blocks that fit the cache. Neither size depends on
/// the number of threads, and pieces are joined in order, so results do not either. All of this throws Failures.
namespace assay::compare {

constexpr std::size_t blockValues = 1 << 15;
constexpr std::uint64_t pieceValues = 8 * blockValues;

/// Values that follow each other in C order.
struct Stretch {
    std::uint64_t first = 0;
    std::uint64_t count = 0;

    std::uint64_t end() const { return first + count; }
};

/// Calls `measure(stretch)` for each piece of `count` values, and `join(part)` with the results, in order.
template <typename MeasurePiece, typename Join>
void foldPieces(std::uint64_t count, Progress& progress, const MeasurePiece& measure, const Join& join)
{
    std::mutex joining;
    std::map<std::size_t, std::invoke_result_t<MeasurePiece, Stretch>> waiting;
    std::size_t joined = 0;
    parallelFor((count + pieceValues - 1) / pieceValues, [&](std::size_t piece) {
        progress.stopIfCancelled();
        auto part = measure(Stretch{piece * pieceValues, std::min(pieceValues, count - piece * pieceValues)});
        const std::scoped_lock lock(joining);
        waiting.emplace(piece, std::move(part));
        for (; !waiting.empty() && waiting.begin()->first == joined; ++joined) {
            join(waiting.extract(waiting.begin()).mapped());
        }
    });
}

/// Two blocks' room, which belongs to the calling thread.
template <typename Value>
Value* blockRoom()
{
    struct alignas(64) Room {
        Value values[2 * blockValues];
    };
    thread_local const auto room = std::make_unique_for_overwrite<Room>();
    return room->values;
}

/// Calls `visit(block, reference, candidate)` for each block. `visit` must not go over blocks itself.
template <typename Value, typename Visit>
void forEachBlock(const LayerPair& pair, Stretch stretch, const Visit& visit)
{
    Value* const reference = blockRoom<Value>();
    Value* const candidate = reference + blockValues;
    for (std::uint64_t first = stretch.first; first < stretch.end(); first += blockValues) {
        const Stretch block{first, std::min<std::uint64_t>(blockValues, stretch.end() - first)};
        pair.read(first, block.count, reference, candidate);
        visit(block, reference, candidate);
    }
}

/// Where the channels of a layer lie: runs of `length` values take turns. Without an axis all is one channel.
struct ChannelRuns {
    std::uint64_t channels = 1;
    std::uint64_t length = UINT64_MAX;

    ChannelRuns(const tensors::Shape& shape, std::optional<int> axis)
    {
        if (axis && shape[*axis] > 1 && tensors::elementCount(shape) > 0) {
            channels = shape[*axis];
            length = tensors::stridesOf(shape)[*axis];
        }
    }

    std::uint64_t channelOf(std::uint64_t index) const { return index / length % channels; }

    /// Calls `visit(channel, offset, count)` for each run, or part of one, with its offset within the block.
    template <typename Visit>
    void forEachRun(Stretch block, const Visit& visit) const
    {
        std::uint64_t channel = channelOf(block.first);
        std::uint64_t left = length - block.first % length;
        for (std::uint64_t offset = 0; offset < block.count; left = length) {
            const std::uint64_t count = std::min(left, block.count - offset);
            visit(channel, offset, count);
            offset += count;
            channel = channel + 1 == channels ? 0 : channel + 1;
        }
    }
};

/// Sums for each channel along an axis. `add(sums, reference, candidate, count)` takes a run; Sums has `+=`.
template <typename Sums, typename Value, typename Add>
std::vector<Sums> sumByChannel(const LayerPair& pair, std::optional<int> axis, Progress& progress, const Add& add)
{
    const ChannelRuns runs(pair.shape(), axis);
    std::vector<Sums> all(runs.channels);
    // A piece keeps sums only for the channels that it touches, from its first on.
    const auto measure = [&](Stretch piece) {
        const std::uint64_t start = runs.channelOf(piece.first);
        std::vector<Sums> part(std::min(runs.channels, piece.count / runs.length + 2));
        forEachBlock<Value>(pair, piece, [&](Stretch block, const Value* a, const Value* b) {
            runs.forEachRun(block, [&](std::uint64_t channel, std::size_t offset, std::size_t count) {
                add(part[channel - start + (channel < start ? runs.channels : 0)], a + offset, b + offset, count);
            });
        });
        return std::pair(start, std::move(part));
    };
    foldPieces(pair.count(), progress, measure, [&](const auto& part) {
        for (std::size_t i = 0; i < part.second.size(); ++i) {
            all[(part.first + i) % runs.channels] += part.second[i];
        }
    });
    return all;
}

} // namespace assay::compare
