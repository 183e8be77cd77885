// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/viewer/text_file.h"

#include "core/base/encoding.h"
#include "core/base/limits.h"
#include "core/base/text.h"

namespace assay::ui::submission {
namespace {

std::size_t startOfCharacter(std::string_view text, std::size_t offset)
{
    while (offset > 0 && offset < text.size() && (text[offset] & 0xC0) == 0x80) {
        --offset;
    }
    return offset;
}

} // namespace

TextFile::TextFile(std::string text) : m_text(std::move(text)), m_starts{0}
{
    do {
        const std::size_t start = m_starts.back();
        const std::size_t end = m_text.find('\n', start);
        m_starts.push_back(end == std::string::npos ? m_text.size() : end + 1);
        m_longest = std::max(m_longest, m_starts.back() - start);
    } while (m_starts.back() < m_text.size() && m_starts.size() <= mostLines);
    m_cut = m_starts.back() < m_text.size();
    m_text.resize(m_starts.back());
}

TextFile TextFile::read(const assay::submission::Content& content)
{
    if (content.size() <= limits::wholeFileBytes) {
        return TextFile(decodeText(orThrow(content.read())).text);
    }
    std::string bytes = orThrow(content.readPart(0, beginningBytes + 1));
    // Half a character at the end would make all of it pass for another encoding.
    bytes.resize(startOfCharacter(bytes, beginningBytes));
    TextFile beginning(decodeText(std::move(bytes)).text);
    beginning.m_cut = true;
    return beginning;
}

std::size_t TextFile::lineEnd(int line) const
{
    std::size_t end = lineStart(line + 1);
    for (const char ending : {'\n', '\r'}) {
        end -= end > lineStart(line) && m_text[end - 1] == ending ? 1 : 0;
    }
    return end;
}

int TextFile::lineAt(std::size_t offset) const
{
    return std::min(static_cast<int>(std::ranges::upper_bound(m_starts, offset) - m_starts.begin()), lineCount()) - 1;
}

std::size_t TextFile::characterStart(std::size_t offset) const
{
    return startOfCharacter(m_text, offset);
}

Matches TextFile::find(std::string_view phrase, const Progress& progress) const
{
    constexpr std::size_t blockBytes = std::size_t{1} << 20;
    const std::string wanted = lowerCase(phrase);
    Matches matches{.length = wanted.size()};
    std::size_t from = 0;
    while (!wanted.empty() && from < m_text.size()) {
        progress.stopIfCancelled();
        // A block holds every match that starts within blockBytes.
        const std::string block = lowerCase(text().substr(from, blockBytes + wanted.size() - 1));
        std::size_t next = 0;
        for (std::size_t at = 0; (at = block.find(wanted, next)) != std::string::npos; next = at + wanted.size()) {
            matches.offsets.push_back(from + at);
            if (matches.offsets.size() == Matches::most) {
                return matches;
            }
        }
        from += std::max(next, blockBytes);
    }
    return matches;
}

} // namespace assay::ui::submission
