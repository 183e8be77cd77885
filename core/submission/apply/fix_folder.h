// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/submission/apply/journal.h"

namespace assay::submission {

/// The folder of one fix under .assay/: its journal, its new files until they are placed, and the originals. Its name
/// holds its state, so that each change of state is one rename. Which steps have been taken is told from where the
/// files lie, so both directions can be run again from any point.
class FixFolder {
public:
    enum class State {
        Staging,  ///< The tree is untouched.
        Applying, ///< The journal is complete, and some steps may have been taken.
        Applied,
        Undoing,
        Trash,   ///< Holds nothing that is needed.
        Rescued, ///< Was rolled back, and holds changes that someone made in the meantime.
    };

    /// Oldest first.
    static std::vector<FixFolder> allOf(const fs::path& root, Disk& disk);
    static FixFolder create(const fs::path& root, Disk& disk);
    /// Deletes what is staging or trash. What cannot be deleted is left for later.
    static void tidy(const fs::path& root, Disk& disk);

    State state() const { return m_state; }
    void become(State state);

    fs::path path() const;
    fs::path journalFile() const { return path() / "journal.json"; }
    fs::path originals() const { return path() / "originals"; }
    fs::path staged(std::size_t step) const { return path() / "new" / std::to_string(step); }

    void moveForward(const Journal& journal, Progress& progress) const;
    void moveBack(const Journal& journal, Progress& progress) const;
    /// After moveBack(): becomes Trash, or Rescued if what was taken out of the tree is not what the fix put there.
    void retire(const Journal& journal);

    /// Throws if a link or a file lies between `base` and the path.
    static void requirePlainWay(const fs::path& base, std::string_view path);

private:
    FixFolder(fs::path root, Disk& disk, std::int64_t number, State state)
        : m_root(std::move(root)), m_disk(&disk), m_number(number), m_state(state)
    {
    }

    fs::path m_root;
    Disk* m_disk;
    std::int64_t m_number;
    State m_state;
};

} // namespace assay::submission
