// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/base/progress.h"

#include <array>
#include <memory>

namespace assay::submission {

/// One entry of an archive, as it is stored. Nothing in it can be trusted.
struct ArchiveMember {
    enum class Kind { File, Folder, Link, HardLink, Special };

    Kind kind = Kind::Special;
    std::string path;
    std::string target;     ///< Of either kind of link.
    std::uint64_t size = 0; ///< As the header claims it.
    unsigned permissions = 0;
    std::int64_t modifiedNs = 0;
};

inline constexpr std::array<std::string_view, 9> archiveEndings{".tar.gz", ".tgz",     ".tar.zst", ".tzst", ".tar.xz",
                                                                ".txz",    ".tar.bz2", ".tar",     ".zip"};
std::string withoutArchiveEnding(const std::string& name);

/// Whether it is a file that starts like a zip file, a tar file or compressed data, or is named like an archive.
bool isArchive(const fs::path& path);

/// Goes through a tar or zip file once, from its start to its end, and verifies every checksum that it has. Everything
/// here throws a Failure whose cause is a clause about the file.
class ArchiveReader {
public:
    /// Refuses to give more than `maxBytes`.
    ArchiveReader(const fs::path& path, std::uint64_t maxBytes, Progress& progress);
    ~ArchiveReader();

    /// Empty at the end, which is the first moment at which the archive is known to be whole.
    std::optional<ArchiveMember> next();
    /// Hands out the bytes of the member that next() gave, each block with its offset. A sparse file has gaps between
    /// them. Returns the size.
    std::uint64_t read(const std::function<void(std::uint64_t offset, std::string_view block)>& take);

private:
    class Private;
    std::unique_ptr<Private> m_private;
};

} // namespace assay::submission
