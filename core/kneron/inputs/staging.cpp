// SPDX-License-Identifier: GPL-3.0-only
#include "core/kneron/inputs/staging.h"

#include "core/kneron/folders.h"

#include <QTemporaryDir>

#include <algorithm>
#include <cerrno>

namespace assay::kneron {
namespace {

constexpr std::string_view workPrefix = ".assay-";

[[noreturn]] void failToWrite(const fs::path& path, std::string cause)
{
    throw Failure({std::move(cause), Error::Kind::Output, path.string()});
}

void checkWritten(const std::error_code& error, const fs::path& path)
{
    if (error) {
        failToWrite(path, error.message());
    }
}

void makeFolders(const fs::path& path)
{
    std::error_code error;
    fs::create_directories(path, error);
    checkWritten(error, path);
}

/// Through all links but the entry itself.
fs::path placeOfEntry(const fs::path& path)
{
    std::error_code ignored;
    const fs::path full = fullPath(path);
    return fs::weakly_canonical(full.parent_path(), ignored) / full.filename();
}

std::set<fs::path> realPlaces(const std::vector<fs::path>& sources)
{
    std::set<fs::path> places;
    std::vector<fs::path> waiting = sources;
    while (!waiting.empty()) {
        const fs::path path = std::move(waiting.back());
        waiting.pop_back();
        std::error_code ignored;
        const fs::path real = fs::weakly_canonical(path, ignored);
        if (places.insert(real).second && isFolder(real)) {
            const Listing inside = listIfPossible(real);
            std::ranges::copy(inside.folders, std::back_inserter(waiting));
            std::ranges::copy(inside.files, std::back_inserter(waiting));
        }
        places.insert(placeOfEntry(path));
    }
    return places;
}

/// An old folder whose name has stayed free goes back. One that cannot is never removed.
void clearAway(const fs::path& work)
{
    const Listing aside = listIfPossible(work / "old");
    for (const auto* entries : {&aside.folders, &aside.files}) {
        for (const fs::path& old : *entries) {
            if (const fs::path place = work.parent_path() / old.filename();
                !isTaken(place) && !sys::renameWithoutReplacing(old, place)) {
                return;
            }
        }
    }
    std::error_code ignored;
    fs::remove_all(work, ignored);
}

/// Without locks, a killed run cannot be told from one that is under way, and its folder stays.
void clearKilledRuns(const fs::path& parent)
{
    std::error_code error;
    for (fs::directory_iterator entry(parent, error), end; !error && entry != end; entry.increment(error)) {
        if (const fs::path& work = entry->path();
            work.filename().native().starts_with(workPrefix) && isFolder(work / "new")) {
            if (const Descriptor folder = sys::openFolder(work); folder && sys::tryLock(folder) == sys::Lock::Taken) {
                clearAway(work);
            }
        }
    }
}

} // namespace

Staging::Staging(fs::path parent, const std::vector<fs::path>& sources)
    : m_parent(std::move(parent)), m_kept(realPlaces(sources))
{
    makeFolders(m_parent);
    clearKilledRuns(m_parent);
    QTemporaryDir work(QString::fromStdString((m_parent / fmt::format("{}XXXXXX", workPrefix)).string()));
    if (!work.isValid()) {
        failToWrite(m_parent, work.errorString().toStdString());
    }
    work.setAutoRemove(false);
    m_work = work.path().toStdString();
    m_lock = sys::openFolder(m_work);
    sys::tryLock(m_lock);
}

Staging::~Staging()
{
    clearAway(m_work);
}

void Staging::claim(const fs::path& name)
{
    const fs::path place = placeOfEntry(m_parent / name);
    // Paths sort by their parts, so those within a folder follow it directly.
    const auto within = m_kept.lower_bound(place);
    if (within != m_kept.end() && std::ranges::mismatch(place, *within).in1 == place.end()) {
        throw Failure({.cause = fmt::format("replacing it would delete the source {}", within->string()),
                       .kind = Error::Kind::Output,
                       .file = (m_parent / name).string(),
                       .advice = "Nothing was written. Move the source elsewhere first."});
    }
    m_names.push_back(name);
}

fs::path Staging::addFolder(const fs::path& name)
{
    claim(name);
    fs::path folder = m_work / "new" / name;
    makeFolders(folder);
    return folder;
}

void Staging::addLink(const fs::path& name, const fs::path& target)
{
    claim(name);
    linkBeside(m_work / "new" / name, target);
}

bool Staging::putInPlace(const fs::path& name) const
{
    const fs::path made = m_work / "new" / name;
    const fs::path place = m_parent / name;
    if (!isTaken(place)) {
        return sys::renameWithoutReplacing(made, place);
    }
    // Where names cannot be exchanged, this one is free for a moment, which clearAway() mends.
    return sys::exchange(made, place) ||
           (sys::renameWithoutReplacing(place, m_work / "old" / name) && sys::renameWithoutReplacing(made, place));
}

void Staging::takeBack(const fs::path& name) const
{
    const fs::path made = m_work / "new" / name;
    isTaken(made) ? sys::exchange(made, m_parent / name) : sys::renameWithoutReplacing(m_parent / name, made);
}

void Staging::commit()
{
    makeFolders(m_work / "old");
    for (auto name = m_names.begin(); name != m_names.end(); ++name) {
        if (!putInPlace(*name)) {
            const std::string cause = systemMessage(errno);
            std::for_each(m_names.begin(), name, [this](const fs::path& placed) { takeBack(placed); });
            failToWrite(m_parent / *name, cause);
        }
    }
}

void linkBeside(const fs::path& link, const fs::path& target)
{
    std::error_code error;
    fs::create_symlink(target, link, error);
    if (error) {
        fs::copy(link.parent_path() / target, link, fs::copy_options::recursive, error);
    }
    checkWritten(error, link);
}

void writeStaged(const fs::path& path, std::string_view content)
{
    Descriptor file = sys::createNew(path, 0666);
    if (!file || !sys::append(file, content) || !file.close()) {
        failToWrite(path, systemMessage(errno));
    }
}

} // namespace assay::kneron
