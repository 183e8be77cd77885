"""Times assay-cli runs on a pile of real runs beside merely reading its files, with a warm cache."""
import itertools
import shutil
import subprocess
import tempfile
from pathlib import Path

import measure


def scatter(tree: Path, pile: Path, count: int) -> None:
    """Copies the runs of a tree, over and over, into folders whose names tell nothing."""
    folders = sorted(log.parent for log in tree.glob("*/**/mlperf_log_detail.txt"))
    for number, folder in zip(range(count), itertools.cycle(folders)):
        target = pile / f"{number // 100:02}/{number % 100:02}"
        target.mkdir(parents=True)
        for file in folder.iterdir():
            if file.is_file():
                shutil.copy2(file, target)


def main() -> None:
    parser = measure.arguments(__doc__)
    parser.add_argument("tree", type=Path, help="a published round")
    parser.add_argument("--count", type=int, default=2000, help="the number of runs in the pile")
    arguments = parser.parse_args()
    cli = arguments.build / "bin/assay-cli"

    with tempfile.TemporaryDirectory() as scratch:
        pile = Path(scratch, "pile")
        scatter(arguments.tree, pile, arguments.count)
        subprocess.run(["sync"], check=True)
        reading = "Reading every file, all cores"
        commands: dict[str, measure.Command] = {
            reading: measure.read_files(arguments.build, pile),
            "Reading every file, one core": measure.read_files(arguments.build, pile, threads=1),
            "assay-cli runs": [cli, "runs", pile],
            "assay-cli runs --json": [cli, "runs", pile, "--json", "-"],
        }
        measure.print_table(f"{arguments.count:,} runs", measure.measure(commands, arguments.runs), "assay-cli runs")


if __name__ == "__main__":
    main()
