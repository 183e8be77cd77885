// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/apply/tree_writer.h"

namespace assay::submission {

/// What lies at and below a path: for each path relative to it "folder", "link:<target>" or "sha256:<hash>".
using Signature = std::map<std::string, std::string>;
/// Empty if nothing is there. Throws if any of it cannot be read.
Signature signatureOf(const fs::path& path, Progress& progress);
/// The same, but leaves out what cannot be read.
Signature readableSignatureOf(const fs::path& path, FinalBytes& bytes);
/// The bytes of all files at and below a path on disk.
std::uint64_t bytesBelow(const fs::path& path);

/// One path that a fix replaces, adds or removes as a whole. No step lies within another.
struct Step {
    std::string path;
    bool replaces = false; ///< Something was there before.
    std::uint64_t replacedBytes = 0;
    Signature placed; ///< Empty if it only removes.
    Signature kept;   ///< What could be read of the original. A journal may lack it.
};

/// A file of a run that is added, as it was then.
struct Source {
    std::string path;
    std::uint64_t size = 0;
    std::int64_t modifiedNs = 0;
};

/// All that a fix in place does, written before any of it is done. docs/fix.md describes the format.
struct Journal {
    std::string appliedAt;
    std::size_t actionCount = 0;
    std::size_t wholeLogs = 0;
    std::vector<Step> steps;
    std::vector<Source> sources;

    /// Lists a file that is brought into the tree, or the archive that holds it.
    void addSource(const Content& brought);
    /// One that has gone or changed since, so that its copy may be the only one. Null if there is none.
    const Source* lostSource() const;

    std::string text() const;
    static Journal read(const fs::path& file);
};

} // namespace assay::submission
