// SPDX-License-Identifier: GPL-3.0-only
#include "ui/submission/wording.h"

#include "core/base/text.h"
#include "core/submission/tree/paths.h"
#include "ui/widgets/strings.h"

#include <QObject>

#include <cmath>

namespace assay::ui::submission {

QString numberText(std::optional<double> value, std::string_view unit)
{
    if (!value) {
        return {};
    }
    // Rounds name some units as headings, such as "Latency (ms)".
    if (const auto bracket = unit.find(" ("); bracket != std::string_view::npos && unit.ends_with(')')) {
        unit = unit.substr(bracket + 2, unit.size() - bracket - 3);
    }
    return qs(unit.empty() ? formatNumber(*value) : fmt::format("{} {}", formatNumber(*value), unit));
}

QString marginText(std::optional<double> percent)
{
    if (percent == 0.0) {
        return qs("0%");
    }
    return percent ? qs(fmt::format("{}{}%", *percent < 0 ? "−" : "+", formatNumber(std::abs(*percent), 2)))
                   : QString();
}

std::string shortPath(std::string_view path, std::string_view base)
{
    constexpr std::size_t depthOfResults = 2;
    const auto parts = split(path, '/');
    const std::size_t known = !base.empty() && isWithin(path, base) ? split(base, '/').size() : 0;
    std::string shown;
    for (std::size_t depth = known; depth < parts.size(); ++depth) {
        if (depth != depthOfResults || parts[depth] != "results") {
            shown = joinPath(shown, parts[depth]);
        }
    }
    return shown;
}

std::string acceleratorsOf(const ResultRecord& result)
{
    const auto count = result.description->acceleratorCount();
    return count > 0 ? fmt::format("{} × {}", *count, result.description->field("accelerator_model_name")) : "";
}

QString actionTitle(const QString& title, bool offered)
{
    return offered ? QObject::tr("Optional: %1").arg(title) : title;
}

Status statusOf(ResultState state)
{
    return std::array{Status::Good, Status::Paperwork, Status::Incomplete, Status::Error}.at(
        static_cast<std::size_t>(state));
}

Status statusOf(const Finding& finding)
{
    return finding.isError() ? statusOf(finding.state) : finding.failsByRequest ? Status::Error : Status::Warning;
}

WordFilter::WordFilter(const QString& typed)
{
    for (const QString& word : typed.simplified().split(u' ', Qt::SkipEmptyParts)) {
        m_words.push_back(searchable(word.toStdString()));
    }
}

bool WordFilter::matches(std::string_view text) const
{
    return std::ranges::all_of(m_words, [text](const std::string& word) { return contains(text, word); });
}

std::string searchable(std::string_view text)
{
    const bool isAscii = std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
    return isAscii ? lowerCase(text) : qs(text).toCaseFolded().toStdString();
}

} // namespace assay::ui::submission
