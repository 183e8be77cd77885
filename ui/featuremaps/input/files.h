// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/tensors/open_dump.h"
#include "ui/featuremaps/source.h"

#include <array>

namespace assay::ui::featuremaps {

struct DumpFile {
    QString path;
    tensors::OpenOptions options;
};

/// The files of one comparison. Only the reference is needed: alone, it supplies both sides.
struct Files {
    enum Role { Reference, Candidate, Baseline };

    std::array<DumpFile, 3> dumps;
    QString model;

    /// Dumps take the roles in order, and a name that ends in .onnx is the model.
    static Result<Files> fromPaths(const QStringList& paths);
    /// What fromPaths() takes.
    QStringList paths() const;
};

/// For files that come in no chosen order: one whose name says that it is the reference goes first.
QStringList referenceFirst(QStringList paths);

/// A dump that can be read only as raw values.
struct RawQuestion {
    Files::Role role = Files::Reference;
    std::uint64_t bytes = 0;
};

/// `ask` is called on the window's thread if opening fails for want of an element type.
Source sourceOf(const Files& files, const std::function<void(RawQuestion)>& ask);

} // namespace assay::ui::featuremaps
