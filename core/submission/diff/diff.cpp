// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/diff/diff.h"

#include "core/base/parallel.h"
#include "core/base/text.h"
#include "core/submission/checks/review_checks.h"
#include "core/submission/diff/finding_key.h"
#include "core/submission/diff/pair_systems.h"
#include "core/submission/diff/pair_up.h"
#include "core/submission/layout.h"
#include "core/submission/logs/file_cache.h"
#include "core/submission/standing/figures.h"

namespace assay::submission {
namespace {

using Fields = std::map<std::string, std::string, std::less<>>;

std::vector<FieldChange> changesOf(const Fields& before, const Fields& after)
{
    std::map<std::string_view, FieldChange> all;
    for (const auto& [name, text] : before) {
        all[name] = {name, text, {}};
    }
    for (const auto& [name, text] : after) {
        all.try_emplace(name, FieldChange{name}).first->second.after = text;
    }
    std::vector<FieldChange> changes;
    for (auto& [name, field] : all) {
        if (field.before != field.after) {
            changes.push_back(std::move(field));
        }
    }
    return changes;
}

Fields accuracyOf(const ResultRecord& record)
{
    Fields metrics;
    for (const AccuracyFigure& figure : record.accuracy) {
        metrics[figure.metric] = fmt::format("{}", figure.value);
    }
    return metrics;
}

/// Empty if its log cannot be read, which is a finding.
Fields settingsOf(const Submission& submission, const ResultRecord& record)
{
    const Entry file = Entry(submission.tree) / performanceLogOf(record);
    const auto log = file.isFile() ? submission.cache->runLog(file.content()).value_or(nullptr) : nullptr;
    Fields settings;
    for (const std::string_view key : log ? log->keys() : std::vector<std::string_view>()) {
        constexpr std::string_view effective = "effective_";
        if (key.starts_with(effective) || key.starts_with("requested_") || key == "loadgen_version") {
            const auto text = log->text(key);
            settings[std::string(key.substr(key.starts_with(effective) ? effective.size() : 0))] =
                text ? std::string(*text) : log->shown(key);
        }
    }
    return settings;
}

std::optional<double> gainOf(const ResultRecord& before, const ResultRecord& after)
{
    const auto old = before.value > 0 ? inUnit(*before.value, before.unit, after.unit) : std::nullopt;
    if (!old || !after.value || !after.scenario) {
        return std::nullopt;
    }
    return 100 * (isLatency(*after.scenario) ? *old - *after.value : *after.value - *old) / *old;
}

void compareResults(ResultDiff& result, const Submission& first, const Submission& second)
{
    const ResultRecord& before = *result.before;
    const ResultRecord& after = *result.after;
    const bool bothLogged = before.logFingerprint != 0 && after.logFingerprint != 0;
    result.rerun = bothLogged ? before.logFingerprint != after.logFingerprint
                              : before.value && after.value && before.value != after.value;
    result.accuracyRerun =
        !before.accuracyHash.empty() && !after.accuracyHash.empty() && before.accuracyHash != after.accuracyHash;
    result.gainPercent = gainOf(before, after);
    if (before.power && after.power && before.power->unit == after.power->unit && before.power->value > 0) {
        result.powerPercent = 100 * (after.power->value - before.power->value) / before.power->value;
    }
    result.accuracy = changesOf(accuracyOf(before), accuracyOf(after));
    if (result.rerun && bothLogged) {
        const Fields old = settingsOf(first, before);
        const Fields now = settingsOf(second, after);
        result.settings = old.empty() || now.empty() ? std::vector<FieldChange>() : changesOf(old, now);
        // Each round prescribes new seeds, so that change is not the submitter's.
        std::erase_if(result.settings, [&](const FieldChange& setting) {
            return first.round->name != second.round->name && setting.name.ends_with("_seed");
        });
    }
    const bool samePower = result.powerPercent ? *result.powerPercent == 0 : !before.power && !after.power;
    const bool same = !result.rerun && !result.accuracyRerun && before.value == after.value && samePower &&
                      result.accuracy.empty() && before.state == after.state;
    result.change = same ? ChangeKind::Same : ChangeKind::Changed;
}

/// What the old tree's folders are called in the new one.
class Renaming {
public:
    explicit Renaming(const TreeDiff& diff)
    {
        for (const ResultDiff& result : diff.results) {
            for (const int depth : {2, 4, 5, 6}) {
                if (result.before != nullptr && result.after != nullptr) {
                    m_names.try_emplace(leadingNames(result.before->path, depth),
                                        leadingNames(result.after->path, depth));
                }
            }
        }
        for (const SystemDiff& system : diff.systems) {
            if (system.pairedBy != SystemDiff::PairedBy::Nothing) {
                m_names.try_emplace(system.before, system.after);
            }
        }
    }

