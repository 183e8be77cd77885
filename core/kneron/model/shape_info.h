// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/base/json.h"
#include "core/tensors/shape.h"

#include <map>
#include <optional>

namespace assay::graph {
struct Graph;
}

namespace assay::kneron {

struct TensorInfo {
    /// The node that makes it, and which of that node's outputs it is.
    std::string node;
    std::size_t output = 0;
    /// That of ONNX, in which the values are dumped.
    std::optional<tensors::Shape> shape;
    /// N, C, H, W.
    tensors::Shape hardwareShape;
    /// In `shape`. A scalar has none.
    std::optional<int> channelAxis;
    /// As the shape file has it, which for a scalar can be -1.
    std::optional<std::int64_t> statedChannelAxis;

    /// Takes a shape, with the channel axis and the hardware shape that are usual for it.
    void setShape(const tensors::Shape& onnxShape);
    /// Takes none if the shape has no such axis, or if that is longer than the limit on channels.
    void setChannelAxis(std::int64_t axis);
    std::size_t channels() const { return shape && channelAxis ? (*shape)[*channelAxis] : 1; }
};

struct NodeInfo {
    std::string name;
    std::vector<std::string> outputs;
    /// For a loop: the tensors of its body, and how often it runs at most.
    std::vector<std::string> body;
    std::int64_t iterations = 0;
};

/// The toolchain's view of a model. The old and the new form of its shape file both become this.
struct ShapeInfo {
    /// Graph inputs have nodes too.
    std::vector<NodeInfo> nodes;
    /// Whether the nodes are in the order of execution.
    bool ordered = true;
    std::vector<std::string> inputs;
    std::vector<std::string> outputs;
    std::map<std::string, TensorInfo> tensors;

    /// What is known of a tensor, which may be nothing.
    const TensorInfo& tensor(const std::string& name) const;
};

/// The caller adds the file's name to an error.
Result<ShapeInfo> parseShapeInfo(const Json& json);
Result<ShapeInfo> readShapeInfo(const fs::path& path);

/// As much as an ONNX model says. It does not give the tensors of loop bodies.
ShapeInfo shapeInfoOf(const graph::Graph& model);

} // namespace assay::kneron
