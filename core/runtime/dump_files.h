// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/runtime/inputs.h"

namespace assay::runtime {

struct DumpJob {
    fs::path model;
    InputChoice input;
    /// An .npz file. With several inputs it is a folder, which gets one for each.
    fs::path output;
    bool optimise = false;
    Settings settings;
};

struct WrittenDump {
    fs::path path;
    std::string input;
    std::size_t layers = 0;
    std::uint64_t bytes = 0;
};

struct DumpReceipt {
    std::string runtimeVersion;
    std::vector<WrittenDump> dumps;
    std::vector<std::string> notes;
};

/// Runs the model and writes its inputs and layers. It replaces no file that it reads.
Result<DumpReceipt> writeDumps(const DumpJob& job, Progress& progress);

} // namespace assay::runtime
