"""For diversity.py: checks each model of a folder with ONNX, and runs it with and without ONNX Runtime's optimiser."""
import sys
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime


def shape_of(value: Any) -> tuple[int, ...]:
    return tuple(size.dim_value for size in value.type.tensor_type.shape.dim)


def fault_of(path: Path) -> str | None:
    model = onnx.load(path)
    onnx.checker.check_model(model, full_check=True)
    random = np.random.default_rng(0)
    inputs = {value.name: random.standard_normal(shape_of(value), np.float32) for value in model.graph.input}
    results = []
    for level in ("ORT_DISABLE_ALL", "ORT_ENABLE_ALL"):
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = getattr(onnxruntime.GraphOptimizationLevel, level)
        options.intra_op_num_threads = 1
        results.append(onnxruntime.InferenceSession(path, options).run(None, inputs))
    for declared, plain, optimised in zip(model.graph.output, *results):
        if plain.shape != shape_of(declared) or not np.isfinite(plain).all():
            return f"{declared.name} has another shape or is not finite"
        if not np.allclose(plain, optimised, rtol=1e-3, atol=1e-3):
            return f"{declared.name} changes under optimisation"
    return None


models = sorted(Path(sys.argv[1]).glob("*.onnx"))
faults = [f"{path.name}: {fault}" for path in models if (fault := fault_of(path))]
print(f"\n{len(models) - len(faults)} of {len(models)} models run soundly in ONNX Runtime {onnxruntime.__version__}.")
sys.exit("\n".join(faults) or 0)
