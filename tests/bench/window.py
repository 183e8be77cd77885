"""Times the Feature maps workspace on 30,000 small layers, on one layer of 2 GB, and on a graph of 5,000 nodes."""
import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from measure import arguments, measure


def write_many_layers(folder: Path) -> list[Path]:
    random = np.random.default_rng(1)
    layers = {f"block{i // 7}/layer{i % 7}": random.standard_normal((1, 4, 4, 4), np.float32) for i in range(30_000)}
    paths = [folder / "reference.npz", folder / "candidate.npz"]
    np.savez(paths[0], **layers)
    np.savez(paths[1], **{name: (values * (1.3 if i >= 20_000 else 1)).astype(np.float16)
                          for i, (name, values) in enumerate(layers.items())})
    return paths


def write_one_layer(folder: Path) -> list[Path]:
    plane = np.random.default_rng(1).standard_normal((2048, 2048), np.float32)
    paths = [folder / "reference/layer.npy", folder / "candidate/layer.npy"]
    for path, gain in zip(paths, (1, 1.3)):
        path.parent.mkdir()
        with path.open("wb") as file:
            write_header: Any = np.lib.format.write_array_header_1_0
            write_header(file, {"descr": "<f4", "fortran_order": False, "shape": (1, 128, *plane.shape)})
            for channel in range(128):
                file.write((plane * np.float32(gain if channel == 77 else 1)).tobytes())
    return paths


def write_graph(folder: Path) -> list[Path]:
    """A thousand residual blocks of five nodes. The input feeds each, as an attention mask does."""
    layers = {"x": np.random.default_rng(1).standard_normal((1, 4, 4, 4), np.float32)}
    nodes: list[Any] = []

    def add(operator: str, function: Any, *inputs: str) -> str:
        name = f"block{len(nodes) // 5}/{operator}"
        nodes.append(onnx.helper.make_node(operator, inputs, [name], name))
        layers[name] = function(*(layers[each] for each in inputs))
        return name

    last = "x"
    for _ in range(1000):
        branch = add("Mul", np.multiply, add("Sin", np.sin, last), "x")
        last = add("Tanh", np.tanh, add("Add", np.add, add("Cos", np.cos, branch), last))
    ends = [[onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, [1, 4, 4, 4])] for name in ("x", last)]
    paths = [folder / "reference.npz", folder / "candidate.npz", folder / "model.onnx"]
    np.savez(paths[0], **layers)
    np.savez(paths[1], **{name: values.astype(np.float16) for name, values in layers.items()})
    onnx.save(onnx.helper.make_model(onnx.helper.make_graph(nodes, "blocks", *ends)), str(paths[2]))
    return paths


def main() -> None:
    options = arguments(__doc__).parse_args()
    for title, write in (("30,000 layers", write_many_layers), ("One layer of 2 GB", write_one_layer),
                         ("5,000 nodes", write_graph)):
        with tempfile.TemporaryDirectory() as folder:
            reference, candidate, *model = write(Path(folder))
            command = [options.build / "bin/assay-cli", "compare", "-r", reference, "-f", candidate]
            alone = measure({"cli": command}, options.runs)["cli"]
            print(f"\n| {title} | Done after, ms | Longest pause, ms |\n|---|---:|---:|")
            print(f"| `assay-cli compare`, for scale | {alone.seconds * 1000:.0f} | |", flush=True)
            subprocess.run([options.build / "bin/window-steps", reference, candidate, *model], check=True)


if __name__ == "__main__":
    main()
