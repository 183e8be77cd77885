// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/fix/plan.h"
#include "core/submission/layout.h"

namespace assay::submission {

namespace {

/// The name at a depth of a path, less what a system's description and add to it. Empty if it is not so deep.
std::string_view stemAt(std::string_view path, int depth)
{
    std::string_view name = leadingNames(path, depth - 1) == path ? "" : lastName(leadingNames(path, depth));
    for (const std::string_view ending : {".json", ".9"}) {
        name.remove_suffix(name.ends_with(ending) ? ending.size() : 0);
    }
    return name;
}

/// Whether two paths are about the same model, or one is about its system or its submitter.
bool mayBearOn(std::string_view one, std::string_view other)
{
    return std::ranges::all_of(std::array{2, 4, 5}, [&](int depth) {
        return stemAt(one, depth).empty() || stemAt(other, depth).empty() || stemAt(one, depth) == stemAt(other, depth);
    });
}

FixOptions narrowTo(Submission submission, FixOptions options, const Action& wanted, Progress& progress)
{
    if (!stemAt(wanted.path, 3).empty()) {
        submission.scope.submitter = lastName(leadingNames(wanted.path, 2)); // Each trial then plans only this one.
    }
    options.skip.erase(wanted.id);
    options.select.insert(wanted.id);
    options.onlySelected = false;
    const Plan whole = orThrow(planFixes(submission, options, progress));

    options.onlySelected = true;
    options.select = {wanted.id};
    const auto works = [&] {
        const Plan trial = orThrow(planFixes(submission, options, progress));
        const auto found = std::ranges::find(trial.actions, wanted.id, &Action::id);
        return found != trial.actions.end() && found->selected;
    };
    if (works()) {
        return options;
    }
    std::vector<std::string> helpers;
    for (const Action& action : whole.actions) {
        if (action.selected && action.id != wanted.id && mayBearOn(action.path, wanted.path)) {
            helpers.push_back(action.id);
        }
    }
    options.select.insert(helpers.begin(), helpers.end());
    for (const std::string& id : helpers) {
        options.select.erase(id);
        if (!works()) {
            options.select.insert(id);
        }
    }
    return options;
}

} // namespace

Result<FixOptions> optionsForOnly(const Submission& submission, const FixOptions& options, const Action& wanted,
                                  Progress& progress)
{
    return guarded([&] { return narrowTo(submission, options, wanted, progress); });
}

} // namespace assay::submission
