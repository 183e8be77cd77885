// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/apply/disk.h"

namespace assay::submission {

/// Keeps other Assays from changing a tree while it lives. It locks the root, which ends with the process. Network
/// folders may have no locks, or only ones that other machines do not see, so it also names its process in
/// .assay/owner.
class TreeLock {
public:
    /// Throws if another holds it, or may. It needs no write access.
    TreeLock(const fs::path& root, Disk& disk);
    TreeLock(const TreeLock&) = delete;
    TreeLock& operator=(const TreeLock&) = delete;
    /// Removes .assay/ too, if no fix is left in it.
    ~TreeLock();

private:
    /// False if the file is there already.
    bool claim();

    Descriptor m_folder;
    fs::path m_ownerFile;
    bool m_claimed = false;
};

} // namespace assay::submission
