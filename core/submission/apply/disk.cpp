// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/disk.h"

#include <cstdio>

namespace assay::submission {

Disk& Disk::orReal(Disk* disk)
{
    static Disk real;
    return disk != nullptr ? *disk : real;
}

void Disk::refuse(std::string_view verb, const fs::path& path, int error)
{
    const bool forbidden = error == EACCES || error == EROFS || error == EPERM;
    throwFailure("Cannot {} {}: {}.{}", verb, path.string(), systemMessage(error),
                 forbidden ? " Make the folder writable, or save a copy elsewhere." : "");
}

bool isPresent(const fs::path& path)
{
    if (sys::statusOf(path, sys::Links::Keep)) {
        return true;
    }
    if (errno != ENOENT && errno != ENOTDIR) {
        throwFailure("Cannot look at {}: {}.", path.string(), systemMessage(errno));
    }
    return false;
}

void Disk::makeFolder(const fs::path& path)
{
    attempt("make the folder", path, [&] { return sys::makeFolder(path); });
}

void Disk::makeFolders(const fs::path& path)
{
    if (!isPresent(path)) {
        makeFolders(path.parent_path());
        makeFolder(path);
    }
}

void Disk::makeLink(const fs::path& path, const std::string& target)
{
    attempt("make the link", path, [&] { return sys::makeLink(path, target); });
}

void Disk::rename(const fs::path& from, const fs::path& to)
{
    attempt("move", from, [&] { return sys::renameWithoutReplacing(from, to); });
}

void Disk::remove(const fs::path& path)
{
    std::error_code error;
    if (fs::is_directory(fs::symlink_status(path, error))) {
        fs::permissions(path, fs::perms::owner_all, fs::perm_options::add, error);
        const std::vector<fs::path> children(fs::directory_iterator(path, error), fs::directory_iterator{});
        for (const fs::path& child : children) {
            remove(child);
        }
    }
    attempt("remove", path, [&] { return std::remove(path.c_str()) == 0 || errno == ENOENT; });
}

void Disk::sync(const fs::path& folder)
{
    attempt("finish writing to", folder, [&] { return sys::syncVolume(folder); });
}

std::vector<std::string> Disk::namesIn(const fs::path& folder)
{
    std::vector<std::string> found;
    if (const Descriptor opened = sys::openFolder(folder)) {
        sys::listFolder(opened, [&](const char* name, bool) { found.emplace_back(name); });
    }
    return found;
}

Descriptor Disk::create(const fs::path& path, std::optional<unsigned> permissions)
{
    Descriptor file;
    attempt("create", path, [&] {
        file = sys::createNew(path, permissions.value_or(0666));
        return static_cast<bool>(file);
    });
    if (std::error_code keepsNoModes; permissions) {
        fs::permissions(path, static_cast<fs::perms>(*permissions), keepsNoModes); // The umask has taken some away.
    }
    return file;
}

void Disk::write(const Descriptor& file, const fs::path& path, std::string_view bytes)
{
    if (!bytes.empty()) {
        attempt("write", path, [&] { return sys::append(file, bytes); });
    }
}

void Disk::finish(Descriptor file, const fs::path& path, std::optional<std::int64_t> modifiedNs)
{
    if (modifiedNs) {
        sys::setModified(file, *modifiedNs); // A file system that keeps no dates is no reason to fail.
    }
    attempt("write", path, [&] { return file.close(); });
}

void Disk::writeWhole(const fs::path& path, std::string_view bytes)
{
    Descriptor file = create(path);
    write(file, path, bytes);
    finish(std::move(file), path);
}

} // namespace assay::submission
