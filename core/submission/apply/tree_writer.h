// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/progress.h"
#include "core/submission/apply/disk.h"
#include "core/submission/tree/tree.h"

#include <map>

namespace assay::submission {

/// Gives the final bytes of planned files, working each recipe out once. It advances `progress` by the bytes it reads.
class FinalBytes {
public:
    explicit FinalBytes(Progress& progress) : m_progress(progress) {}

    void stream(const Content& content, const BlockSink& sink);
    /// Reads a file on disk only once.
    std::string sha256(const Content& content);
    /// How many bytes streaming all below these nodes will read.
    static std::uint64_t workOf(const std::vector<NodePtr>& nodes);

private:
    Progress& m_progress;
    std::map<std::pair<std::string, FileStamp>, std::string> m_hashes; ///< By path and stamp.
};

/// Makes a node, with all below it, at a path where nothing is yet.
void writeNode(Disk& disk, FinalBytes& bytes, const NodePtr& node, const fs::path& path);

} // namespace assay::submission
