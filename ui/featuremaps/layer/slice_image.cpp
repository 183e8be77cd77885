// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/slice_image.h"

#include <cfloat>
#include <cmath>
#include <cstring>

namespace assay::ui::featuremaps {
namespace {

/// Cells from `first` up to but not including `end`.
struct CellRun {
    int first = 0;
    int end = 0;

    bool empty() const { return first >= end; }
    bool operator==(const CellRun&) const = default;
};

CellRun runWithin(double first, double end, int cells)
{
    return {int(std::clamp<double>(first, 0, cells)), int(std::clamp<double>(end, 0, cells))};
}

/// The cells under each pixel of a line that starts `from` cells into the slice and is `length` cells long.
std::vector<CellRun> runsUnderPixels(double from, double length, int pixels, int cells)
{
    std::vector<CellRun> runs;
    const double perPixel = length / pixels;
    for (int pixel = 0; pixel < pixels; ++pixel) {
        if (perPixel <= 1) {
            const double cell = std::floor(from + (pixel + 0.5) * perPixel);
            runs.push_back(runWithin(cell, cell + 1, cells));
        } else {
            const double end =
                pixel + 1 < pixels ? std::floor(from + (pixel + 1) * perPixel) : std::ceil(from + length);
            runs.push_back(runWithin(std::floor(from + pixel * perPixel), end, cells));
        }
    }
    return runs;
}

/// A window in units of the slice's cells.
QRectF inCells(const compare::Slice& slice, const QRectF& window)
{
    const auto across = double(slice.columnStep);
    const auto down = double(slice.rowStep);
    return {(window.x() - double(slice.firstColumn)) / across, (window.y() - double(slice.firstRow)) / down,
            window.width() / across, window.height() / down};
}

/// Nothing if all are left out.
std::optional<double> weightiest(const compare::Slice& slice, CellRun rows, CellRun columns, Pane pane)
{
    std::optional<double> found;
    for (int row = rows.first; row < rows.end; ++row) {
        for (int column = columns.first; column < columns.end; ++column) {
            const compare::Cell& cell = slice.at(row, column);
            if (!cell.leftOut && (!found || weightOf(valueOf(cell, pane)) > weightOf(*found))) {
                found = valueOf(cell, pane);
            }
        }
    }
    return found;
}

} // namespace

double valueOf(const compare::Cell& cell, Pane pane)
{
    return pane == Pane::Reference ? cell.reference : (pane == Pane::Candidate ? cell.candidate : cell.difference);
}

double weightOf(double value)
{
    return std::isnan(value) ? INFINITY : std::min(std::abs(value), DBL_MAX);
}

QRectF windowOf(const compare::Slice& slice)
{
    return {double(slice.firstColumn), double(slice.firstRow), double(slice.columns * slice.columnStep),
            double(slice.rows * slice.rowStep)};
}

std::optional<compare::Range> rangeOf(const compare::Slice& slice, const QRectF& window,
                                      std::initializer_list<Pane> panes)
{
    const QRectF cells = inCells(slice, window);
    const CellRun rows = runWithin(std::floor(cells.top()), std::ceil(cells.bottom()), slice.rows);
    const CellRun columns = runWithin(std::floor(cells.left()), std::ceil(cells.right()), slice.columns);
    compare::Range range{INFINITY, -INFINITY};
    for (int row = rows.first; row < rows.end; ++row) {
        for (int column = columns.first; column < columns.end; ++column) {
            for (const Pane pane : panes) {
                if (const double value = valueOf(slice.at(row, column), pane);
                    std::isfinite(value) && !slice.at(row, column).leftOut) {
                    range = {std::min(range.low, value), std::max(range.high, value)};
                }
            }
        }
    }
    return range.low <= range.high ? std::optional(range) : std::nullopt;
}

QImage sliceImage(const compare::Slice& slice, const QRectF& window, QSize pixels, Pane pane, const ColourScale& scale)
{
    QImage image(pixels, QImage::Format_ARGB32_Premultiplied);
    image.fill(Qt::transparent);
    const QRectF cells = inCells(slice, window);
    const auto rows = runsUnderPixels(cells.top(), cells.height(), image.height(), slice.rows);
    const auto columns = runsUnderPixels(cells.left(), cells.width(), image.width(), slice.columns);
    for (int y = 0; y < image.height(); ++y) {
        auto* line = reinterpret_cast<QRgb*>(image.scanLine(y));
        if (y > 0 && rows[y] == rows[y - 1]) {
            std::memcpy(line, image.constScanLine(y - 1), image.bytesPerLine());
            continue;
        }
        for (int x = 0; x < image.width() && !rows[y].empty(); ++x) {
            if (x > 0 && columns[x] == columns[x - 1]) {
                line[x] = line[x - 1];
            } else if (!columns[x].empty()) {
                const auto value = weightiest(slice, rows[y], columns[x], pane);
                line[x] = value ? scale.colourOf(*value) : leftOutColour;
            }
        }
    }
    return image;
}

} // namespace assay::ui::featuremaps
