// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/markdown.h"

#include "core/base/text.h"

#include <algorithm>

namespace assay {
namespace {

bool isLetterOrDigit(char letter)
{
    return (letter >= '0' && letter <= '9') || (letter >= 'a' && letter <= 'z') || (letter >= 'A' && letter <= 'Z');
}

std::string withoutControls(std::string_view text)
{
    std::string line(text);
    std::ranges::replace_if(
        line, [](char letter) { return static_cast<unsigned char>(letter) < ' ' || letter == '\x7f'; }, ' ');
    return std::string(trimmed(line));
}

bool fitsInCode(std::string_view text)
{
    return !text.empty() && text.find_first_of("`|<>[]\\") == std::string_view::npos;
}

/// GitHub makes links of mentions, issue numbers and addresses, and pictures of :names:, whatever backslashes they
/// have.
bool wouldBeLinked(std::string_view word)
{
    return (word.size() > 1 && word.find_first_of("@#") != std::string_view::npos) || contains(word, "://") ||
           contains(word, "www.") || (word.starts_with(':') && word.rfind(':') > 1);
}

std::string escapedWord(std::string_view word, bool startsLine)
{
    const bool linked = wouldBeLinked(word);
    if (linked && fitsInCode(word)) {
        return "`" + std::string(word) + "`";
    }
    const bool marksList = startsLine && word.find_first_not_of("0123456789.)-+=") == std::string_view::npos &&
                           !word.empty() && !isLetterOrDigit(word.back());
    std::string escaped;
    for (std::size_t index = 0; index < word.size(); ++index) {
        const char letter = word[index];
        const bool withinWord = index > 0 && index + 1 < word.size() && isLetterOrDigit(word[index - 1]) &&
                                isLetterOrDigit(word[index + 1]);
        if (letter == '<' || letter == '>' || letter == '&') {
            escaped += letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : "&amp;";
            continue;
        }
        if (contains("\\`*[]|~$#", {&letter, 1}) || (letter == '_' && !withinWord) ||
            (marksList && !isLetterOrDigit(letter))) {
            escaped += '\\';
        }
        escaped += letter;
        if (linked && contains("@#:.", {&letter, 1})) {
            escaped += "&#8288;"; // A word joiner, which cannot be seen.
        }
    }
    return escaped;
}

} // namespace

std::string escapeMarkdown(std::string_view text)
{
    const std::string line = withoutControls(text);
    std::vector<std::string> words;
    for (const std::string_view word : split(line, ' ')) {
        words.push_back(escapedWord(word, words.empty()));
    }
    return join(words, " ");
}

std::string markdownCode(std::string_view text)
{
    const std::string line = withoutControls(text);
    return fitsInCode(line) ? "`" + line + "`" : escapeMarkdown(line);
}

} // namespace assay
