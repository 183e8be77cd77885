// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/overview/token_map.h"

#include "ui/featuremaps/layer/pane_painter.h"
#include "ui/featuremaps/layer/rulers.h"
#include "ui/featuremaps/wording.h"
#include "ui/widgets/strings.h"

#include <QKeyEvent>
#include <QPainter>

#include <cmath>

namespace assay::ui::featuremaps {
namespace {

constexpr int legendWidth = 230;

/// The cells under one of `pixels` pixels, which is at least one.
compare::IndexRange cellsUnder(int pixel, int pixels, std::int64_t cells)
{
    const std::int64_t first = pixel * cells / pixels;
    return {first, std::max(first, (pixel + 1) * cells / pixels - 1)};
}

} // namespace

TokenMap::TokenMap(Document& document) : m_document(document)
{
    setAccessibleName(tr("Map of layers and tokens"));
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setCursor(Qt::CrossCursor);
    connect(&document, &Document::studyChanged, this, &TokenMap::takeStudy);
    connect(&document, &Document::selectionChanged, this, qOverload<>(&QWidget::update));
}

void TokenMap::takeStudy()
{
    m_columns.clear();
    m_tokens = 0;
    m_image = {};
    m_hovered.reset();
    m_token.reset();
    update();
    const StudyPtr& study = m_document.study();
    if (!study) {
        return;
    }
    // Rounding noise must not look like a fault, so the colours span at least this many dB.
    constexpr double leastSpan = 30;
    const double cap = study->comparison.diagnosis.cap;
    m_range = {cap - leastSpan, cap};
    for (const std::size_t index : study->plotOrder) {
        const compare::LayerResult& layer = study->comparison.layers[index];
        if (const auto axis = axisWith(layer.roles, compare::AxisRole::Token); axis && !layer.tokenScores.empty()) {
            m_columns.push_back(index);
            m_tokens = std::max({m_tokens, layer.reference->shape[*axis],
                                 (std::ssize(layer.tokenScores) - 1) * layer.tokensPerCell + 1});
            for (const float score : layer.tokenScores) {
                m_range.low = std::fmin(m_range.low, std::isnan(score) ? cap : std::max(score, 0.0F));
            }
        }
    }
}

const compare::LayerResult& TokenMap::layerIn(std::int64_t column) const
{
    return m_document.study()->comparison.layers[m_columns[column]];
}

double TokenMap::scoreAt(Place place) const
{
    const compare::LayerResult& layer = layerIn(place.column);
    const std::int64_t cell = place.row / layer.tokensPerCell;
    return cell < std::ssize(layer.tokenScores) ? layer.tokenScores[cell] : NAN;
}

QRect TokenMap::area() const
{
    const int left = gap::small + Ruler::tickRoom(fontMetrics(), Qt::Vertical, m_tokens);
    return rect() - QMargins(left, fontMetrics().height() + gap::medium, gap::small, gap::small + Ruler::markRoom);
}

std::optional<Place> TokenMap::placeAt(QPoint position) const
{
    const QRect map = area();
    if (m_columns.empty() || !map.contains(position)) {
        return std::nullopt;
    }
    const auto rows = cellsUnder(position.y() - map.top(), map.height(), m_tokens);
    const auto columns = cellsUnder(position.x() - map.left(), map.width(), std::ssize(m_columns));
    Place worst{rows.first, columns.first};
    for (std::int64_t column = columns.first; column <= columns.last; ++column) {
        const std::int64_t each = layerIn(column).tokensPerCell;
        for (std::int64_t row = rows.first; row <= rows.last; row += each - row % each) {
            if (scoreAt({row, column}) < scoreAt(worst) || std::isnan(scoreAt(worst))) {
                worst = {row, column};
            }
        }
    }
    return worst;
}

QImage TokenMap::image(QSize pixels) const
{
    QImage made(pixels, QImage::Format_RGB32);
    const QPoint corner = area().topLeft();
    for (int y = 0; y < pixels.height(); ++y) {
        for (int x = 0; x < pixels.width(); ++x) {
            const double score = scoreAt(*placeAt(corner + QPoint(x, y)));
            const double badness = (m_range.high - score) / (m_range.high - m_range.low);
            made.setPixel(x, y, std::isnan(score) ? leftOutColour : colourAt(compare::ColourMap::Magma, badness));
        }
    }
    return made;
}

QRectF TokenMap::cellArea(Place place) const
{
    const QRectF map = area();
    const QSizeF cell(map.width() / double(m_columns.size()), map.height() / double(m_tokens));
    return {map.topLeft() + QPointF(double(place.column) * cell.width(), double(place.row) * cell.height()), cell};
}

QPoint TokenMap::positionOf(std::size_t layer, std::int64_t token) const
{
    return cellArea({token, std::ranges::find(m_columns, layer) - m_columns.begin()}).center().toPoint();
}

std::optional<Place> TokenMap::chosen() const
{
    const auto column = std::ranges::find(m_columns, m_document.selected());
    return column == m_columns.end() ? std::nullopt
                                     : std::optional(Place{m_token.value_or(0), column - m_columns.begin()});
}

QString TokenMap::caption() const
{
    const std::optional<Place> place = m_hovered || !m_token ? m_hovered : chosen();
    if (!place) {
        return tr("Layers across, tokens down. Click to go to a token.");
    }
    const double score = scoreAt(*place);
    return dotted({tr("Token %1").arg(place->row), std::isnan(score) ? tr("not judged") : decibelText(score),
                   qs(layerIn(place->column).name())});
}

void TokenMap::paintLegend(QPainter& painter)
{
    const int height = fontMetrics().height();
    const QRect whole(area().right() + 1 - legendWidth, gap::small - 1, legendWidth, height);
    const QString good = tr("SNR %1 dB").arg(qRound(m_range.high));
    const QString bad = tr("%1 dB").arg(qRound(m_range.low));
    const QRect bar = whole.adjusted(fontMetrics().horizontalAdvance(good) + gap::small, 3,
                                     -fontMetrics().horizontalAdvance(bad) - gap::small, -3);
    for (int x = 0; x < bar.width(); ++x) {
        painter.fillRect(bar.left() + x, bar.top(), 1, bar.height(),
                         QColor(colourAt(compare::ColourMap::Magma, double(x) / bar.width())));
    }
    painter.setPen(colour(Colour::Muted));
    painter.drawText(whole, Qt::AlignLeft, good);
    painter.drawText(whole, Qt::AlignRight, bad);
    const QRect line(area().left(), whole.top(), whole.left() - area().left() - gap::medium, height);
    painter.setPen(colour(Colour::Text));
    painter.drawText(line, Qt::AlignLeft, fontMetrics().elidedText(caption(), Qt::ElideRight, line.width()));
}

void TokenMap::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(this);
    painter.fillRect(rect(), colour(Colour::Surface));
    const QRect map = area();
    if (m_columns.empty() || map.isEmpty()) {
        return;
    }
    if (m_image.size() != map.size()) {
        m_image = image(map.size());
    }
    painter.drawImage(map, m_image);
    paintLegend(painter);
    Ruler(painter, map, Qt::Vertical, {0, double(m_tokens)}).paintTicks({});
    std::vector<compare::IndexRange> suspects;
    for (std::int64_t column = 0; column < std::ssize(m_columns); ++column) {
        if (m_document.study()->comparison.diagnosis.suspectAt(m_columns[column])) {
            suspects.push_back({column, column});
        }
    }
    Ruler(painter, map, Qt::Horizontal, {0, double(m_columns.size())}).paintMarks(suspects);
    if (const auto place = chosen()) {
        paintCellFrame(painter,
                       m_token ? cellArea(*place) : cellArea(*place) | cellArea({m_tokens - 1, place->column}));
    }
    if (m_hovered) {
        paintCellFrame(painter, cellArea(*m_hovered), Qt::DotLine);
    }
    if (hasFocus()) {
        painter.setPen(tint(Colour::Accent, 0.6));
        painter.drawRect(rect().adjusted(0, 0, -1, -1));
    }
}

