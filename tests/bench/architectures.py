"""Counts how often the diagnosis is right on small PyTorch networks of eight architectures, sound and faulty.

It needs a Python with torch and transformers the first time. It then keeps the dumps in --folder, and reuses them.
"""
import json
import subprocess
from collections import Counter, defaultdict
from pathlib import Path
from typing import Any

from measure import arguments

NAMES = ["t5", "segformer", "mamba", "unet3d", "bloom", "wav2vec2", "mixtral", "mobilevit"]
COLUMNS = ["Sound", "false alarms", "Faulty", "layer named", "within 3 layers", "another layer", "no layer",
           "said to agree"]


def outcome(case: dict[str, Any], report: dict[str, Any]) -> str | None:
    """A layer also counts as named if the verdict says "between A and B" and it lies there."""
    verdict, start = report["diagnosis"]["verdict"], report["diagnosis"]["starts_at"]
    if case["layer"] is None:
        return None if verdict == "agree" else "false alarms"
    if case["fault"] == "input" and verdict != "agree":
        return "layer named" if verdict == "input-differs" else "another layer"
    if start is None:
        return "said to agree" if verdict == "agree" else "no layer"
    names = [layer["name"] for layer in report["layers"]]
    suspect = next(each for each in report["diagnosis"]["suspects"] if each["layer"] == start)
    if case["layer"] in (start, *suspect["unpaired_before"]):
        return "layer named"
    return "within 3 layers" if 0 < names.index(start) - names.index(case["layer"]) <= 3 else "another layer"


def main() -> None:
    parser = arguments(__doc__)
    parser.add_argument("--folder", type=Path, required=True, help="where the dumps are kept")
    parser.add_argument("--only", nargs="+", choices=NAMES, default=NAMES)
    parser.add_argument("--misses", action="store_true", help="print each case that is not right")
    options = parser.parse_args()
    counts: dict[str, Counter[str]] = defaultdict(Counter)
    for name in options.only:
        folder = options.folder / name
        if not (folder / "cases.json").exists():
            from architectures_dumps import write_cases
            write_cases(name, folder)
        for case in json.loads((folder / "cases.json").read_text()):
            command = [options.build / "bin/assay-cli", "compare", "-r", folder / "reference.pt",
                       "-f", folder / case["file"]]
            report = json.loads(subprocess.run([*command, "--json", "-"], capture_output=True).stdout)
            found = outcome(case, report)
            for row in (name, case["precision"], case["names"], "all"):
                counts[row].update(["Sound" if case["layer"] is None else "Faulty", *filter(None, [found])])
            if options.misses and found not in (None, "layer named"):
                print(f"{name}/{case['file']} at {case['layer']}: {found}: {report['diagnosis']['headline']}")
    print(f"| | {' | '.join(COLUMNS)} |\n|---|{'---:|' * len(COLUMNS)}")
    for row in sorted(counts, key=lambda row: (row == "all", row not in NAMES, "float" not in row)):
        print(f"| {row} | {' | '.join(str(counts[row][column]) for column in COLUMNS)} |")


if __name__ == "__main__":
    main()
