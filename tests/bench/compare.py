"""Times `assay-cli compare` against NumPy and against merely reading the files, on dumps that it makes."""
import json
import math
import pickle
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import numpy as np

from measure import Command, arguments, measure, print_table, read_files

Layers = Iterator[tuple[str, Any]]
# Half a million values each, in the shapes of a convolutional network from its stem to its head.
SHAPES = [(1, 50, 100, 100), (1, 200, 50, 50), (1, 800, 25, 25), (1, 5000, 10, 10)]


def network(count: int, noise: float, dtype: str = "f4", shapes: list[tuple[int, ...]] | None = None) -> Layers:
    """The noise puts about one value in twenty outside the tolerance."""
    shapes = shapes or list(SHAPES)
    random, size = np.random.default_rng(1), math.prod(shapes[0])
    values, errors = random.standard_normal((2, size + count), np.float32)
    values = (values + noise * errors).astype(dtype)
    for i in range(count):
        yield f"layer{i}", values[i:i + size].reshape(shapes[i * len(shapes) // count])


def write_npz(path: Path, layers: Layers) -> None:
    """As numpy.savez, a layer at a time."""
    with zipfile.ZipFile(path, "w") as archive:
        for name, values in layers:
            with archive.open(name + ".npy", "w", force_zip64=True) as member:
                np.save(member, values)


def write_pickle(path: Path, layers: Layers) -> None:
    with path.open("wb") as file:
        pickle.dump(dict(layers), file, 5)


def write_safetensors(path: Path, layers: Layers) -> None:
    arrays, header, offset = dict(layers), {}, 0
    for name, values in arrays.items():
        header[name] = {"dtype": f"F{8 * values.itemsize}", "shape": values.shape,
                        "data_offsets": [offset, offset + values.nbytes]}
        offset += values.nbytes
    text = json.dumps(header).encode()
    text += b" " * (-len(text) % 8)
    with path.open("wb") as file:
        file.write(len(text).to_bytes(8, "little") + text)
        for values in arrays.values():
            values.tofile(file)


WRITERS: dict[str, Callable[[Path, Layers], None]] = {
    "npz": write_npz, "safetensors": write_safetensors, "pkl": write_pickle}


def require_same_figures(ours: Command, theirs: Command) -> None:
    found = json.loads(subprocess.run([*ours, "--json", "-"], capture_output=True, check=True).stdout)["layers"]
    for got, wanted in zip(found, json.loads(subprocess.check_output(theirs)), strict=True):
        if not all(math.isclose(got[key], value, rel_tol=1e-9) for key, value in wanted.items()):
            sys.exit(f"The figures differ: {got} and {wanted}")


def time_pair(title: str, files: list[Path], build: Path, runs: int, with_numpy: bool) -> None:
    ours: Command = [build / "bin/assay-cli", "compare", "-r", files[0], "-f", files[1]]
    commands = {"Reading": read_files(build, *files), "Assay": ours}
    if with_numpy:
        commands["Assay, one thread"] = ["env", "ASSAY_THREADS=1", *ours]
        commands["NumPy"] = [sys.executable, Path(__file__).with_name("compare_numpy.py"), *files]
        require_same_figures(ours, commands["NumPy"])
    print_table(title, measure(commands, runs), "Assay")


def write_one_layer(path: Path, noise: float) -> None:
    with path.open("wb") as file:
        write_header: Any = np.lib.format.write_array_header_1_0
        write_header(file, {"descr": "<f4", "fortran_order": False, "shape": (1, 1000, 1000, 500)})
        for _, values in network(1000, noise):
            values.tofile(file)


def write_joined(path: Path, noise: float, gain: float) -> None:
    """All 100 million values as one layer, with a gain in one of its channels."""
    with path.open("wb") as file:
        write_header: Any = np.lib.format.write_array_header_1_0
        write_header(file, {"descr": "<f4", "fortran_order": False, "shape": (1, 200, 1000, 500)})
        for channel, (_, values) in enumerate(network(200, noise)):
            (values * np.float32(gain if channel == 17 else 1)).tofile(file)


def time_hard_cases(folder: Path, build: Path, runs: int) -> None:
    """Each has the 100 million values of the plain comparison. These formats have no checksum to verify."""
    reference, plain, transposed = (folder / f"{name}.safetensors" for name in ("reference", "plain", "transposed"))
    joined = [folder / "joined-reference.npy", folder / "joined-candidate.npy"]
    write_safetensors(reference, network(200, 0))
    write_safetensors(plain, network(200, 0.006))
    write_safetensors(transposed, ((name, values.transpose(0, 2, 3, 1).copy()) for name, values in network(200, 0.006)))
    write_joined(joined[0], 0, 1)
    write_joined(joined[1], 0.0005, 1.25)
    pairs = {"Plain": [reference, plain], "Transposed": [reference, transposed], "One layer, a suspect": joined}
    commands = {"Reading": read_files(build, reference, plain)}
    for name, files in pairs.items():
        commands[name] = [build / "bin/assay-cli", "compare", "-r", files[0], "-f", files[1]]
    found = {name: json.loads(subprocess.run([*commands[name], "--json", "-"], capture_output=True, check=True).stdout)
             for name in pairs}
    if [layer["error"] for layer in found["Plain"]["layers"]] != [x["error"] for x in found["Transposed"]["layers"]]:
        sys.exit("The transposed candidate has other figures.")
    if [suspect["channel"] for suspect in found["One layer, a suspect"]["diagnosis"]["suspects"]] != [17]:
        sys.exit("The faulty channel was not named.")
    print_table("100 million values", measure(commands, runs), "Plain")


def time_growth(folder: Path, build: Path, runs: int) -> None:
    """Ten times the layers should take ten times as long, reports and all."""
    for title, prefix, match in (("Layers of 128 values", "", "auto"), ("No name pairs", "other/x", "names"),
                                 ("No name pairs, so values do", "other/x", "auto")):
        commands: dict[str, Command] = {}
        for count in (10_000, 100_000):
            files = [folder / f"{side}{count}.npz" for side in ("reference", "candidate")]
            for file, noise, start in zip(files, (0, 0.006), ("", prefix)):
                layers = network(count, noise, shapes=[(1, 8, 4, 4)])
                write_npz(file, ((start + name, values) for name, values in layers))
            commands[f"{count:,} layers"] = [build / "bin/assay-cli", "compare", "-r", files[0], "-f", files[1],
                                             "--match", match, "--csv", "-"]
        print_table(title, measure(commands, runs), "10,000 layers")


def main() -> None:
    sizes: dict[str, tuple[str, str, Callable[[Path, float], None]]] = {
        "large": ("1,000 million values, .npz", "npz", lambda path, noise: write_npz(path, network(2000, noise))),
        "one-layer": ("One layer of 2 GB, .npy", "npy", write_one_layer),
        "many": ("30,000 layers of 128 values, .npz", "npz",
                 lambda path, noise: write_npz(path, network(30000, noise, shapes=[(1, 8, 4, 4)])))}
    tables = {"hard": time_hard_cases, "growth": time_growth}
    cases = [*WRITERS, *tables, *sizes]
    parser = arguments(__doc__)
    parser.add_argument("--only", nargs="+", choices=cases, default=cases,
                        help="'large' needs 8 GB in TMPDIR")
    options = parser.parse_args()
    for case in options.only:
        with tempfile.TemporaryDirectory() as folder:
            if case in tables:
                tables[case](Path(folder), options.build, options.runs)
                continue
            ending = case if case in WRITERS else sizes[case][1]
            files = [Path(folder, f"{side}.{ending}") for side in ("reference", "candidate")]
            if case in WRITERS:
                WRITERS[case](files[0], network(200, 0))
                for dtype in ("float32", "float16"):
                    WRITERS[case](files[1], network(200, 0.006, dtype))
                    time_pair(f".{case}, {dtype} candidate", files, options.build, options.runs, True)
            else:
                for file, noise in zip(files, (0, 0.006)):
                    sizes[case][2](file, noise)
                time_pair(sizes[case][0], files, options.build, options.runs, False)


if __name__ == "__main__":
    main()
