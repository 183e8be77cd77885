// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/text.h"
#include "core/submission/diff/diff_reports.h"

#include <cmath>

namespace assay::submission {
namespace {

std::string powerText(const ResultRecord& record)
{
    return record.power ? formatNumber(record.power->value) + " " + record.power->unit : "not measured";
}

std::string resultCounts(const TreeDiff& diff)
{
    const auto countWhere = [&](const auto& holds) {
        return static_cast<double>(std::ranges::count_if(diff.results, holds));
    };
    std::vector<std::string> kinds;
    for (const auto& [count, word] :
         {std::pair{countWhere([](const ResultDiff& result) { return result.gainPercent > 0; }), "better"},
          {countWhere([](const ResultDiff& result) { return result.gainPercent.value_or(0) < 0; }), "worse"},
          {countWhere(&ResultDiff::turnedInvalid), "no longer valid"}}) {
        if (count > 0) {
            kinds.push_back(formatNumber(count) + " " + word);
        }
    }
    std::vector<std::string> parts;
    for (const ChangeKind change : {ChangeKind::Changed, ChangeKind::Added, ChangeKind::Removed, ChangeKind::Same}) {
        if (const std::size_t count = diff.count(change); count > 0) {
            parts.push_back(fmt::format(
                "{} {}{}", parts.empty() ? counted(count, "result") : formatNumber(static_cast<double>(count)),
                change == ChangeKind::Same ? "unchanged" : nameOf(change),
                change == ChangeKind::Changed && !kinds.empty() ? " (" + join(kinds, ", ") + ")" : ""));
        }
    }
    return parts.empty() ? "Neither tree has a result" : join(parts, ", ");
}

} // namespace

std::string summaryOf(const TreeDiff& diff)
{
    if (diff.isEmpty()) {
        return fmt::format("Nothing differs in {}, their descriptions and their findings.",
                           counted(diff.results.size(), "result"));
    }
    std::string text = resultCounts(diff) + ".";
    const auto described =
        std::ranges::count_if(diff.systems, [](const auto& system) { return !system.fields.empty(); });
    if (described > 0) {
        text += fmt::format(" {} changed.", counted(static_cast<std::size_t>(described), "description"));
    }
    if (!diff.newFindings.empty() || !diff.goneFindings.empty()) {
        text += fmt::format(" {} came and {} went.", counted(diff.newFindings.size(), "finding"),
                            formatNumber(static_cast<double>(diff.goneFindings.size())));
    }
    return text;
}

std::string titleOf(const TreeDiff& diff)
{
    const auto named = [](const std::string& name, const Report& report) {
        return report.round.empty() || contains(name, report.round) ? name : fmt::format("{} ({})", name, report.round);
    };
    return fmt::format("From {} to {}", named(diff.beforeName, *diff.before), named(diff.afterName, *diff.after));
}

std::string signedPercent(std::optional<double> percent)
{
    if (!percent || *percent == 0) {
        return percent ? "0%" : "";
    }
    return std::abs(*percent) < 0.1 ? fmt::format("{:+.1g}%", *percent) : fmt::format("{:+.1f}%", *percent);
}

std::string valueText(const ResultRecord& record)
{
    return record.value ? formatNumber(*record.value) + " " + record.unit : "";
}

bool isWorthShowing(const TreeDiff& diff, const SystemDiff& system)
{
    return system.pairedBy != SystemDiff::PairedBy::Nothing &&
           (!system.fields.empty() || system.before != system.after || diff.before->round != diff.after->round);
}

std::string changeText(const ResultDiff& result)
{
    if (result.change != ChangeKind::Changed) {
        return std::string(nameOf(result.change));
    }
    std::vector<std::string> parts;
    if (result.rerun || result.accuracyRerun) {
        parts.emplace_back(result.rerun ? "re-run" : "accuracy re-run");
    }
    if (result.before->state != result.after->state) {
        parts.push_back(fmt::format("now {}", nameOf(result.after->state)));
    }
    if (result.before->value && result.after->value && !result.gainPercent) {
        parts.emplace_back("another unit");
    }
    return parts.empty() ? "changed" : join(parts, ", ");
}

std::string pairingText(const SystemDiff& system)
{
    using PairedBy = SystemDiff::PairedBy;
    if (system.pairedBy == PairedBy::Nothing) {
        return system.before.empty() ? "added" : "removed";
    }
    const bool byHardware = system.pairedBy == PairedBy::Accelerator || system.pairedBy == PairedBy::Processor;
    return fmt::format("by {}{}", nameOf(system.pairedBy), byHardware ? " and count" : "");
}

std::vector<FieldChange> detailsOf(const ResultDiff& result)
{
    std::vector<FieldChange> details;
    if (result.change != ChangeKind::Changed) {
        return details;
    }
    const ResultRecord& before = *result.before;
    const ResultRecord& after = *result.after;
    if (before.state != after.state) {
        details.push_back({"State", std::string(nameOf(before.state)), std::string(nameOf(after.state))});
    }
    if (powerText(before) != powerText(after)) {
        details.push_back(
            {"Power", powerText(before),
             powerText(after) + (result.powerPercent ? " (" + signedPercent(result.powerPercent) + ")" : "")});
    }
    for (const FieldChange& metric : result.accuracy) {
        details.push_back({"Accuracy " + metric.name, metric.before, metric.after});
    }
    details.insert(details.end(), result.settings.begin(), result.settings.end());
    return details;
}

std::string changeText(const FieldChange& field)
{
    const auto shown = [](const std::optional<std::string>& text) {
        return !text ? "(none)" : text->empty() ? "(empty)" : *text;
    };
    return fmt::format("{}: {} → {}", field.name, shown(field.before), shown(field.after));
}

std::vector<const ResultDiff*> changesByGain(const TreeDiff& diff)
{
    std::vector<const ResultDiff*> changes;
    for (const ResultDiff& result : diff.results) {
        if (result.change != ChangeKind::Same) {
            changes.push_back(&result);
        }
    }
    std::ranges::stable_sort(changes, {}, [](const ResultDiff* result) {
        return std::tuple(result->change, !result->turnedInvalid(), result->gainPercent.value_or(0));
    });
    return changes;
}

} // namespace assay::submission
