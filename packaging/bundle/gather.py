#!/usr/bin/env python3
"""Make the bundle from a conda environment that holds Assay, and print the archive's path.

Files keep their places in the environment, so the relative library paths that conda gave them stay right.
"""
import argparse
import json
import shutil
import subprocess
import sys
import tarfile
from dataclasses import dataclass
from pathlib import Path

HERE = Path(__file__).resolve().parent
PLUGINS = ["platforms/libqxcb.so", "platforms/libqoffscreen.so", "imageformats/libqsvg.so",
           "iconengines/libqsvgicon.so", "platforminputcontexts/libcomposeplatforminputcontextplugin.so"]
# What is loaded by name at run time, so that no program lists it as needed.
LOADED = ["lib/libonnxruntime.so.1", *(f"lib/qt6/plugins/{plugin}" for plugin in PLUGINS)]
# conda-forge has no bold DejaVu, so that font only supplies the letters and signs that the first lacks.
FONTS = ["Ubuntu-R.ttf", "Ubuntu-B.ttf", "DejaVuSans.ttf", "SourceCodePro-Regular.ttf", "SourceCodePro-Bold.ttf"]
GLIBC = {"ld-linux-x86-64.so.2", "libc.so.6", "libdl.so.2", "libm.so.6", "libpthread.so.0", "libresolv.so.2",
         "librt.so.1", "libutil.so.1"}
LICENSED_AS = {"libfreetype6": "freetype"}


@dataclass(frozen=True)
class Package:
    name: str
    version: str
    licence: str
    files: tuple[str, ...]
    information: Path


def read_packages(environment: Path) -> dict[str, Package]:
    records = [json.loads(path.read_text()) for path in (environment / "conda-meta").glob("*.json")]
    return {record["name"]: Package(record["name"], record["version"], record["license"], tuple(record["files"]),
                                    Path(record["extracted_package_dir"]) / "info") for record in records}


def needed_libraries(file: Path) -> set[str]:
    with file.open("rb") as stream:
        if stream.read(4) != b"\x7fELF":
            return set()
    return set(subprocess.check_output(["patchelf", "--print-needed", file], text=True).split()) - GLIBC


def with_libraries(environment: Path, files: list[str]) -> set[str]:
    found, waiting = set(), list(files)
    while waiting:
        file = waiting.pop()
        if file not in found:
            found.add(file)
            waiting += [f"lib/{name}" for name in needed_libraries(environment / file)]
    return found


def copy(source: Path, target: Path) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    shutil.copy(source, target)


def licence_files(environment: Path, package: Package) -> dict[Path, Path]:
    """Each licence text, by the name that it gets in the bundle."""
    folder = package.information / "licenses"
    texts = {path.relative_to(folder): path for path in folder.rglob("*") if path.is_file()}
    installed = {Path(Path(file).name): environment / file
                 for file in package.files if file.startswith("share/licenses/")}
    return texts or installed or sys.exit(f"The package {package.name} has no licence text, so it cannot be bundled.")


def write_licences(environment: Path, packages: dict[str, Package], files: set[str], folder: Path) -> None:
    lines = ["The bundle holds files of these conda-forge packages. The licence texts are in the folders beside",
             "this file. Each package's recipe at conda-forge names its source code.", ""]
    for name, package in sorted(packages.items()):
        if name != "assay" and not files.isdisjoint(package.files):
            for relative, text in licence_files(environment, packages[LICENSED_AS.get(name, name)]).items():
                copy(text, folder / name / relative)
            lines.append(f"{name} {package.version}: {package.licence}")
    (folder / "README.txt").write_text("\n".join(lines) + "\n")


def without_owner(member: tarfile.TarInfo) -> tarfile.TarInfo:
    member.uid = member.gid = 0
    member.uname = member.gname = "root"
    return member


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", type=Path)
    parser.add_argument("bundle", type=Path, help="the folder to make; the archive is put beside it")
    arguments = parser.parse_args()
    environment, bundle = arguments.environment, arguments.bundle.resolve()
    packages = read_packages(environment)
    shutil.rmtree(bundle, ignore_errors=True)

    files = with_libraries(environment, [*packages["assay"].files, *LOADED])
    for file in files:
        copy(environment / file, bundle / file)
    for font in FONTS:
        copy(environment / "fonts" / font, bundle / "share/assay/fonts" / font)
    copy(HERE / "fonts.conf", bundle / "share/assay/fonts/fonts.conf")
    copy(HERE / "qt.conf", bundle / "bin/qt.conf")
    copy(HERE / "README.txt", bundle / "README.txt")
    write_licences(environment, packages, files | {f"fonts/{font}" for font in FONTS}, bundle / "share/licenses")

    archive = bundle.with_name(bundle.name + ".tar.gz")
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(bundle, bundle.name, filter=without_owner)
    shutil.rmtree(bundle)
    print(archive)


if __name__ == "__main__":
    main()
