// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/adding/add.h"
#include "app/cli/plan_arguments.h"
#include "app/cli/submission_arguments.h"

namespace assay::cli {
namespace {

struct AddArguments {
    SubmissionArguments submission;
    PlanArguments plan;
    std::vector<std::string> folders;
    submission::AddRequest request;
    std::string scenario;
};

Result<Outcome> runAdd(const AddArguments& arguments)
{
    submission::AddRequest request = arguments.request;
    request.scenario = submission::scenarioNamed(arguments.scenario);
    if (!request.scenario && !arguments.scenario.empty()) {
        return fail("--scenario: {} is not SingleStream, MultiStream, Offline, Server or Interactive.",
                    arguments.scenario);
    }
    const auto planner = [&](const submission::FixOptions& options, Progress& progress) {
        const submission::Submission opened = arguments.submission.open(progress);
        const auto piles =
            orThrow(openPilesFor(opened, {arguments.folders.begin(), arguments.folders.end()}, progress));
        return planAdd(opened, piles, request, options, progress);
    };
    return arguments.plan.run({}, planner, "Added");
}

void declareAdd(Command& program)
{
    const auto arguments = std::make_shared<AddArguments>();
    Command command = program.subcommand("add", "Copy runs to their places in a submission, or start a new one");
    submission::AddRequest& request = arguments->request;
    command.option("--system", request.system, "The system's folder under results/").valueName("NAME").required();
    command.option("--model", request.model, "The model's folder; runs of other benchmarks are left out")
        .valueName("NAME");
    command.option("--scenario", arguments->scenario, "The scenario; runs of other scenarios are left out")
        .valueName("NAME");
    command.option("--division", request.division, "closed, network or open; by default closed").valueName("NAME");
    command.flag("--replace", request.replace, "Replace runs that the submission has already");
    arguments->plan.declare(command);
    arguments->submission.declare(command);
    command.option("FOLDER", arguments->folders, "One run, or a folder with runs at any depth").required();
    command.run([arguments] { return runAdd(*arguments); });
}

const Registration addRegistration(22, declareAdd);

} // namespace
} // namespace assay::cli
