"""Random edits of a submission for differential.py. Each returns what it did, or None if it does not apply.

None of them makes a case that docs/rules.md lists under "Where the official checker is stricter".
"""
import json
import os
import re
import shutil
from collections.abc import Callable, Iterator
from pathlib import Path
from random import Random
from typing import Any

from differential_bases import AREAS, record_checksums, write

SCENARIOS = ("Offline", "Server", "Interactive", "SingleStream", "MultiStream")
LOG_KEYS = re.compile(
    r"effective_(scenario|\w+_seed|min_(duration_ms|query_count)|samples_per_query|\w+_sample_count|target_latency_ns"
    r"|sample_concatenate_permutation)|result_(validity|(completed_)?(samples|tokens)_per_sec(ond)?|qps_without\w+"
    r"|mean_query_latency_ns|query_count|.*9[09].00_percentile(_latency)?_ns)|early_stopping_(met|latency_\w+)"
    r"|power_\w+|sut_name|qsl_reported_total_count|requested_use_token_latencies")
NEW_FIELDS = ("is_network", "system_power_only", "system_power_capacity", "debug", "n_samples_failed")
NETWORK_FIELDS = ("network_type", "network_media", "network_rate", "nic_loadgen", "number_nic_loadgen",
                  "net_software_stack_loadgen", "network_protocol", "number_connections", "nic_sut", "number_nic_sut",
                  "net_software_stack_sut", "network_topology")
NEW_FILES = (
    "TEST01/verify_accuracy.txt", "TEST04/verify_accuracy.txt", "TEST06/verify_accuracy.txt", "config.yaml",
    "TEST07/verify_accuracy.txt", "TEST08/verify_accuracy.txt", "TEST09/verify_output_len.txt", "accuracy/accuracy.txt",
    "TEST01/performance/run_1/mlperf_log_detail.txt", "TEST04/performance/run_1/mlperf_log_detail.txt",
    "audit/audit_accuracy_in_performance_full_test.json", "audit/audit_consistency_output_test.json",
    "performance/power", "TEST01/accuracy/baseline_accuracy.txt", "{system}_old.json", "../../../../model_mapping.json",
    "../../../../systems/{system}_power.yaml")
NEW_LINES = (
    "", "...", "accuracy ...", "accuracy=1e-3", "accuracy=7,5%", "mAP=1.2.3", "{'rouge1': ., 'exact_match': .}",
    "Accuracy: mean = .", "NO TEST PASS", "hash=", "Time", "Time,noon", "ERROR: x", "WARNING: x", "---", "\tx: 1",
    "x:\t1", "x: !!python/tuple [1]", "x: *y", "? [1]\n: 2", "1: 2", 'x: "open', "x: a: b", "x: \x01", "x: [1",
    ':::MLLOG {"key": "note", "value": 1}', ':::MLLOG {"key": "note", "value": 1, "metadata": {}}', ":::MLLOG []",
    ':::MLLOG {"key": "note", "value": 1, "metadata": {"is_error": 1}}', ":::MLLOG")
NEW_WORDS = ("", "0", "-1", "x", "nan", "6e5", "0600000", "600000.0", "'600000'", "1.2.3", "99", "null", "[1]",
             "Offline", "interactive", "server", "singlestream", "true", "1.5")


def pick(root: Path, chance: Random, pattern: str) -> Path | None:
    """A file whose name matches. Each name is as likely as another, however many files have it."""
    by_name: dict[str, list[Path]] = {}
    for folder, _, names in sorted(os.walk(root)):
        for name in filter(re.compile(pattern).fullmatch, names):
            by_name.setdefault(name, []).append(Path(folder, name))
    file = chance.choice(by_name[chance.choice(sorted(by_name))]) if by_name else None
    return file if file and file.is_file() else None


def shown(path: Path) -> str:
    return "/".join(path.parts[-4:])


