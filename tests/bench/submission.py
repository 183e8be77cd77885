"""Times check and the fix preview beside MLCommons' checker and beside merely reading the files, with a warm cache."""
import shutil
import subprocess
import tempfile
from pathlib import Path

import measure

NO_SAMPLES = "--skip-extra-accuracy-files-check"


def multiply(tree: Path, target: Path, times: int) -> None:
    """Copies each submitter under new names. These are real copies, since Assay reads a hard-linked file only once."""
    for submitter in (path for path in tree.glob("*/*") if path.is_dir() and not path.parent.name.startswith(".")):
        for copy in range(times):
            name = f"{submitter.name}{copy}"
            folder = shutil.copytree(submitter, target / submitter.parent.name / name, symlinks=True)
            for description in folder.glob("systems/*.json"):
                description.write_bytes(description.read_bytes().replace(f'"{submitter.name}"'.encode(),
                                                                         f'"{name}"'.encode()))


def main() -> None:
    parser = measure.arguments(__doc__)
    parser.add_argument("tree", type=Path, help="a published round")
    parser.add_argument("--round", required=True, help="its version, such as v5.1")
    parser.add_argument("--official", type=Path, help="a checkout of mlcommons/inference")
    parser.add_argument("--times", type=int, default=0, help="also time a tree of this many copies")
    arguments = parser.parse_args()
    cli = arguments.build / "bin/assay-cli"
    tree = arguments.tree.resolve()

    with tempfile.TemporaryDirectory() as scratch:
        common: list[str | Path] = ["--input", tree, "--version", arguments.round, NO_SAMPLES]
        summary: list[str | Path] = ["--csv", Path(scratch, "summary.csv")]
        commands: dict[str, measure.Command] = {
            "Reading every file, one core": measure.read_files(arguments.build, tree, threads=1),
            "Reading every file, all cores": measure.read_files(arguments.build, tree),
            "assay-cli check": [cli, "check", *common, *summary],
            "assay-cli fix --dry-run": [cli, "fix", "--dry-run", *common],
        }
        if arguments.official:
            tools = arguments.official.resolve() / "tools/submission"
            entry = ["-m", "submission_checker.main"] if (tools / "submission_checker").is_dir() \
                else ["submission_checker.py"]
            commands["MLCommons' checker"] = ["env", "-C", tools, "/usr/bin/python3", *entry, *common, *summary]
        if arguments.times:
            larger = Path(scratch, "larger")
            multiply(tree, larger, arguments.times)
            subprocess.run(["sync"], check=True)
            commands[f"assay-cli check, {arguments.times} times the tree"] = [
                cli, "check", larger, "--version", arguments.round, NO_SAMPLES, *summary]
            commands[f"assay-cli fix --dry-run, {arguments.times} times the tree"] = [
                cli, "fix", "--dry-run", larger, "--version", arguments.round, NO_SAMPLES]
        measure.print_table(arguments.round, measure.measure(commands, arguments.runs), "assay-cli check")


if __name__ == "__main__":
    main()
