// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/encoding.h"
#include "core/base/json.h"
#include "core/base/report_target.h"
#include "core/base/text.h"
#include "core/submission/layout.h"
#include "core/submission/writeup/notes.h"

#include <nlohmann/json.hpp>

#include <thread>

namespace assay::submission {
namespace {

constexpr int notesVersion = 1;
constexpr std::pair<const char*, std::string Note::*> noteTexts[] = {
    {"rule", &Note::rule},       {"path", &Note::path},   {"file", &Note::file}, {"field", &Note::field},
    {"message", &Note::message}, {"found", &Note::found}, {"note", &Note::text}};

/// Members that Assay does not know are refused, since saving would drop them.
Note noteFrom(const Json& json, std::size_t number)
{
    if (!json.is_object()) {
        throwFailure("note {} is not an object", number);
    }
    Note note;
    for (const auto& [key, value] : json.items()) {
        const std::string name = lowerCase(trimmed(key));
        const auto* text = std::ranges::find_if(noteTexts, [&](const auto& each) { return name == each.first; });
        if (text == std::end(noteTexts) && name != "mark") {
            throwFailure("note {} has the unknown member \"{}\"", number, key);
        }
        if (!value.is_string() && !value.is_null()) {
            throwFailure("\"{}\" of note {} is not text", key, number);
        }
        const std::string given = value.is_null() ? "" : value.get<std::string>();
        if (text != std::end(noteTexts)) {
            note.*text->second = given;
        } else if (const std::string mark = lowerCase(trimmed(given)); mark == "raised" || mark == "dismissed") {
            note.mark = mark == "raised" ? Mark::Raised : Mark::Dismissed;
        } else if (!mark.empty() && mark != nameOf(Mark::None)) {
            throwFailure("the mark of note {} is \"{}\", not raised, dismissed or unmarked", number, given);
        }
    }
    if (note.rule.empty()) {
        throwFailure("note {} names no rule", number);
    }
    return note;
}

Notes notesFrom(const Json& json)
{
    if (!json.is_object() || json.value("format", Json()) != notesFormat) {
        throwFailure("it is not a file of review notes, whose \"format\" is \"{}\"", notesFormat);
    }
    if (const Json version = json.value("version", Json()); numberOf(version) != notesVersion) {
        throwFailure("its version is {}, and this Assay reads only version {}", version.dump(), notesVersion);
    }
    if (!json.contains("notes") || !json["notes"].is_array() || json.size() != 3) {
        throwFailure("it must have \"format\", \"version\" and a list of \"notes\", and nothing else");
    }
    Notes notes;
    for (const Json& note : json["notes"]) {
        notes.push_back(noteFrom(note, notes.size() + 1));
    }
    return notes;
}

} // namespace

bool liesInTree(const fs::path& path, const Submission& submission)
{
    std::error_code ignored;
    const fs::path real = fs::weakly_canonical(fs::absolute(path, ignored), ignored);
    // The root above an opened submitter may be any folder, such as the user's home.
    return liesIn(real, submission.folder) || std::ranges::any_of(divisions, [&](std::string_view division) {
               return liesIn(real, submission.tree.location() / division);
           });
}

Result<> checkNotesPlace(const fs::path& file, const Submission& submission)
{
    if (liesInTree(file, submission)) {
        return fail("{} lies in the reviewed tree, where an update could replace it and an upload would publish it. "
                    "Keep the notes outside {}.",
                    file.string(), submission.folder.string());
    }
    return {};
}

Result<Notes> loadNotes(const fs::path& file)
{
    return guarded([&] {
        std::error_code ignored;
        if (fs::status(file, ignored).type() == fs::file_type::not_found) {
            return Notes();
        }
        const std::string text = orThrow(readTextFile(file));
        if (trimmed(text).empty()) {
            return Notes();
        }
        return orThrow(guarded([&] { return notesFrom(orThrow(parseJsonWithUniqueKeys(text))); }), file);
    });
}

Result<> saveNotes(const fs::path& file, const Notes& notes)
{
    Json list = Json::array();
    for (const Note& note : notes) {
        Json json{{"mark", nameOf(note.mark)}};
        for (const auto& [name, member] : noteTexts) {
            if (!(note.*member).empty()) {
                json[name] = note.*member;
            }
        }
        list.push_back(std::move(json));
    }
    return writeFile(file,
                     formatJson({{"format", notesFormat}, {"version", notesVersion}, {"notes", std::move(list)}}));
}

Descriptor lockNotes(const fs::path& file)
{
    constexpr int mostTries = 500;
    std::error_code ignored;
    // Saving replaces the file, so the lock is on its folder.
    Descriptor folder = sys::openFolder(fs::absolute(file, ignored).parent_path());
    for (int tries = 0; tries < mostTries && sys::tryLock(folder) == sys::Lock::Busy; ++tries) {
        std::this_thread::sleep_for(std::chrono::milliseconds(10));
    }
    return folder;
}

Result<Notes> editNotesFile(const fs::path& file, const std::vector<ReviewItem*>& items, const NoteEdit& edit)
{
    return guarded([&] {
        const Descriptor lock = lockNotes(file);
        Notes notes = orThrow(loadNotes(file));
        std::vector<ReviewItem> edited;
        edited.reserve(items.size());
        std::vector<ReviewItem*> copies;
        copies.reserve(items.size());
        for (const ReviewItem* item : items) {
            copies.push_back(&edited.emplace_back(*item));
        }
        editNotes(notes, copies, edit);
        orThrow(saveNotes(file, notes));
        for (std::size_t index = 0; index < items.size(); ++index) {
            *items[index] = std::move(edited[index]);
        }
        return notes;
    });
}

} // namespace assay::submission
