// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/compare/inputs.h"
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
    /// By Role. Only the reference is needed: alone, it supplies both sides.
    std::array<NamedDump, 3> dumps;
    /// An ONNX model. May be empty.
    fs::path model;
    Pooling pooling = Pooling::IfItLooksSo;
};

struct RequestError : tensors::OpenError {
    /// The dump that could not be opened, if that is the cause.
    std::optional<Role> role;
};

/// The dumps keep all their runs: see compare::chooseRuns().
tl::expected<compare::Inputs, RequestError> openInputs(const DumpRequest& request, Progress& progress);

} // namespace assay::sources
