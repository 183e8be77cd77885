// SPDX-License-Identifier: GPL-3.0-only
#include "core/submission/apply/tree_writer.h"

#include "core/submission/tree/digest.h"

#include <set>

namespace assay::submission {

void FinalBytes::stream(const Content& content, const BlockSink& sink)
{
    m_progress.stopIfCancelled();
    if (const Content::Ptr log = content.hashedLog()) {
        if (!m_hashes.contains(log)) {
            m_hashes.emplace(log, sha256(*log));
        }
        sink(content.withHash(m_hashes.at(log)));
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
    Digest digest(Digest::Algorithm::Sha256);
    stream(content, [&](std::string_view block) { digest.add(block); });
    return digest.finish();
}

std::uint64_t FinalBytes::workOf(const std::vector<NodePtr>& nodes)
{
    std::uint64_t total = 0;
    std::set<Content::Ptr> hashed;
    for (const NodePtr& top : nodes) {
        walk(top, "", [&](const std::string&, const NodePtr& node) {
            if (node->isFile()) {
                const Content::Ptr log = node->content->hashedLog();
                total += node->content->size() + (log && hashed.insert(log).second ? log->size() : 0);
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
        Descriptor file = disk.create(path, source != nullptr ? source->permissions : 0666);
        bytes.stream(*node->content, [&](std::string_view block) { disk.write(file, path, block); });
        disk.finish(std::move(file), path, source != nullptr ? std::optional(source->stamp.modifiedNs) : std::nullopt);
    } else {
        throwFailure("{} cannot be copied: {}. Remove it, or make it readable.", path.filename().string(), node->text);
    }
}

} // namespace assay::submission
