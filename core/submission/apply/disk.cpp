// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/disk.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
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
    struct stat status{};
    if (::lstat(path.c_str(), &status) == 0) {
        return true;
    }
    if (errno != ENOENT && errno != ENOTDIR) {
        throwFailure("Cannot look at {}: {}.", path.string(), systemMessage(errno));
    }
    return false;
}

void Disk::makeFolder(const fs::path& path)
{
    attempt("make the folder", path, [&] { return ::mkdir(path.c_str(), 0777) == 0; });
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
    attempt("make the link", path, [&] { return ::symlink(target.c_str(), path.c_str()) == 0; });
}

void Disk::rename(const fs::path& from, const fs::path& to)
{
    attempt("move", from, [&] {
        if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) {
            return true;
        }
        if (errno != EINVAL && errno != ENOSYS) {
            return false;
        }
        // Network file systems do not know the flag.
        if (isPresent(to)) {
            errno = EEXIST;
            return false;
        }
        return ::rename(from.c_str(), to.c_str()) == 0;
    });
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
    attempt("remove", path, [&] { return ::remove(path.c_str()) == 0 || errno == ENOENT; });
}

void Disk::sync(const fs::path& folder)
{
    attempt("finish writing to", folder, [&] {
        const Descriptor descriptor(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
        return descriptor && ::syncfs(descriptor.get()) == 0;
    });
}

Descriptor Disk::create(const fs::path& path, unsigned permissions)
{
    Descriptor file;
    attempt("create", path, [&] {
        file = Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions));
        return static_cast<bool>(file);
    });
    return file;
}

void Disk::write(const Descriptor& file, const fs::path& path, std::string_view bytes)
{
    while (!bytes.empty()) {
        attempt("write", path, [&] {
            const ssize_t written = ::write(file.get(), bytes.data(), bytes.size());
            bytes.remove_prefix(std::max<ssize_t>(written, 0));
            return written >= 0 || errno == EINTR;
        });
    }
}

void Disk::finish(Descriptor file, const fs::path& path, std::optional<std::int64_t> modifiedNs)
{
    if (modifiedNs) {
        constexpr std::int64_t second = 1'000'000'000;
        const std::array<timespec, 2> times{{{0, UTIME_OMIT}, {*modifiedNs / second, *modifiedNs % second}}};
        ::futimens(file.get(), times.data()); // A file system that keeps no dates is no reason to fail.
    }
    attempt("write", path, [&] { return ::close(::dup(file.get())) == 0; });
}

void Disk::writeWhole(const fs::path& path, std::string_view bytes)
{
    Descriptor file = create(path);
    write(file, path, bytes);
    finish(std::move(file), path);
}

} // namespace assay::submission
