// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/example/example_dumps.h"
#include "core/example/example_submission.h"

namespace assay::cli {
namespace {

Result<Outcome> writeExample(const fs::path& folder)
{
    if (std::error_code error;
        fs::exists(folder, error) && !(fs::is_directory(folder, error) && fs::is_empty(folder, error))) {
        return fail("{} exists already. Name a new folder: Assay overwrites nothing.", folder.string());
    }
    orThrow(example::writeSubmission(folder / example::submissionFolder));
    orThrow(example::writeRuns(folder / example::runsFolder));
    orThrow(example::writeDumps(folder));
    printLine(printable(fmt::format("Wrote a made-up submission, loose runs, two models and three dumps to {}. Try:",
                                    folder.string())));
    for (const std::string_view command :
         {"check {0}submission", "todo {0}submission", "runs {0}runs", "fix {0}submission --dry-run",
          "compare -r {0}reference.npz -f {0}candidate.npz",
          "compare -r {0}reference.npz -f {0}device.npz --model {0}float.onnx --candidate-model {0}int8.onnx"}) {
        printLine(printable("  assay-cli " + fmt::format(fmt::runtime(command), (folder / "").string())));
    }
    return Outcome::Sound;
}

void declareExample(Command& program)
{
    const auto folder = std::make_shared<std::string>();
    Command command =
        program.subcommand("example", "Write a made-up submission, runs, models and dumps to try Assay on");
    command.option("DIR", *folder, "A new folder").required();
    command.run([folder] { return writeExample(*folder); });
}

const Registration exampleRegistration(90, declareExample);

} // namespace
} // namespace assay::cli
