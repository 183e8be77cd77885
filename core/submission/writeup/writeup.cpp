// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/writeup/writeup.h"

#include "core/base/markdown.h"
#include "core/base/text.h"
#include "core/submission/reports/reports.h"

#include <nlohmann/json.hpp>

namespace assay::submission {
namespace {

constexpr std::string_view writeUpStart = "## Review of ";

bool isWriteUp(const fs::path& file)
{
    return readStart(file, writeUpStart.size()).value_or("") == writeUpStart;
}

/// In the order in which they are written.
enum class Part { Raised, Errors, Warnings, Gone };

std::optional<Part> partOf(const ReviewItem& item, bool onlyRaised)
{
    if (item.note.mark == Mark::Raised) {
        return item.finding != nullptr ? Part::Raised : Part::Gone;
    }
    if (onlyRaised || item.note.mark == Mark::Dismissed || item.finding == nullptr) {
        return std::nullopt;
    }
    return item.finding->fails() ? Part::Errors : Part::Warnings;
}

std::string itemAsMarkdown(const ReviewItem& item)
{
    const Note& note = item.note;
    const Finding gone{.path = note.path, .file = note.file, .message = note.message};
    const Finding& finding = item.finding != nullptr ? *item.finding : gone;
    std::string text = fmt::format("- [{}] {}{} ({})\n", item.finding != nullptr ? ' ' : 'x',
                                   item.finding != nullptr && finding.isError() ? "**Error:** " : "",
                                   escapeMarkdown(finding.message), markdownCode(note.rule));
    if (const std::string place = placeOf(finding); !place.empty()) {
        text += fmt::format("  - Where: {}\n", markdownCode(place));
    }
    if (!finding.file.empty() && !isWithin(finding.file, finding.path)) {
        text += fmt::format("  - Concerns: {}\n", markdownCode(finding.path));
    }
    for (const auto& [label, value] : {std::pair{"Found", &finding.found},
                                       {finding.isError() ? "Required" : "Expected", &finding.required},
                                       {"What to do", &finding.advice}}) {
        text += value->empty() ? "" : fmt::format("  - {}: {}\n", label, escapeMarkdown(*value));
    }
    std::vector<std::string> lines;
    std::ranges::transform(splitLines(trimmed(note.text)), std::back_inserter(lines), escapeMarkdown);
    return text + (lines.empty() ? "" : fmt::format("  - **Reviewer's note:** {}\n", join(lines, "<br>")));
}

constexpr std::size_t fewestToFold = 4;

/// Many warnings of one rule, without notes, become one task with a line for each.
std::string listAsMarkdown(Part part, const std::vector<const ReviewItem*>& items)
{
    const auto mayFold = [&](const ReviewItem* item) {
        return part == Part::Warnings && item->note.text.empty() && item->finding->kind != FaultKind::Review;
    };
    std::map<std::string_view, std::vector<const Finding*>> folds;
    for (const ReviewItem* item : items) {
        if (mayFold(item)) {
            folds[item->note.rule].push_back(item->finding);
        }
    }
    std::erase_if(folds, [](const auto& fold) { return fold.second.size() < fewestToFold; });
    std::string text;
    for (const ReviewItem* item : items) {
        text += mayFold(item) && folds.contains(item->note.rule) ? "" : itemAsMarkdown(*item);
    }
    for (const auto& [rule, findings] : folds) {
        text += fmt::format("- [ ] {} of {}. {}\n", counted(findings.size(), "warning"), markdownCode(rule),
                            escapeMarkdown(findings.front()->rule->advice));
        for (const Finding* finding : findings) {
            text += fmt::format("  - {} {}\n", escapeMarkdown(finding->message), markdownCode(placeOf(*finding)));
        }
    }
    return text;
}

} // namespace

std::string WriteUp::fileName() const
{
    std::string name;
    for (const char letter : submitter) {
        const bool unsafe = static_cast<unsigned char>(letter) < ' ' || contains("/\\:*?\"<>|%", {&letter, 1}) ||
                            (name.empty() && (letter == '.' || letter == '_'));
        name += unsafe ? fmt::format("%{:02X}", static_cast<unsigned char>(letter)) : std::string(1, letter);
    }
    return (name.empty() ? "_whole-tree" : name) + ".md";
}

std::vector<WriteUp> writeUpsOf(const Report& report, const std::vector<ReviewItem>& items, bool onlyRaised)
{
    std::map<std::string, std::map<Part, std::vector<const ReviewItem*>>> submitters;
    for (const ReviewItem& item : items) {
        if (const auto part = partOf(item, onlyRaised)) {
            submitters[item.submitter()][*part].push_back(&item);
        }
    }
    constexpr std::array titles{"Raised by the reviewer", "Errors", "To look at",
                                "Raised earlier, and no longer found"};
    std::vector<WriteUp> writeUps;
    for (const auto& [submitter, parts] : submitters) {
        std::string text =
            fmt::format("{}{}{}\n", writeUpStart, submitter.empty() ? "the whole tree" : escapeMarkdown(submitter),
                        report.round.empty() ? "" : ", " + escapeMarkdown(report.round));
        text += report.skipped.empty() ? "" : "\n" + escapeMarkdown(skippedText(report)) + "\n";
        for (const auto& [part, list] : parts) {
            text +=
                fmt::format("\n### {}\n\n{}", titles.at(static_cast<std::size_t>(part)), listAsMarkdown(part, list));
        }
        writeUps.push_back({submitter, std::move(text)});
    }
    return writeUps;
}

std::string reviewAsMarkdown(const Report& report, const std::vector<ReviewItem>& items, bool onlyRaised)
{
    std::string text = escapeMarkdown(verdictOf(report));
    const auto dismissed = std::ranges::count_if(
        items, [](const ReviewItem& item) { return item.finding != nullptr && item.note.mark == Mark::Dismissed; });
    if (onlyRaised) {
        text += " Only the findings that the reviewer raised are listed.";
    } else if (dismissed > 0) {
        text += fmt::format(" The reviewer dismissed {}.", counted(static_cast<std::size_t>(dismissed), "finding"));
    }
    if (const auto gone = std::ranges::count(items, nullptr, &ReviewItem::finding); gone > 0) {
        text += fmt::format(" {} no longer found.",
                            counted(static_cast<std::size_t>(gone), "noted finding is", "noted findings are"));
    }
    for (const WriteUp& writeUp : writeUpsOf(report, items, onlyRaised)) {
        text += (text.ends_with('\n') ? "\n" : "\n\n") + writeUp.markdown;
    }
    return text.ends_with('\n') ? text : text + '\n';
}

Result<> saveWriteUps(const fs::path& folder, const std::vector<WriteUp>& writeUps, const Report& report,
                      const Submission& submission)
{
    return guarded([&] {
        std::error_code error;
        if (liesInTree(folder, submission)) {
            throwFailure("{} lies in the reviewed tree. Choose a folder outside it.", folder.string());
        }
        for (const WriteUp& writeUp : writeUps) {
            const fs::path file = folder / writeUp.fileName();
            if (fs::exists(file, error) && !isWriteUp(file)) {
                throwFailure("{} is not a write-up, and would be replaced by one. Choose another folder.",
                             file.string());
            }
        }
        if (fs::create_directories(folder, error); error) {
            throw Failure({error.message(), Error::Kind::Output, folder.string()});
        }
        for (const WriteUp& writeUp : writeUps) {
            orThrow(writeFile(folder / writeUp.fileName(), writeUp.markdown));
        }
        for (const auto& submitter : report.submitters) {
            const WriteUp settled{std::string(lastName(submitter.path))};
            if (const fs::path file = folder / settled.fileName();
                std::ranges::count(writeUps, settled.submitter, &WriteUp::submitter) == 0 && isWriteUp(file)) {
                orThrow(writeFile(file, fmt::format("{}{}\n\nNothing is left to say.\n", writeUpStart,
                                                    escapeMarkdown(settled.submitter))));
            }
        }
    });
}

std::string reviewCountsOf(const std::vector<ReviewItem>& items)
{
    std::vector<std::string> parts;
    const auto add = [&](std::string_view word, const auto& holds) {
        if (const auto count = std::ranges::count_if(items, holds); count > 0) {
            parts.push_back(fmt::format("{} {}", formatNumber(static_cast<double>(count)), word));
        }
    };
    for (const Mark mark : {Mark::Raised, Mark::Dismissed, Mark::None}) {
        add(nameOf(mark), [&](const ReviewItem& item) { return item.finding != nullptr && item.note.mark == mark; });
    }
    add("no longer found", [](const ReviewItem& item) { return item.finding == nullptr; });
    return parts.empty() ? "no findings" : join(parts, ", ");
}

Json reviewAsJson(const std::vector<ReviewItem>& items)
{
    Json findings = Json::array();
    Json gone = Json::array();
    for (const ReviewItem& item : items) {
        const Note& note = item.note;
        Json json =
            item.finding != nullptr
                ? findingAsJson(*item.finding)
                : Json{{"rule", note.rule}, {"path", note.path}, {"file", note.file}, {"message", note.message}};
        json["id"] = item.id();
        json["submitter"] = item.submitter();
        json["mark"] = nameOf(note.mark);
        json["note"] = note.text;
        json["changed_since_noted"] = item.changedSinceNoted();
        (item.finding != nullptr ? findings : gone).push_back(std::move(json));
    }
    return {{"findings", std::move(findings)}, {"gone_findings", std::move(gone)}};
}

} // namespace assay::submission
