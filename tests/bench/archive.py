"""Times the check of an archive beside merely decompressing it and checking the folder, with a warm cache.

The bar is 1.5 times the decompression plus the check of the folder, in memory that does not grow with the archive."""
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import measure

FLAGS = ["--skip-extra-accuracy-files-check", "--no-warnings"]
PACKERS = {"gz": ["gzip"], "zst": ["zstd", "-q"], "xz": ["xz", "-1", "-T1"]}


def pack(tree: Path, archive: Path, packer: list[str], *more: str | Path) -> Path:
    subprocess.run(["tar", "-I", " ".join(packer), "-cf", archive, "-C", tree, ".", *more], check=True)
    return archive


def main() -> None:
    parser = measure.arguments(__doc__)
    parser.add_argument("tree", type=Path, help="a published round")
    parser.add_argument("--ballast", type=int, default=2000, help="MB of logs to add, to see that memory stays")
    arguments = parser.parse_args()
    check: list[str | Path] = [arguments.build / "bin/assay-cli", "check", *FLAGS]
    tree = arguments.tree.resolve()

    with tempfile.TemporaryDirectory() as name:
        scratch = Path(name)
        # Each program's test decompresses all, verifies the checksums and writes nothing.
        cases = {pack(tree, scratch / f"round.tar.{ending}", packer): [packer[0], "-t"]
                 for ending, packer in PACKERS.items()}
        cases[Path(shutil.make_archive(str(scratch / "round"), "zip", tree))] = ["unzip", "-tqq"]
        if arguments.ballast:
            log = max(tree.glob("*/*/results/**/mlperf_log_detail.txt"), key=os.path.getsize)
            text = log.read_bytes()
            (scratch / "assets").mkdir()
            with open(scratch / "assets/ballast.txt", "wb") as ballast:
                while ballast.tell() < arguments.ballast * 1e6:
                    ballast.write(text)
            larger = pack(tree, scratch / "larger.tar.zst", PACKERS["zst"], "-C", scratch, "./assets/ballast.txt")
            shutil.rmtree(scratch / "assets")
            cases[larger] = ["zstd", "-t"]

        print("| Archive | MB | Decompress, s | Folder, s | Archive, s | Share of the bar | Peak MB | Of the folder |")
        print("|---|" + "---:|" * 7)
        for archive, unpacker in cases.items():
            ours, bare, folder = measure.measure(
                {"archive": [*check, archive], "bare": [*unpacker, archive], "folder": [*check, tree]},
                arguments.runs).values()
            share = ours.seconds / (1.5 * bare.seconds + folder.seconds)
            print(f"| {archive.name} | {archive.stat().st_size / 1e6:.0f} | {bare.seconds:.2f} | {folder.seconds:.2f} "
                  f"| {ours.seconds:.2f} | {share:.2f} | {ours.peak_mb:.0f} | {folder.peak_mb:.0f} |", flush=True)


if __name__ == "__main__":
    main()
