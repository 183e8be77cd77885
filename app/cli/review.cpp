// SPDX-License-Identifier: GPL-3.0-only
#include "app/cli/console.h"
#include "app/cli/report_files.h"
#include "app/cli/submission_arguments.h"
#include "core/base/text.h"
#include "core/submission/writeup/writeup.h"

#include <nlohmann/json.hpp>

namespace assay::cli {
namespace {

using namespace submission;

struct ReviewArguments {
    SubmissionArguments submission;
    std::string notes;
    std::vector<std::string> raise;
    std::vector<std::string> dismiss;
    std::vector<std::string> unmark;
    std::vector<std::string> on;
    std::optional<std::string> note;
    std::string folder;
    bool onlyRaised = false;
    ReportFiles reports;
};

std::vector<ReviewItem*> itemsNamed(std::vector<ReviewItem>& items, const std::vector<std::string>& names)
{
    std::vector<ReviewItem*> named;
    std::set<std::string> unused(names.begin(), names.end());
    for (ReviewItem& item : names.empty() ? std::span<ReviewItem>() : std::span(items)) {
        const std::string id = item.id();
        if (std::ranges::count(names, id) + std::ranges::count(names, item.note.rule) > 0) {
            named.push_back(&item);
            unused.erase(id);
            unused.erase(item.note.rule);
        }
    }
    if (!unused.empty()) {
        throwFailure("No finding has the id or the rule {}. Without marks to set, review lists them all.",
                     *unused.begin());
    }
    return named;
}

/// Returns the items that were named.
std::set<const ReviewItem*> markItems(const ReviewArguments& arguments, std::vector<ReviewItem>& items, Notes& notes)
{
    const std::pair<std::optional<Mark>, std::vector<ReviewItem*>> edits[] = {
        {Mark::Raised, itemsNamed(items, arguments.raise)},
        {Mark::Dismissed, itemsNamed(items, arguments.dismiss)},
        {Mark::None, itemsNamed(items, arguments.unmark)},
        {std::nullopt, itemsNamed(items, arguments.on)}};
    std::set<const ReviewItem*> edited;
    for (const auto& [mark, named] : edits) {
        for (const ReviewItem* item : named) {
            if (!edited.insert(item).second && mark) {
                throwFailure("The finding {} is given two marks.", item->id());
            }
        }
        editNotes(notes, named, {mark, arguments.note});
    }
    return edited;
}

void printItem(const ReviewItem& item)
{
    const Note& note = item.note;
    const Finding* finding = item.finding;
    const Style style = note.mark == Mark::Raised ? Style::Error : Style::Muted;
    printLine(fmt::format("{} {} {} {} {}", styled(Style::Bold, item.id()),
                          styled(style, fmt::format("{:9}", nameOf(note.mark))),
                          finding == nullptr   ? styled(Style::Good, "no longer found:")
                          : finding->isError() ? styled(Style::Error, "error")
                                               : styled(Style::Warning, "warning"),
                          printable(finding != nullptr ? finding->message : note.message),
                          styled(Style::Muted, printable("[" + note.rule + "]"))));
    const std::string indent(9, ' ');
    printLine(indent + styled(Style::Muted, printable(finding != nullptr ? placeOf(*finding) : note.path)));
    if (item.changedSinceNoted()) {
        printLine(indent +
                  styled(Style::Warning, printable("It has changed. It was: " + note.message + " " + note.found)));
    }
    for (const std::string_view line : splitLines(note.text)) {
        printLine(indent + "> " + printable(line));
    }
}

Result<Outcome> runReview(const ReviewArguments& arguments)
{
    const bool edits =
        arguments.raise.size() + arguments.dismiss.size() + arguments.unmark.size() + arguments.on.size() > 0;
    if (edits && arguments.notes.empty()) {
        return fail("Name the file that keeps the marks, with --notes FILE.");
    }
    if (arguments.note ? !edits : !arguments.on.empty()) {
        return fail("--note goes with --raise, --dismiss, --unmark or --on, and --on needs --note.");
    }
    std::optional<ConsoleProgress> progress(std::in_place);
    const Submission opened = arguments.submission.openToCheck(*progress, {});
    const Report report = orThrow(check(opened, *progress));
    progress.reset();

    const Descriptor lock = edits ? lockNotes(arguments.notes) : Descriptor();
    Notes notes;
    if (!arguments.notes.empty()) {
        orThrow(checkNotesPlace(arguments.notes, opened));
        if (!edits && !fs::exists(arguments.notes)) {
            printMessage(arguments.notes + " does not exist yet. The first mark makes it.");
        }
        notes = orThrow(loadNotes(arguments.notes));
    }
    std::vector<ReviewItem> items = reviewItemsOf(report, notes);
    const std::set<const ReviewItem*> edited = markItems(arguments, items, notes);
    if (edits) {
        orThrow(saveNotes(arguments.notes, notes));
    }
    if (!arguments.folder.empty()) {
        const std::vector<WriteUp> writeUps = writeUpsOf(report, items, arguments.onlyRaised);
        orThrow(saveWriteUps(arguments.folder, writeUps, report, opened));
        printMessage(fmt::format("Wrote {} to {}.", counted(writeUps.size(), "write-up"), arguments.folder));
    }
    arguments.reports.write(ReportFiles::Kind::Markdown,
                            [&] { return reviewAsMarkdown(report, items, arguments.onlyRaised); });
    arguments.reports.writeJson([&] { return reviewAsJson(items); });
    if (arguments.reports.printsText()) {
        const bool lists = !edits && arguments.folder.empty() && !arguments.reports.wants(ReportFiles::Kind::Markdown);
        for (const ReviewItem& item : items) {
            if (edited.contains(&item) || (lists && (!arguments.onlyRaised || item.note.mark == Mark::Raised))) {
                printItem(item);
            }
        }
        printLine(fmt::format("Review: {}.", reviewCountsOf(items)));
    }
    return Outcome::Sound;
}

void declareReview(Command& program)
{
    const auto arguments = std::make_shared<ReviewArguments>();
    Command command = program.subcommand("review", "Mark findings, add notes, and write Markdown for each submitter");
    arguments->submission.declare(command);
    command.outputOption("--notes", arguments->notes, "The file that keeps marks and notes, outside the tree")
        .valueName("FILE");
    command.option("--raise", arguments->raise, "Raise the finding with this id, or all of this rule").valueName("ID");
    command.option("--dismiss", arguments->dismiss, "Dismiss it, which leaves it out of the Markdown").valueName("ID");
    command.option("--unmark", arguments->unmark, "Take its mark off").valueName("ID");
    command.option("--on", arguments->on, "Give it the note, and leave its mark").valueName("ID");
    command.optionalValue("--note", arguments->note, "A note on the findings named; without a text, it removes theirs")
        .valueName("TEXT");
    command.flag("--only-raised", arguments->onlyRaised, "Leave out the findings that are not raised");
    command.option("--write-ups", arguments->folder, "Write a Markdown file for each submitter into this folder")
        .valueName("FOLDER");
    arguments->reports.declare(command, ReportFiles::Kind::Markdown,
                               "Write one Markdown file with a part for each submitter");
    arguments->reports.declare(command);
    command.run([arguments] { return runReview(*arguments); });
}

const Registration reviewRegistration(18, declareReview);

} // namespace
} // namespace assay::cli
