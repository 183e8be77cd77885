// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/inference.h"

#include "core/graph/proto.h"

#include <onnx/shape_inference/implementation.h>

namespace assay::graph {

void refine(Value& value, const Value& more)
{
    if (value.type.empty()) {
        value.type = more.type;
    }
    if (!value.shape) {
        value.shape = more.shape;
    } else if (more.shape && more.shape->size() == value.shape->size()) {
        for (std::size_t i = 0; i < value.shape->size(); ++i) {
            if ((*value.shape)[i] < 0) {
                (*value.shape)[i] = (*more.shape)[i];
            }
        }
    }
}

void inferShapes(Graph& graph, std::optional<std::int64_t> assumedSize)
{
    for (const auto& name : graph.inputs) {
        if (auto& shape = graph.values[name].shape; shape && assumedSize) {
            std::ranges::replace(*shape, openSize, *assumedSize);
        }
    }
    for (const auto& node : graph.nodes) {
        const auto* schema = onnx::OpSchemaRegistry::Schema(node.op, int(graph.opset), node.domain);
        if (!schema) {
            continue;
        }
        onnx::NodeProto proto;
        store(node, proto);
        std::map<std::string, std::pair<onnx::TypeProto, onnx::TensorProto>> held;
        std::unordered_map<std::string, onnx::TypeProto*> types;
        std::unordered_map<std::string, const onnx::TensorProto*> contents;
        bool typed = true;
        for (const auto& name : node.inputs) {
            if (name.empty() || held.contains(name)) {
                continue;
            }
            const Value& value = graph.value(name);
            typed = typed && !value.type.empty();
            store(value, *(types[name] = &held[name].first));
            if (!value.integers.empty() || !value.floats.empty()) {
                store(value, held[name].second);
                contents[name] = &held[name].second;
            }
        }
        if (!typed) {
            continue;
        }
        try {
            schema->Verify(proto);
            onnx::shape_inference::InferenceContextImpl context(proto, types, contents, {});
            schema->GetTypeAndShapeInferenceFunction()(context);
            for (std::size_t i = 0; i < node.outputs.size(); ++i) {
                refine(graph.values[node.outputs[i]], valueOf(*context.getOutputType(i)));
            }
        } catch (const std::runtime_error&) {
            continue;
        }
    }
}

} // namespace assay::graph
