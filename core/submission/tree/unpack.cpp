// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/tree/unpack.h"

#include "core/base/text.h"
#include "core/submission/tree/archive_reader.h"
#include "core/submission/tree/packed_stream.h"
#include "core/tensors/spool.h"

#include <map>

namespace assay::submission {
namespace {

/// The temporary file. Small writes are gathered, and long runs of zeros take no room.
class MemberStore {
public:
    MemberStore() : m_file(std::make_shared<Descriptor>(tensors::createTemporaryFile())) {}

    std::shared_ptr<const Descriptor> file() const { return m_file; }

    void write(std::uint64_t offset, std::string_view bytes)
    {
        if (offset != m_pendingAt + m_pending.size() || bytes.size() >= gatheredBytes) {
            flush();
            m_pendingAt = offset;
        }
        if (bytes.size() >= gatheredBytes) {
            put(offset, bytes);
        } else if (m_pending.append(bytes).size() >= 2 * gatheredBytes) {
            flush();
        }
    }

    void finish(std::uint64_t size)
    {
        flush();
        put(size, "\n"); // Gaps at the end must read as zeros too.
    }

private:
    static constexpr std::size_t gatheredBytes = std::size_t{32} << 10;
    static constexpr std::uint64_t roomAskedAtOnce = std::uint64_t{16} << 20;

    void flush()
    {
        put(m_pendingAt, m_pending);
        m_pendingAt += m_pending.size();
        m_pending.clear();
    }

    void put(std::uint64_t offset, std::string_view bytes)
    {
        if (isAllZeros(bytes)) {
            return;
        }
        if (bytes.size() > m_room) {
            m_room = roomAskedAtOnce + bytes.size();
            tensors::requireRoom(m_room);
        }
        m_room -= bytes.size();
        if (!sys::writeAt(*m_file, offset, bytes)) {
            tensors::throwNoRoom(systemMessage(errno));
        }
    }

    std::shared_ptr<const Descriptor> m_file;
    std::string m_pending;
    std::uint64_t m_pendingAt = 0;
    std::uint64_t m_room = 0;
};

/// Empty if a file system could have the path below the folder that it is unpacked into.
std::string_view faultOfPath(std::string_view path)
{
    constexpr std::size_t longestName = 255;
    constexpr std::size_t longestPath = 4095;
    if (path.starts_with('/') || path.starts_with('\\') ||
        (path.size() > 2 && (path.substr(1, 2) == ":/" || path.substr(1, 2) == ":\\"))) {
        return "has an absolute path";
    }
    if (path.empty() || path.size() > longestPath) {
        return path.empty() ? "has no name that can be read" : "has a path too long for a file system";
    }
    for (const std::string_view name : split(path, '/')) {
        // Windows also takes a backslash to part names.
        if (contains(name, "..") && std::ranges::count(split(name, '\\'), "..") > 0) {
            return "has .. in its path";
        }
        if (name.size() > longestName) {
            return "has a name too long for a file system";
        }
    }
    return "";
}

std::vector<std::string_view> namesOfMember(std::string_view path)
{
    std::vector<std::string_view> names = split(path, '/');
    std::erase_if(names, [](std::string_view name) { return name.empty() || name == "."; });
    if (std::ssize(names) > limits::nesting) {
        throwFailure("it is nested deeper than the limit of {} folders", limits::nesting);
    }
    return names;
}

/// A folder, or with `leaf` anything else, while members still arrive.
struct GrowingNode {
    NodePtr leaf;
    std::map<std::string, std::unique_ptr<GrowingNode>, std::less<>> children;

    NodePtr finish()
    {
        std::vector<Node::Child> finished;
        finished.reserve(children.size());
        for (auto& [name, child] : children) {
            finished.push_back({name, child->finish()});
            child.reset();
        }
        return leaf ? leaf : Node::folder(std::move(finished));
    }
};

/// The archive stands in for a device, and a member's number for its inode. No real device has the top bit.
std::uint64_t deviceFor(const FileStamp& archive)
{
    const std::string state =
        fmt::format("{} {} {} {}", archive.device, archive.inode, archive.size, archive.modifiedNs);
    return std::hash<std::string>()(state) | (std::uint64_t{1} << 63);
}

class Unpacker {
public:
    Unpacker(const fs::path& archive, const UnpackLimits& most, Progress& progress)
        : m_path(std::make_shared<const std::string>(archive.string())),
          m_status(sys::statusOf(archive, sys::Links::Follow).value_or(sys::FileStatus())),
          m_most(most),
          m_reader(archive, most.bytes, progress)
    {
    }

