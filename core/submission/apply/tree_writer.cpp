// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/tree_writer.h"

#include "core/submission/tree/digest.h"

#include <set>

namespace assay::submission {

void FinalBytes::stream(const Content& content, const BlockSink& sink)
{
    m_progress.stopIfCancelled();
    if (const Content::Ptr log = content.hashedLog()) {
        sink(content.withHash(sha256(*log)));
        m_progress.advance(content.size());
        return;
    }
    orThrow(content.stream([&](std::string_view block) {
        m_progress.stopIfCancelled();
        sink(block);
        m_progress.advance(block.size());
    }));
}

std::string FinalBytes::sha256(const Content& content)
{
    const auto workOut = [&] {
        Digest digest(Digest::Algorithm::Sha256);
        stream(content, [&](std::string_view block) { digest.add(block); });
        return digest.finish();
    };
    if (content.disk() == nullptr) {
        return workOut();
    }
    const std::pair key(content.disk()->path(), content.disk()->stamp);
    const auto known = m_hashes.find(key);
    return known != m_hashes.end() ? known->second : m_hashes.emplace(key, workOut()).first->second;
}

std::uint64_t FinalBytes::workOf(const std::vector<NodePtr>& nodes)
{
    std::uint64_t total = 0;
    std::set<Content::Ptr> counted;
    for (const NodePtr& top : nodes) {
        walk(top, "", [&](const std::string&, const NodePtr& node) {
            if (node->isFile()) {
                const Content::Ptr log = node->content->hashedLog();
                total += node->content->size() + (log && counted.insert(log).second ? log->size() : 0);
                counted.insert(node->content);
            }
            return true;
        });
    }
    return total;
}

void writeNode(Disk& disk, FinalBytes& bytes, const NodePtr& node, const fs::path& path)
{
    if (node->isFolder()) {
        disk.makeFolder(path);
        for (const auto& child : node->children) {
            writeNode(disk, bytes, child.node, path / child.name);
        }
    } else if (node->isLink()) {
        disk.makeLink(path, node->text);
    } else if (node->isFile()) {
        const Content::OnDisk* source = node->content->disk();
        Descriptor file = disk.create(path, node->content->permissions());
        bytes.stream(*node->content, [&](std::string_view block) { disk.write(file, path, block); });
        disk.finish(std::move(file), path, source != nullptr ? std::optional(source->stamp.modifiedNs) : std::nullopt);
    } else {
        throwFailure("{} cannot be copied: {}. Remove it, or make it readable.", path.filename().string(), node->text);
    }
}

} // namespace assay::submission
