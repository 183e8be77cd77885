#!/usr/bin/env python3
"""Run clang-format, clang-tidy, flake8, mypy and shellcheck on the project, or on some of its folders.

clang-tidy spends most of its time parsing library headers. So it gets the build's common headers precompiled, the
sources of a folder are checked as one unit, and a unit that has passed is not checked again until it, a header that it
includes or the configuration changes. Names in unnamed namespaces must therefore be unique within a folder.
Build first: it needs moc's output.
"""
import argparse
import hashlib
import json
import os
import re
import shlex
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = ROOT / "build/release"
PASSED = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "assay-lint"
# A file that includes itself once for each instruction set, or is a program of its own, cannot share a unit.
STANDS_ALONE = ("foreach_target.h", "int main(", "LLVMFuzzerTestOneInput")


def project_files(folders: list[str]) -> list[Path]:
    listing = subprocess.check_output(["git", "ls-files", "-co", "--exclude-standard", "-z", *folders], cwd=ROOT)
    return [ROOT / name for name in listing.decode().split("\0") if name and (ROOT / name).is_file()]


def run(*command: str | Path) -> bool:
    return subprocess.run(command, cwd=ROOT).returncode == 0


def parsing_flags(command: str) -> list[str]:
    """The flags of a compile command that affect parsing."""
    words = shlex.split(command)
    flags = []
    for word, following in zip(words, words[1:]):
        if word in ("-isystem", "-include"):
            flags += [word, following]
        elif word.startswith(("-D", "-I", "-std", "-fPIC")):
            flags.append(word)
    return flags


def compile_commands() -> dict[Path, str]:
    """The command of each source, also of those that the build includes in a unity file."""
    commands = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        names = re.findall(r'#include "(.*)"', file.read_text()) if file.parent.name == "Unity" else [file]
        commands.update({Path(name): entry["command"] for name in names})
    return commands


def precompiled(header: str, commands: dict[Path, str]) -> str:
    """Where clang's form of a header that the build precompiles lies. Its folder's name tells it from the others."""
    target = BUILD / "lint" / f"{Path(header).parent.name}.pch"
    flags = parsing_flags(commands[Path(f"{header}.cxx")])
    subprocess.check_call(["clang++-22", "-w", "-fpch-instantiate-templates", *flags[:flags.index("-include")],
                           "-x", "c++-header", header, "-o", target])
    return str(target)


def units(sources: set[Path], commands: dict[Path, str]) -> list[tuple[list[Path], list[str]]]:
    for source in sorted(sources - commands.keys()):
        sys.exit(f"{source} is in no target of {BUILD}; build first")
    groups: dict[tuple[Path, tuple[str, ...]], list[Path]] = defaultdict(list)
    for source in sorted(sources):
        alone = any(mark in source.read_text() for mark in STANDS_ALONE)
        groups[source if alone else source.parent, tuple(parsing_flags(commands[source]))].append(source)
    return [(files, list(flags)) for (_, flags), files in groups.items()]


def fingerprint(unit: Path, flags: list[str]) -> str:
    rule = subprocess.run(["clang++-22", "-MM", *flags, unit], capture_output=True, text=True).stdout
    included = [Path(word) for word in shlex.split(rule.replace("\\\n", " "))[1:]]
    parts = [" ".join(flags), unit.read_text(), (ROOT / ".clang-tidy").read_text()]
    parts += [path.read_text() for path in included if not path.is_relative_to(BUILD)]
    return hashlib.sha256("\0".join(parts).replace(str(ROOT), "").encode()).hexdigest()


def tidy(files: list[Path], flags: list[str], headers: dict[str, str]) -> bool:
    unit = BUILD / "lint" / "-".join(files[0].relative_to(ROOT).parts)
    unit.write_text("".join(f'#include "{file}"\n' for file in files))
    stamp = PASSED / fingerprint(unit, flags)
    if stamp.exists():
        return True
    flags = ["-include-pch" if flag == "-include" else headers.get(flag, flag) for flag in flags]
    done = subprocess.run(["clang-tidy-22", "--quiet", f"--config-file={ROOT / '.clang-tidy'}",
                           f"--header-filter=^{ROOT}/(app|core|tests|ui)/", unit, "--", "-w", *flags],
                          capture_output=True, text=True)
    if done.returncode:
        print(done.stdout or done.stderr, flush=True)
        return False
    PASSED.mkdir(parents=True, exist_ok=True)
    stamp.touch()
    return True


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folders", nargs="*")
    parser.add_argument("--format", action="store_true", help="rewrite the C++ files with clang-format, and stop")
    parser.add_argument("-j", type=int, default=os.cpu_count(), help="units checked at once")
    arguments = parser.parse_args()
    files = project_files(arguments.folders)
    cpp = [file for file in files if file.suffix in (".cpp", ".h")]
    python = [file for file in files if file.suffix == ".py"]
    shell = [file for file in files if file.read_bytes().startswith((b"#!/usr/bin/env bash", b"# shellcheck"))]
    if arguments.format:
        return int(bool(cpp) and not run("clang-format-19", "-i", *cpp))

    results = [not cpp or run("clang-format-19", "--dry-run", "-Werror", *cpp),
               not python or run("/usr/bin/python3", "-m", "flake8", *python),
               not python or run("/usr/bin/python3", "-m", "mypy", "--strict", "--ignore-missing-imports", *python),
               not shell or run("shellcheck", *shell)]
    commands = compile_commands()
    work = units({file for file in cpp if file.suffix == ".cpp"}, commands)
    common = sorted({flags[flags.index("-include") + 1] for _, flags in work if "-include" in flags})
    (BUILD / "lint").mkdir(exist_ok=True)
    with ThreadPoolExecutor(arguments.j) as pool:
        headers = dict(zip(common, pool.map(lambda header: precompiled(header, commands), common)))
        results += pool.map(lambda unit: tidy(unit[0], unit[1], headers), work)
    print(f"lint: {'clean' if all(results) else 'failed'}, {len(cpp) + len(python) + len(shell)} files")
    return int(not all(results))


if __name__ == "__main__":
    sys.exit(main())