void TokenMap::leaveEvent(QEvent* /*event*/)
{
    m_hovered.reset();
    update();
}

void TokenMap::mouseMoveEvent(QMouseEvent* event)
{
    m_hovered = placeAt(event->pos());
    update();
}

void TokenMap::mousePressEvent(QMouseEvent* event)
{
    if (const auto place = placeAt(event->pos())) {
        choose(*place);
    }
}

void TokenMap::keyPressEvent(QKeyEvent* event)
{
    const int down = int(event->key() == Qt::Key_Down) - int(event->key() == Qt::Key_Up);
    const int right = int(event->key() == Qt::Key_Right) - int(event->key() == Qt::Key_Left);
    if (m_columns.empty() || (down == 0 && right == 0)) {
        return QWidget::keyPressEvent(event);
    }
    const Place from = chosen().value_or(Place());
    m_hovered.reset();
    choose({std::clamp<std::int64_t>(from.row + down, 0, m_tokens - 1),
            std::clamp<std::int64_t>(from.column + right, 0, std::ssize(m_columns) - 1)});
}

void TokenMap::choose(Place place)
{
    m_token = place.row;
    m_document.select(m_columns[place.column]);
    m_document.inspection().goToToken(place.row);
    setAccessibleDescription(caption());
    update();
}

} // namespace assay::ui::featuremaps
