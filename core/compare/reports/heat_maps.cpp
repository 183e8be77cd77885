// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/html.h"
#include "core/base/text.h"
#include "core/compare/colour_map.h"
#include "core/compare/reports/figures.h"
#include "core/compare/slice.h"

#include <QByteArray>
#include <png.h>

#include <algorithm>
#include <cmath>

namespace assay::compare {
namespace {

std::string pngAddress(const std::vector<Colour>& pixels, int columns, int rows)
{
    png_image image{};
    image.version = PNG_IMAGE_VERSION;
    image.width = columns;
    image.height = rows;
    image.format = PNG_FORMAT_BGRA;
    png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(image);
    QByteArray bytes(static_cast<qsizetype>(size), Qt::Uninitialized);
    if (png_image_write_to_memory(&image, bytes.data(), &size, 0, pixels.data(), 0, nullptr) == 0) {
        throw std::runtime_error(image.message);
    }
    return "data:image/png;base64," + bytes.first(static_cast<qsizetype>(size)).toBase64().toStdString();
}

std::string heatMapHtml(const Slice& slice, double Cell::* value, std::string_view title, ColourMap map,
                        const Range& range)
{
    constexpr int barSteps = 64;
    std::vector<Colour> pixels(slice.cells.size());
    std::ranges::transform(slice.cells, pixels.begin(), [&](const Cell& c) { return colourOf(map, c.*value, range); });
    std::vector<Colour> bar(barSteps);
    for (int step = 0; step < barSteps; ++step) {
        bar[step] = colourAt(map, step / (barSteps - 1.0));
    }
    const double aspect = std::clamp(static_cast<double>(slice.columns) / slice.rows, 1.0, 8.0);
    return fmt::format(
        "<figure style=\"flex: 1; margin: 0\"><figcaption>{0}</figcaption>"
        "<img alt=\"{0}\" style=\"width: 100%; aspect-ratio: {1:.3f}; image-rendering: pixelated\" src=\"{2}\">"
        "<img alt=\"Colour scale\" style=\"width: 100%; height: 8px; display: block\" src=\"{3}\">"
        "<span class=\"muted\">{4}</span><span class=\"muted\" style=\"float: right\">{5}</span></figure>\n",
        title, aspect, pngAddress(pixels, slice.columns, slice.rows), pngAddress(bar, barSteps, 1),
        formatNumber(range.low, 3), formatNumber(range.high, 3));
}

/// "[0, 17, :, :]"
std::string planeText(const Plane& plane)
{
    std::vector<std::string> places;
    for (int axis = 0; axis < std::ssize(plane.position); ++axis) {
        const bool shown = axis == plane.rowAxis || axis == plane.columnAxis;
        places.push_back(shown ? ":" : std::to_string(plane.position[axis]));
    }
    return "[" + join(places, ", ") + "]";
}

} // namespace

std::string tokenMapHtml(const Comparison& comparison)
{
    const Diagnosis& diagnosis = comparison.diagnosis;
    std::vector<const LayerResult*> layers;
    std::int64_t tokens = 0;
    Range scores{diagnosis.cap, diagnosis.cap};
    for (const std::size_t index : diagnosis.sequence) {
        if (const LayerResult& layer = comparison.layers[index]; !layer.tokenScores.empty()) {
            layers.push_back(&layer);
            tokens = std::max(tokens, std::ssize(layer.tokenScores) * layer.tokensPerCell);
            std::ranges::for_each(layer.tokenScores, [&](float score) { scores.low = std::fmin(scores.low, score); });
        }
    }
    if (layers.size() < 2 || scores.low == scores.high) {
        return {};
    }
    constexpr std::int64_t mostRows = 256;
    constexpr Colour clear = 0;
    const std::int64_t rows = std::min(tokens, mostRows);
    std::vector<Colour> pixels;
    pixels.reserve(rows * layers.size());
    for (std::int64_t row = 0; row < rows; ++row) {
        for (const LayerResult* layer : layers) {
            const std::int64_t cell = row * tokens / rows / layer->tokensPerCell;
            const double score = cell < std::ssize(layer->tokenScores) ? layer->tokenScores[cell] : NAN;
            const double badness = (scores.high - std::min(score, scores.high)) / (scores.high - scores.low);
            pixels.push_back(std::isnan(score) ? clear : colourAt(ColourMap::Viridis, badness));
        }
    }
    return fmt::format(
        "<h3>Score of each token</h3>\n<img alt=\"Score of each token in each layer\" style=\"width: 100%; height: "
        "12rem; "
        "image-rendering: pixelated\" src=\"{}\">\n<p class=\"muted\">From left to right, the {} with tokens, "
        "<code>{}</code> to <code>{}</code>. From top to bottom, tokens 0 to {}. Dark is {} dB, and yellow {:.0f} "
        "dB.</p>\n",
        pngAddress(pixels, static_cast<int>(layers.size()), static_cast<int>(rows)), counted(layers.size(), "layer"),
        escapeHtml(layers.front()->name()), escapeHtml(layers.back()->name()), tokens - 1, scores.high, scores.low);
}

std::string heatMapsHtml(const LayerResult& layer, std::optional<std::int64_t> channel, Progress& progress)
{
    constexpr int mostCells = 256;
    const bool own = layer.own && layer.own->excess > 0 && layer.own->expected;
    const std::string known = own ? "model" : "reference";
    PairResult shown = layer;
    shown.reference = own ? layer.own->expected.get() : layer.reference;
    const LayerPair pair = orThrow(openPair(shown, progress)).filtered({layer.filter.cuts, layer.filter.maskLevel});
    StatisticsRequest request{.histogramBins = 1, .densityBins = 1, .worstCount = 1};
    if (channel && layer.channelAxis) {
        request.channel = Channel{*layer.channelAxis, *channel};
    }
    const Statistics statistics = orThrow(statisticsOf(pair, request, progress));
    const Sample worst = statistics.worst.empty() ? orThrow(readSample(pair, 0)) : statistics.worst.front();
    const Plane plane = defaultPlane(pair.shape(), layer.channelAxis, worst.index);
    const Extent whole{.mostCells = mostCells};
    const Slice slice = orThrow(readSlice(pair, {plane, whole, whole}, progress));

    Range values{INFINITY, -INFINITY};
    Range differences;
    for (const Cell& cell : slice.cells) {
        values.includeFinite(cell.reference);
        values.includeFinite(cell.candidate);
        differences.includeFinite(cell.difference);
    }
    values = values.low <= values.high ? values : Range();
    return fmt::format("<p>The plane {} of {}. The worst value is at {}: {} in the {}, {} in the candidate.{}</p>\n"
                       "<div style=\"display: flex; gap: 1rem; max-width: 56rem\">\n{}{}{}</div>\n",
                       planeText(plane), tensors::formatShape(pair.shape()),
                       tensors::formatShape(tensors::positionOf(worst.index, pair.shape())),
                       formatNumber(worst.reference), known, formatNumber(worst.candidate),
                       !layer.filter.cuts.empty() || layer.filter.maskLevel
                           ? " Magenta is NaN or not judged, and cyan is Inf."
                       : layer.figures.nan + layer.figures.inf > 0 ? " NaN is magenta and Inf cyan."
                                                                   : "",
                       heatMapHtml(slice, &Cell::reference, own ? "The model, on the candidate's inputs" : "Reference",
                                   ColourMap::Viridis, values),
                       heatMapHtml(slice, &Cell::candidate, "Candidate", ColourMap::Viridis, values),
                       heatMapHtml(slice, &Cell::difference, "Candidate − " + known, ColourMap::BlueOrange,
                                   differenceRange(DifferenceMode::Signed, differences)));
}

} // namespace assay::compare
