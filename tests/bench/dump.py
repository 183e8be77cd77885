"""Times `assay-cli dump` against the usual Python recipe, and `compare` on two models.

The peak is that of the largest process, which for Assay is the one that holds ONNX Runtime.
"""
import subprocess
import tempfile
from pathlib import Path

from measure import Command, arguments, measure, print_table

# Blocks of four layers, and the side of each layer's 32 channels.
SIZES = {"25MB": (50, 32), "500MB": (30, 181), "4GB": (60, 362)}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--python", type=Path, required=True, help="a Python that has onnx and onnxruntime")
    parser.add_argument("--only", nargs="+", choices=SIZES, default=list(SIZES), help="the total sizes of the layers")
    options = parser.parse_args()
    cli, recipe = options.build / "bin/assay-cli", Path(__file__).with_name("dump_in_python.py")
    for size in options.only:
        with tempfile.TemporaryDirectory() as folder:
            model, given, ours, theirs = (Path(folder, name) for name in ("model.onnx", "input.npz", "a.npz", "b.npz"))
            subprocess.check_call([options.python, recipe, "make", folder, *map(str, SIZES[size])])
            commands: dict[str, Command] = {
                "assay-cli dump": [cli, "dump", model, "--input", given, "--output", ours],
                "Python recipe": [options.python, recipe, "run", model, given, theirs],
                "assay-cli compare, two models": [cli, "compare", "-r", model, "-f", model, "--input", given]}
            print_table(f"Layers of {size}", measure(commands, options.runs), "assay-cli dump")
            subprocess.run([cli, "compare", "-r", theirs, "-f", ours, "--min-snr", "100", "--require-all"],
                           capture_output=True, check=True)


if __name__ == "__main__":
    main()
