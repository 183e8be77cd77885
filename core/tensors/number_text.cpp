// SPDX-License-Identifier: GPL-3.0-only
#include "core/tensors/number_text.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/tensors/plain_text.h"
#include "core/tensors/separators.h"

#include <algorithm>
#include <array>
#include <charconv>
#include <climits>
#include <cmath>

namespace assay::tensors {
namespace {

constexpr std::size_t textPieceBytes = 1 << 20;

struct TextPiece {
    std::string text;
    std::vector<double> numbers;
    std::uint64_t words = 0;
    std::uint64_t lines = 0;
    /// The first word that is no number; `lines` then counts only those before it.
    std::string badWord;
};

bool isBlank(char c)
{
    return c == ' ' || (c >= '\t' && c <= '\r');
}

const char* takeDigits(const char* at, std::uint64_t& number)
{
    for (; static_cast<unsigned char>(*at - '0') < 10; ++at) {
        number = number * 10 + static_cast<unsigned char>(*at - '0');
    }
    return at;
}

/// Reads lines such as "-0.125", of which large dumps consist, sooner than from_chars. It stops at the start
/// of any other text, such as the null that ends the piece. With 15 digits at most, the digits and the power of ten are
/// both exact in a double, so their quotient is rounded correctly.
const char* takePlainLines(const char* at, TextPiece& piece)
{
    static constexpr std::array<double, 16> powers{1,   1e1, 1e2,  1e3,  1e4,  1e5,  1e6,  1e7,
                                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15};
    // Signs are as good as random, so a branch on them would be mispredicted half the time.
    static constexpr std::array<double, 2> signs{1, -1};
    for (;;) {
        const std::size_t minus = *at == '-' ? 1 : 0;
        std::uint64_t digits = 0;
        const char* point = takeDigits(at + minus, digits);
        const char* stop = *point == '.' ? takeDigits(point + 1, digits) : point;
        const std::size_t whole = point - at - minus;
        const std::size_t decimals = stop == point ? 0 : stop - point - 1;
        stop += *stop == '\r' ? 1 : 0;
        if (*stop != '\n' || whole == 0 || whole + decimals >= powers.size()) {
            return at;
        }
        piece.numbers.push_back(static_cast<double>(static_cast<std::int64_t>(digits)) / powers[decimals] *
                                signs[minus]);
        ++piece.lines;
        at = stop + 1;
    }
}

/// Not at a spreadsheet's "#DIV/0!" or "#N/A", nor in the "1.#INF" of old C libraries: those stand for a value.
bool startsComment(const char* at, const char* end)
{
    if (*at != '#') {
        return false;
    }
    const std::string_view word(at + 1, std::find_if(at + 1, std::min(end, at + 16), isBlank));
    const bool shouts = (word.ends_with('!') || word.ends_with('?')) &&
                        word.find_first_not_of("ABCDEFGHIJKLMNOPQRSTUVWXYZ/0") + 1 == word.size();
    const auto name = word.substr(0, word.find_last_not_of('0') + 1);
    return !shouts && std::ranges::count(std::array{"N/A", "INF", "IND", "QNAN", "SNAN"}, name) == 0;
}

const char* endOfWord(const char* at, const char* end)
{
    while (at < end && !isBlank(*at) && !startsComment(at, end)) {
        ++at;
    }
    return at;
}

/// Reads the word at `at`, and returns its end. Sets `good` to whether it is a number.
const char* takeNumber(const char* at, const char* end, double& value, bool& good)
{
    const auto [stop, error] = std::from_chars(at + (*at == '+' ? 1 : 0), end, value);
    const char* wordEnd = endOfWord(stop, end);
    good = stop == wordEnd && error != std::errc::invalid_argument;
    if (good && error == std::errc::result_out_of_range) {
        const std::string word = lowerCase({at, wordEnd});
        value = std::copysign(contains(word, "e-") ? 0.0 : INFINITY, *at == '-' ? -1.0 : 1.0);
    }
    return wordEnd;
}

void scanPiece(TextPiece& piece, bool parse)
{
    const char* const end = piece.text.data() + piece.text.size();
    for (const char* at = piece.text.data(); at < end;) {
        if (isBlank(*at)) {
            piece.lines += *at == '\n' || (*at == '\r' && at[1] != '\n') ? 1 : 0;
            ++at;
        } else if (startsComment(at, end)) {
            at = std::find_if(at, end, [](char c) { return c == '\n' || c == '\r'; });
        } else if (!parse) {
            ++piece.words;
            at = endOfWord(at, end);
        } else if (const char* next = takePlainLines(at, piece); next != at) {
            at = next;
        } else {
            bool good = false;
            const char* wordEnd = takeNumber(at, end, piece.numbers.emplace_back(), good);
            if (!good) {
                piece.badWord.assign(at, std::min<std::size_t>(wordEnd - at, 40));
                return;
            }
            at = wordEnd;
        }
    }
}

/// The text from `offset` on, cut where neither a word nor a comment goes on.
std::string nextPiece(const Bytes& text, std::uint64_t offset, Separator separator)
{
    std::string piece = text.read(offset, std::min<std::uint64_t>(textPieceBytes, text.size() - offset));
    if (offset + piece.size() == text.size()) {
        return piece;
    }
    auto cut = piece.find_last_of("\r\n", piece.size() - 2);
    if (cut != std::string::npos && piece[cut] == '\r' && piece[cut + 1] == '\n') {
        ++cut;
    }
    if (cut == std::string::npos && !contains(piece, "#")) {
        cut = piece.find_last_of(std::string{' ', '\t', static_cast<char>(separator)});
    }
    if (cut == std::string::npos) {
        throwFailure("a word or comment at byte {} is longer than {}", offset, formatBytes(textPieceBytes));
    }
    piece.resize(cut + 1);
    return piece;
}

void scanText(const BytesPtr& stored, bool parse, Progress& progress, const std::function<void(TextPiece&)>& take)
{
    const BytesPtr text = plainText(stored, progress);
    const std::string head = plainHead(*text);
    // Its last word may be cut.
    const Separator separator =
        separatorOf(head.size() == text->size() ? head : head.substr(0, head.find_last_of(" \t\r\n")));
    for (std::uint64_t offset = 0; offset < text->size();) {
        progress.stopIfCancelled();
        std::vector<TextPiece> pieces;
        while (offset < text->size() && std::ssize(pieces) < std::min(2 * threadCount(), 16)) {
            pieces.push_back({nextPiece(*text, offset, separator)});
            offset += pieces.back().text.size();
        }
        parallelFor(pieces.size(), [&](std::size_t i) {
            if (separator != Separator::None) {
                blankSeparators(pieces[i].text, separator);
            }
            scanPiece(pieces[i], parse);
        });
        std::ranges::for_each(pieces, std::cref(take));
    }
    stored->checkUnchanged();
}

Error notANumber(const std::string& word, std::uint64_t line)
{
    Error error{.cause = fmt::format("'{}' is not a number", word),
                .line = static_cast<int>(std::min<std::uint64_t>(line, INT_MAX)),
                .advice = "Remove it, or start its line with '# '."};
    if (word.starts_with(',') || word.starts_with(';')) {
        error.cause = fmt::format("the cell before '{}' is empty", word.substr(1));
        error.advice = "Write nan for a value that is missing.";
    } else if (contains(word, ",")) {
        error.advice = "Write a decimal point and no sign between thousands. If the comma separates two numbers, put a "
                       "space after it.";
    }
    return error;
}

} // namespace

Result<> parseNumbers(const BytesPtr& text, Progress& progress,
                      const std::function<void(std::span<const double>)>& take)
{
    return guarded([&] {
        std::uint64_t line = 1;
        scanText(text, true, progress, [&](const TextPiece& piece) {
            line += piece.lines;
            if (!piece.badWord.empty()) {
                throw Failure(notANumber(piece.badWord, line));
            }
            take(piece.numbers);
        });
    });
}

Result<std::uint64_t> countNumbers(const BytesPtr& text, Progress& progress)
{
    return guarded([&] {
        std::uint64_t words = 0;
        scanText(text, false, progress, [&](const TextPiece& piece) { words += piece.words; });
        return words;
    });
}

Result<std::vector<double>> readNumbers(const fs::path& path, Progress& progress)
{
    const auto read = [&] {
        std::vector<double> all;
        orThrow(parseNumbers(fileBytes(path), progress,
                             [&](auto numbers) { all.insert(all.end(), numbers.begin(), numbers.end()); }));
        return all;
    };
    return guarded(read).map_error([&](const Error& error) { return error.in(path); });
}

} // namespace assay::tensors
