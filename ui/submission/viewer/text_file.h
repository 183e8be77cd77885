// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/progress.h"
#include "core/submission/tree/content.h"

#include <vector>

namespace assay::ui::submission {

/// Where a phrase occurs in a TextFile.
struct Matches {
    static constexpr std::size_t most = 1'000'000;

    std::vector<std::size_t> offsets; ///< Rising, and no more than `most`.
    std::size_t length = 0;
};

/// The text of a file as UTF-8, with the start of each line. Lines count from 0 and offsets are in bytes.
class TextFile {
public:
    static constexpr std::size_t mostLines = 4'000'000;
    /// What is read of a file that is too large to read whole, such as an accuracy log that has not been cut.
    static constexpr std::size_t beginningBytes = std::size_t{16} << 20;

    explicit TextFile(std::string text = {});
    /// Throws a Failure.
    static TextFile read(const assay::submission::Content& content);

    std::string_view text() const { return m_text; }
    /// Whether the file goes on after the text.
    bool isCut() const { return m_cut; }

    int lineCount() const { return static_cast<int>(m_starts.size()) - 1; }
    std::size_t lineStart(int line) const { return m_starts[static_cast<std::size_t>(line)]; }
    /// Before its CRLF or LF.
    std::size_t lineEnd(int line) const;
    int lineAt(std::size_t offset) const;
    std::size_t longestLine() const { return m_longest; }
    /// The start of the character that an offset lies in.
    std::size_t characterStart(std::size_t offset) const;

    /// Ignores the case of ASCII letters.
    Matches find(std::string_view phrase, const Progress& progress) const;

private:
    std::string m_text;
    std::vector<std::size_t> m_starts; ///< Ends with the size of the text.
    std::size_t m_longest = 0;
    bool m_cut = false;
};

} // namespace assay::ui::submission
