// SPDX-License-Identifier: GPL-3.0-only
#include "core/base/system.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <array>
#include <atomic>
#include <csignal>
#include <cstring>
#include <system_error>
#include <utility>

namespace assay {

Descriptor::Descriptor(Descriptor&& other) noexcept : m_descriptor(std::exchange(other.m_descriptor, -1)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept
{
    std::swap(m_descriptor, other.m_descriptor);
    return *this;
}

bool Descriptor::close()
{
    return m_descriptor < 0 || ::close(std::exchange(m_descriptor, -1)) == 0;
}

std::string systemMessage(int number)
{
    return std::generic_category().message(number);
}

namespace sys {
namespace {

constexpr std::int64_t secondNs = 1'000'000'000;

/// `call` is one of the stat family.
template <typename Call>
std::optional<FileStatus> statusBy(const Call& call)
{
    struct stat status{};
    if (call(&status) != 0) {
        return std::nullopt;
    }
    return FileStatus{.type = S_ISREG(status.st_mode)   ? fs::file_type::regular
                              : S_ISDIR(status.st_mode) ? fs::file_type::directory
                              : S_ISLNK(status.st_mode) ? fs::file_type::symlink
                                                        : fs::file_type::unknown,
                      .stamp = {status.st_dev, status.st_ino, static_cast<std::uint64_t>(status.st_size),
                                status.st_mtim.tv_sec * secondNs + status.st_mtim.tv_nsec},
                      .changedNs = status.st_ctim.tv_sec * secondNs + status.st_ctim.tv_nsec,
                      .permissions = status.st_mode & 0777};
}

/// Calls `step(done)` until `count` bytes are moved or it moves none.
template <typename Step>
std::optional<std::size_t> transfer(std::size_t count, const Step& step)
{
    std::size_t done = 0;
    while (done < count) {
        const ssize_t moved = step(done);
        if (moved == 0) {
            break;
        }
        if (moved > 0) {
            done += moved;
        } else if (errno != EINTR) {
            return std::nullopt;
        }
    }
    return done;
}

} // namespace

std::optional<FileStatus> statusOf(const fs::path& path, Links links)
{
    return statusBy([&](struct stat* status) {
        return ::fstatat(AT_FDCWD, path.c_str(), status, links == Links::Keep ? AT_SYMLINK_NOFOLLOW : 0);
    });
}

std::optional<FileStatus> statusOf(const Descriptor& file)
{
    return statusBy([&](struct stat* status) { return ::fstat(file.get(), status); });
}

std::optional<FileStatus> statusIn(const Descriptor& folder, const char* name)
{
    return statusBy([&](struct stat* status) { return ::fstatat(folder.get(), name, status, AT_SYMLINK_NOFOLLOW); });
}

Descriptor openToRead(const fs::path& path)
{
    return Descriptor(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
}

Descriptor openFolder(const fs::path& path)
{
    return Descriptor(::open(path.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
}

Descriptor openFolderIn(const Descriptor& parent, const char* name)
{
    return Descriptor(
        ::openat(parent ? parent.get() : AT_FDCWD, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
}

bool listFolder(const Descriptor& folder, const std::function<void(const char*, bool)>& visit)
{
    alignas(dirent64) std::array<char, 16384> buffer;
    long filled = 0;
    // glibc has had a function for this call only since 2.30.
    while ((filled = ::syscall(SYS_getdents64, folder.get(), buffer.data(), buffer.size())) > 0) {
        for (long offset = 0; offset < filled;) {
            const auto* entry = reinterpret_cast<const dirent64*>(buffer.data() + offset);
            offset += entry->d_reclen;
            if (const std::string_view name = entry->d_name; name != "." && name != "..") {
                visit(entry->d_name, entry->d_type == DT_DIR);
            }
        }
    }
    return filled == 0;
}

Descriptor createNew(const fs::path& path, unsigned permissions)
{
    return Descriptor(::open(path.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, permissions));
}

Descriptor createUnnamed(const fs::path& folder)
{
    std::string name = (folder / "assay-XXXXXX").string();
    Descriptor file(::mkostemp(name.data(), O_CLOEXEC));
    if (file) {
        ::unlink(name.c_str());
    }
    return file;
}

bool makeFolder(const fs::path& path)
{
    return ::mkdir(path.c_str(), 0777) == 0;
}

bool makeLink(const fs::path& path, const std::string& target)
{
    return ::symlink(target.c_str(), path.c_str()) == 0;
}

bool exchange(const fs::path& first, const fs::path& second)
{
    return ::renameat2(AT_FDCWD, first.c_str(), AT_FDCWD, second.c_str(), RENAME_EXCHANGE) == 0;
}

bool renameWithoutReplacing(const fs::path& from, const fs::path& to)
{
    if (::renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0) {
        return true;
    }
    if (errno != EINVAL && errno != ENOSYS) {
        return false;
    }
    // Network file systems do not know the flag.
    if (statusOf(to, Links::Keep)) {
        errno = EEXIST;
        return false;
    }
    return (errno == ENOENT || errno == ENOTDIR) && ::rename(from.c_str(), to.c_str()) == 0;
}

std::optional<std::size_t> readAt(const Descriptor& file, std::uint64_t offset, void* into, std::size_t count)
{
    return transfer(count, [&](std::size_t done) {
        return ::pread(file.get(), static_cast<char*>(into) + done, count - done, static_cast<off_t>(offset + done));
    });
}

bool writeAt(const Descriptor& file, std::uint64_t offset, std::string_view bytes)
{
    return bytes.size() == transfer(bytes.size(), [&](std::size_t done) {
               return ::pwrite(file.get(), bytes.data() + done, bytes.size() - done, static_cast<off_t>(offset + done));
           });
}

bool append(const Descriptor& file, std::string_view bytes)
{
    return bytes.size() == transfer(bytes.size(), [&](std::size_t done) {
               return ::write(file.get(), bytes.data() + done, bytes.size() - done);
           });
}

bool setModified(const Descriptor& file, std::int64_t modifiedNs)
{
    const std::array<timespec, 2> times{{{0, UTIME_OMIT}, {modifiedNs / secondNs, modifiedNs % secondNs}}};
    return ::futimens(file.get(), times.data()) == 0;
}

bool syncFile(const Descriptor& file)
{
    return ::fsync(file.get()) == 0;
}

bool syncVolume(const fs::path& folder)
{
    const Descriptor descriptor = openFolder(folder);
    return descriptor && ::syncfs(descriptor.get()) == 0;
}

Lock tryLock(const Descriptor& file)
{
    if (::flock(file.get(), LOCK_EX | LOCK_NB) == 0) {
        return Lock::Taken;
    }
    return errno == EWOULDBLOCK ? Lock::Busy : Lock::Unsupported;
}

bool isRunning(std::int64_t processId)
{
    return processId > 0 && (::kill(static_cast<pid_t>(processId), 0) == 0 || errno == EPERM);
}

void onStopSignal(void (*handler)())
{
    static std::atomic<void (*)()> current;
    current = handler;
    void (*const relay)(int) = [](int signal) {
        std::signal(signal, SIG_DFL);
        if (auto* const call = current.load()) {
            call();
        }
    };
    for (const int signal : {SIGINT, SIGTERM, SIGHUP}) {
        // What the caller ignores, as nohup does, stays ignored.
        if (std::signal(signal, handler != nullptr ? relay : SIG_DFL) == SIG_IGN) {
            std::signal(signal, SIG_IGN);
        }
    }
    std::signal(SIGXFSZ, SIG_IGN);
}

bool isTerminal(std::FILE* stream)
{
    return ::isatty(::fileno(stream)) != 0;
}

const char* findLast(std::string_view bytes, char wanted)
{
    return static_cast<const char*>(::memrchr(bytes.data(), wanted, bytes.size()));
}

} // namespace sys
} // namespace assay
