"""Times whole processes for the benchmarks beside this file."""
import argparse
import os
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

Command = Sequence[str | Path]


@dataclass
class Timing:
    seconds: float
    peak_mb: float


def arguments(description: str | None) -> argparse.ArgumentParser:
    """A parser with what ./dev bench passes to every benchmark."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--build", type=Path, required=True, help="the build folder")
    parser.add_argument("--runs", type=int, default=5, help="timed runs of each command")
    return parser


def read_files(build: Path, *paths: Path, threads: int | None = None) -> Command:
    """The command that merely reads files or trees, on all cores unless told otherwise."""
    return [build / "bin/read-files", str(threads or os.cpu_count()), *paths]


def run_once(command: Command) -> Timing:
    """Exit status 1 is a verdict, not a failure. GNU time takes the peak, since a child of ours would inherit ours."""
    with tempfile.NamedTemporaryFile("r") as peak, tempfile.TemporaryFile() as messages:
        start = time.perf_counter()
        status = subprocess.call(["/usr/bin/time", "-q", "-f", "%M", "-o", peak.name, *command],
                                 stdout=subprocess.DEVNULL, stderr=messages)
        seconds = time.perf_counter() - start
        messages.seek(max(0, messages.seek(0, os.SEEK_END) - 2000))
        ending = messages.read().decode(errors="replace")
        if status not in (0, 1) or (status == 1 and "Traceback" in ending):
            sys.exit(f"{' '.join(map(str, command))} exited {status}:\n{ending}")
        return Timing(seconds, int(peak.read().split()[-1]) * 1024 / 1e6)


def measure(commands: Mapping[str, Command], runs: int) -> dict[str, Timing]:
    """Median time and highest peak of each command. They take turns, after the first has warmed the cache."""
    run_once(next(iter(commands.values())))
    rounds = [{name: run_once(command) for name, command in commands.items()} for _ in range(runs)]
    return {name: Timing(statistics.median(r[name].seconds for r in rounds), max(r[name].peak_mb for r in rounds))
            for name in commands}


def print_table(title: str, timings: Mapping[str, Timing], ours: str) -> None:
    """A Markdown table, with each time also as a multiple of ours."""
    print(f"\n| {title} | Seconds | Times ours | Peak MB |\n|---|---:|---:|---:|")
    for name, timing in timings.items():
        ratio = timing.seconds / timings[ours].seconds
        print(f"| {name} | {timing.seconds:.3f} | {ratio:.2f} | {timing.peak_mb:.0f} |", flush=True)
