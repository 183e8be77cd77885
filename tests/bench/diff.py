"""Times the diff of two whole rounds beside checking one after the other, with a warm cache."""
import tempfile
from pathlib import Path

import measure


def main() -> None:
    parser = measure.arguments(__doc__)
    parser.add_argument("old", type=Path, help="a published round")
    parser.add_argument("new", type=Path, help="a later one")
    arguments = parser.parse_args()
    cli = arguments.build / "bin/assay-cli"

    with tempfile.TemporaryDirectory() as scratch:
        flags: list[str | Path] = ["--skip-extra-accuracy-files-check", "--json", Path(scratch, "report.json")]
        both = 'cli=$1 old=$2 new=$3; shift 3; "$cli" check "$old" "$@"; [ $? -lt 2 ] || exit 2; ' \
               '"$cli" check "$new" "$@"'
        commands: dict[str, measure.Command] = {
            "assay-cli diff": [cli, "diff", arguments.old, arguments.new, *flags],
            "assay-cli check, one tree after the other": [
                "sh", "-c", both, "sh", cli, arguments.old, arguments.new, *flags],
        }
        title = f"{arguments.old.name} to {arguments.new.name}"
        measure.print_table(title, measure.measure(commands, arguments.runs), "assay-cli diff")


if __name__ == "__main__":
    main()
