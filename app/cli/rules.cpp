// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/submission/reports/reports.h"

namespace assay::cli {
namespace {

void declareRules(Command& program)
{
    const auto round = std::make_shared<std::string>();
    Command command = program.subcommand("rules", "List the rules, or print a round's figures as a start for --rules");
    command.option("ROUND", *round, "A built-in round, such as v6.1");
    command.run([round]() -> Result<Outcome> {
        printAsIs(round->empty() ? submission::rulesAsMarkdown() : orThrow(submission::builtInRoundText(*round)));
        return Outcome::Sound;
    });
}

const Registration rulesRegistration(34, declareRules);

} // namespace
} // namespace assay::cli
