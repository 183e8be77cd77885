// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/tree/scan.h"

#include "core/base/limits.h"
#include "core/base/parallel.h"
#include "core/base/text.h"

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

    NodePtr folder(const Descriptor& parent, const char* name, const std::string& path, int depth)
    {
        m_progress.stopIfCancelled();
        if (depth > limits::nesting) {
            throwFailure("{} is nested deeper than the limit of {} folders.", joinPath(m_location, path),
                         limits::nesting);
        }
        const Descriptor descriptor = sys::openFolderIn(parent, name);
        std::vector<Node::Child> children;
        if (!descriptor || !list(descriptor, path, children)) {
            return unreadableNode(systemMessage(errno));
        }
        m_progress.advance(children.size());
        const auto descend = [&](std::size_t index) {
            if (Node::Child& child = children[index]; !child.node) {
                const std::string below = joinPath(path, child.name);
                child.node = depth >= filteredDepth || !m_wanted || m_wanted(below)
                                 ? folder(descriptor, child.name.c_str(), below, depth + 1)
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
    bool list(const Descriptor& folder, const std::string& path, std::vector<Node::Child>& children)
    {
        const auto absolute = std::make_shared<const std::string>(joinPath(m_location, path));
        const bool listed = sys::listFolder(folder, [&](const char* name, bool isFolder) {
            children.push_back({name, isFolder ? nullptr : leaf(folder, absolute, name)});
            if (m_entries.fetch_add(1, std::memory_order_relaxed) >= m_maxEntries) {
                throwFailure("{} holds more than the limit of {} files and folders. Open the submission's own folder.",
                             m_location, formatNumber(static_cast<double>(m_maxEntries)));
            }
        });
        if (listed) {
            children.shrink_to_fit();
        }
        return listed;
    }

    static NodePtr leaf(const Descriptor& folder, const std::shared_ptr<const std::string>& absolute, const char* name)
    {
        const auto status = sys::statusIn(folder, name);
        if (!status) {
            return unreadableNode(systemMessage(errno));
        }
        if (status->type == fs::file_type::regular) {
            return Node::file(Content::onDisk({name, status->stamp, status->changedNs, status->permissions, absolute}));
        }
        if (status->type == fs::file_type::symlink) {
            std::error_code error;
            const fs::path target = fs::read_symlink(fs::path(*absolute) / name, error);
            return error ? unreadableNode(error.message()) : Node::link(target.string());
        }
        return status->type == fs::file_type::directory ? nullptr
                                                        : unreadableNode("It is a pipe, a socket or a device");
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
        NodePtr root = Scanner(location, wanted, progress, maxEntries).folder(Descriptor(), location.c_str(), "", 0);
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
