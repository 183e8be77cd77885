// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/writeup/notes.h"

#include "core/base/text.h"
#include "core/submission/diff/finding_key.h"
#include "core/submission/diff/pair_up.h"
#include "core/submission/layout.h"

#include <QCryptographicHash>
#include <QString>

namespace assay::submission {
namespace {

Note noteOn(const Finding& finding)
{
    return {std::string(finding.rule->id), finding.path, finding.file, finding.field, finding.message, finding.found};
}

/// Bytes of a name that are not UTF-8 cannot be stored, so unless `exactly` they count alike.
std::string identityOf(const Note& note, bool exactly)
{
    if (exactly) {
        return join({note.rule, note.path, note.file, note.field, note.message, note.found}, "\n");
    }
    const std::string message = QString::fromStdString(note.message).simplified().toStdString();
    return QString::fromStdString(
               join({lowerCase(trimmed(note.rule)), note.path, note.file, note.field, lowerCase(gistOf(message))},
                    "\n"))
        .toStdString();
}

bool isBlank(const Note& note)
{
    return note.mark == Mark::None && note.text.empty();
}

std::string submitterIn(std::string_view path)
{
    return isDivision(takeFirstName(path)) ? std::string(takeFirstName(path)) : "";
}

} // namespace

std::string_view nameOf(Mark mark)
{
    return std::array{"unmarked", "raised", "dismissed"}.at(static_cast<std::size_t>(mark));
}

std::string ReviewItem::id() const
{
    constexpr int digits = 8;
    const QByteArray identity = QByteArray::fromStdString(identityOf(note, true));
    return QCryptographicHash::hash(identity, QCryptographicHash::Sha1).toHex().left(digits).toStdString();
}

std::string ReviewItem::submitter() const
{
    const std::string name = submitterIn(note.path);
    return name.empty() && contains(parentPath(note.file), "/") ? submitterIn(note.file) : name;
}

bool ReviewItem::changedSinceNoted() const
{
    return finding != nullptr && (finding->message != note.message || finding->found != note.found);
}

std::vector<ReviewItem> reviewItemsOf(const Report& report, const Notes& notes)
{
    std::map<std::string, const Note*> stored;
    for (const Note& note : notes) {
        stored.try_emplace(identityOf(note, true), &note);
    }
    std::vector<ReviewItem> items;
    items.reserve(report.findings.size());
    std::set<const Note*> used;
    std::vector<const Note*> bare;
    std::map<const Note*, Note*> places;
    for (const Finding& finding : report.findings) {
        Note& note = items.emplace_back(ReviewItem{&finding, noteOn(finding)}).note;
        // Findings that differ only in their lines share a note.
        if (const auto same = stored.empty() ? stored.end() : stored.find(identityOf(note, true));
            same != stored.end()) {
            note = **used.insert(same->second).first;
        } else if (!stored.empty()) {
            bare.push_back(&note);
            places[&note] = &note;
        }
    }
    std::vector<const Note*> left;
    for (const Note& note : notes) {
        if (!used.contains(&note)) {
            left.push_back(&note);
        }
    }
    pairUp(
        left, bare, [](const Note& note, bool) { return identityOf(note, false); },
        [&](const Note& earlier, const Note& place) { *places.at(&place) = earlier; });
    std::set<std::string_view> checked{""};
    for (const SubmitterRecord& submitter : report.submitters) {
        checked.insert(submitter.path);
    }
    for (const Note* note : left) {
        if (checked.contains(leadingNames(note->path, 2)) && isWithin(note->path, report.part) &&
            !report.policy.ignore.contains(note->rule)) {
            items.push_back({nullptr, *note});
        }
    }
    return items;
}

void editNotes(Notes& notes, const std::vector<ReviewItem*>& items, const NoteEdit& edit)
{
    std::map<std::string, std::size_t> places;
    for (std::size_t index = 0; index < notes.size(); ++index) {
        places.try_emplace(identityOf(notes[index], true), index);
    }
    for (ReviewItem* item : items) {
        const auto [place, isNew] = places.try_emplace(identityOf(item->note, true), notes.size());
        Note& stored = isNew ? notes.emplace_back(item->note) : notes[place->second];
        Note edited = item->finding != nullptr ? noteOn(*item->finding) : stored;
        edited.mark = edit.mark.value_or(stored.mark);
        edited.text = edit.text.value_or(stored.text);
        item->note = stored = std::move(edited);
    }
    std::erase_if(notes, isBlank);
}

} // namespace assay::submission
