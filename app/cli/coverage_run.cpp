// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/coverage_run.h"

#include "app/cli/console.h"
#include "app/cli/model_arguments.h"
#include "app/cli/report_files.h"
#include "core/coverage/run.h"
#include "core/crosscheck/crosscheck.h"

#include <nlohmann/json.hpp>

#include <cmath>

namespace assay::cli {
namespace {

using crosscheck::Agreement;

struct TrialArguments {
    std::vector<std::string> paths;
    ModelArguments running;
    std::string otherRuntime;
    std::optional<double> leastSnr;
    std::optional<std::int64_t> openSize;
    std::string dumps;
    ReportFiles reports;
};

Result<Outcome> crosscheckModels(const TrialArguments& arguments)
{
    crosscheck::Setup setup{runtimeSettingsOf(arguments.running), arguments.otherRuntime};
    setup.seed = arguments.running.seed.value_or(setup.seed);
    setup.leastSnr = arguments.leastSnr.value_or(setup.leastSnr);
    setup.openSize = arguments.openSize;
    if (std::isnan(setup.leastSnr)) {
        return fail("--min-snr needs a number of dB.");
    }
    if (std::error_code ignored; fs::exists(arguments.dumps, ignored) && !fs::is_empty(arguments.dumps, ignored)) {
        return fail("{} is not empty. Choose a new folder for the dumps.", arguments.dumps);
    }
    std::optional<ConsoleProgress> progress(std::in_place);
    const auto models = orThrow(coverage::findModels({arguments.paths.begin(), arguments.paths.end()}, *progress));
    const crosscheck::Trials trials = orThrow(runTrials(models, setup, *progress));
    for (std::size_t index = 0; index < models.size(); ++index) {
        if (!arguments.dumps.empty() && trials.all[index].agreement == Agreement::Disagrees) {
            orThrow(dumpTrial(models[index], setup, fs::path(arguments.dumps) / std::to_string(index), *progress));
        }
    }
    progress.reset();
    if (arguments.reports.printsText()) {
        for (const crosscheck::Trial& trial : trials.all) {
            if (trial.agreement != Agreement::Agrees) {
                printLine(fmt::format("{}  {}: {}",
                                      styled(Style::Error, fmt::format("{:9}", agreementName(trial.agreement))),
                                      printable(trial.model.string()), printable(trial.reason)));
            }
        }
        printLine(printable(trials.sides + ": ") + styled(Style::Bold, trials.summary()));
    }
    arguments.reports.writeJson([&] { return trials.json(); });
    return trials.count(Agreement::Agrees) == trials.all.size() ? Outcome::Sound : Outcome::HasErrors;
}

} // namespace

void declareCoverageRun(Command& coverage)
{
    const auto arguments = std::make_shared<TrialArguments>();
    Command command =
        coverage.subcommand("run", "Run models without and with an optimiser, and list those that disagree");
    command.option("MODEL_OR_FOLDER", arguments->paths, "ONNX models, and folders to search for them").required();
    declareRuntimeOptions(command, arguments->running);
    command.option("--other-runtime", arguments->otherRuntime, "Another build of ONNX Runtime, for the optimised side")
        .valueName("LIBRARY");
    command.option("-s,--seed", arguments->running.seed, "Of the random inputs (default 42)").valueName("SEED");
    command.option("--min-snr", arguments->leastSnr, "An output with a lower SNR disagrees (default 60)")
        .valueName("DB");
    command.option("--open-size", arguments->openSize, "For each size that an input leaves open; its first is 1")
        .valueName("N");
    command.option("--dumps", arguments->dumps, "Write both sides' layers of those that disagree to this new folder")
        .valueName("DIR");
    arguments->reports.declare(command);
    command.run([arguments] { return crosscheckModels(*arguments); });
}

} // namespace assay::cli
