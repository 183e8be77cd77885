"""Times the plan of a fix as one submitter gains systems, and as the tree gains submitters."""
import json
import shutil
import subprocess
import tempfile
from pathlib import Path

import measure


def grow(example: Path, target: Path, copies: int, as_submitters: bool) -> Path:
    """Copies the example's systems, each of which needs fixes, under new names."""
    source = next(example.glob("closed/*"))
    for copy in range(copies):
        submitter = target / "closed" / (f"Submitter{copy}" if as_submitters else "Submitter")
        if not submitter.exists():
            shutil.copytree(source, submitter, ignore=shutil.ignore_patterns("results", "systems"))
            (submitter / "systems").mkdir()
        for system in (source / "results").iterdir():
            name = f"{system.name}-{copy}"
            shutil.copytree(system, submitter / "results" / name)
            description = json.loads((source / "systems" / f"{system.name}.json").read_text())
            description.update(submitter=submitter.name, system_name=name)
            (submitter / "systems" / f"{name}.json").write_text(json.dumps(description))
    return target


def main() -> None:
    parser = measure.arguments(__doc__)
    parser.add_argument("--copies", type=int, default=50, help="copies of the example in the smaller tree")
    arguments = parser.parse_args()
    cli = arguments.build / "bin/assay-cli"
    for title, as_submitters in (("Systems of one submitter", False), ("Submitters", True)):
        with tempfile.TemporaryDirectory() as scratch:
            subprocess.run([cli, "example", Path(scratch, "example")], check=True, stdout=subprocess.DEVNULL)
            commands: dict[str, measure.Command] = {}
            for copies in (arguments.copies, 10 * arguments.copies):
                tree = grow(Path(scratch, "example/submission"), Path(scratch, str(copies)), copies, as_submitters)
                commands[f"fix --dry-run, {copies} copies"] = [cli, "fix", tree, "--dry-run"]
                commands[f"check, {copies} copies"] = [cli, "check", tree]
            measure.print_table(title, measure.measure(commands, arguments.runs), next(iter(commands)))


if __name__ == "__main__":
    main()