    Unpacked run()
    {
        while (const auto member = m_reader.next()) {
            std::string_view why = faultOfPath(member->path);
            why = why.empty() ? place(*member) : why;
            if (!why.empty()) {
                countEntry();
                constexpr std::size_t shownOfPath = 300;
                m_refused.push_back({member->path.substr(0, shownOfPath), std::string(why)});
            }
        }
        m_store.finish(m_stored);
        return {m_top.finish(), std::move(m_refused)};
    }

private:
    void countEntry()
    {
        if (++m_entries > m_most.entries) {
            throwFailure("it holds more than the limit of {} files and folders",
                         formatNumber(static_cast<double>(m_most.entries)));
        }
    }

    /// Returns why not, if it cannot. Of two files with one path the later counts, as when tar unpacks them.
    std::string_view place(const ArchiveMember& member)
    {
        using Kind = ArchiveMember::Kind;
        const NodePtr same = member.kind == Kind::HardLink ? earlierLeaf(member.target) : nullptr;
        if (member.kind == Kind::HardLink && !same) {
            return "is a hard link to a file that is not in the archive";
        }
        if (member.kind == Kind::Link && (member.target.empty() || member.target.size() > 4095)) {
            return "is a link that no file system could hold";
        }
        GrowingNode* node = &m_top;
        bool isNew = false;
        for (const std::string_view name : namesOfMember(member.path)) {
            if (node->leaf) {
                return node->leaf->isLink() ? "would be written through a link" : "lies below a file";
            }
            auto child = node->children.find(name);
            isNew = child == node->children.end();
            if (isNew) {
                countEntry();
                child = node->children.emplace(name, std::make_unique<GrowingNode>()).first;
            }
            node = child->second.get();
        }
        if (!isNew && (member.kind == Kind::Folder) != !node->leaf) {
            return "is both a file and a folder";
        }
        if (member.kind != Kind::Folder) {
            node->leaf = same ? same : leafOf(member);
        }
        return "";
    }

    NodePtr earlierLeaf(const std::string& path) const
    {
        if (!faultOfPath(path).empty()) {
            return nullptr;
        }
        const GrowingNode* node = &m_top;
        for (const std::string_view name : namesOfMember(path)) {
            const auto child = node->children.find(name);
            if (child == node->children.end()) {
                return nullptr;
            }
            node = child->second.get();
        }
        return node->leaf;
    }

    NodePtr leafOf(const ArchiveMember& member)
    {
        if (member.kind == ArchiveMember::Kind::Link) {
            return Node::link(member.target);
        }
        if (member.kind != ArchiveMember::Kind::File) {
            return std::make_shared<Node>(
                Node{.kind = Node::Kind::Unreadable, .text = "It is a pipe, a socket or a device"});
        }
        const std::uint64_t start = m_stored;
        const std::uint64_t size =
            m_reader.read([&](std::uint64_t offset, std::string_view block) { m_store.write(start + offset, block); });
        m_stored += size;
        return Node::file(Content::onDisk({.stamp = {m_device, ++m_files, size, member.modifiedNs},
                                           .changedNs = m_status.changedNs,
                                           .permissions = member.permissions | 0400U,
                                           .folder = m_path,
                                           .store = m_store.file(),
                                           .offset = start}));
    }

    std::shared_ptr<const std::string> m_path;
    sys::FileStatus m_status;
    std::uint64_t m_device = deviceFor(m_status.stamp);
    UnpackLimits m_most;
    ArchiveReader m_reader;
    MemberStore m_store;
    GrowingNode m_top;
    std::vector<RefusedMember> m_refused;
    std::size_t m_entries = 0;
    std::uint64_t m_files = 0;
    std::uint64_t m_stored = 0;
};

} // namespace

Result<Unpacked> unpackArchive(const fs::path& archive, Progress& progress, const UnpackLimits& most)
{
    return guarded([&] { return Unpacker(archive, most, progress).run(); }).map_error([&](const Error& error) {
        return error.in(archive);
    });
}

} // namespace assay::submission
