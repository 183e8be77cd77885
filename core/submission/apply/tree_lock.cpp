// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/tree_lock.h"

#include "core/base/text.h"
#include "core/submission/apply/recovery.h"

#include <QCoreApplication>
#include <QSysInfo>

#include <algorithm>
#include <chrono>

namespace assay::submission {

namespace {

/// A process, in a form that another machine can read.
struct Owner {
    std::string host;
    std::string boot; ///< Differs after a restart. Containers on one machine share it.
    std::int64_t process = 0;

    static Owner us()
    {
        return {QSysInfo::machineHostName().toStdString(), QSysInfo::bootUniqueId().toStdString(),
                QCoreApplication::applicationPid()};
    }

    static std::optional<Owner> read(const fs::path& file)
    {
        const std::string text = readFile(file, 4096).value_or("");
        const auto lines = splitLines(text);
        const auto process = lines.size() >= 3 ? parseInteger(lines[2]) : std::nullopt;
        return process ? std::optional(Owner{std::string(lines[0]), std::string(lines[1]), *process}) : std::nullopt;
    }

    std::string text() const { return fmt::format("{}\n{}\n{}\n", host, boot, process); }
};

/// `locked` says that we hold the lock of the root, which no process on this machine then does.
bool hasEnded(const Owner& owner, bool locked)
{
    const Owner us = Owner::us();
    if (owner.boot != us.boot) {
        return owner.host == us.host;
    }
    return (locked && !us.boot.empty()) || (owner.host == us.host && !sys::isRunning(owner.process));
}

/// An owner file without a name in it is being written, or its writer was killed at that moment.
bool isBeingWritten(const fs::path& file)
{
    std::error_code error;
    const auto written = fs::last_write_time(file, error);
    return !error && fs::file_time_type::clock::now() - written < std::chrono::seconds(10);
}

} // namespace

TreeLock::TreeLock(const fs::path& root, Disk& disk)
    : m_folder(sys::openFolder(root)), m_ownerFile(root / journalFolderName / "owner")
{
    if (!m_folder) {
        throwFailure("Cannot open {}: {}.", root.string(), systemMessage(errno));
    }
    const Error busy{.cause = fmt::format("Another Assay is at work on {}.", root.string()),
                     .advice = "Try again when it has finished."};
    const sys::Lock lock = disk.lock(m_folder);
    if (lock == sys::Lock::Busy) {
        throw Failure(busy);
    }
    if (claim()) {
        return;
    }
    const std::optional<Owner> owner = Owner::read(m_ownerFile);
    if (owner && !hasEnded(*owner, lock == sys::Lock::Taken)) {
        throw Failure(
            {.cause = fmt::format("Another Assay (process {} on {}) is at work on {}.", owner->process, owner->host,
                                  root.string()),
             .advice = fmt::format("{} If it no longer runs, delete {}.", busy.advice, m_ownerFile.string())});
    }
    if (!owner && isBeingWritten(m_ownerFile)) {
        throw Failure(busy);
    }
    if (std::error_code error; fs::remove(m_ownerFile, error) && !claim()) {
        throw Failure(busy);
    }
}

bool TreeLock::claim()
{
    std::error_code error;
    const fs::path home = m_ownerFile.parent_path();
    if (!sys::makeFolder(home) && !fs::is_directory(fs::symlink_status(home, error))) {
        return true;
    }
    Descriptor file = sys::createNew(m_ownerFile, 0644);
    if (!file) {
        return errno != EEXIST; // Without the file, a rollback must still be possible on a full disk.
    }
    m_claimed = sys::append(file, Owner::us().text()) && file.close();
    if (!m_claimed) {
        fs::remove(m_ownerFile, error);
    }
    return true;
}

TreeLock::~TreeLock()
{
    std::ignore = guarded([&] {
        if (m_claimed) {
            fs::remove(m_ownerFile);
        }
        const fs::path home = m_ownerFile.parent_path();
        const auto isOurs = [](const fs::directory_entry& entry) { return entry.path().filename() == ignoreFileName; };
        if (fs::is_directory(fs::symlink_status(home)) && std::all_of(fs::directory_iterator(home), {}, isOurs)) {
            fs::remove(home / ignoreFileName);
            fs::remove(home);
        }
    });
}

} // namespace assay::submission
