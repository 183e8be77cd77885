// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"

#include <set>
#include <vector>

namespace assay::kneron {

/// Builds input folders out of sight and then puts them all in place, so that a failure or a Stop leaves what was
/// there, and a kill leaves each folder whole: the old one or the new. All members throw a Failure.
class Staging {
public:
    /// `parent` is the folder in which the new ones will stand. It is made if need be, and cleared of what a killed run
    /// has left. Nothing is replaced that holds one of `sources`, or a file that a folder among them links to.
    Staging(fs::path parent, const std::vector<fs::path>& sources);
    ~Staging();
    Staging(const Staging&) = delete;
    Staging& operator=(const Staging&) = delete;

    /// Makes an empty folder, and gives the place at which to fill it.
    fs::path addFolder(const fs::path& name);
    /// A second name for a folder that has been added and filled.
    void addLink(const fs::path& name, const fs::path& target);

    /// Replaces whatever has those names. Of a link, only the link goes, never what it leads to.
    void commit();

private:
    void claim(const fs::path& name);
    bool putInPlace(const fs::path& name) const;
    void takeBack(const fs::path& name) const;

    fs::path m_parent;
    /// Where the sources really lie.
    std::set<fs::path> m_kept;
    fs::path m_work;
    /// Tells other runs that m_work is in use.
    Descriptor m_lock;
    std::vector<fs::path> m_names;
};

/// Makes `link` a second name for `target`, which lies beside it: a symbolic link, or a copy where there are none.
void linkBeside(const fs::path& link, const fs::path& target);

/// Writes a file in a folder that is being staged, which needs no protection of its own.
void writeStaged(const fs::path& path, std::string_view content);

} // namespace assay::kneron
