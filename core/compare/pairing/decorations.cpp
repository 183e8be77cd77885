// SPDX-License-Identifier: GPL-3.0-only
#include "core/compare/pairing/decorations.h"

#include "core/base/text.h"

#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <unordered_set>

namespace assay::compare {
namespace {

/// The parts of a name between its signs.
using Words = std::vector<std::string_view>;

bool isDigit(char c)
{
    return c >= '0' && c <= '9';
}

bool isCapital(char c)
{
    return c >= 'A' && c <= 'Z';
}

bool isIndex(std::string_view word)
{
    return std::ranges::all_of(word, isDigit);
}

Words wordsOf(std::string_view name)
{
    const auto inWord = [](char c) { return isDigit(c) || isCapital(c) || (c >= 'a' && c <= 'z') || (c & 0x80) != 0; };
    Words words;
    while (!name.empty()) {
        const auto length = static_cast<std::size_t>(std::ranges::find_if_not(name, inWord) - name.begin());
        if (length > 0) {
            words.push_back(name.substr(0, length));
        }
        name.remove_prefix(std::min(length + 1, name.size()));
    }
    return words;
}

/// A tuple's first item, TensorFlow's first output, and the names that ONNX Runtime's quantiser gives to codes.
std::string_view withoutEnding(std::string_view name)
{
    for (const std::string_view ending : {"/0", ":0", "_quantized", "_QuantizeLinear_Output"}) {
        name.remove_suffix(name.ends_with(ending) ? ending.size() : 0);
    }
    return name;
}

/// How many of the last words spell the layer's shape, in any order of its axes: 1_8_32_32, shape_1_10 or 1x8x32x32.
std::size_t shapeWords(const Words& words, const tensors::Layer& layer)
{
    const auto fits = [&](std::span<const std::string_view> lengths) {
        double count = 1;
        for (const std::string_view length : lengths) {
            count *= static_cast<double>(parseInteger(length).value_or(0));
        }
        return count == static_cast<double>(layer.count());
    };
    const auto numbers =
        static_cast<std::size_t>(std::find_if_not(words.rbegin(), words.rend(), isIndex) - words.rbegin());
    const auto withLabel = [&](std::size_t count) {
        return count + (count < words.size() && equalsIgnoringCase(words[words.size() - count - 1], "shape") ? 1 : 0);
    };
    if (numbers == 0) {
        const Words lengths = split(words.back(), 'x');
        return lengths.size() > 1 && fits(lengths) ? withLabel(1) : 0;
    }
    // Without a label, a number of the name's own may stand before them. Raw values have lost their rank.
    constexpr std::size_t usualRank = 4;
    const bool labelled = withLabel(numbers) > numbers;
    const std::size_t most =
        labelled ? numbers : std::min(numbers, layer.shape.size() > 1 ? layer.shape.size() : usualRank);
    for (std::size_t count = most; count >= (labelled ? 1 : 2); --count) {
        if (fits(std::span(words).last(count))) {
            return withLabel(count);
        }
    }
    return 0;
}

void dropShapeAndType(Words& words, const tensors::Layer& layer)
{
    while (words.size() > 1) {
        const bool isType = isDigit(words.back().back()) && tensors::parseType(words.back()) == layer.type;
        const std::size_t count = isType ? 1 : shapeWords(words, layer);
        if (count == 0 || count >= words.size()) {
            return;
        }
        words.resize(words.size() - count);
    }
}

/// A number is a running index only if every name has one of its own at that end. Otherwise it is part of the name.
bool dropIndices(std::vector<Words>& names, bool leading)
{
    constexpr std::size_t fewest = 3;
    std::unordered_set<std::string_view> seen;
    const auto hasOwnIndex = [&](const Words& words) {
        if (words.size() < 2) {
            return false;
        }
        const std::string_view word = leading ? words.front() : words.back();
        return isIndex(word) && seen.insert(word).second;
    };
    if (names.size() < fewest || !std::ranges::all_of(names, hasOwnIndex)) {
        return false;
    }
    for (Words& words : names) {
        words.erase(leading ? words.begin() : words.end() - 1);
    }
    return true;
}

} // namespace

std::vector<std::vector<std::string>> undecoratedNames(const tensors::Dump& dump)
{
    std::vector<std::vector<std::string>> lists;
    std::vector<Words> names(dump.layers.size());
    const auto keep = [&] {
        std::vector<std::string> list(names.size());
        std::ranges::transform(names, list.begin(),
                               [](const Words& words) { return fmt::to_string(fmt::join(words, "_")); });
        if (lists.empty() || list != lists.back()) {
            lists.push_back(std::move(list));
        }
    };
    const auto strip = [&](const auto& step) {
        for (std::size_t i = 0; i < names.size(); ++i) {
            step(names[i], dump.layers[i]);
        }
        keep();
    };
    strip([](Words& words, const tensors::Layer& layer) { words = wordsOf(layer.name); });
    strip([](Words& words, const tensors::Layer& layer) { words = wordsOf(withoutEnding(layer.name)); });
    strip(dropShapeAndType);
    if (dropIndices(names, true)) {
        keep();
        strip([](Words& words, const tensors::Layer&) {
            if (words.size() > 1 && isCapital(words[0][0])) {
                words.erase(words.begin());
            }
        });
    } else if (dropIndices(names, false)) {
        keep();
    }
    return lists;
}

} // namespace assay::compare
