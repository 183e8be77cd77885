// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/layer_pair.h"

namespace assay::compare {

/// A plane of a tensor of any rank.
struct Plane {
    /// Unset for a single row, as of a 1-D tensor; both are unset for a scalar.
    std::optional<int> rowAxis;
    std::optional<int> columnAxis;
    /// The position along every axis. Those of rowAxis and columnAxis are ignored.
    tensors::Shape position;

    std::int64_t rows(const tensors::Shape& shape) const { return rowAxis ? shape[*rowAxis] : 1; }
    std::int64_t columns(const tensors::Shape& shape) const { return columnAxis ? shape[*columnAxis] : 1; }
    bool operator==(const Plane&) const = default;
};

/// The plane to show first: the last two axes that are longer than 1, the channels' aside if that leaves two.
/// It passes through the element that is number `through`.
Plane defaultPlane(const tensors::Shape& shape, std::optional<int> channelAxis, std::uint64_t through = 0);

/// A stretch of rows or of columns. It is cut to what the plane has.
struct Extent {
    std::int64_t first = 0;
    std::int64_t count = INT64_MAX;
    /// More than this many are folded into cells of several.
    int mostCells = 512;

    bool operator==(const Extent&) const = default;
};

struct SliceRequest {
    Plane plane;
    Extent rows;
    Extent columns;
    DifferenceMode mode = DifferenceMode::Signed;
    Tolerance tolerance;

    bool operator==(const SliceRequest&) const = default;
};

/// One value, or several that were folded so that a spike survives.
struct Cell {
    /// Of each side, the value of the largest magnitude; NaN beats Inf, and Inf any number.
    double reference = 0;
    double candidate = 0;
    /// The largest difference, likewise, and the pair that has it.
    double difference = 0;
    Sample worst;
    /// Whether none of its pairs is judged. A cell with judged pairs shows only those.
    bool leftOut = false;
};

/// A window of a plane. Cell (r, c) covers rowStep rows from firstRow + r * rowStep on, and columns likewise.
struct Slice {
    std::int64_t firstRow = 0;
    std::int64_t firstColumn = 0;
    std::int64_t rowStep = 1;
    std::int64_t columnStep = 1;
    int rows = 0;
    int columns = 0;
    std::vector<Cell> cells;

    const Cell& at(int row, int column) const { return cells[static_cast<std::size_t>(row) * columns + column]; }
};

/// Memory is that of the cells, however large the window.
Result<Slice> readSlice(const LayerPair& pair, const SliceRequest& request, Progress& progress,
                        const ValueFilter& filter = {});

/// The RMS error of each row and of each column of a slice's cells, as a share of the largest in that direction. One
/// with a new NaN or Inf has 1.
struct ErrorProfiles {
    std::vector<double> rows;
    std::vector<double> columns;
};

ErrorProfiles profilesOf(const Slice& slice);

} // namespace assay::compare
