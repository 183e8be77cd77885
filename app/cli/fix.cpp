// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/console.h"
#include "app/cli/report_files.h"
#include "app/cli/submission_arguments.h"
#include "app/cli/submission_text.h"
#include "core/submission/apply/apply.h"
#include "core/submission/reports/reports.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

using submission::Plan;

struct FixArguments {
    SubmissionArguments submission;
    submission::FixOptions options;
    std::string output;
    std::string layout;
    ReportFiles reports;
    std::vector<std::string> select;
    std::vector<std::string> skip;
    bool inPlace = false;
    bool dryRun = false;
    bool verbose = false;
};

/// A mistyped id must not let the action that was to be skipped go ahead.
void requireKnownIds(const Plan& plan, submission::FixOptions options, Progress& progress)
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
        dropKnown(orThrow(submission::planFixes(plan.original, options, progress)));
    }
    if (!unknown.empty()) {
        throwFailure("The plan has no action {}. --dry-run lists the ids.", *unknown.begin());
    }
}

Plan planOf(const FixArguments& arguments, Progress& progress)
{
    submission::FixOptions options = arguments.options;
    if (!arguments.layout.empty()) {
        options.layout = arguments.layout == "split" ? submission::Layout::Split : submission::Layout::Merged;
    }
    options.select = {arguments.select.begin(), arguments.select.end()};
    options.skip = {arguments.skip.begin(), arguments.skip.end()};
    Plan plan = orThrow(submission::planFixes(arguments.submission.open(progress), options, progress));
    requireKnownIds(plan, options, progress);
    return plan;
}

/// Writes the plan, and replaces its forecast with a check of what is on disk. Returns what to tell the user.
std::string carryOut(const FixArguments& arguments, Plan& plan, Progress& progress)
{
    const auto location = orThrow(arguments.inPlace ? submission::applyInPlace(plan, progress)
                                                    : submission::saveCopy(plan, arguments.output, progress));
    Progress unstoppable;
    const auto reopened =
        orThrow(submission::openSubmission(location.folder, location.options, unstoppable, plan.original.cache));
    plan.after = orThrow(submission::check(reopened, unstoppable));
    if (!arguments.inPlace) {
        return fmt::format("The fixed copy is in {}.", location.folder.string());
    }
    const auto info = plan.changesAnything() ? orThrow(submission::undoInfo(location.folder)) : std::nullopt;
    return info ? "Fixed in place; assay-cli undo takes it back. " + submission::originalsNotice(*info)
                : "Nothing was changed.";
}

Result<Outcome> runFix(const FixArguments& arguments)
{
    if (arguments.output.empty() && !arguments.inPlace && !arguments.dryRun) {
        return fail("Say what to do with the plan: --dry-run, --output DIR or --in-place.");
    }
    std::optional<ConsoleProgress> progress(std::in_place);
    Plan plan = planOf(arguments, *progress);
    const std::string outcome = arguments.dryRun ? "Nothing was written." : carryOut(arguments, plan, *progress);
    progress.reset();
    if (arguments.reports.printsText()) {
        printPlan(plan, arguments.verbose);
        if (!plan.after.passes()) {
            printLine("What needs you:");
            printLine();
            printFindings(plan.after, false);
        }
        printLine(printable(outcome));
        printVerdict(plan.after, "After the fix: ");
    } else if (!arguments.dryRun) {
        printMessage(printable(outcome));
    }
    arguments.reports.writeJson([&] { return submission::planAsJson(plan); });
    return plan.after.passes() ? Outcome::Sound : Outcome::HasErrors;
}

void declareFix(Command& program)
{
    const auto arguments = std::make_shared<FixArguments>();
    Command command = program.subcommand("fix", "Make the smallest repair of a submission that the rules allow");
    const Option dryRun = command.flag("--dry-run", arguments->dryRun, "Show the plan and write nothing");
    const Option inPlace =
        command.flag("--in-place", arguments->inPlace, "Fix the tree itself; undo takes it back").excludes(dryRun);
    command.option("--output", arguments->output, "Write a fixed copy to this new folder")
        .valueName("DIR")
        .excludes(dryRun)
        .excludes(inPlace);
    for (const auto& option : submission::fixSwitches()) {
        command.flag(option.flag, arguments->options.*option.member, option.label);
    }
    command.option("--layout", arguments->layout, "The layout to convert to; by default the round's")
        .oneOf({"split", "merged"});
    command.option("--select", arguments->select, "Take an action that is only offered").valueName("ID");
    command.option("--skip", arguments->skip, "Plan without this action").valueName("ID");
    command.flag("-v,--verbose", arguments->verbose, "Show each action's file operations");
    arguments->submission.declare(command);
    arguments->reports.declare(command);
    command.run([arguments] { return runFix(*arguments); });
}

const Registration fixRegistration(20, declareFix);

} // namespace
} // namespace assay::cli
