"""Breaks sound submissions at random, and lists those that Assay passes and MLCommons' checker refuses.

The sound ones are cut out of published rounds. A trial depends only on the seed, its number and those rounds, so
--only repeats one. Exits 1 if Assay passes a tree that the checker refuses, or words a finding badly.
"""
import argparse
import collections
import gc
import importlib
import importlib.util
import json
import logging
import os
import random
import shutil
import subprocess
import sys
import tempfile
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import differential_bases
import differential_mutations

FLAGS = ("--submission-exceptions", "--skip-power-check", "--skip-meaningful-fields-emptiness-check",
         "--skip-empty-files-check")
LONGEST_MESSAGE = 300
Checker = Callable[[], int]


def import_checker(checkout: Path) -> Checker:
    """The main function of the package of v6, or of the single file of v5.x."""
    tools = checkout.resolve() / "tools/submission"
    sys.path.insert(0, str(tools))
    if (tools / "submission_checker").is_dir():
        module = importlib.import_module("submission_checker.main")
    else:
        spec = importlib.util.spec_from_file_location("classic_checker", tools / "submission_checker.py")
        assert spec and spec.loader
        module = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
    importlib.import_module("_strptime")  # Which each forked process would import again.
    checker: Checker = module.main
    return checker


def official_refusal(checker: Checker, tree: Path, flags: list[str]) -> str | None:
    """Why the checker refuses a tree, or None. It runs in a forked process, which spares importing it again."""
    with tempfile.TemporaryFile() as messages:
        sys.stdout.flush()
        if (child := os.fork()) == 0:
            status = 2
            try:
                os.dup2(messages.fileno(), 1)
                os.dup2(messages.fileno(), 2)
                logging.disable(logging.WARNING)
                sys.argv = ["checker", "--input", str(tree), "--csv", os.devnull, *flags]
                status = checker()
            except BaseException as fault:
                print("Stopped by", repr(fault), flush=True)
            finally:
                os._exit(status)
        if os.waitpid(child, 0)[1] == 0:
            return None
        messages.seek(0)
        lines = messages.read().decode(errors="replace").replace(str(tree), "").splitlines()
        return " ".join(lines[:2])[:400]


def our_report(cli: Path, tree: Path, flags: list[str]) -> tuple[int, list[dict[str, Any]]]:
    """Assay's exit status and findings."""
    with tempfile.TemporaryDirectory() as scratch:
        report = Path(scratch, "report.json")
        command: list[str | Path] = [cli, "check", tree, *flags, "--json", report]
        status = subprocess.call(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        return status, json.loads(report.read_bytes())["findings"] if status in (0, 1) else []


def flags_for(base: Path) -> list[str]:
    """Published rounds come without their sample images and videos."""
    return ["--version", base.name.partition("-")[0], "--skip-extra-accuracy-files-check"]


def wording_faults(findings: list[dict[str, Any]]) -> Iterator[str]:
    for finding in findings:
        message, found = finding["message"], finding.get("found") or ""
        if len(message) > LONGEST_MESSAGE or len(found) > LONGEST_MESSAGE:
            yield f"{finding['rule']} is too long: {message[:100]}"
        elif found and found == finding.get("required"):
            yield f"{finding['rule']} found what it requires: {message}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("rounds", type=Path, nargs="+", help="published rounds")
    parser.add_argument("--build", type=Path, required=True, help="the build folder")
    parser.add_argument("--official", type=Path, required=True, help="a checkout of mlcommons/inference, for v6")
    parser.add_argument("--classic", type=Path, help="a checkout of its tag v5.1.1; without it v5.x is left out")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--trials", type=int, default=2000)
    parser.add_argument("--only", type=int, nargs="+", help="run just these trials")
    parser.add_argument("--stricter", action="store_true", help="also list the trees that only Assay refuses")
    parser.add_argument("--keep", type=Path, help="copy the trees of failed trials into this folder")
    parser.add_argument("--bases", type=Path, help="keep the sound trees here, on the volume of temporary files")
    arguments = parser.parse_args()
    cli = arguments.build / "bin/assay-cli"
    checkers = {"v6": import_checker(arguments.official)}
    if arguments.classic:
        checkers["v5"] = import_checker(arguments.classic)

    tally: collections.Counter[str] = collections.Counter()
    with tempfile.TemporaryDirectory() as scratch:
        folder = arguments.bases or Path(scratch, "bases")
        is_new = not folder.exists()
        if is_new:
            differential_bases.make(cli, arguments.rounds, folder)
        bases = [base for base in sorted(folder.iterdir()) if base.name[:2] in checkers]
        for base in bases if is_new else ():
            refusal = official_refusal(checkers[base.name[:2]], base, flags_for(base))
            if refusal or our_report(cli, base, flags_for(base))[0] != 0:
                sys.exit(f"The base {base.name} is not sound: {refusal or 'Assay refuses it'}")
        print(f"{len(bases)} bases:", ", ".join(base.name for base in bases))

        gc.freeze()  # Or each forked process would copy all memory, to collect it.
        tree = Path(scratch, "tree")
        for trial in arguments.only or range(arguments.trials):
            chance = random.Random(f"{arguments.seed} {trial}")
            base = bases[trial % len(bases)]
            shutil.copytree(base, tree, copy_function=os.link)
            edits = differential_mutations.mutate(tree, chance)
            flags = flags_for(base)
            if chance.random() < 0.2:
                flags.append(chance.choice(FLAGS))
                edits.append(flags[-1])
            checker = checkers[base.name[:2]]
            status, findings = our_report(cli, tree, flags)
            faults = [("Worded badly", fault) for fault in wording_faults(findings)]
            if status not in (0, 1):
                faults.append(("No verdict", f"exit status {status}"))
            elif status == 1:
                tally["Assay refuses"] += 1
                if arguments.stricter and not official_refusal(checker, tree, flags):
                    error = next(finding for finding in findings if finding["severity"] == "error")
                    print(f"Only Assay refuses: trial {trial}, {base.name}: {'; '.join(edits)}\n"
                          f"    {error['rule']}: {error['message']}", flush=True)
            elif refusal := official_refusal(checker, tree, flags):
                faults.append(("Only Assay passes", refusal))
            else:
                tally["Both pass"] += 1
            for kind, why in faults[:1]:
                tally[kind] += 1
                print(f"{kind}: trial {trial}, {base.name}: {'; '.join(edits)}\n    {why}", flush=True)
                if arguments.keep:
                    shutil.copytree(tree, arguments.keep / str(trial), symlinks=True, dirs_exist_ok=True)
            shutil.rmtree(tree)

    print("\n| Outcome | Trials |\n|---|---:|")
    failures = ("Only Assay passes", "No verdict", "Worded badly")
    for kind in ("Both pass", "Assay refuses", *failures):
        print(f"| {kind} | {tally[kind]} |")
    sys.exit(any(tally[kind] for kind in failures))


if __name__ == "__main__":
    main()
