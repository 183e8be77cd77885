// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/graph/model.h"

#include <unordered_map>

namespace onnx {
class NodeProto;
}

/// Changes to protobuf messages, for those who build a model from the parts of others. All throw a Failure.
namespace assay::graph {

using NewNames = std::unordered_map<std::string, std::string>;

/// Also inside the node's subgraphs, where ONNX lets no name hide one from outside.
void renameInputs(onnx::NodeProto& node, const NewNames& names);

/// Reads the weights that lie in files beside `path` into the model, so that it can be saved anywhere.
void embedWeights(onnx::ModelProto& model, const fs::path& path);

/// The same model with ONNX's own operators in another version.
onnx::ModelProto inOpset(onnx::ModelProto model, std::int64_t opset);

/// The bytes of a model that Assay has put together, marked as such.
std::string savedForm(onnx::ModelProto model);
/// Whether the file starts as those bytes do.
bool isSavedByAssay(const fs::path& path);

} // namespace assay::graph
