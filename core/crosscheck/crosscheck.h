// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/json.h"
#include "core/runtime/runtime.h"

/// Runs test models in two ways that must give the same outputs.
namespace assay::crosscheck {

struct Setup {
    /// The reference, which runs without its optimiser.
    runtime::Settings first;
    /// The candidate is this other library, with its optimiser; or else the first one, with its optimiser.
    fs::path otherLibrary;
    std::uint64_t seed = 42;
    /// In dB. Reordered float32 sums stay far above it.
    double leastSnr = 60;
    /// For each size that an input leaves open, but the first. Without it, a model that has one fails.
    std::optional<std::int64_t> openSize;
};

enum class Agreement { Fails, Disagrees, Agrees };
/// "fails", "disagrees" or "agrees".
std::string_view agreementName(Agreement agreement);

struct Trial {
    fs::path model;
    Agreement agreement = Agreement::Fails;
    /// In dB, of the worst output. Unset if a side failed.
    std::optional<double> snr;
    /// A sentence, unless it agrees.
    std::string reason;
};

struct Trials {
    /// Such as "ONNX Runtime 1.24.3 without and with its optimiser".
    std::string sides;
    /// In the order of the models.
    std::vector<Trial> all;

    std::size_t count(Agreement agreement) const;
    /// "All 32 models agree." or "Of 32 models, 1 disagrees and 2 fail."
    std::string summary() const;
    Json json() const;
};

/// Gives each model seeded random inputs. A model that crashes a runtime costs only itself.
Result<Trials> runTrials(const std::vector<fs::path>& models, const Setup& setup, Progress& progress);

/// Writes the layers of both sides into a new or existing folder, to be compared. Returns the two files.
Result<std::array<fs::path, 2>> dumpTrial(const fs::path& model, const Setup& setup, const fs::path& folder,
                                          Progress& progress);

} // namespace assay::crosscheck
