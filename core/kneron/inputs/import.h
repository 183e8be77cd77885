// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/base/progress.h"

#include <vector>

namespace assay::kneron {

struct ImportRequest {
    /// Dumps in any format, packed inputs (.pkl.xz) and capture folders. Their samples follow one another.
    std::vector<fs::path> sources;
    bool overwrite = false;
    /// Take names, order and shapes from the first source, whatever the case's model has.
    bool ignoreModel = false;
};

struct ImportedInput {
    std::string name;
    fs::path folder;
    std::size_t samples = 0;
    std::uint64_t valuesEach = 0;
};

struct Imported {
    std::vector<ImportedInput> inputs;
    std::vector<std::string> notes;
};

/// Writes a case's calibration inputs, and links its simulation inputs to them. It writes all of them or nothing,
/// and refuses to replace a folder that holds one of the sources.
Result<Imported> importInputs(const fs::path& caseFolder, const ImportRequest& request, Progress& progress);

} // namespace assay::kneron
