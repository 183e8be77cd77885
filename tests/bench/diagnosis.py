"""Plants faults in a quantised ONNX model, one at a time, and counts how often the diagnosis names the layer.

Each convolution gets two faults in a channel picked at random: its weights times 1.25, and its weights zeroed.
The right answer is the first compared layer at or after that convolution. Needs onnx and onnxruntime.
"""
import json
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime

from measure import arguments

DEQUANTISED = "_DequantizeLinear_Output"


def dump(model: Any, reference: Any, path: Path) -> Path:
    """Runs the model on the reference's input, and saves the layers that the reference has a partner for."""
    model = onnx.ModelProto.FromString(model.SerializeToString())
    names = [name for node in model.graph.node for name in node.output if name.removesuffix(DEQUANTISED) in reference]
    del model.graph.output[:]
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in names)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options)
    values = session.run(names, {given.name: reference[given.name] for given in session.get_inputs()})
    np.savez(path, **dict(zip(names, values)))
    return path


def scaled(model: Any, factors: dict[str, Any]) -> Any:
    model = onnx.ModelProto.FromString(model.SerializeToString())
    for tensor in model.graph.initializer:
        if tensor.name in factors:
            values = onnx.numpy_helper.to_array(tensor) * factors[tensor.name]
            tensor.CopyFrom(onnx.numpy_helper.from_array(np.asarray(values, np.float32), tensor.name))
    return model


def faults(model: Any, reference: Any) -> Iterator[tuple[Any, str]]:
    """Each faulty model, and the layer at which its fault first shows."""
    random = np.random.default_rng(1)
    producers = {name: node for node in model.graph.node for name in node.output}
    consumers = {name: node for node in reversed(model.graph.node) for name in node.input}
    lengths = {tensor.name: tensor.dims for tensor in model.graph.initializer}
    for node in model.graph.node:
        if node.op_type == "Conv":
            layer, scales = node.output[0], producers[node.input[1]].input[1]
            while layer.removesuffix(DEQUANTISED) not in reference:
                layer = consumers[layer].output[0]
            for gain in (1.25, 0):
                factors = np.ones(lengths[scales])
                factors[random.integers(len(factors))] = gain
                yield scaled(model, {scales: factors}), layer.removesuffix(DEQUANTISED)


def recalibrated(model: Any, seed: int) -> Any:
    """A sound model whose activation scales differ by up to 2%, as after calibrating on other images."""
    random = np.random.default_rng(seed)
    return scaled(model, {node.input[1]: random.uniform(0.98, 1.02) for node in model.graph.node
                          if node.op_type == "QuantizeLinear"})


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--model", required=True, help="an ONNX model in QDQ form, with weights quantised per channel")
    parser.add_argument("--reference", required=True, help="an .npz dump of the float model, its input included")
    options = parser.parse_args()
    model, reference = onnx.load(options.model), np.load(options.reference)
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    with tempfile.TemporaryDirectory() as folder:
        baselines = {"None": None, "The same calibration": dump(model, reference, Path(folder, "same.npz")),
                     "Another calibration": dump(recalibrated(model, 0), reference, Path(folder, "other.npz"))}

        def suspects(candidate: Any) -> Iterator[tuple[str, str | None, str | None]]:
            path = dump(candidate, reference, Path(folder, "candidate.npz"))
            for title, baseline in baselines.items():
                command = [options.build / "bin/assay-cli", "compare", "-r", options.reference, "-f", path,
                           "--json", "-", *(["--baseline", baseline] if baseline else [])]
                found = json.loads(subprocess.run(command, capture_output=True, check=True).stdout)["diagnosis"]
                yield title, next((suspect["layer"] for suspect in found["suspects"]), None), found["first_change"]

        for faulty, layer in faults(model, reference):
            for title, named, change in suspects(faulty):
                counts[title]["First change right"] += change == layer
                counts[title]["Silent" if named is None else "Right" if named == layer else "Another layer"] += 1
        for seed in range(1, 21):
            for title, named, _ in suspects(recalibrated(model, seed)):
                counts[title]["False alarms in 20 recalibrated models"] += named is not None
    columns = ["Right", "Another layer", "Silent", "First change right", "False alarms in 20 recalibrated models"]
    print(f"| Baseline | {' | '.join(columns)} |\n|---|---:|---:|---:|---:|---:|")
    for title, count in counts.items():
        print(f"| {title} | {' | '.join(str(count[column]) for column in columns)} |")


if __name__ == "__main__":
    main()
