// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/result.h"
#include "core/base/system.h"

#include <string>
#include <string_view>

namespace assay {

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

/// The error of a file whose content changed under a reader.
Error rewrittenError(const fs::path& path);

/// Refuses a file past limits::wholeFileBytes, or past `maxBytes`.
Result<std::string> readFile(const fs::path& path);
Result<std::string> readFile(const fs::path& path, std::uint64_t maxBytes);

/// The first `count` bytes, or all if there are fewer.
Result<std::string> readStart(const fs::path& path, std::size_t count);

/// Writes beside `path` and renames, so that a failure leaves what was there.
Result<> writeFile(const fs::path& path, std::string_view content);

} // namespace assay
