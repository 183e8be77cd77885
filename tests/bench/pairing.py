"""Times pairing by values against a comparison of the same dumps by name, and checks that the pairs are right."""
import json
import math
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np

from compare import SHAPES, Layers, write_npz
from measure import Command, arguments, measure, print_table

# A title, the number of layers, and their shapes.
CASES: dict[str, tuple[str, int, list[tuple[int, ...]]]] = {
    "large": ("100 million values in 200 layers", 200, list(SHAPES)),
    "many": ("5,000 layers of one shape", 5000, [(1, 16, 16, 16)]),
    "very-many": ("30,000 layers of one shape", 30000, [(1, 8, 4, 4)])}


def network(count: int, shapes: list[tuple[int, ...]], prefix: str, noise: float, channel_last: bool) -> Layers:
    """Under another prefix than the reference's, the layers also come in another order."""
    random, size = np.random.default_rng(1), math.prod(shapes[0])
    values, errors = random.standard_normal((2, size + count), np.float32)
    values += noise * errors
    for i in np.arange(count) if prefix == "layer" else random.permutation(count):
        layer = values[i:i + size].reshape(shapes[i * len(shapes) // count])
        yield f"{prefix}{i}", np.ascontiguousarray(layer.transpose(0, 2, 3, 1)) if channel_last else layer


def require_true_partners(command: Command) -> None:
    layers = json.loads(subprocess.run([*command, "--json", "-"], capture_output=True, check=True).stdout)["layers"]
    if wrong := sum(layer["candidate_name"] != layer["name"].replace("layer", "node") for layer in layers):
        sys.exit(f"{wrong} of {len(layers)} layers lack their true partner.")


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=list(CASES), default=list(CASES))
    options = parser.parse_args()
    candidates = {"By name": ("layer", False), "By values": ("node", False),
                  "By name, channel-last": ("layer", True), "By values, channel-last": ("node", True)}
    for title, count, shapes in (CASES[case] for case in options.only):
        with tempfile.TemporaryDirectory() as folder:
            reference = Path(folder, "reference.npz")
            write_npz(reference, network(count, shapes, "layer", 0, False))
            commands: dict[str, Command] = {}
            for name, (prefix, channel_last) in candidates.items():
                candidate = Path(folder, f"{name}.npz")
                write_npz(candidate, network(count, shapes, prefix, 0.006, channel_last))
                commands[name] = [options.build / "bin/assay-cli", "compare", "-r", reference, "-f", candidate]
                if prefix != "layer":
                    require_true_partners(commands[name])
            print_table(title, measure(commands, options.runs), "By name")


if __name__ == "__main__":
    main()
