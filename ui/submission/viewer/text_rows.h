// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "ui/submission/viewer/text_file.h"

namespace assay::ui::submission {

/// Cuts the lines of a text into the rows of a view. A row is measured in bytes, not laid out, so that a line of
/// megabytes costs no more than a short one.
class TextRows {
public:
    struct Row {
        int line = 0;
        bool startsLine = true;
        std::size_t begin = 0;
        std::size_t end = 0;
    };

    /// With a `width` of 0, each line is one row.
    TextRows(std::shared_ptr<const TextFile> file, std::size_t width);

    const TextFile& file() const { return *m_file; }
    std::size_t width() const { return m_width; }
    int count() const;
    Row at(int row) const;
    int rowOf(std::size_t offset) const;

private:
    std::shared_ptr<const TextFile> m_file;
    std::size_t m_width;
    std::vector<int> m_firstRows; ///< Of each line, then the count. Empty without wrapping.
};

} // namespace assay::ui::submission
