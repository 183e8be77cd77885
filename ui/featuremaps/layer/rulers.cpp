// SPDX-License-Identifier: GPL-3.0-only
#include "ui/featuremaps/layer/rulers.h"

#include "ui/widgets/theme.h"

#include <QPainter>

#include <algorithm>
#include <cmath>

namespace assay::ui::featuremaps {

bool holdsIndex(std::span<const compare::IndexRange> ranges, std::int64_t index)
{
    const auto range = std::ranges::lower_bound(ranges, index, {}, &compare::IndexRange::last);
    return range != ranges.end() && range->first <= index;
}

Ruler::Ruler(QPainter& painter, QRect picture, Qt::Orientation direction, ChartRange inSight)
    : m_painter(painter), m_picture(picture), m_down(direction == Qt::Vertical), m_inSight(inSight)
{
}

int Ruler::tickRoom(const QFontMetrics& metrics, Qt::Orientation direction, std::int64_t length)
{
    return markRoom +
           (direction == Qt::Vertical ? metrics.horizontalAdvance(QString::number(length)) + 2 : metrics.ascent() + 1);
}

double Ruler::pixelOf(double index) const
{
    const double share = std::clamp((index - m_inSight.low) / m_inSight.size(), 0.0, 1.0);
    return m_down ? m_picture.top() + share * m_picture.height() : m_picture.left() + share * m_picture.width();
}

QRectF Ruler::box(ChartRange indices, double near, double far, double thinnest) const
{
    const double length = std::max(pixelOf(indices.high) - pixelOf(indices.low), thinnest);
    const double start = (pixelOf(indices.low) + pixelOf(indices.high) - length) / 2;
    const double edge = far < 0 ? m_picture.left() : m_picture.right();
    return m_down ? QRectF(edge + near, start, far - near, length).normalized()
                  : QRectF(start, m_picture.bottom() + near, length, far - near);
}

void Ruler::paintTicks(std::span<const compare::IndexRange> wrong, int offset)
{
    const QFontMetrics metrics = m_painter.fontMetrics();
    std::vector<std::int64_t> indices;
    if (!wrong.empty()) {
        indices.push_back(wrong.front().first);
    }
    const int count = int(m_down ? m_picture.height() / 30 : m_picture.width() / 40) + 1;
    for (const ChartTick& tick :
         chartTicks({.wholeNumbers = true}, {m_inSight.low - 0.5, m_inSight.high - 0.5}, count)) {
        indices.push_back(std::llround(tick.position));
    }
    std::vector<QRectF> taken;
    for (const std::int64_t index : indices) {
        const double middle = double(index) + 0.5;
        const QString text = QString::number(index);
        const double width = metrics.horizontalAdvance(text);
        const double height = metrics.ascent();
        const double off = offset + markRoom;
        // A label stays within the picture's length, and so clear of the next picture's.
        const auto start = [&](double size, double low, double high) {
            return std::max(std::min(pixelOf(middle) - size / 2, high - size), low);
        };
        const QRectF label =
            m_down ? QRectF(m_picture.left() - off - width - 1, start(height, m_picture.top(), m_picture.bottom()),
                            width, height)
                   : QRectF(start(width, m_picture.left(), m_picture.right()), m_picture.bottom() + off, width, height);
        const auto touches = [&](const QRectF& other) { return other.adjusted(-5, -1, 5, 1).intersects(label); };
        if (!m_inSight.holds(middle) || std::ranges::any_of(taken, touches)) {
            continue;
        }
        taken.push_back(label);
        const QColor ink = colour(holdsIndex(wrong, index) ? Colour::Error : Colour::Muted);
        const double side = m_down ? -1 : 1;
        m_painter.fillRect(box({middle, middle}, side * offset, side * (offset + 3), 1), ink);
        m_painter.setPen(ink);
        m_painter.drawText(label, Qt::AlignCenter | Qt::TextDontClip, text);
    }
}

void Ruler::paintMarks(std::span<const compare::IndexRange> wrong)
{
    const double side = m_down ? -1 : 1;
    for (const compare::IndexRange& range : wrong) {
        if (const ChartRange indices{double(range.first), double(range.last) + 1};
            indices.high > m_inSight.low && indices.low < m_inSight.high) {
            m_painter.fillRect(box(indices, side, side * (markRoom - 1), 3), colour(Colour::Error));
        }
    }
}

void Ruler::paintBars(std::span<const double> shares, std::int64_t first, std::int64_t step,
                      std::span<const compare::IndexRange> wrong)
{
    m_painter.fillRect(box(m_inSight, markRoom, markRoom + barLength, 0), tint(Colour::Muted, 0.12));
    for (const double share : shares) {
        if (const ChartRange indices{double(first), double(first + step)};
            indices.high > m_inSight.low && indices.low < m_inSight.high) {
            const auto range = std::ranges::lower_bound(wrong, first, {}, &compare::IndexRange::last);
            const bool isWrong = range != wrong.end() && range->first < first + step;
            m_painter.fillRect(box(indices, markRoom, markRoom + share * barLength, 1),
                               colour(isWrong ? Colour::Error : Colour::Muted));
        }
        first += step;
    }
}

} // namespace assay::ui::featuremaps
