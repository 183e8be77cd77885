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
    orThrow(example::writeSubmission(folder / "submission"));
    orThrow(example::writeDumps(folder));
    printLine(
        printable(fmt::format("Wrote a made-up submission, two models and three dumps to {}. Try:", folder.string())));
    printLine(printable(fmt::format("  assay-cli check {}", (folder / "submission").string())));
    printLine(printable(fmt::format("  assay-cli fix {} --dry-run", (folder / "submission").string())));
    printLine(printable(fmt::format("  assay-cli compare -r {} -f {}", (folder / "reference.npz").string(),
                                    (folder / "candidate.npz").string())));
    printLine(
        printable(fmt::format("  assay-cli compare -r {} -f {} --candidate-model {}", (folder / "float.onnx").string(),
                              (folder / "device.npz").string(), (folder / "int8.onnx").string())));
    return Outcome::Sound;
}

void declareExample(Command& program)
{
    const auto folder = std::make_shared<std::string>();
    Command command = program.subcommand("example", "Write a made-up submission, models and dumps to try Assay on");
    command.option("DIR", *folder, "A new folder").required();
    command.run([folder] { return writeExample(*folder); });
}

const Registration exampleRegistration(90, declareExample);

} // namespace
} // namespace assay::cli
