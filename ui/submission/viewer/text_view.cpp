// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/viewer/text_view.h"

#include "ui/widgets/strings.h"
#include "ui/widgets/theme.h"

#include <QApplication>
#include <QClipboard>
#include <QPainter>
#include <QScrollBar>

namespace assay::ui::submission {

TextView::TextView() : m_file(std::make_shared<TextFile>()), m_rows(m_file, 0)
{
    setObjectName("textView");
    setAccessibleName(tr("Text of the file"));
    setFocusPolicy(Qt::StrongFocus);
    setFont(monospaceFont());
    setVerticalScrollBarPolicy(Qt::ScrollBarAlwaysOn);
    viewport()->setCursor(Qt::IBeamCursor);
}

void TextView::setFile(std::shared_ptr<const TextFile> file)
{
    m_file = std::move(file);
    m_rows = TextRows(m_file, m_rows.width());
    m_matches = {};
    m_anchor = m_cursor = 0;
    m_markedLine = std::min(m_markedLine, m_file->lineCount() - 1);
    layOut();
}

void TextView::setWrapped(bool wrapped)
{
    m_wrapped = wrapped;
    layOut();
}

void TextView::setMatches(Matches matches)
{
    m_matches = std::move(matches);
    viewport()->update();
}

void TextView::layOut()
{
    const std::size_t top = m_rows.at(std::min(verticalScrollBar()->value(), m_rows.count() - 1)).begin;
    if (const std::size_t width = m_wrapped ? columnsInView() : 0; width != m_rows.width()) {
        m_rows = TextRows(m_file, width);
    }
    verticalScrollBar()->setRange(0, std::max(0, m_rows.count() - rowsInView()));
    verticalScrollBar()->setPageStep(rowsInView());
    verticalScrollBar()->setValue(m_rows.rowOf(top));
    const int overhang = static_cast<int>(m_file->longestLine()) - columnsInView();
    horizontalScrollBar()->setRange(0, m_wrapped ? 0 : std::max(0, overhang));
    horizontalScrollBar()->setPageStep(columnsInView());
    horizontalScrollBar()->setSingleStep(4);
    viewport()->update();
}

void TextView::mark(int line)
{
    m_markedLine = line;
    if (line >= 0) {
        constexpr std::size_t longestSpoken = 300;
        const std::size_t start = m_file->lineStart(line);
        const QString text = textBetween(start, std::min(m_file->lineEnd(line), start + longestSpoken));
        setAccessibleDescription(tr("Line %1: %2").arg(line + 1).arg(text));
    }
    viewport()->update();
}

void TextView::goToLine(int number)
{
    mark(std::min(number, m_file->lineCount()) - 1);
    m_anchor = m_cursor = 0;
    const int row = m_rows.rowOf(m_file->lineStart(std::max(m_markedLine, 0)));
    verticalScrollBar()->setValue(row - rowsInView() / 3);
    horizontalScrollBar()->setValue(0);
}

void TextView::select(std::size_t begin, std::size_t end)
{
    m_anchor = begin;
    m_cursor = end;
    mark(m_file->lineAt(begin));
    if (const int row = m_rows.rowOf(begin) - verticalScrollBar()->value(); row < 0 || row >= rowsInView()) {
        verticalScrollBar()->setValue(m_rows.rowOf(begin) - rowsInView() / 3);
    }
    const int column = static_cast<int>(begin - m_file->lineStart(m_markedLine));
    const bool fitsAtLeft = column + static_cast<int>(end - begin) <= columnsInView();
    horizontalScrollBar()->setValue(fitsAtLeft ? 0 : column - columnsInView() / 4);
}

std::size_t TextView::position() const
{
    if (m_anchor != m_cursor) {
        return std::min(m_anchor, m_cursor);
    }
    return m_markedLine >= 0 ? m_file->lineStart(m_markedLine) : m_rows.at(verticalScrollBar()->value()).begin;
}

int TextView::gutterWidth() const
{
    return fontMetrics().horizontalAdvance(QString::number(m_file->lineCount())) + 2 * gap::medium;
}

int TextView::columnsInView() const
{
    constexpr int fewest = 8;
    const double advance = QFontMetricsF(font()).horizontalAdvance(u'0');
    return std::max(fewest, static_cast<int>((viewport()->width() - gutterWidth()) / advance));
}

int TextView::rowsInView() const
{
    return std::max(1, viewport()->height() / fontMetrics().lineSpacing());
}

TextView::Row TextView::shownPart(int row) const
{
    constexpr std::size_t mostBytesPerCharacter = 4;
    Row part = m_rows.at(row);
    part.begin = m_file->characterStart(std::min(part.begin + horizontalScrollBar()->value(), part.end));
    part.end = m_file->characterStart(std::min(part.begin + mostBytesPerCharacter * columnsInView(), part.end));
    return part;
}

std::vector<TextView::Row> TextView::shownRows() const
{
    std::vector<Row> rows;
    const int first = verticalScrollBar()->value();
    for (int row = first; row < std::min(first + rowsInView() + 1, m_rows.count()); ++row) {
        rows.push_back(shownPart(row));
    }
    return rows;
}

QString TextView::shownText() const
{
    QStringList lines;
    for (const Row& row : shownRows()) {
        lines.append(textBetween(row.begin, row.end).left(columnsInView()));
    }
    return lines.join(u'\n');
}

QString TextView::textBetween(std::size_t begin, std::size_t end) const
{
    QString text = qs(m_file->text().substr(begin, end - begin));
    for (QChar& character : text) {
        if (character.category() == QChar::Other_Control) {
            character = character == u'\t' ? u' ' : u'·';
        }
    }
    return text;
}

std::size_t TextView::offsetAt(QPoint point) const
{
    const int row = verticalScrollBar()->value() + qFloor(1.0 * point.y() / fontMetrics().lineSpacing());
    const Row part = shownPart(std::clamp(row, 0, m_rows.count() - 1));
    const QFontMetricsF metrics(font());
    const double wanted = point.x() - gutterWidth() - metrics.horizontalAdvance(u'0') / 2;
    std::size_t offset = part.begin;
    while (offset < part.end && (m_file->characterStart(offset) != offset ||
                                 metrics.horizontalAdvance(textBetween(part.begin, offset)) < wanted)) {
        ++offset;
    }
    return offset;
}

void TextView::paintRow(QPainter& painter, const Row& row, int top) const
{
    const QFontMetricsF metrics(font());
    const int height = fontMetrics().lineSpacing();
    const auto shade = [&](std::size_t begin, std::size_t end, const QColor& paint) {
        const auto xOf = [&](std::size_t offset) {
            return gutterWidth() + metrics.horizontalAdvance(textBetween(row.begin, std::min(offset, row.end)));
        };
        if (begin < row.end && end > row.begin) {
            const double left = xOf(std::max(begin, row.begin));
            painter.fillRect(QRectF(left, top, xOf(end) - left, height), paint);
        }
    };
    if (row.line == m_markedLine) {
        painter.fillRect(0, top, viewport()->width(), height, tint(Colour::Accent, 0.16));
    }
    const auto& offsets = m_matches.offsets;
    for (auto match = std::ranges::lower_bound(offsets, row.begin - std::min(row.begin, m_matches.length));
         match != offsets.end() && *match < row.end; ++match) {
        shade(*match, *match + m_matches.length, tint(Colour::Warning, 0.3));
    }
    shade(std::min(m_anchor, m_cursor), std::max(m_anchor, m_cursor), tint(Colour::Accent, 0.45));
    if (row.startsLine) {
        painter.setPen(colour(row.line == m_markedLine ? Colour::Accent : Colour::Muted));
        painter.drawText(QRect(0, top, gutterWidth() - gap::medium, height), Qt::AlignRight,
                         QString::number(row.line + 1));
    }
    painter.setPen(colour(Colour::Text));
    painter.drawText(gutterWidth(), top + fontMetrics().ascent(), textBetween(row.begin, row.end));
}

void TextView::paintEvent(QPaintEvent* /*event*/)
{
    QPainter painter(viewport());
    painter.setFont(font());
    int top = 0;
    for (const Row& row : shownRows()) {
        paintRow(painter, row, top);
        top += fontMetrics().lineSpacing();
    }
}

void TextView::resizeEvent(QResizeEvent* /*event*/)
{
    layOut();
}

void TextView::copy() const
{
    auto [begin, end] = std::minmax({m_anchor, m_cursor});
    if (begin == end && m_markedLine >= 0) {
        begin = m_file->lineStart(m_markedLine);
        end = m_file->lineEnd(m_markedLine);
    }
    QApplication::clipboard()->setText(qs(m_file->text().substr(begin, end - begin)));
}

void TextView::keyPressEvent(QKeyEvent* event)
{
    if (event->matches(QKeySequence::Copy)) {
        copy();
    } else if (event->matches(QKeySequence::SelectAll)) {
        m_anchor = 0;
        m_cursor = m_file->text().size();
        viewport()->update();
    } else if (event->key() == Qt::Key_Home || event->key() == Qt::Key_End) {
        goToLine(event->key() == Qt::Key_Home ? 1 : m_file->lineCount());
    } else if (event->key() == Qt::Key_Up || event->key() == Qt::Key_Down) {
        const int line = m_markedLine + (event->key() == Qt::Key_Up ? -1 : 1);
        const std::size_t start = m_file->lineStart(std::clamp(line, 0, m_file->lineCount() - 1));
        select(start, start);
    } else {
        QAbstractScrollArea::keyPressEvent(event);
    }
}

void TextView::mousePressEvent(QMouseEvent* event)
{
    if (event->button() == Qt::LeftButton) {
        m_cursor = offsetAt(event->pos());
        if (!event->modifiers().testFlag(Qt::ShiftModifier)) {
            m_anchor = m_cursor;
        }
        mark(m_file->lineAt(m_cursor));
    }
}

void TextView::mouseMoveEvent(QMouseEvent* event)
{
    if (event->buttons().testFlag(Qt::LeftButton)) {
        m_cursor = offsetAt(event->pos());
        viewport()->update();
    }
}

} // namespace assay::ui::submission
