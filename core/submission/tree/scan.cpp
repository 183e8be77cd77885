// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/tree/scan.h"

#include "core/base/parallel.h"
#include "core/base/text.h"

#include <dirent.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <climits>

namespace assay::submission {
namespace {

/// Down to a submitter's systems there is enough below each folder to be worth a thread.
constexpr int parallelDepth = 4;
constexpr int filteredDepth = 2;

NodePtr unreadableNode(std::string why)
{
    return std::make_shared<Node>(Node{.kind = Node::Kind::Unreadable, .text = std::move(why)});
}

class Scanner {
public:
    Scanner(const fs::path& location, const ScanFilter& wanted, Progress& progress, std::size_t maxEntries)
        : m_location(location.string()), m_wanted(wanted), m_progress(progress), m_maxEntries(maxEntries)
    {
    }

    NodePtr folder(int parent, const char* name, const std::string& path, int depth)
    {
        m_progress.stopIfCancelled();
        if (depth > limits::nesting) {
            throwFailure("{} is nested deeper than the limit of {} folders.", joinPath(m_location, path),
                         limits::nesting);
        }
        const Descriptor descriptor(::openat(parent, name, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC));
        std::vector<Node::Child> children;
        if (!descriptor || !list(descriptor.get(), path, children)) {
            return unreadableNode(systemMessage(errno));
        }
        m_progress.advance(children.size());
        const auto descend = [&](std::size_t index) {
            if (Node::Child& child = children[index]; !child.node) {
                const std::string below = joinPath(path, child.name);
                child.node = depth >= filteredDepth || !m_wanted || m_wanted(below)
                                 ? folder(descriptor.get(), child.name.c_str(), below, depth + 1)
                                 : std::make_shared<Node>(Node{.kind = Node::Kind::Unlisted});
            }
        };
        if (depth < parallelDepth) {
            parallelFor(children.size(), descend);
        } else {
            for (std::size_t index = 0; index < children.size(); ++index) {
                descend(index);
            }
        }
        return Node::folder(std::move(children));
    }

private:
    /// Leaves the nodes of folders null.
    [[gnu::noinline]] bool list(int folder, const std::string& path, std::vector<Node::Child>& children)
    {
        alignas(dirent64) std::array<char, 16384> buffer;
        const auto absolute = std::make_shared<const std::string>(joinPath(m_location, path));
        ssize_t filled = 0;
        while ((filled = ::getdents64(folder, buffer.data(), buffer.size())) > 0) {
            for (ssize_t offset = 0; offset < filled;) {
                const auto* entry = reinterpret_cast<const dirent64*>(buffer.data() + offset);
                offset += entry->d_reclen;
                if (const std::string_view name = entry->d_name; name != "." && name != "..") {
                    children.push_back(
                        {std::string(name), entry->d_type == DT_DIR ? nullptr : leaf(folder, absolute, entry->d_name)});
                    if (m_entries.fetch_add(1, std::memory_order_relaxed) >= m_maxEntries) {
                        throwFailure(
                            "{} holds more than the limit of {} files and folders. Open the submission's own folder.",
                            m_location, formatNumber(static_cast<double>(m_maxEntries)));
                    }
                }
            }
        }
        if (filled != 0) {
            return false;
        }
        children.shrink_to_fit();
        return true;
    }

    static NodePtr leaf(int folder, const std::shared_ptr<const std::string>& absolute, const char* name)
    {
        struct stat status{};
        if (::fstatat(folder, name, &status, AT_SYMLINK_NOFOLLOW) != 0) {
            return unreadableNode(systemMessage(errno));
        }
        if (S_ISREG(status.st_mode)) {
            return Node::file(Content::onDisk({name, FileStamp::of(status),
                                               status.st_ctim.tv_sec * 1'000'000'000 + status.st_ctim.tv_nsec,
                                               status.st_mode & 0777, absolute}));
        }
        if (S_ISLNK(status.st_mode)) {
            std::string target(PATH_MAX, '\0');
            const ssize_t length = ::readlinkat(folder, name, target.data(), target.size());
            return length < 0 ? unreadableNode(systemMessage(errno)) : Node::link(target.substr(0, length));
        }
        return S_ISDIR(status.st_mode) ? nullptr : unreadableNode("It is a pipe, a socket or a device");
    }

    std::string m_location;
    const ScanFilter& m_wanted;
    Progress& m_progress;
    std::size_t m_maxEntries;
    std::atomic<std::size_t> m_entries = 0;
};

bool isSameFile(const Content& a, const Content& b)
{
    return a.disk() != nullptr && b.disk() != nullptr && a.disk()->stamp == b.disk()->stamp &&
           a.disk()->changedNs == b.disk()->changedNs;
}

} // namespace

Result<Tree> scanTree(const fs::path& location, const ScanFilter& wanted, Progress& progress, std::size_t maxEntries)
{
    return guarded([&]() -> Result<Tree> {
        NodePtr root = Scanner(location, wanted, progress, maxEntries).folder(AT_FDCWD, location.c_str(), "", 0);
        if (!root->isFolder()) {
            return fail("Cannot open the folder {}: {}.", location.string(), root->text);
        }
        return Tree(location, std::move(root));
    });
}

std::optional<std::string> firstDifference(const NodePtr& a, const NodePtr& b, const std::string& path)
{
    if (a == b) {
        return std::nullopt;
    }
    if (!a || !b || a->kind != b->kind || a->text != b->text ||
        (a->isFile() && !isSameFile(*a->content, *b->content))) {
        return path;
    }
    for (const Node::Child& child : a->children) {
        if (auto found = firstDifference(child.node, b->child(child.name), joinPath(path, child.name))) {
            return found;
        }
    }
    const auto added = std::ranges::find_if(b->children, [&](const auto& child) { return !a->child(child.name); });
    return added == b->children.end() ? std::nullopt : std::optional(joinPath(path, added->name));
}

} // namespace assay::submission
