// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/plan_arguments.h"
#include "app/cli/submission_arguments.h"

namespace assay::cli {
namespace {

struct FixArguments {
    SubmissionArguments submission;
    PlanArguments plan;
    submission::FixOptions options;
    std::string layout;
};

Result<Outcome> runFix(const FixArguments& arguments)
{
    submission::FixOptions chosen = arguments.options;
    if (!arguments.layout.empty()) {
        chosen.layout = arguments.layout == "split" ? submission::Layout::Split : submission::Layout::Merged;
    }
    const auto planner = [&](const submission::FixOptions& options, Progress& progress) {
        return submission::planFixes(arguments.submission.open(progress), options, progress);
    };
    return arguments.plan.run(chosen, planner, "Fixed in place");
}

void declareFix(Command& program)
{
    const auto arguments = std::make_shared<FixArguments>();
    Command command = program.subcommand("fix", "Make the smallest repair of a submission that the rules allow");
    arguments->plan.declare(command);
    for (const auto& option : submission::fixSwitches()) {
        command.flag(option.flag, arguments->options.*option.member, option.label);
    }
    command.option("--layout", arguments->layout, "The layout to convert to; by default the round's")
        .oneOf({"split", "merged"});
    arguments->submission.declare(command);
    command.run([arguments] { return runFix(*arguments); });
}

const Registration fixRegistration(20, declareFix);

} // namespace
} // namespace assay::cli
