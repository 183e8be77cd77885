// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/case/layers.h"
#include "core/kneron/case/runs.h"
#include "core/kneron/model/description.h"

namespace assay::kneron {

struct CaseRequest {
    /// A case or any folder with runs below it; or two runs' folders, the float one first.
    std::vector<fs::path> paths;
    /// One of TestCase::modes, or a part of its name such as "720". Empty for the first.
    std::string mode;
    /// The one input to keep. Empty for all.
    std::string input;
    NamedFiles files;
};

/// An index of the runs and layers of a case in one mode. It holds no values.
struct TestCase {
    std::string name;
    /// Empty for runs that lie in no case.
    fs::path folder;
    std::vector<std::string> modes;
    std::string mode;
    /// All that the mode has runs for, whichever are kept.
    std::vector<std::string> inputs;
    std::vector<RunPair> runs;
    /// Runs that are left out for want of a partner, which may have crashed.
    std::vector<fs::path> unpaired;
    /// A layer has a shape if any run dumps it, unless it has a problem.
    std::vector<LayerInfo> layers;
    /// Whether the layers are in the order of execution.
    bool ordered = false;
    /// Empty if there is none.
    fs::path shapeFile;
    fs::path radixFile;
    /// Sentences on files that could not be used, and on what was left out or assumed.
    std::vector<std::string> problems;
    std::vector<std::string> notes;
};

/// A damaged or missing shape file, radix file or model costs only what it would have told.
Result<TestCase> openCase(const CaseRequest& request, Progress& progress);

/// Whether paths that the user opens are two runs, a case, or a folder of either. It reads only names.
bool looksLikeCase(const std::vector<fs::path>& paths);

} // namespace assay::kneron
