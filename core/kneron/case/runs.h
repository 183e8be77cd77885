// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/base/progress.h"

#include <map>
#include <vector>

/// The folders that the simulator writes: one for each input and each mode of arithmetic.
namespace assay::kneron {

/// The files that the simulator can write for one tensor.
enum class DumpFile {
    Values,      ///< In a fixed-point run these are the dequantised codes.
    Codes,       ///< As text.
    BinaryCodes, ///< The same, in one or two bytes each.
    Size         ///< C, W, H and N of the hardware shape.
};

std::string_view suffixOf(DumpFile kind);

/// A folder that holds layer_* files.
class RunFolder {
public:
    /// Of a folder without such files, the result is empty().
    static Result<RunFolder> read(const fs::path& folder);

    const fs::path& path() const { return m_path; }
    bool empty() const { return m_stems.empty(); }
    /// By its codes, or else by a name such as mode_720_piano.
    bool isFixedPoint() const;
    std::vector<std::string> stems() const;

    bool has(const std::string& stem, DumpFile kind) const;
    /// Whether it has values or codes.
    bool dumps(const std::string& stem) const;
    fs::path file(const std::string& stem, DumpFile kind) const;

private:
    fs::path m_path;
    /// A bit for each kind of file.
    std::map<std::string, unsigned> m_stems;
};

/// The two simulations of one input.
struct RunPair {
    /// The name of the folder above the fixed-point run, which is that of the input's file.
    std::string input;
    RunFolder reference;
    RunFolder fixed;
};

/// Runs that differ only in their input, and so may be pooled.
struct Mode {
    /// "mode_720_piano", with the folders above it if another mode has that name too.
    std::string name;
    std::vector<RunPair> pairs;
    /// Its fixed-point runs that have no float run, and the float runs beside its own that lack one of its runs.
    std::vector<fs::path> unpaired;
};

/// Whether a folder holds dump files.
bool isRunFolder(const fs::path& folder);
/// Pairs each fixed-point run below `folder` with the float run of its input. `caseFolder` may be empty. Sentences on
/// what is skipped are added to `notes`. Throws a Failure if there is no pair.
std::vector<Mode> findModes(const fs::path& folder, const fs::path& caseFolder, std::vector<std::string>& notes,
                            Progress& progress);

} // namespace assay::kneron
