// SPDX-License-Identifier: GPL-3.0-only
#include "core/coverage/example.h"

#include "core/graph/model_file.h"

#include <numeric>

namespace assay::coverage {
namespace {

using graph::Attribute;

/// Writes a chain of layers, each of which takes the result of the one before.
class LayerChain {
public:
    explicit LayerChain(const graph::Shape& input)
    {
        m_graph.inputs = {m_last};
        m_graph.values[m_last] = {"float32", input};
    }

    const std::string& last() const { return m_last; }

    std::string weights(const graph::Shape& shape)
    {
        auto name = fmt::format("weights{}", m_graph.initializers.size());
        const auto count = std::reduce(shape.begin(), shape.end(), std::int64_t{1}, std::multiplies());
        m_graph.values[name] = {"float32", shape, true, {}, std::vector<float>(count)};
        m_graph.initializers.push_back(name);
        return name;
    }

    void add(const std::string& op, std::vector<std::string> others = {},
             decltype(graph::Node::attributes) attributes = {})
    {
        others.insert(others.begin(), m_last);
        m_last = fmt::format("{}_{}", op, m_graph.nodes.size());
        m_graph.nodes.push_back({m_last, op, std::move(others), {m_last}, std::move(attributes)});
    }

    graph::Graph finish(const graph::Shape& output) &&
    {
        m_graph.outputs = {m_last};
        m_graph.values[m_last] = {"float32", output};
        return std::move(m_graph);
    }

private:
    graph::Graph m_graph;
    std::string m_last = "image";
};

graph::Graph exampleClassifier(int number)
{
    constexpr std::int64_t classes = 10;
    const std::int64_t width = 4 + 2 * (number % 4);
    const std::int64_t side = 32 + 16 * (number / 4);
    const std::string activation = std::array{"Relu", "LeakyRelu", "Sigmoid"}.at(number % 3);
    const auto pair = Attribute::ofIntegers({2, 2});
    LayerChain net({1, 3, side, side});
    net.add("Conv", {net.weights({width, 3, 1, 1}), net.weights({width})});
    for (int block = 0; block < 4; ++block) {
        const auto shortcut = net.last();
        net.add("Conv", {net.weights({width, width, 3, 3})}, {{"pads", Attribute::ofIntegers({1, 1, 1, 1})}});
        net.add("BatchNormalization", std::vector(4, net.weights({width})));
        net.add(activation);
        net.add("Add", {shortcut});
        net.add(number % 2 == 0 ? "MaxPool" : "AveragePool", {}, {{"kernel_shape", pair}, {"strides", pair}});
    }
    net.add("GlobalAveragePool");
    net.add("Flatten");
    net.add("Gemm", {net.weights({width, classes}), net.weights({classes})});
    net.add("Softmax");
    return std::move(net).finish({1, classes});
}

} // namespace

Result<> writeExampleModels(const fs::path& folder)
{
    return guarded([&] {
        std::error_code error;
        if (fs::create_directories(folder, error); error) {
            throwFailure("Cannot make the folder {}: {}.", folder.string(), error.message());
        }
        for (int number = 0; number < 24; ++number) {
            orThrow(writeFile(folder / fmt::format("classifier_{:02}.onnx", number),
                              serializeModel(exampleClassifier(number))));
        }
    });
}

} // namespace assay::coverage
