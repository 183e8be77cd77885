// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/graph/graph.h"

namespace assay::graph {

struct ReadOptions {
    /// Works out the types and shapes that the file lacks, as far as the operators are known.
    bool inferShapes = false;
    /// The size to assume wherever a graph input leaves one open, such as the batch size.
    std::optional<std::int64_t> assumedSize;
};

/// Opens an ONNX model of any IR version, with any operators. Weights in external files are not needed.
Result<Graph> readModel(const fs::path& path, const ReadOptions& options = {});

/// The same from memory. The caller adds the model's name to an error.
Result<Graph> parseModel(std::string_view bytes, const ReadOptions& options = {});

/// The bytes of an ONNX model of IR version 8. The same graph always gives the same bytes.
std::string serializeModel(const Graph& graph);

} // namespace assay::graph
