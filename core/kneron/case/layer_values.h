// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/case/layers.h"
#include "core/kneron/case/runs.h"
#include "core/tensors/bytes.h"

/// Reading the files of one layer in one run. All functions throw a Failure that names the file.
namespace assay::kneron {

/// Calls `take(channel, first, end)` for each stretch of one channel among `count` elements, the first of which is
/// number `start` of the layer. `first` and `end` count from `start`.
template <typename Take>
void forEachChannelStretch(const TensorInfo& tensor, std::uint64_t start, std::size_t count, Take take)
{
    const std::uint64_t channels = tensor.channels();
    const std::uint64_t length = channels > 1 ? tensors::stridesOf(*tensor.shape)[*tensor.channelAxis] : UINT64_MAX;
    for (std::size_t first = 0; first < count;) {
        const std::uint64_t at = start + first;
        const std::size_t end = first + std::min<std::uint64_t>(count - first, length - at % length);
        take(at / length % channels, first, end);
        first = end;
    }
}

/// The hardware shape of _output_size.csv, or else a flat one for as many values as there are. Nothing if no run dumps
/// the layer.
std::optional<tensors::Shape> shapeFromDumps(const std::string& stem, const std::vector<RunPair>& runs,
                                             Progress& progress);

/// The float32 values of _fl.txt.
tensors::BytesPtr readFloatValues(const LayerInfo& layer, const RunFolder& run, Progress& progress);
/// The same, or without that file the dequantised codes.
tensors::BytesPtr readFixedValues(const LayerInfo& layer, const RunFolder& run, Progress& progress);
/// The codes as signed int32; null if the run has none.
tensors::BytesPtr readCodes(const LayerInfo& layer, const RunFolder& run, Progress& progress);

} // namespace assay::kneron
