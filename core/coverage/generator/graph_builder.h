// SPDX-License-Identifier: GPL-3.0-only
#pragma once

#include "core/coverage/generator/draft.h"

namespace assay::coverage {

/// Grows a connected graph from one input, a call at a time.
class GraphBuilder {
public:
    struct Tensor {
        std::string name;
        Shape shape;
        std::optional<Operator> producer;
        int uses = 0;
    };

    GraphBuilder(const Shape& input, Random& random);

    const std::vector<Tensor>& tensors() const { return m_tensors; }
    bool hasShape(const Shape& shape) const;

    /// Applies a draft to the tensor that it was made for. Its other operands are tensors that fit, or new inputs.
    Call add(const Draft& draft, std::size_t anchor);
    /// Makes the results that nothing uses the outputs.
    graph::Graph finish() &&;

private:
    std::size_t addInput(const Shape& shape);
    std::size_t operandFor(const Shape& shape, const std::vector<std::string>& taken);
    std::string addParameter(const Draft::Parameter& parameter);

    Random& m_random;
    graph::Graph m_graph;
    std::vector<Tensor> m_tensors;
};

} // namespace assay::coverage
