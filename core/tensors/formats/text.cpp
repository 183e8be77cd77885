// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/tensors/formats/format.h"
#include "core/tensors/formats/stored_array.h"
#include "core/tensors/number_text.h"
#include "core/tensors/plain_text.h"
#include "core/tensors/spool.h"

#include <algorithm>
#include <cmath>

namespace assay::tensors {
namespace {

/// Most lines that are not comments start with a number. Parsing then names any line that holds something else.
bool isNumberText(const Input& input)
{
    if (!looksLikeText(input)) {
        return false;
    }
    const std::string head = plainHead(*input.bytes);
    int numbers = 0;
    int others = 0;
    for (std::string_view line : splitLines(head)) {
        line = trimmed(line);
        line.remove_prefix(std::min(line.find_first_not_of("\",;"), line.size()));
        if (!line.empty() && !line.starts_with('#')) {
            ++(parseNumber(line.substr(0, line.find_first_of(" \t,;#\""))) ? numbers : others);
        }
    }
    return numbers > 0 && numbers >= others;
}

Dump readText(const Input& input)
{
    // A title or a decimal comma makes the count wrong, and is the better thing to report.
    const std::string head = plainHead(*input.bytes);
    const std::string wholeWords = head.substr(0, head.find_last_of(contains(head, "\n") ? "\n" : "\r ,;") + 1);
    bool whole = true;
    orThrow(parseNumbers(memoryBytes(wholeWords), input.progress, [&](std::span<const double> numbers) {
        whole = whole && std::ranges::all_of(numbers, [](double number) { return number == std::round(number); });
    }));
    const std::uint64_t count = orThrow(countNumbers(input.bytes, input.progress));
    const auto parse = [text = input.bytes](Progress& progress) -> BytesPtr {
        auto values = std::make_shared<Spool>();
        orThrow(
            parseNumbers(text, progress, [&](auto numbers) { values->append(numbers.data(), numbers.size_bytes()); }));
        return values;
    };
    Dump dump{.format = "text"};
    addLayer(dump, {}, [&] {
        Layer layer{{}, ElementType::Float64, orThrow(fitShape(input.options.shape.value_or(Shape{-1}), count)), parse};
        layer.wholeNumbers = whole;
        return layer;
    });
    return dump;
}

} // namespace

bool looksLikeText(const Input& input)
{
    const std::string head = plainHead(*input.bytes);
    const auto isControl = [](unsigned char c) { return c < ' ' && (c < '\t' || c > '\r'); };
    const auto isPlain = [](unsigned char c) { return c < 0x7f; };
    return std::ranges::none_of(head, isControl) && std::ranges::count_if(head, isPlain) * 4 > std::ssize(head) * 3;
}

const Format textFormat{".txt .csv", isNumberText, readText};

} // namespace assay::tensors
