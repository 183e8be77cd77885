// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/submission_arguments.h"

#include "app/cli/console.h"
#include "core/base/text.h"

namespace assay::cli {

void SubmissionArguments::declare(Command& command)
{
    const Option tree =
        command.option("TREE", m_tree, "The submission's root, any folder inside it, or an archive of it");
    command.option("--input", m_input, "The same as TREE").valueName("TREE").excludes(tree);
    declareOptions(command);
}

void SubmissionArguments::declareOptions(Command& command)
{
    command
        .option("--version", m_options.round, "The round, such as v6.0; by default the one whose seeds the logs carry")
        .valueName("ROUND");
    command.option("--rules", m_rules, "A JSON file with the figures of a round").valueName("FILE");
    command.option("--submitter", m_options.submitter, "Only this submitter").valueName("NAME");
    command.option("--scenarios-to-skip", m_scenariosToSkip, "Scenarios to leave out, separated by commas")
        .valueName("LIST");
    command
        .option("--extra-model-benchmark-map", m_options.modelMappingFile,
                "The name of the file that maps open models to benchmarks")
        .valueName("NAME");
    for (const auto& option : submission::checkSwitches()) {
        command.flag(option.flag, m_options.*option.member, option.label);
    }
    command.flag("--debug", m_debug, "Accepted for MLCommons' command lines; findings are always shown in full");
}

submission::Submission SubmissionArguments::openToCheck(Progress& progress,
                                                        std::vector<submission::ExtraCheck> extraChecks,
                                                        submission::WarningPolicy warnings) const
{
    submission::CheckOptions single = options();
    single.extraChecks = std::move(extraChecks);
    single.warnings = std::move(warnings);
    single.once = true;
    return open(progress, single);
}

submission::CheckOptions SubmissionArguments::options() const
{
    submission::CheckOptions options = m_options;
    options.rulesFile = m_rules;
    for (const std::string& list : m_scenariosToSkip) {
        for (const std::string_view name : split(list, ',')) {
            if (const auto scenario = submission::scenarioNamed(trimmed(name))) {
                options.scenariosToSkip.push_back(*scenario);
            } else if (!trimmed(name).empty()) {
                throwFailure(
                    "--scenarios-to-skip: {} is not SingleStream, MultiStream, Offline, Server or Interactive.", name);
            }
        }
    }
    return options;
}

submission::Submission SubmissionArguments::open(Progress& progress, const submission::CheckOptions& options) const
{
    if (m_tree.empty() && m_input.empty()) {
        throwFailure("Name the submission's folder.");
    }
    auto opened = orThrow(submission::openSubmission(m_tree.empty() ? m_input : m_tree, options, progress));
    for (const std::string& notice : opened.notices) {
        printMessage(printable(notice));
    }
    return opened;
}

} // namespace assay::cli
