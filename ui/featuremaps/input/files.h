// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/runtime/inputs.h"
#include "core/tensors/open_dump.h"
#include "ui/featuremaps/source.h"

#include <array>

namespace assay::ui::featuremaps {

struct DumpFile {
    QString path;
    tensors::OpenOptions options;
};

/// The files of one comparison. Only the reference is needed: alone, it supplies both sides. A side may be an ONNX
/// model, which is then run.
struct Files {
    enum Role { Reference, Candidate, Baseline };

    std::array<DumpFile, 3> dumps;
    /// Those that the dumps were computed by.
    QString model;
    QString candidateModel;
    runtime::InputChoice input;
    bool replay = true;

    bool runs(Role role) const;
    /// Whether both sides are models, with nothing to run them on.
    bool lacksInputs() const;

    /// Dumps take the roles in order, and names that end in .onnx are the models. But where two models come first they
    /// are the sides, and the dumps their inputs; and a model is also a side if there is only one dump.
    static Result<Files> fromPaths(const QStringList& paths);
    /// What fromPaths() takes. Where that could not tell the roles, it is only the two sides.
    QStringList paths() const;
};

bool namesModel(const QString& path);
/// Whether a file's name says "int8" or the like.
bool soundsQuantised(const QString& path);

/// The library of ONNX Runtime that the user has chosen, which is remembered. Empty for the usual one.
QString chosenRuntime();
void chooseRuntime(const QString& library);

/// For files that come in no chosen order: one whose name says that it is the reference goes first, and so do models
/// that are to be run.
QStringList referenceFirst(QStringList paths);

/// A dump that can be read only as raw values.
struct RawQuestion {
    Files::Role role = Files::Reference;
    std::uint64_t bytes = 0;
};

/// `ask` is called on the window's thread if opening fails for want of an element type.
Source sourceOf(const Files& files, const std::function<void(RawQuestion)>& ask);

} // namespace assay::ui::featuremaps
