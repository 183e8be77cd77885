"""Times the generator and the measuring of its models, and can run a thousand of them in ONNX Runtime."""
import json
import subprocess
import tempfile
from pathlib import Path

from measure import Command, arguments, measure, print_table, read_files


def print_figures(cli: Path, runs: int) -> None:
    print("| Operators | Vertex | Edge | Seconds | Peak MB |\n|---:|---:|---:|---:|---:|")
    for limit in (2_000, 10_000, 20_000, 100_000):
        command: Command = [cli, "coverage", "generate", "-l", str(limit), "--json", "-"]
        count, vertex, edge = json.loads(subprocess.check_output(command))["trend"][-1]
        timing = measure({"generate": command}, runs)["generate"]
        print(f"| {count:,} | {vertex:.4f} | {edge:.4f} | {timing.seconds:.2f} | {timing.peak_mb:.0f} |", flush=True)


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--python", type=Path, help="a Python that has the packages onnx and onnxruntime")
    options = parser.parse_args()
    cli = options.build / "bin/assay-cli"
    print_figures(cli, options.runs)
    with tempfile.TemporaryDirectory() as folder:
        subprocess.check_output([cli, "coverage", "generate", "-l", "32000", "--output", folder])
        commands = {"coverage measure": [cli, "coverage", "measure", folder],
                    "reading the files": read_files(options.build, Path(folder))}
        print_table("1,000 generated models", measure(commands, options.runs), "coverage measure")
        if options.python:
            subprocess.check_call([options.python, Path(__file__).with_name("run_in_onnx_runtime.py"), folder])


if __name__ == "__main__":
    main()
