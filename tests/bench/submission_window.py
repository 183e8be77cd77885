"""How long the Submission workspace is unable to answer, on a tree and on ten times that tree."""
import os
import shutil
import statistics
import subprocess
import tempfile
from pathlib import Path

from measure import arguments


def multiply(tree: Path, copy: Path, times: int) -> None:
    """Repeats each submitter under new names. The copies fail, so findings and fixes abound."""
    for submitter in tree.glob("[!.]*/*/"):
        for index in range(times):
            name = f"{submitter.name}-{index}" if index else submitter.name
            shutil.copytree(submitter, copy / submitter.parent.name / name, symlinks=True, copy_function=os.link)


def stalls(build: Path, tree: Path, runs: int) -> dict[str, float]:
    """The median of each step's longest event, in milliseconds."""
    seen: dict[str, list[float]] = {}
    for _ in range(runs):
        run = subprocess.run([build / "bin/window-stalls", tree], capture_output=True, text=True, check=True)
        for line in run.stdout.splitlines():
            step, milliseconds = line.split("\t")
            seen.setdefault(step, []).append(float(milliseconds))
    return {step: statistics.median(times) for step, times in seen.items()}


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("tree", type=Path, help="a submission; hard links to its files are made beside it")
    options = parser.parse_args()
    tree = options.tree.resolve()
    with tempfile.TemporaryDirectory(dir=tree.parent) as tenfold:
        multiply(tree, Path(tenfold), 10)
        small, large = (stalls(options.build, each, options.runs) for each in (tree, Path(tenfold)))
    print("| Step | Longest stall, ms | At ten times the tree |\n|---|---:|---:|")
    for step, milliseconds in small.items():
        print(f"| {step} | {milliseconds:.0f} | {large[step]:.0f} |")


if __name__ == "__main__":
    main()
