// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/inputs.h"
#include "core/runtime/inputs.h"
#include "core/tensors/open_dump.h"

#include <array>

/// Turns the files that a user names into what a comparison is made from, alike for both programs.
namespace assay::sources {

enum Role { Reference, Candidate, Baseline };

struct NamedDump {
    fs::path path;
    tensors::OpenOptions options;
};

/// Whether each side is a folder with one dump for each input.
enum class Pooling { No, Yes, IfItLooksSo };

struct DumpRequest {
    /// By Role. Only the reference is needed: alone, it supplies both sides. Any may be an ONNX model, which is
    /// then run.
    std::array<NamedDump, 3> dumps;
    /// The ONNX model that the reference was computed by. May be empty.
    fs::path model;
    Pooling pooling = Pooling::IfItLooksSo;

    /// The ONNX model that the candidate was computed by, such as the quantised one. May be empty.
    fs::path candidateModel;
    /// For a side that is a model. Without files or a seed, the inputs are taken from a side that is a dump.
    runtime::InputChoice input;
    runtime::Settings runtime;
    /// Whether to work out each layer's own error, where there is a model.
    bool replay = true;
};

struct RequestError : tensors::OpenError {
    /// The dump that could not be opened, if that is the cause.
    std::optional<Role> role;
};

/// The dumps keep all their runs: see compare::chooseRuns().
tl::expected<compare::Inputs, RequestError> openInputs(const DumpRequest& request, Progress& progress);

} // namespace assay::sources
