// SPDX-License-Identifier: GPL-3.0-only
#include "core/graph/model.h"

#include "core/diagram/diagram.h"

#include <cstdlib>

// Any bytes may be refused as an ONNX model. One that is read can be drawn, and cut at every other layer.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size)
{
    using namespace assay;
    const auto read = graph::Model::parse({reinterpret_cast<const char*>(data), size}, "input.onnx");
    if (!read) {
        if (read.error().kind == Error::Kind::Internal) {
            std::abort();
        }
        return 0;
    }
    const graph::Model& model = **read;
    diagram::Diagram drawn = diagram::boxesOf(model.graph());
    diagram::layOut(drawn);

    const std::vector<std::string> layers = model.layerNames();
    const auto needs = model.needsOf(layers, [](const std::string& name) { return name.size() % 2 == 0; });
    model.part(layers, needs, std::vector<std::string>(needs.given.size(), "float32"));
    return 0;
}
