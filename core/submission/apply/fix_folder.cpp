// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/fix_folder.h"

#include "core/base/text.h"
#include "core/submission/apply/recovery.h"

#include <array>

namespace assay::submission {
namespace {

constexpr std::array<std::string_view, 6> stateSuffixes{".staging", ".applying", "", ".undoing", ".trash", ".rescued"};

} // namespace

std::vector<FixFolder> FixFolder::allOf(const fs::path& root, Disk& disk)
{
    std::vector<FixFolder> folders;
    std::error_code error;
    if (!fs::is_directory(fs::symlink_status(root / journalFolderName, error))) {
        return folders;
    }
    for (const auto& entry : fs::directory_iterator(root / journalFolderName, error)) {
        const auto number = parseInteger(entry.path().stem().string());
        const auto* suffix = std::ranges::find(stateSuffixes, entry.path().extension().string());
        if (number && suffix != stateSuffixes.end() && !entry.is_symlink(error)) {
            FixFolder folder(root, disk, *number, static_cast<State>(suffix - stateSuffixes.begin()));
            if (folder.path() == entry.path()) {
                folders.push_back(std::move(folder));
            }
        }
    }
    std::ranges::sort(folders, {}, &FixFolder::m_number);
    return folders;
}

FixFolder FixFolder::create(const fs::path& root, Disk& disk)
{
    const auto earlier = allOf(root, disk);
    const fs::path home = root / journalFolderName;
    requirePlainWay(root, joinPath(journalFolderName, ignoreFileName));
    disk.makeFolders(home);
    if (bytesBelow(home / ignoreFileName) == 0) {
        disk.remove(home / ignoreFileName);
        disk.writeWhole(home / ignoreFileName, "*\n");
    }
    FixFolder folder(root, disk, earlier.empty() ? 1 : earlier.back().m_number + 1, State::Staging);
    disk.makeFolders(folder.staged(0).parent_path());
    return folder;
}

void FixFolder::tidy(const fs::path& root, Disk& disk)
{
    std::ignore = guarded([&] {
        for (const FixFolder& folder : allOf(root, disk)) {
            if (folder.m_state == State::Staging || folder.m_state == State::Trash) {
                disk.remove(folder.path());
            }
        }
    });
}

fs::path FixFolder::path() const
{
    return m_root / journalFolderName /
           fmt::format("{:04}{}", m_number, stateSuffixes.at(static_cast<std::size_t>(m_state)));
}

void FixFolder::become(State state)
{
    FixFolder next = *this;
    next.m_state = state;
    m_disk->sync(m_root);
    m_disk->rename(path(), next.path());
    m_state = state;
    if (state == State::Applying || state == State::Undoing) {
        m_disk->sync(m_root);
    }
}

void FixFolder::requirePlainWay(const fs::path& base, std::string_view path)
{
    fs::path reached = base;
    for (std::string_view left = parentPath(path); !left.empty();) {
        reached /= takeFirstName(left);
        if (std::error_code error; isPresent(reached) && !fs::is_directory(fs::symlink_status(reached, error))) {
            throwFailure("{} is a link or a file where a folder belongs, and Assay does not write through it.",
                         reached.string());
        }
    }
}

void FixFolder::moveForward(const Journal& journal, Progress& progress) const
{
    for (std::size_t index = 0; index < journal.steps.size(); ++index) {
        progress.stopIfCancelled();
        const Step& step = journal.steps[index];
        requirePlainWay(m_root, step.path);
        if (step.replaces && !isPresent(originals() / step.path)) {
            m_disk->rename(m_root / step.path, originals() / step.path);
        }
        if (isPresent(staged(index))) {
            m_disk->rename(staged(index), m_root / step.path);
        }
        progress.advance();
    }
}

void FixFolder::moveBack(const Journal& journal, Progress& progress) const
{
    for (std::size_t index = journal.steps.size(); index-- > 0;) {
        progress.stopIfCancelled();
        const Step& step = journal.steps[index];
        const fs::path place = m_root / step.path;
        requirePlainWay(m_root, step.path);
        requirePlainWay(path(), joinPath("originals", step.path));
        requirePlainWay(path(), "new/0");
        const bool originalIsOut = step.replaces && isPresent(originals() / step.path);
        const bool newIsIn = !step.placed.empty() && !isPresent(staged(index)) && originalIsOut == step.replaces;
        if (isPresent(place) && (newIsIn || originalIsOut)) {
            m_disk->makeFolders(staged(index).parent_path());
            m_disk->rename(place, newIsIn ? staged(index) : fs::path(staged(index)).concat(".in-the-way"));
        }
        if (originalIsOut) {
            m_disk->makeFolders(place.parent_path());
            m_disk->rename(originals() / step.path, place);
        }
        progress.advance();
    }
}

void FixFolder::retire(const Journal& journal)
{
    Progress unwatched;
    bool changed = journal.lostSource() != nullptr;
    for (std::size_t index = 0; index < journal.steps.size() && !changed; ++index) {
        const Signature now = signatureOf(staged(index), unwatched);
        changed = (!now.empty() && now != journal.steps[index].placed) ||
                  isPresent(fs::path(staged(index)).concat(".in-the-way"));
    }
    become(changed ? State::Rescued : State::Trash);
}

} // namespace assay::submission
