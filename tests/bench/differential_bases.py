"""Small sound submissions for differential.py: one model each, cut out of published rounds or made up for v6.1."""
import hashlib
import json
import os
import re
import shutil
import subprocess
from pathlib import Path
from typing import Any

AREAS = ("results", "measurements", "compliance")
ENDPOINTS_ROUND = "v6.1"
MOVED_KINDS = ("closed-whisper-power", "closed-llama3.1-8b-power", "closed-gpt-oss-120b", "open-resnet-power",
               "closed-qwen3-vl-235b-a22b", "closed-dlrm-v3", "closed-yolo-99", "closed-llama2-70b-99.9")


def write(path: Path, content: str | bytes) -> None:
    """Replaces the file, and so leaves alone the base that it is a hard link to."""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.unlink(missing_ok=True)
    path.write_bytes(content.encode() if isinstance(content, str) else content)


def record_checksums(root: Path) -> None:
    """Has each power session record its files as they now are, so that a change is not refused for its checksum."""
    for record in root.glob("*/*/results/*/*/*/performance/power/*.json"):
        if record.is_file():
            def renewed(match: re.Match[bytes], session: Path = record.parents[1]) -> bytes:
                file = session / match[2].decode()
                return match[1] + hashlib.sha1(file.read_bytes()).hexdigest().encode() if file.is_file() else match[0]
            write(record, re.sub(rb'("((?:power|ranging|run_1)/[\w.]+)": ")[0-9a-f]{40}', renewed, record.read_bytes()))


def cut_out(tree: Path, model: str, root: Path) -> None:
    """Copies a model with what it needs of its submitter, less long lines and most power samples, to save time."""
    division, submitter, _, system, name = model.split("/")
    source, top = tree / division / submitter, root / division / submitter
    for area in AREAS:
        for folder in source.glob(f"{area}/{system}/{name}/*/"):
            if (tree / model / folder.name).is_dir():
                shutil.copytree(folder, top / folder.relative_to(source))
    for file in [source / "systems" / f"{system}.json", *source.glob("model_mapping.json")]:
        write(top / file.relative_to(source), file.read_bytes())
    split = (top / "measurements").is_dir()
    write(top / (f"code/{name}/README.md" if split else "src/README.md"), "Left out.\n")
    write(top / "documentation/calibration.md", "Left out.\n")
    if split and any(top.glob("results/*/*/*/performance/power")):
        for document in ("analyzer_table.md", "power_settings.md"):
            write(top / "measurements" / system / document, "Left out.\n")
    for log in top.rglob("mlperf_log_detail.txt"):
        write(log, b"".join(line for line in log.read_bytes().splitlines(True) if len(line) < 1000))
    for log in [*top.rglob("spl.txt"), *top.rglob("ptd_logs.txt")]:
        lines = enumerate(log.read_bytes().splitlines(True))
        write(log, b"".join(line for index, line in lines if index % 20 == 0 or b",Watts," not in line))
    record_checksums(root)


def smallest_models(tree: Path, report: dict[str, Any]) -> dict[str, str]:
    """For each benchmark, division and use of power, the valid model with the least to read."""
    kinds: dict[str, str] = {}
    for result in report["results"]:
        model = result["path"].rpartition("/")[0]
        kinds[model] = f"{model.split('/')[0]}-{result['benchmark']}" + ("-power" if result["power"] else "")
    for result in report["results"]:
        if not result["valid"]:
            kinds.pop(result["path"].rpartition("/")[0], None)

    def cost(model: str) -> tuple[int, int, str]:
        samples = sum(file.stat().st_size for file in (tree / model).glob("*/performance/*/spl.txt"))
        return samples, len(os.listdir(tree / model)), model

    return {kinds[model]: model for model in sorted(kinds, key=cost, reverse=True)}


