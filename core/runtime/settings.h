// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include <chrono>
#include <filesystem>

namespace assay::runtime {

struct Settings {
    /// ONNX Runtime's library. If empty: the one that ASSAY_RUNTIME names, else Assay's own, else the system's.
    std::filesystem::path library;
    /// A model that takes longer than this over one step is taken to hang.
    std::chrono::seconds patience{600};

    bool operator==(const Settings&) const = default;
};

} // namespace assay::runtime