    std::string operator()(std::string_view path) const
    {
        for (std::string_view folder = path; !folder.empty(); folder = parentPath(folder)) {
            if (const auto found = m_names.find(folder); found != m_names.end()) {
                return std::string(found->second).append(path.substr(folder.size()));
            }
        }
        return std::string(path);
    }

private:
    std::map<std::string_view, std::string_view> m_names;
};

void compareFindings(TreeDiff& diff)
{
    const auto addressOf = [](const Finding& finding) { return &finding; };
    std::ranges::transform(diff.before->findings, std::back_inserter(diff.goneFindings), addressOf);
    std::ranges::transform(diff.after->findings, std::back_inserter(diff.newFindings), addressOf);
    const Renaming renamed(diff);
    for (const bool exactly : {true, false}) {
        const auto keyOf = [&](const Finding& finding, bool isOld) {
            // A description is named after its system, and a layout moves settings and tests to other folders.
            const std::string file = finding.file == descriptionPath(finding.path) ? ""
                                     : exactly && isOld                            ? renamed(finding.file)
                                     : exactly                                     ? finding.file
                                               : std::string(lastName(isOld ? renamed(finding.file) : finding.file));
            return join({std::string(finding.rule->id), finding.isError() ? "error" : "",
                         isOld ? renamed(finding.path) : finding.path, file, finding.field,
                         exactly ? finding.message + finding.found : gistOf(finding.message)},
                        "\n");
        };
        pairUp(diff.goneFindings, diff.newFindings, keyOf, [](const Finding&, const Finding&) {});
    }
    for (auto* findings : {&diff.goneFindings, &diff.newFindings}) {
        std::ranges::stable_partition(*findings, &Finding::isError);
    }
}

/// Their last names, or as many more as it takes to tell them apart.
std::pair<std::string, std::string> distinctNames(fs::path first, fs::path second)
{
    fs::path a = first.filename();
    fs::path b = second.filename();
    while (a == b && first != second && first.has_relative_path() && second.has_relative_path()) {
        first = first.parent_path();
        second = second.parent_path();
        a = first.filename() / a;
        b = second.filename() / b;
    }
    return {a.string(), b.string()};
}

} // namespace

std::string_view nameOf(ChangeKind change)
{
    return std::array{"changed", "removed", "added", "same"}.at(static_cast<std::size_t>(change));
}

std::string_view nameOf(SystemDiff::PairedBy pairedBy)
{
    return std::array{"", "name", "runs", "accelerator", "processor"}.at(static_cast<std::size_t>(pairedBy));
}

bool ResultDiff::regresses(double maxPercent) const
{
    constexpr double rounding = 1e-9;
    return after == nullptr || turnedInvalid() || (before != nullptr && before->value && !after->value) ||
           (gainPercent && -*gainPercent > maxPercent + rounding);
}

std::size_t TreeDiff::count(ChangeKind change) const
{
    return static_cast<std::size_t>(std::ranges::count(results, change, &ResultDiff::change));
}

bool TreeDiff::isEmpty() const
{
    return count(ChangeKind::Same) == results.size() && newFindings.empty() && goneFindings.empty() &&
           std::ranges::all_of(systems, [](const SystemDiff& system) {
               return system.fields.empty() && system.before == system.after;
           });
}

Result<CheckedTree> checkOnce(const fs::path& folder, CheckOptions options, Progress& progress)
{
    return guarded([&] {
        options.once = true;
        CheckedTree tree{orThrow(openSubmission(folder, options, progress))};
        tree.report = std::make_shared<const Report>(orThrow(check(tree.submission, progress), folder));
        return tree;
    });
}

Result<TreeDiff> diffTrees(const CheckedTree& before, const CheckedTree& after, Progress& progress)
{
    return guarded([&] {
        TreeDiff diff{before.report, after.report};
        std::tie(diff.beforeName, diff.afterName) = distinctNames(before.submission.folder, after.submission.folder);
        for (auto& [system, results] : pairSystems(*before.report, *after.report)) {
            const SystemDescription* old = nullptr;
            const SystemDescription* now = nullptr;
            for (const auto& [first, second] : results) {
                old = first != nullptr ? first->description.get() : old;
                now = second != nullptr ? second->description.get() : now;
                diff.results.push_back(
                    {first, second, diff.systems.size(), first != nullptr ? ChangeKind::Removed : ChangeKind::Added});
            }
            system.results = results.size();
            if (old != nullptr && now != nullptr) {
                system.fields = changesOf(old->fields, now->fields);
            }
            diff.systems.push_back(std::move(system));
        }
        progress.begin("Comparing results", diff.results.size());
        parallelFor(diff.results.size(), [&](std::size_t index) {
            progress.stopIfCancelled();
            if (ResultDiff& result = diff.results[index]; result.before != nullptr && result.after != nullptr) {
                compareResults(result, before.submission, after.submission);
            }
            progress.advance();
        });
        compareFindings(diff);
        return diff;
    });
}

} // namespace assay::submission
