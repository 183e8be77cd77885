// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/limits.h"
#include "core/base/result.h"

#include <compare>
#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

struct stat;

namespace assay {

namespace fs = std::filesystem;

/// Tells one state of one file from every other.
struct FileStamp {
    std::uint64_t device = 0;
    std::uint64_t inode = 0;
    std::uint64_t size = 0;
    std::int64_t modifiedNs = 0;

    static FileStamp of(const struct stat& status);
    auto operator<=>(const FileStamp&) const = default;
};

/// Owns a file descriptor.
class Descriptor {
public:
    explicit Descriptor(int descriptor = -1) : m_descriptor(descriptor) {}
    Descriptor(Descriptor&& other) noexcept;
    Descriptor& operator=(Descriptor&& other) noexcept;
    ~Descriptor();

    int get() const { return m_descriptor; }
    explicit operator bool() const { return m_descriptor >= 0; }

private:
    int m_descriptor;
};

/// A regular file open for reading, from any number of threads. It uses pread, because a mapped file that shrinks
/// kills the process.
class InputFile {
public:
    static Result<InputFile> open(const fs::path& path);
    /// Takes over an open descriptor, such as that of an unnamed temporary file. Messages call it `path`.
    static Result<InputFile> adopt(Descriptor descriptor, const fs::path& path);

    const fs::path& path() const { return m_path; }
    std::uint64_t size() const { return m_stamp.size; }
    /// As it was when opened.
    const FileStamp& stamp() const { return m_stamp; }
    /// Whether it has been written to since it was opened.
    bool changed() const;

    /// Reads up to `count` bytes; fewer only at the end of the file.
    Result<std::size_t> readSome(std::uint64_t offset, void* into, std::size_t count) const;
    /// Reads exactly `count` bytes.
    Result<> read(std::uint64_t offset, void* into, std::size_t count) const;

private:
    InputFile(Descriptor descriptor, fs::path path, FileStamp stamp);

    Descriptor m_descriptor;
    fs::path m_path;
    FileStamp m_stamp;
};

Result<std::string> readFile(const fs::path& path, std::uint64_t maxBytes = limits::wholeFileBytes);

/// Writes beside `path` and renames, so that a failure leaves what was there.
Result<> writeFile(const fs::path& path, std::string_view content);

/// The system's words for an errno value.
std::string systemMessage(int number);

} // namespace assay
