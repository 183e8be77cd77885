// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/viewer/text_rows.h"

namespace assay::ui::submission {

TextRows::TextRows(std::shared_ptr<const TextFile> file, std::size_t width) : m_file(std::move(file)), m_width(width)
{
    if (width == 0) {
        return;
    }
    m_firstRows.reserve(static_cast<std::size_t>(m_file->lineCount()) + 1);
    m_firstRows.push_back(0);
    for (int line = 0; line < m_file->lineCount(); ++line) {
        const std::size_t length = m_file->lineEnd(line) - m_file->lineStart(line);
        m_firstRows.push_back(m_firstRows.back() + std::max(1, static_cast<int>((length + width - 1) / width)));
    }
}

int TextRows::count() const
{
    return m_width == 0 ? m_file->lineCount() : m_firstRows.back();
}

TextRows::Row TextRows::at(int row) const
{
    if (m_width == 0) {
        return {row, true, m_file->lineStart(row), m_file->lineEnd(row)};
    }
    const int line = static_cast<int>(std::ranges::upper_bound(m_firstRows, row) - m_firstRows.begin()) - 1;
    const std::size_t begin = m_file->lineStart(line) + (row - m_firstRows[line]) * m_width;
    return {line, row == m_firstRows[line], m_file->characterStart(begin),
            m_file->characterStart(std::min(begin + m_width, m_file->lineEnd(line)))};
}

int TextRows::rowOf(std::size_t offset) const
{
    const int line = m_file->lineAt(offset);
    if (m_width == 0) {
        return line;
    }
    const int within = static_cast<int>((offset - m_file->lineStart(line)) / m_width);
    return std::min(m_firstRows[line] + within, m_firstRows[line + 1] - 1);
}

} // namespace assay::ui::submission
