// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/command.h"
#include "app/cli/console.h"
#include "core/base/text.h"
#include "core/submission/apply/apply.h"

namespace assay::cli {
namespace {

struct UndoArguments {
    std::string tree;
    bool discard = false;
};

Result<Outcome> runUndo(const UndoArguments& arguments)
{
    if (arguments.discard) {
        const auto info = orThrow(submission::undoInfo(arguments.tree));
        orThrow(submission::discardUndoData(arguments.tree));
        printLine(info ? fmt::format("Deleted the undo data of {} ({}).", counted(info->fixCount, "fix", "fixes"),
                                     formatBytes(info->keptBytes))
                       : "There is no undo data.");
        return Outcome::Sound;
    }
    const auto last = submission::undoInfo(arguments.tree).value_or(std::nullopt);
    {
        ConsoleProgress progress;
        orThrow(submission::undo(arguments.tree, progress));
    }
    printLine("The submission is as it was before the last fix.");
    if (last && !last->rescueNotice.empty()) {
        printLine(printable(last->rescueNotice));
    }
    if (const auto earlier = submission::undoInfo(arguments.tree); earlier && *earlier) {
        printLine(fmt::format("{} can be undone too.", counted((*earlier)->fixCount, "earlier fix", "earlier fixes")));
    }
    return Outcome::Sound;
}

void declareUndo(Command& program)
{
    const auto arguments = std::make_shared<UndoArguments>();
    Command command = program.subcommand("undo", "Take back the last fix that was applied in place");
    command.option("TREE", arguments->tree, "The submission's folder").required();
    command.flag("--discard", arguments->discard,
                 "Keep all fixes and delete their originals for good, whole accuracy logs included");
    command.run([arguments] { return runUndo(*arguments); });
}

const Registration undoRegistration(30, declareUndo);

} // namespace
} // namespace assay::cli
