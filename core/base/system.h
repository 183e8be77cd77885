// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <cerrno>
#include <compare>
#include <cstdint>
#include <cstdio>
#include <filesystem>
#include <functional>
#include <optional>
#include <string>
#include <string_view>

namespace assay {

namespace fs = std::filesystem;

/// Tells one state of one file from every other.
struct FileStamp {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::int64_t modifiedNs = 0;

    auto operator<=>(const FileStamp&) const = default;
};

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int descriptor = -1) : m_descriptor(descriptor) {}
    Descriptor(Descriptor&& other) noexcept;
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor() { close(); }

    int get() const { return m_descriptor; }
    explicit operator bool() const { return m_descriptor >= 0; }
    /// False if the file system reports only now that a write has failed.
    bool close();

private:
    int m_descriptor;
};

/// The system's words for an errno value.
std::string systemMessage(int number);

/// All that Assay asks of the operating system beyond std::filesystem and Qt, and so all that a port must supply.
/// A call that fails returns false or nothing, and sets errno.
namespace sys {

struct FileStatus {
    fs::file_type type = fs::file_type::unknown; ///< Regular, directory, symlink or unknown.
    FileStamp stamp;
    std::int64_t changedNs = 0; ///< Moves with any change, also one that puts the date back.
    unsigned permissions = 0;
};

enum class Links { Follow, Keep };
std::optional<FileStatus> statusOf(const fs::path& path, Links links);
std::optional<FileStatus> statusOf(const Descriptor& file);
/// Follows no link.
std::optional<FileStatus> statusIn(const Descriptor& folder, const char* name);

/// Does not wait for the other end of a pipe.
Descriptor openToRead(const fs::path& path);
Descriptor openFolder(const fs::path& path);
/// Follows no link. With no parent, `name` is a whole path.
Descriptor openFolderIn(const Descriptor& parent, const char* name);
/// `isFolder` may be false for a folder, on a file system that does not say.
bool listFolder(const Descriptor& folder, const std::function<void(const char* name, bool isFolder)>& visit);

/// Fails if anything is at that path.
Descriptor createNew(const fs::path& path, unsigned permissions);
/// A file that goes when it is closed, however the process ends.
Descriptor createUnnamed(const fs::path& folder);
bool makeFolder(const fs::path& path);
bool makeLink(const fs::path& path, const std::string& target);
bool renameWithoutReplacing(const fs::path& from, const fs::path& to);
/// Gives each of two entries the other's name, in one step. Network file systems cannot.
bool exchange(const fs::path& first, const fs::path& second);

/// The bytes read, which are fewer than `count` only at the end of the file. Safe from any thread, as is writeAt.
std::optional<std::size_t> readAt(const Descriptor& file, std::uint64_t offset, void* into, std::size_t count);
bool writeAt(const Descriptor& file, std::uint64_t offset, std::string_view bytes);
bool append(const Descriptor& file, std::string_view bytes);
bool setModified(const Descriptor& file, std::int64_t modifiedNs);

/// Both return when what was written would outlast a power cut.
bool syncFile(const Descriptor& file);
bool syncVolume(const fs::path& folder);

enum class Lock { Taken, Busy, Unsupported };
/// The lock lasts until the descriptor is closed.
Lock tryLock(const Descriptor& file);

/// On this machine, whoever owns it.
bool isRunning(std::int64_t processId);

/// Has Ctrl+C, kill and a closed terminal call `handler`, once; a second signal ends the process, as does any if it is
/// null. A file that outgrows the user's size limit becomes a failed write, to be tidied up like any other.
void onStopSignal(void (*handler)());

bool isTerminal(std::FILE* stream);
/// Null if there is none. Many times as fast as rfind.
const char* findLast(std::string_view bytes, char wanted);

} // namespace sys
} // namespace assay
