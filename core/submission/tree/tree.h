// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/limits.h"
#include "core/submission/tree/content.h"
#include "core/submission/tree/paths.h"

#include <optional>
#include <vector>

namespace assay::submission {

class Readings;
struct Node;
using NodePtr = std::shared_ptr<const Node>;

/// A folder, file or link. It never changes, so trees share it.
struct Node {
    enum class Kind {
        Folder,
        File,
        Link,
        Unreadable, ///< A folder that cannot be listed, a pipe or a device. `text` says why.
        Unlisted,   ///< A folder that the scan had no reason to enter.
    };
    struct Child {
        std::string name;
        NodePtr node;
    };

    Kind kind = Kind::Folder;
    bool hasLinks = false;       ///< It is a link, or has one below it.
    std::vector<Child> children; ///< Sorted by name.
    Content::Ptr content;
    std::string text; ///< A link's target, as stored.

    static NodePtr folder(std::vector<Child> children = {});
    static NodePtr file(Content::Ptr content);
    static NodePtr link(std::string target);

    bool isFolder() const { return kind == Kind::Folder; }
    bool isFile() const { return kind == Kind::File; }
    bool isLink() const { return kind == Kind::Link; }
    /// Null if there is none.
    const NodePtr& child(std::string_view name) const;
};

/// Where a path leads once its links are followed.
struct Resolution {
    enum class Outcome { Found, Missing, Loops, LeavesTree, NotListed };

    Outcome outcome = Outcome::Missing;
    NodePtr node;
    std::string path; ///< Without links. Meaningful when found; when not listed, it is the unlisted folder.

    /// The other folders of the root are neither listed nor uploaded.
    bool leavesSubmission() const { return outcome == Outcome::LeavesTree || outcome == Outcome::NotListed; }
};

/// An immutable listing of a submission. Checks read this, never the disk, so they can check a tree that is only
/// planned.
class Tree {
public:
    Tree() = default;
    Tree(fs::path location, NodePtr root) : m_location(std::move(location)), m_root(std::move(root)) {}

    /// The folder that was scanned; absolute.
    const fs::path& location() const { return m_location; }
    const NodePtr& root() const;

    /// The node at a path, following no link; null if there is none.
    NodePtr find(std::string_view path) const;
    Resolution resolve(std::string_view path) const;
    /// The content of the file that a path leads to.
    Result<std::string> read(std::string_view path, std::uint64_t maxBytes = limits::wholeFileBytes) const;

    /// Whether with() may write here: nothing but folders lies above the path.
    bool canWrite(std::string_view path) const;
    /// A tree with `node` at the path and any folders that it needs above; a null node removes what is there.
    Tree with(std::string_view path, NodePtr node) const;

private:
    friend class Entry;
    friend class Readings;

    fs::path m_location;
    NodePtr m_root = Node::folder();
    Readings* m_readings = nullptr; ///< Set in a watched tree.
};

/// Calls `visit` for a node and, while it returns true, for all below, parents first. Follows no link.
void walk(const NodePtr& node, const std::string& path,
          const std::function<bool(const std::string& path, const NodePtr& node)>& visit);

} // namespace assay::submission
