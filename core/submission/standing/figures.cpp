// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/standing/figures.h"

#include "core/base/text.h"

namespace assay::submission {
namespace {

std::optional<double> throughputOf(const ResultRecord& record)
{
    return record.scenario && !isLatency(*record.scenario) ? record.value : std::nullopt;
}

} // namespace

std::optional<double> perAccelerator(const ResultRecord& record)
{
    const auto throughput = throughputOf(record);
    const auto count = throughput ? record.description->acceleratorCount().value_or(0) : 0;
    return throughput && count > 0 ? std::optional(*throughput / static_cast<double>(count)) : std::nullopt;
}

std::optional<double> perWatt(const ResultRecord& record)
{
    const auto throughput = throughputOf(record);
    return throughput && record.power && record.power->value > 0 ? std::optional(*throughput / record.power->value)
                                                                 : std::nullopt;
}

std::optional<double> inUnit(double value, std::string_view from, std::string_view to)
{
    if (equalsIgnoringCase(from, to)) {
        return value;
    }
    if (from.ends_with("(ms)") && to.ends_with("(s)")) {
        return value / 1000;
    }
    return from.ends_with("(s)") && to.ends_with("(ms)") ? std::optional(value * 1000) : std::nullopt;
}

std::string plainName(std::string_view name)
{
    std::string plain;
    int depth = 0;
    for (const char letter : lowerCase(name)) {
        depth += letter == '(' ? 1 : letter == ')' ? -1 : 0;
        if (depth <= 0 && ((letter >= 'a' && letter <= 'z') || (letter >= '0' && letter <= '9'))) {
            plain += letter;
        }
    }
    return plain;
}

bool namesHardware(std::string_view name)
{
    const std::string plain = plainName(name);
    return !plain.empty() && plain != "na" && plain != "none" && plain != "null";
}

std::string acceleratorOf(const SystemDescription& description)
{
    const std::string_view name = trimmed(description.field("accelerator_model_name"));
    return namesHardware(name) && description.acceleratorCount() != 0 ? std::string(name) : "";
}

} // namespace assay::submission
