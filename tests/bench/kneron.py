"""Times the reading and comparing of a made-up Kneron case, against pandas' read_csv on the same files."""
import json
import sys
import tempfile
from pathlib import Path

import numpy as np

from measure import arguments, measure, print_table, read_files

RADIX = 5
# The shapes of a small detector's layers, eight of each.
SHAPES = [(1, 16, 320, 320), (1, 32, 160, 160), (1, 64, 80, 80), (1, 128, 40, 40), (1, 256, 20, 20)] * 8
READ_CSV = """
import sys, pathlib, pandas
for file in sorted(pathlib.Path(sys.argv[1]).rglob("layer_*")):
    pandas.read_csv(file, header=None, dtype="float32" if file.name.endswith("_fl.txt") else "int32")
"""


def write_case(case: Path) -> None:
    """Layers of one shape have the same values, in files of their own."""
    runs = case / "output/results/in_0000.txt"
    for folder in (case / "input/knerex_input", runs / "mode_float", runs / "mode_720_piano"):
        folder.mkdir(parents=True)
    (case / "input" / f"{case.name}.origin.onnx").touch()
    generator = np.random.default_rng(1)
    names = [f"conv{index}" for index in range(len(SHAPES))]
    for shape in sorted(set(SHAPES)):
        values = generator.standard_normal(shape, dtype=np.float32).ravel()
        codes = np.clip(np.round(values * 2**RADIX), -128, 127).astype(int)
        for pattern, form, numbers in (("mode_float/layer_{}_fl.txt", "%.8f\n", values),
                                       ("mode_720_piano/layer_{}_fl.txt", "%.8f\n", codes / 2**RADIX),
                                       ("mode_720_piano/layer_{}_fx.txt", "%d\n", codes)):
            text = form * numbers.size % tuple(numbers.tolist())
            for name in (name for name, its_shape in zip(names, SHAPES) if its_shape == shape):
                (runs / pattern.format(name)).write_text(text)
    tensors = {name: {"node_name": [name], "onnx_shape": shape} for name, shape in zip(names, SHAPES)}
    entry = {"output_datapath_bitwidth": 8, "output_datapath_radix": RADIX, "output_scale": [1.0]}
    (case / "output/SnrShapeInfo.json").write_text(json.dumps({"ops": names, "dp_info": tensors}))
    (case / "output/radix.json").write_text(json.dumps(dict.fromkeys(names, entry)))


def main() -> None:
    options = arguments(__doc__).parse_args()
    with tempfile.TemporaryDirectory() as suite:
        case = Path(suite, "made_up/detector")
        write_case(case)
        size = sum(file.stat().st_size for file in case.rglob("layer_*"))
        compare = [options.build / "bin/assay-cli", "kneron", "compare", case]
        ours = "assay-cli kneron compare --no-diagnosis"
        timings = measure({"Reading the bytes": read_files(options.build, case),
                           ours: [*compare, "--no-diagnosis"],
                           "assay-cli kneron compare": compare,
                           "pandas read_csv": [sys.executable, "-c", READ_CSV, case],
                           "Starting pandas": [sys.executable, "-c", "import pandas"]}, options.runs)
        print_table(f"{len(SHAPES)} layers, {size / 1e6:.0f} MB of text", timings, ours)


if __name__ == "__main__":
    main()