def other_value(value: Any, chance: Random) -> Any:
    near: list[Any] = [str(value), [value], {"value": value}, {"F1": value}]
    if isinstance(value, str):
        near += [value.lower(), value.upper(), value.title(), f" {value}", f"{value} ", f"{value}0000", value[:-1]]
    elif isinstance(value, (int, float)):
        near += [float(value), str(float(value)), value + 0.5, value * 2, value // 2, -value]
    return chance.choice(near + [None, "", 0, 1, 0.5, True, False, [], {}, "x", "true", *SCENARIOS[:2]])


def damage_file(root: Path, chance: Random) -> str | None:
    if not (file := pick(root, chance, ".*")):
        return None
    old = file.read_bytes()
    edits = {"emptied": b"", "cut": old[:chance.randrange(len(old) + 1)], "with a mark": b"\xEF\xBB\xBF" + old,
             "as UTF-16": old.decode(errors="replace").encode("utf-16"), "with Latin-1": old + b"\n# caf\xE9\n",
             "with CRLF": old.replace(b"\n", b"\r\n"), "with CR": old.replace(b"\n", b"\r"), "twice": old + old,
             "with zeros": old + b"\0\0\0\0", "after an empty line": b"\n" + old}
    how = chance.choice([*edits, "removed", "as a folder", "as a broken link", "in upper case"])
    file.unlink()
    if how in edits:
        write(file, edits[how])
    elif how == "as a folder":
        write(file / "x", old)
    elif how == "as a broken link":
        file.symlink_to("nothing")
    elif how == "in upper case":
        write(file.with_name(file.name.upper()), old)
    return f"{shown(file)} {how}"


def add_file(root: Path, chance: Random) -> str | None:
    if chance.random() < 0.6:
        result = chance.choice(sorted(root.glob("*/*/*/*/*/*/")))
        file = Path(os.path.normpath(result / chance.choice(NEW_FILES).format(system=result.parents[1].name)))
    else:
        folder = chance.choice(sorted(folder for folder, _, _ in os.walk(root)))
        file = Path(folder, chance.choice(("notes.txt", ".hidden", "a b", "old/x", ".old/x", "results.json", "x.json")))
    content = chance.choice((b"", b"x\n", b"{}", b"[]", b"\xFF\xFEx\0", b"a:\n\t- b\n", b"a folder", b"a broken link"))
    if os.path.lexists(file) or any(os.path.lexists(up) and not up.is_dir() for up in file.parents):
        return None
    if content == b"a broken link":
        file.parent.mkdir(parents=True, exist_ok=True)
        file.symlink_to("nothing")
    else:
        write(file / "x" if content == b"a folder" else file, content)
    return f"new {shown(file)}: {content!r}"


def places(value: Any, path: str = "") -> Iterator[tuple[Any, Any, str]]:
    """Each container and key in a JSON value; of a list, only its first four items."""
    keys = value if isinstance(value, dict) else range(min(len(value), 4)) if isinstance(value, list) else ()
    for key in keys:
        yield value, key, f"{path}/{key}"
        if key not in ("modules", "sources"):
            yield from places(value[key], f"{path}/{key}")


def change_field(root: Path, chance: Random) -> str | None:
    file = pick(root, chance, r"(?!mlperf_log).*\.json")
    try:
        document = json.loads(file.read_bytes()) if file else None
    except ValueError:
        return None
    if not file or not isinstance(document, dict):
        return None
    holder, key, path = chance.choice([*places(document), *((document, name, name) for name in NEW_FIELDS)])
    old = holder.get(key) if isinstance(holder, dict) else holder[key]
    holder[key] = other_value(old, chance)
    how = json.dumps(holder[key])[:60]
    if chance.random() < 0.15:
        del holder[key]
        how = "removed"
    elif isinstance(old, list) and old and chance.random() < 0.5:
        holder[key] = [other_value(old[0], chance), *old]
        how = f"first gets {json.dumps(holder[key][0])[:60]}"
    write(file, json.dumps(document, indent=2))
    return f"{shown(file)} {path} {how}"


def change_log_key(root: Path, chance: Random) -> str | None:
    file = pick(root, chance, "mlperf_log_detail.txt")
    text = file.read_bytes() if file else b""
    lines = [line for line in re.finditer(rb'(?m)^:::MLLOG (\{"key": "([^"]*)".*\}\})\r?\n', text)
             if LOG_KEYS.fullmatch(line[2].decode())]
    if not file or not lines:
        return None
    line = chance.choice(lines)
    try:
        record = json.loads(line[1])
    except ValueError:
        return None
    record["value"] = other_value(record["value"], chance)
    how = chance.choice(("is", "is", "is", "is also", "removed"))
    new = b"" if how == "removed" else f":::MLLOG {json.dumps(record)}\n".encode()
    write(file, text[:line.start()] + new + text[line.start() if how == "is also" else line.end():])
    return f"{shown(file)} {record['key']} {how} {record['value']!r:.60}"


def change_line(root: Path, chance: Random) -> str | None:
    if not (file := pick(root, chance, r"(?!mlperf_log_summary).*\.(txt|yaml)")):
        return None
    lines = file.read_bytes().splitlines(True)
    index = chance.randrange(len(lines)) if lines and chance.random() < 0.7 else 0
    words = list(re.finditer(rb"[\w.]+", lines[index])) if lines else []
    if words and file.name != "mlperf_log_detail.txt" and chance.random() < 0.6:
        word = chance.choice(words[-1:] + words)
        lines[index] = word.string[:word.start()] + chance.choice(NEW_WORDS).encode() + word.string[word.end():]
    elif lines and chance.random() < 0.2:
        lines[index] = b""
    else:
        lines.insert(index, chance.choice(NEW_LINES).encode() + b"\n")
    write(file, b"".join(lines))
    return f"{shown(file)} line {index + 1} {lines[index]!r:.120}"


def rename_in_areas(folder: Path, name: str) -> bool:
    """Renames a model or a scenario under results/, and its counterparts."""
    area = next(parent for parent in folder.parents if parent.name == "results")
    if folder.with_name(name).exists():
        return False
    for twin in (area.with_name(other) / folder.relative_to(area) for other in AREAS):
        if twin.is_dir():
            twin.rename(twin.with_name(name))
    return True


def change_scenario(root: Path, chance: Random) -> str | None:
    result = chance.choice(sorted(root.glob("*/*/results/*/*/*/")))
    name = chance.choice((result.name.lower(), result.name.lower(), result.name.upper(), "online", *SCENARIOS))
    return f"{result.name} renamed {name}" if rename_in_areas(result, name) else None


def change_model(root: Path, chance: Random) -> str | None:
    model = min(root.glob("*/*/results/*/*/"))
    name = chance.choice(("my-net", "my-resnet50", "resnet", "mobilenet", "llama3_1-8b", "bert-99", "whisper", "rgat"))
    target = chance.choice((model.name, model.name, model.name.replace("3.1", "3_1"), "resnet50", "", None))
    if not rename_in_areas(model, name):
        return None
    if (code := model.parents[2] / "code" / model.name).is_dir():
        code.rename(code.with_name(name))
    write(model.parents[2] / "model_mapping.json", json.dumps({name: target}))
    return f"{model.name} renamed {name}, mapped to {target!r}"


def describe(root: Path, fields: dict[str, str]) -> None:
    file = min(root.glob("*/*/systems/*.json"))
    write(file, json.dumps(json.loads(file.read_bytes()) | fields, indent=2))


def compare_test01_by_figures(root: Path, chance: Random) -> str | None:
    """TEST01 as it is where the outputs differ from run to run."""
    tests = sorted(root.rglob("TEST01"))
    if not tests:
        return None
    test = chance.choice(tests)
    figures = Path(str(test.parent).replace("/compliance/", "/results/"), "accuracy/accuracy.txt").read_bytes()
    write(test / "verify_accuracy.txt", "TEST FAIL\n")
    for name in ("baseline_accuracy.txt", "compliance_accuracy.txt"):
        write(test / "accuracy" / name, figures)
    return f"{shown(test)} by figures"


def move_to_network(root: Path) -> str:
    describe(root, {"division": "network", "is_network": "True"} | dict.fromkeys(NETWORK_FIELDS, "Made up"))
    for log in root.rglob("mlperf_log_detail.txt"):
        write(log, log.read_bytes().replace(b'"sut_name", "value": "', b'"sut_name", "value": "Network SUT '))
    (root / "closed").rename(root / "network")
    return "moved to network"


def infer_scenario(root: Path, chance: Random) -> str | None:
    """Puts a copy of one scenario in the place of another, as edge submitters may for some."""
    result = chance.choice(sorted(root.glob("*/*/results/*/*/*/")))
    name = chance.choice(("Offline", "Offline", "MultiStream", "Interactive"))
    if name.lower() == result.name.lower():
        return None
    for twin in (result.parents[3] / area / result.relative_to(result.parents[2]) for area in AREAS):
        if twin.is_dir():
            for spelling in (name, name.lower()):
                shutil.rmtree(twin.with_name(spelling), ignore_errors=True)
            shutil.copytree(twin, twin.with_name(name), copy_function=os.link)
    return f"{result.name} copied to {name}"


def mutate(root: Path, chance: Random) -> list[str]:
    """First the edits that may leave a tree sound, then one that is meant to break it."""
    done: list[str | None] = []
    if (root / "closed").is_dir() and chance.random() < 0.3:
        describe(root, {"division": "open"})
        (root / "closed").rename(root / "open")
        done.append("moved to open")
    elif (root / "closed").is_dir() and chance.random() < 0.1:
        done.append(move_to_network(root))
    if chance.random() < 0.1:
        done.append(infer_scenario(root, chance))
    if chance.random() < 0.08:
        system_type = chance.choice(("edge", "datacenter", "datacenter,edge"))
        describe(root, {"system_type": system_type})
        done.append(f"for {system_type}")
    if chance.random() < 0.15:
        done.append(compare_test01_by_figures(root, chance))
    weights: dict[Callable[[Path, Random], str | None], int] = {
        damage_file: 3, add_file: 3, change_field: 5, change_log_key: 6, change_line: 5, change_scenario: 1,
        change_model: 1}
    while not (last := chance.choices(list(weights), list(weights.values()))[0](root, chance)):
        pass
    record_checksums(root)
    return [*filter(None, done), last]