def move_to_round(root: Path, rules: dict[str, Any]) -> None:
    """Gives a base the seeds and the merged layout of a later round."""
    top = next(root.glob("*/*"))
    for area in AREAS[1:]:
        for entry in list(top.glob(f"{area}/*/*/*/*")):
            target = top / "results" / entry.relative_to(top / area)
            is_measurement = entry.suffix == ".json" and entry.name.startswith(entry.parents[2].name)
            os.renames(entry, target.with_name("measurements.json") if is_measurement else target)
        shutil.rmtree(top / area, ignore_errors=True)
    if (top / "code").is_dir():
        (top / "code").rename(top / "src")
    for log in top.rglob("mlperf_log_detail.txt"):
        write(log, re.sub(r'("effective_(\w+_rng_seed)", "value": )\d+',
                          lambda match: f"{match[1]}{rules['seeds'].get(match[2], 0)}", log.read_text()))
    write(top / f"systems/{next(top.glob('results/*')).name}_power.yaml",
          "Rack:\n  Min PSUs Needed: 1\n  PSUs:\n  - Name: PSU 1\n    PowerCapacityWatts: 3000\n")
    record_checksums(root)


def make_up_endpoints(root: Path, rules: dict[str, Any], name: str, system_type: str) -> None:
    """Replaces the model of a closed base by made-up results of the endpoints benchmark."""
    old = next(root.glob("*/*/results/*/*"))
    measurements = next(old.glob("*/measurements.json")).read_bytes()
    shutil.rmtree(old)
    description = next(root.glob("*/*/systems/*.json"))
    write(description, json.dumps(json.loads(description.read_bytes()) | {"system_type": system_type}, indent=2))
    model, seeds = rules["models"][name], rules["seeds"]
    scenarios = model["scenarios"][system_type]
    for scenario in scenarios["required"] + scenarios.get("optional", []):
        result = old.with_name(name) / scenario
        targets = model.get("accuracy") or model["accuracy_by_scenario"][scenario]
        samples = model.get("accuracy_samples") or model["accuracy_samples_by_scenario"][scenario]
        score = {"score": next(iter(targets.values()))["min"] * 1.01, "total_samples": samples,
                 "dataset_type": "accuracy", "response_counts": {"issued": samples}}
        times = {key: {"avg": ns, "early_stopping_percentiles": {"90.0": ns, "99.0": ns}}
                 for key, ns in (("latency", 1e9), ("ttft", 1e8), ("tpot", 1e7))}
        write(result / "README.md", "Made up.\n")
        write(result / "measurements.json", measurements)
        write(result / "config.yaml",
              f"name: made-up\ntype: {'offline' if scenario == 'Offline' else 'online'}\nsettings:\n  runtime:\n"
              f"    min_duration_ms: 600000\n    scheduler_random_seed: {seeds['schedule_rng_seed']}\n"
              f"    dataloader_random_seed: {seeds['sample_index_rng_seed']}\n")
        write(result / "accuracy/accuracy_results.json", json.dumps({"accuracy_scores": [score]}, indent=2))
        write(result / "performance/result_summary.json", json.dumps(times | {
            "n_samples_issued": 7000, "n_samples_completed": 7000, "n_samples_failed": 0, "duration_ns": 700 * 10**9,
            "complete": True, "qps": 10.0, "tps": 12800.0, "output_sequence_lengths": {"avg": 1280}}, indent=2))
        for test, audit in rules["endpoints"]["audit_names"].items():
            if test in model["compliance"]:
                write(result / f"audit/audit_{audit}.json", json.dumps({"test": audit, "passed": True}))


def make(cli: Path, rounds: list[Path], folder: Path) -> None:
    """Writes a tree for each base, whose name starts with its round."""
    folder.mkdir()
    rules = json.loads(subprocess.check_output([cli, "rules", ENDPOINTS_ROUND]))
    later: dict[str, Path] = {}
    for tree in rounds:
        subprocess.call([cli, "check", tree, "--skip-extra-accuracy-files-check", "--json", folder / "report.json"],
                        stdout=subprocess.DEVNULL)
        report = json.loads((folder / "report.json").read_bytes())
        for kind, model in sorted(smallest_models(tree, report).items()):
            root = folder / f"{report['round']}-{kind}"
            cut_out(tree, model, root)
            if kind in MOVED_KINDS:
                later[kind] = root
    for kind, source in later.items():
        root = shutil.copytree(source, folder / f"{ENDPOINTS_ROUND}-{kind}")
        move_to_round(root, rules)
    (folder / "report.json").unlink()
    if closed := min(folder.glob(f"{ENDPOINTS_ROUND}-closed-*"), default=None):
        for name, benchmark in rules["models"].items():
            if benchmark.get("endpoints"):
                root = shutil.copytree(closed, folder / f"{ENDPOINTS_ROUND}-endpoints-{name}")
                make_up_endpoints(root, rules, name, next(iter(benchmark["scenarios"])))
