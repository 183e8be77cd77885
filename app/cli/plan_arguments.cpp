// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/plan_arguments.h"

#include "app/cli/console.h"
#include "app/cli/submission_text.h"
#include "core/submission/apply/apply.h"
#include "core/submission/reports/reports.h"

#include <nlohmann/json.hpp>

namespace assay::cli {

using submission::Plan;

namespace {

/// A mistyped id must not let the action that was to be skipped go ahead.
void requireKnownIds(const Plan& plan, submission::FixOptions options, const PlanArguments::Planner& planner,
                     Progress& progress)
{
    std::set<std::string> unknown = std::exchange(options.skip, {});
    unknown.insert(options.select.begin(), options.select.end());
    const auto dropKnown = [&](const Plan& known) {
        for (const submission::Action& action : known.actions) {
            unknown.erase(action.id);
        }
    };
    dropKnown(plan);
    if (!unknown.empty()) {
        dropKnown(orThrow(planner(options, progress)));
    }
    if (!unknown.empty()) {
        throwFailure("The plan has no action {}. --dry-run lists the ids.", *unknown.begin());
    }
}

} // namespace

void PlanArguments::declare(Command& command)
{
    const Option dryRun = command.flag("--dry-run", m_dryRun, "Show the plan and write nothing");
    const Option inPlace =
        command.flag("--in-place", m_inPlace, "Change the tree itself; undo takes it back").excludes(dryRun);
    command.option("--output", m_output, "Write a changed copy to this new folder")
        .valueName("DIR")
        .excludes(dryRun)
        .excludes(inPlace);
    command.option("--select", m_select, "Take an action that is only offered").valueName("ID");
    command.option("--skip", m_skip, "Plan without this action").valueName("ID");
    command.flag("-v,--verbose", m_verbose, "Show each action's file operations");
    m_reports.declare(command);
}

/// Writes the plan, and replaces its forecast with a check of what is on disk. Returns what to tell the user.
std::string PlanArguments::carryOut(Plan& plan, std::string_view done, Progress& progress) const
{
    const auto location =
        orThrow(m_inPlace ? submission::applyInPlace(plan, progress) : submission::saveCopy(plan, m_output, progress));
    Progress unstoppable;
    const auto reopened =
        orThrow(submission::openSubmission(location.folder, location.options, unstoppable, plan.original.cache));
    plan.after = orThrow(submission::check(reopened, unstoppable));
    if (!m_inPlace) {
        return fmt::format("The fixed copy is in {}.", location.folder.string());
    }
    if (!plan.changesAnything()) {
        return "Nothing was changed.";
    }
    const auto info = submission::undoInfo(location.folder);
    if (!info) {
        return fmt::format("{}. The journal of an earlier change cannot be read: {}", done, info.error().message());
    }
    return *info ? fmt::format("{}; assay-cli undo takes it back. {}", done, submission::originalsNotice(**info))
                 : "Nothing was changed.";
}

Result<Outcome> PlanArguments::run(submission::FixOptions options, const Planner& planner, std::string_view done) const
{
    if (!saysWhatToDo()) {
        return fail("Say what to do with the plan: --dry-run, --output DIR or --in-place.");
    }
    options.select = {m_select.begin(), m_select.end()};
    options.skip = {m_skip.begin(), m_skip.end()};
    std::optional<ConsoleProgress> progress(std::in_place);
    Plan plan = orThrow(planner(options, *progress));
    requireKnownIds(plan, options, planner, *progress);
    const std::string outcome = m_dryRun ? "Nothing was written." : carryOut(plan, done, *progress);
    progress.reset();

    if (m_reports.printsText()) {
        printPlan(plan, m_verbose);
        if (!plan.after.passes()) {
            printLine("What needs you:");
            printLine();
            printFindings(plan.after, false);
        }
        printLine(printable(outcome));
        printVerdict(plan.after, "After the fix: ");
    } else if (!m_dryRun) {
        printMessage(printable(outcome));
    }
    m_reports.writeJson([&] { return submission::planAsJson(plan); });
    return plan.after.passes() ? Outcome::Sound : Outcome::HasErrors;
}

} // namespace assay::cli
