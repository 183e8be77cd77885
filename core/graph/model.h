// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/base/file.h"
#include "core/graph/graph.h"

#include <functional>
#include <memory>
#include <unordered_map>

namespace onnx {
class ModelProto;
class NodeProto;
} // namespace onnx

namespace assay::graph {

class Model;
using ModelPtr = std::shared_ptr<const Model>;

/// An ONNX model with its weights, which can be run whole or in parts. Any number of threads may use one.
class Model {
public:
    /// Says whether a tensor's values are at hand, so that a part need not compute it.
    using Given = std::function<bool(const std::string& tensor)>;

    /// What it takes to compute some tensors.
    struct Needs {
        std::vector<std::size_t> nodes;     ///< Positions in graph().nodes, rising.
        std::vector<std::string> given;     ///< The tensors at hand that those nodes read.
        std::vector<std::string> constants; ///< The initialisers that they read.
        std::vector<std::string> lacking;   ///< Inputs of the model that they read, and that are not at hand.
    };

    static Result<ModelPtr> read(const fs::path& path);
    /// `path` names the model in messages, and external weights are looked for beside it. No file need be there.
    static Result<ModelPtr> parse(std::string_view bytes, const fs::path& path);

    const fs::path& path() const { return m_path; }
    const Graph& graph() const { return m_graph; }
    const onnx::ModelProto& proto() const { return *m_proto; }
    /// Null for an input, an initialiser or an unknown name.
    const Node* producerOf(const std::string& tensor) const;
    /// As the file has it. The node must have an output.
    const onnx::NodeProto& storedNode(const Node& node) const;
    /// The outputs of all nodes but Constant ones, in the order of execution.
    std::vector<std::string> layerNames() const;
    /// For each axis of an input, the name that the model gives its open size; empty if it gives none.
    std::vector<std::string> axisNames(const std::string& input) const;

    /// The files that hold weights outside the model.
    std::vector<fs::path> weightFiles() const;
    /// Fails if one of those is absent.
    Result<> checkWeights() const;

    /// Each wanted tensor is computed by its own node, even if it is at hand too.
    Needs needsOf(const std::vector<std::string>& wanted, const Given& given) const;
    /// The bytes of a model that computes `wanted`. Its inputs are `needs.given`, under the names that inputNameOf()
    /// gives them and with `types`, which are NumPy's names.
    std::string part(const std::vector<std::string>& wanted, const Needs& needs,
                     const std::vector<std::string>& types) const;
    /// What part() calls a given tensor: its own name, unless the part also computes it.
    std::string inputNameOf(const std::string& tensor, const Needs& needs) const;

private:
    Model(std::shared_ptr<const onnx::ModelProto> proto, fs::path path);

    std::shared_ptr<const onnx::ModelProto> m_proto;
    fs::path m_path;
    Graph m_graph;
    /// By the name of a node's output: its place in the graph, and in the file.
    std::map<std::string, std::size_t, std::less<>> m_producers;
    std::unordered_map<std::string_view, int> m_storedNodes;
    std::unordered_map<std::string_view, int> m_storedConstants;
    std::unordered_map<std::string_view, int> m_storedTypes;
};

/// Whether the file is named as ONNX models are.
bool isModelName(const fs::path& path);

} // namespace assay::graph
