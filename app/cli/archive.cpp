// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/console.h"
#include "app/cli/submission_arguments.h"
#include "app/cli/submission_text.h"
#include "core/submission/apply/apply.h"

namespace assay::cli {
namespace {

struct ArchiveArguments {
    SubmissionArguments submission;
    std::string output;
    bool despiteErrors = false;
};

Result<Outcome> runArchive(const ArchiveArguments& arguments)
{
    if (std::error_code error; fs::exists(fs::symlink_status(arguments.output, error))) {
        return fail("{} exists already. Choose a new name: Assay overwrites nothing.", arguments.output);
    }
    std::optional<ConsoleProgress> progress(std::in_place);
    const auto opened = arguments.submission.open(*progress);
    const auto report = orThrow(submission::check(submission::copyOf(opened), *progress));
    const bool writes = report.passes() || arguments.despiteErrors;
    if (writes) {
        orThrow(submission::exportArchive(opened, arguments.output, *progress, arguments.despiteErrors));
    }
    progress.reset();
    printFindings(report, false);
    printLine(writes ? fmt::format("Wrote {}.", printable(arguments.output)) : "No archive was written.");
    printVerdict(report);
    return report.passes() ? Outcome::Sound : Outcome::HasErrors;
}

void declareArchive(Command& program)
{
    const auto arguments = std::make_shared<ArchiveArguments>();
    Command command = program.subcommand("archive", "Check a submission and pack it for upload");
    command.option("--output", arguments->output, "The new .tar.gz file").valueName("FILE").required();
    command.flag("--despite-errors", arguments->despiteErrors, "Write it even if the submission fails");
    arguments->submission.declare(command);
    command.run([arguments] { return runArchive(*arguments); });
}

const Registration archiveRegistration(32, declareArchive);

} // namespace
} // namespace assay::cli
