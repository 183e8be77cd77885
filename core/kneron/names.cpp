// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/names.h"

#include "core/base/text.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>

namespace assay::kneron {
namespace {

constexpr std::string_view modelPrefix = "model_";
constexpr std::string_view decimalDigits = "0123456789";
constexpr std::int64_t defaultModelId = 32768;

/// Whether `text` starts as `pattern` does, in which 9 stands for a digit and F for a hexadecimal digit.
bool startsLike(std::string_view text, std::string_view pattern)
{
    const auto fits = [](char wanted, char found) {
        const std::string_view allowed = wanted == '9' ? decimalDigits : "0123456789abcdefABCDEF";
        return wanted == '9' || wanted == 'F' ? allowed.find(found) != std::string_view::npos : wanted == found;
    };
    return std::ranges::equal(pattern, text.substr(0, pattern.size()), fits);
}

bool continuesName(char c)
{
    const bool letter = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || static_cast<unsigned char>(c) > 127;
    return letter || (c >= '0' && c <= '9') || c == '_' || c == '-';
}

} // namespace

std::string flatName(std::string_view tensor)
{
    std::string name(tensor);
    std::ranges::replace(name, '/', '_');
    return name;
}

std::string fileStem(std::string_view tensor, bool isInput, bool isOutput, std::optional<std::int64_t> iteration)
{
    const std::string_view role = isInput ? "input_" : isOutput ? "output_" : "";
    const std::string turn = iteration ? fmt::format("{}{}", iterationInfix, *iteration) : "";
    return fmt::format("{}{}{}{}", layerPrefix, role, flatName(tensor), turn);
}

std::string modelBaseName(std::string_view fileName)
{
    constexpr std::array<std::string_view, 7> suffixes{".onnx", ".bie",  ".origin", ".decomposed",
                                                       ".wqbi", ".quan", ".scaled"};
    for (;;) {
        const auto suffix = std::ranges::find_if(suffixes, [&](auto end) { return fileName.ends_with(end); });
        if (suffix == suffixes.end()) {
            return std::string(fileName);
        }
        fileName.remove_suffix(suffix->size());
    }
}

std::string cleanCaseName(std::string_view name)
{
    constexpr std::string_view numbered = "model_999_";
    constexpr std::string_view hashed = "model_999_FFFFFF_";
    std::string clean(name.substr(0, name.find(' ')));
    if (startsLike(clean, hashed)) {
        clean.erase(numbered.size(), hashed.size() - numbered.size());
    }
    return clean;
}

std::int64_t modelId(std::string_view caseName)
{
    const auto start = caseName.find(modelPrefix);
    if (start == std::string_view::npos) {
        return defaultModelId;
    }
    const std::string_view rest = caseName.substr(start + modelPrefix.size());
    return parseInteger(rest.substr(0, rest.find_first_not_of(decimalDigits))).value_or(defaultModelId);
}

bool mentions(std::string_view text, std::string_view name)
{
    for (auto at = text.find(name); at != std::string_view::npos; at = text.find(name, at + 1)) {
        const std::string_view after = text.substr(at + name.size());
        const bool joinedBefore = at > 0 && (continuesName(text[at - 1]) || text[at - 1] == '.');
        // A full stop may end a sentence, or lead to more of the name.
        const std::size_t next = after.starts_with('.') ? 1 : 0;
        if (!joinedBefore && !(after.size() > next && continuesName(after[next]))) {
            return true;
        }
    }
    return false;
}

} // namespace assay::kneron
