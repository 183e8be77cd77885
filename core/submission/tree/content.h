// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/base/limits.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>

namespace assay::submission {

/// Takes the bytes of a file, block after block.
using BlockSink = std::function<void(std::string_view)>;

/// The bytes of a file in a Tree: on disk, in memory, or a recipe that is worked out only when the tree is written.
class Content {
public:
    using Ptr = std::shared_ptr<const Content>;

    struct OnDisk {
        std::string name; ///< Within `folder`, or an absolute path without one.
        FileStamp stamp;
        std::int64_t changedNs = 0; ///< The inode's change time, which tools that keep dates cannot fake.
        unsigned permissions = 0644;
        /// Absolute. The files of a folder share it, since paths would otherwise be most of a tree's memory.
        std::shared_ptr<const std::string> folder;
        /// For a member of the archive `folder`: the temporary file that has its bytes, from `offset` on.
        std::shared_ptr<const Descriptor> store;
        std::uint64_t offset = 0;

        std::string path() const { return folder ? *folder + "/" + name : name; }
    };

    static Ptr onDisk(OnDisk file);
    static Ptr inMemory(std::string bytes);
    /// A recipe: the two ends of a log around an ellipsis.
    static Ptr endsOf(Ptr log);
    /// A recipe: `before`, the SHA-256 of `log` in hex, and `after`. Until it is worked out, it reads with a
    /// placeholder of the same length.
    static Ptr withHashOf(Ptr log, std::string before, std::string after);

    /// The same bytes, for a file that is to have this mode.
    static Ptr withPermissions(const Ptr& content, std::optional<unsigned> permissions);

    std::uint64_t size() const { return m_size; }
    /// Empty for a new file, which gets the usual ones.
    std::optional<unsigned> permissions() const { return m_permissions; }
    const OnDisk* disk() const { return m_kind == Kind::Disk ? &m_disk : nullptr; }
    /// The log whose hash belongs in place of the placeholder, if any.
    Ptr hashedLog() const { return m_kind == Kind::Hash ? m_log : nullptr; }
    /// The final bytes of a withHashOf() recipe.
    std::string withHash(std::string_view hash) const;

    /// All three fail if a file on disk has changed since it was listed.
    Result<> stream(const BlockSink& sink) const;
    Result<std::string> read(std::uint64_t maxBytes = limits::wholeFileBytes) const;
    Result<std::string> readPart(std::uint64_t offset, std::size_t count) const;

    /// What stands between the two ends of a truncated accuracy log.
    static constexpr std::string_view ellipsis = "\n\n...\n\n";
    static constexpr std::size_t keptAtEachEnd = 4096;
    static constexpr std::size_t cutLogBytes = 2 * keptAtEachEnd + ellipsis.size();

private:
    enum class Kind { Disk, Memory, Ends, Hash };

    Result<InputFile> open() const;
    Result<> readStored(std::uint64_t offset, char* into, std::size_t count) const;

    Kind m_kind = Kind::Memory;
    std::optional<std::uint16_t> m_permissions;
    std::uint64_t m_size = 0;
    OnDisk m_disk;
    std::string m_bytes;
    std::size_t m_hashOffset = 0;
    Ptr m_log;
};

} // namespace assay::submission
