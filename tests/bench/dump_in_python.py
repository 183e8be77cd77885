"""For dump.py. `make FOLDER BLOCKS SIDE` writes a model and an input; `run MODEL INPUT DUMP` dumps as users do."""
import sys
from pathlib import Path

import numpy as np
import onnx
import onnxruntime

CHANNELS = 32


def make(folder: Path, blocks: int, side: int) -> None:
    """Each block is a 3 by 3 convolution of each channel, a 1 by 1 convolution, a ReLU and a shortcut."""
    random, node = np.random.default_rng(0), onnx.helper.make_node
    nodes, weights, last = [], [], "x"
    for i in range(blocks):
        for name, shape in ((f"w{i}", (CHANNELS, 1, 3, 3)), (f"v{i}", (CHANNELS, CHANNELS, 1, 1))):
            weights.append(onnx.numpy_helper.from_array(random.standard_normal(shape, np.float32) / 10, name))
        nodes += [node("Conv", [last, f"w{i}"], [f"depthwise{i}"], group=CHANNELS, pads=[1] * 4),
                  node("Conv", [f"depthwise{i}", f"v{i}"], [f"pointwise{i}"]),
                  node("Relu", [f"pointwise{i}"], [f"relu{i}"]), node("Add", [last, f"relu{i}"], [f"add{i}"])]
        last = f"add{i}"
    x, y = (onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, (1, CHANNELS, side, side))
            for name in ("x", last))
    graph = onnx.helper.make_graph(nodes, "blocks", [x], [y], weights)
    model = onnx.helper.make_model(graph, ir_version=8, opset_imports=[onnx.helper.make_opsetid("", 17)])
    onnx.save(model, folder / "model.onnx")
    np.savez(folder / "input.npz", x=random.standard_normal((1, CHANNELS, side, side), np.float32))


def run(model_path: str, input_path: str, path: str) -> None:
    model, inputs = onnx.load(model_path), dict(np.load(input_path))
    names = [name for node in model.graph.node if node.op_type != "Constant" for name in node.output if name]
    del model.graph.output[:]
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    values = onnxruntime.InferenceSession(model.SerializeToString(), options).run(names, inputs)
    np.savez(path, **inputs, **dict(zip(names, values)))


if sys.argv[1] == "make":
    make(Path(sys.argv[2]), int(sys.argv[3]), int(sys.argv[4]))
else:
    run(*sys.argv[2:])
