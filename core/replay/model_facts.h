// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/runtime/runtime.h"

#include <unordered_set>

namespace assay::replay {

/// A constant that a node computes with, and that a conversion therefore rounds.
struct Parameter {
    enum class Kind {
        Weights, ///< Of a convolution or a matrix product.
        Operand, ///< Of an operator such as Add. A quantised model holds it in 8 bits, unless it folds it away.
        Fine     ///< A bias or the like, which keeps many bits.
    };

    std::string name;
    Kind kind = Kind::Fine;
    /// For weights: the axis of their output channels; -1 for the last.
    int channelAxis = 0;
};

/// The scale and zero point of a QuantizeLinear or DequantizeLinear node.
struct Quantiser {
    /// The largest, if each channel has its own.
    double step = 0;
    /// What its codes can stand for.
    double low = 0;
    double high = 0;
    double zeroPoint = 0;
    /// Set if the tensor holds the codes themselves, for integer operators to read, and not their real values.
    std::optional<tensors::ElementType> codes;
};

/// What replaying needs to know of a model beyond its graph. Members throw a Failure.
class ModelFacts {
public:
    ModelFacts(graph::ModelPtr model, runtime::Runtime& runtime, Progress& progress);

    const graph::Model& model() const { return *m_model; }
    bool has(const std::string& tensor) const;
    /// Whether a tensor is the same whatever the inputs.
    bool isStatic(const std::string& tensor) const { return m_static.contains(tensor); }
    std::vector<Parameter> parametersOf(const graph::Node& node) const;

    bool isQuantised() const { return !m_quantisers.empty(); }
    /// The tensor that later nodes read in place of this one, once it is quantised; else the tensor itself.
    std::string dequantised(const std::string& tensor) const;
    /// Null unless a DequantizeLinear node makes the tensor with a constant scale, or integer operators read it.
    const Quantiser* quantiserOf(const std::string& tensor) const;

    /// The values of static tensors, by name. One that cannot be computed is left out.
    std::unordered_map<std::string, tensors::Layer> staticValues(std::vector<std::string> names) const;

private:
    void readQuantisers();
    void readCodes();

    graph::ModelPtr m_model;
    runtime::Runtime& m_runtime;
    Progress& m_progress;
    std::unordered_set<std::string> m_static;
    /// From the input of each QuantizeLinear or DequantizeLinear node to its output.
    std::unordered_map<std::string, std::string> m_converted;
    std::unordered_map<std::string, Quantiser> m_quantisers;
};

} // namespace assay::replay
