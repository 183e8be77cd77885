// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/kneron/model/radix_file.h"

#include <memory>

/// Finding the files that say what a model's tensors are.
namespace assay::kneron {

/// Files that the user has named, in place of those that would be found.
struct NamedFiles {
    /// A shape file, a .bie or an ONNX model.
    fs::path shapes;
    fs::path radix;
};

/// All that could be learnt of a model. Any part may be missing.
struct Description {
    std::optional<ShapeInfo> shapes;
    /// The shape file, .bie or ONNX model that gave them.
    fs::path shapeFile;
    std::optional<RadixFile> radix;
    /// The text of the ioinfo.json of a .bie that gave the shapes.
    std::optional<std::string> ioinfo;
    /// Sentences on files that were found but could not be used.
    std::vector<std::string> problems;
};

/// The case that a folder is or lies in; empty if there is none.
fs::path enclosingCase(const fs::path& folder);
/// Looks in `start` and the folders above it, and in the input and output folders of the case that it lies in. Only a
/// named file that cannot be used is a Failure.
Description describeModel(const fs::path& start, const NamedFiles& named = {});
/// The ONNX model of a case; null if there is none that can be read.
std::shared_ptr<const graph::Graph> modelOfCase(const fs::path& caseFolder);

} // namespace assay::kneron
