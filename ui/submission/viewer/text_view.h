// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/viewer/text_rows.h"

#include <QAbstractScrollArea>

namespace assay::ui::submission {

/// Shows a TextFile with line numbers. It touches only the bytes in view, so lines of megabytes scroll freely.
/// Up and Down move the marked line, a drag selects, and Ctrl+C copies the selection or else the marked line.
class TextView : public QAbstractScrollArea {
    Q_OBJECT

public:
    TextView();

    /// Keeps the scroll position, for a file that has only changed.
    void setFile(std::shared_ptr<const TextFile> file);
    void setWrapped(bool wrapped);
    void setMatches(Matches matches);
    const Matches& matches() const { return m_matches; }

    /// Marks a line, counted from 1, and brings it to the middle. 0 goes to the top and marks none.
    void goToLine(int number);
    int markedLine() const { return m_markedLine + 1; }
    /// Selects these bytes and brings them into view.
    void select(std::size_t begin, std::size_t end);
    /// Where the selection starts, or else the marked line, or else the view.
    std::size_t position() const;
    /// The text of the rows in view.
    QString shownText() const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;

private:
    using Row = TextRows::Row;

    int gutterWidth() const;
    int columnsInView() const;
    int rowsInView() const;
    /// The part of a row that is in view.
    Row shownPart(int row) const;
    std::vector<Row> shownRows() const;
    QString textBetween(std::size_t begin, std::size_t end) const;
    std::size_t offsetAt(QPoint point) const;
    void paintRow(QPainter& painter, const Row& row, int top) const;
    void layOut();
    void mark(int line);
    void copy() const;

    std::shared_ptr<const TextFile> m_file;
    TextRows m_rows;
    Matches m_matches;
    bool m_wrapped = false;
    int m_markedLine = -1;
    std::size_t m_anchor = 0;
    std::size_t m_cursor = 0;
};

} // namespace assay::ui::submission
