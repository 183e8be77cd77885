// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/fix/edit.h"

#include "core/submission/layout.h"

namespace assay::submission {

using OperationKind = FileOperation::Kind;

namespace {

/// Large files count as different rather than being read.
bool isSame(const Node& a, const Node& b)
{
    constexpr std::uint64_t largest = 4 << 20;
    if (&a == &b || !a.isFile() || !b.isFile()) {
        return &a == &b || (a.isLink() && b.isLink() && a.text == b.text);
    }
    if (a.content->size() != b.content->size()) {
        return false;
    }
    const auto ours = a.content->read(largest);
    const auto theirs = b.content->read(largest);
    return ours && theirs && *ours == *theirs;
}

} // namespace

void Edit::block(std::string why)
{
    if (m_obstacle.empty()) {
        m_obstacle = std::move(why);
    }
}

bool Edit::put(const std::string& path, NodePtr node)
{
    if (!m_tree.canWrite(path)) {
        block(fmt::format("{} lies behind a link, and Assay does not write through one.", path));
        return false;
    }
    m_tree = m_tree.with(path, std::move(node));
    return true;
}

bool Edit::place(const std::string& from, const std::string& to)
{
    if (!has(from)) {
        return false;
    }
    if (has(to)) {
        block(fmt::format("{} is in the way.", to));
        return false;
    }
    NodePtr node = m_tree.find(from);
    if (!node || (node->isLink() && parentPath(from) != parentPath(to))) {
        const Resolution target = m_tree.resolve(from);
        node = target.outcome == Resolution::Outcome::Found ? target.node : node;
    }
    return node && put(to, node);
}

void Edit::copy(const std::string& from, const std::string& to)
{
    if (place(from, to)) {
        m_operations.push_back({OperationKind::Copy, to, from});
    }
}

void Edit::move(const std::string& from, const std::string& to)
{
    if (place(from, to) && put(from, nullptr)) {
        m_operations.push_back({OperationKind::Move, to, from});
    }
}

void Edit::fill(const std::string& from, const std::string& to)
{
    const NodePtr source = m_tree.find(from);
    const NodePtr target = m_tree.find(to);
    if (source && !target && put(to, source)) {
        m_operations.push_back({OperationKind::Copy, to, from});
    } else if (source && target && source != target && target->isFolder()) {
        for (const auto& child : source->children) {
            fill(joinPath(from, child.name), joinPath(to, child.name));
        }
    } else if (source && target && !isSame(*source, *target)) {
        m_notFilled.push_back(from);
    }
}

void Edit::bring(Content::Ptr content, std::string from, const std::string& to)
{
    if (put(to, Node::file(content))) {
        m_operations.push_back(
            {.kind = OperationKind::Copy, .path = to, .source = std::move(from), .brought = std::move(content)});
    }
}

void Edit::remove(const std::string& path)
{
    if (has(path) && put(path, nullptr)) {
        m_operations.push_back({OperationKind::Remove, path});
    }
}

void Edit::prune(std::string_view folder)
{
    for (; leadingNames(folder, 2) != folder; folder = parentPath(folder)) {
        const NodePtr node = m_tree.find(folder);
        if (node && !(node->isFolder() && node->children.empty())) {
            return;
        }
        m_tree = m_tree.with(folder, nullptr);
    }
}

void Edit::write(const std::string& path, Content::Ptr content, std::string before)
{
    const NodePtr old = m_tree.find(path);
    if (old && !old->isFile()) {
        block(fmt::format("{} is a link or a folder, and Assay does not write through one.", path));
        return;
    }
    std::string after = orThrow(content->read());
    if (put(path,
            Node::file(old ? Content::withPermissions(content, old->content->permissions()) : std::move(content)))) {
        m_operations.push_back(
            {old ? OperationKind::Edit : OperationKind::Create, path, "", std::move(before), std::move(after)});
    }
}

void Edit::truncate(const std::string& path)
{
    const NodePtr log = m_tree.find(path);
    if (!log || !log->isFile()) {
        block(fmt::format("{} is a link or lies behind one, and Assay does not write through one.", path));
    } else if (put(path,
                   Node::file(Content::withPermissions(Content::endsOf(log->content), log->content->permissions())))) {
        m_operations.push_back({OperationKind::Truncate, path});
    }
}

} // namespace assay::submission
