// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/checks/wording.h"

#include "core/base/text.h"

#include <QString>
#include <fmt/format.h>

namespace assay::submission {

std::string excerpt(std::string_view text, std::size_t most)
{
    std::size_t end = std::min(text.size(), most);
    while (end > 0 && end < text.size() && (text[end] & 0xC0) == 0x80) {
        --end; // Not within a character.
    }
    return QString::fromUtf8(text.data(), static_cast<qsizetype>(end)).simplified().toStdString() +
           (end < text.size() ? "…" : "");
}

std::string fewOf(const std::vector<std::string>& names)
{
    constexpr std::size_t mostNamed = 4;
    if (names.size() < 2) {
        return join(names, "");
    }
    const std::size_t first = std::min(names.size(), mostNamed) - 1;
    return fmt::format("{} and {}", join({names.begin(), names.begin() + static_cast<std::ptrdiff_t>(first)}, ", "),
                       names.size() > mostNamed ? fmt::format("{} more", names.size() - first) : names.back());
}

std::string bytesBeyond(std::uint64_t size, std::uint64_t limit)
{
    return formatBytes(size) == formatBytes(limit)
               ? fmt::format("{} and {}", formatBytes(limit), formatBytes(size - limit))
               : formatBytes(size);
}

} // namespace assay::submission
