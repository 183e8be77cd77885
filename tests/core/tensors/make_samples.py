"""Writes samples/ with the libraries that users write dumps with.

Needs NumPy, torch, transformers, safetensors, onnx and zstd.

Every file under samples/same holds "stem/conv", the 2x3x4 values i/4 - 1, and then "head", the values 1.5, -2, 0.
"""
import gzip
import lzma
import pickle
import subprocess
from collections import OrderedDict, namedtuple
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import safetensors.numpy
import torch
from transformers.modeling_outputs import CausalLMOutput

SAMPLES = Path(__file__).parent / "samples"
CONV = (np.arange(24, dtype=np.float32) / 4 - 1).reshape(2, 3, 4)
HEAD = np.array([1.5, -2, 0], dtype=np.float32)
Named = namedtuple("Named", "first second")


def layers(convert: Any = np.asarray) -> Any:
    return {"stem/conv": convert(CONV), "head": convert(HEAD)}


def write_pickles(folder: Path) -> None:
    def reordered(array: Any) -> Any:
        return np.moveaxis(np.ascontiguousarray(np.moveaxis(array, -1, 0)), 0, -1)

    contents = {
        "protocol2": (layers(), 2), "protocol3": (OrderedDict(layers()), 3), "protocol4": (layers(), 4),
        "protocol5": (layers(), 5), "fortran": (layers(np.asfortranarray), 4), "reordered": (layers(reordered), 5),
        "big_endian": (layers(lambda a: a.astype(">f8")), 4), "nested": ({"stem": {"conv": CONV}, "head": HEAD}, 4),
        "three_element": (layers(lambda a: ["FP32", list(map(str, a.shape)), a]), 3),
        "four_element": (layers(lambda a: [0, "f32", list(a.shape), list(a)]), 4), "torch": (layers(torch.tensor), 4)}
    for name, (content, protocol) in contents.items():
        (folder / f"{name}.pkl").write_bytes(pickle.dumps(content, protocol))
    plain = pickle.dumps(layers(), 4)
    (folder / "packed.pkl.gz").write_bytes(gzip.compress(plain, mtime=0))
    (folder / "packed.pkl.xz").write_bytes(lzma.compress(plain))
    (folder / "packed.pkl.zst").write_bytes(subprocess.check_output(["zstd"], input=plain))
    (folder / "parallel.pkl.zst").write_bytes(subprocess.check_output(["pzstd", "-c"], input=plain))


def write_torch(folder: Path) -> None:
    shared = torch.tensor(np.concatenate([CONV.transpose(2, 0, 1).ravel(), HEAD]))
    torch.save(layers(torch.tensor), folder / "plain.pt")
    torch.save(layers(torch.tensor), folder / "legacy.pt", _use_new_zipfile_serialization=False)
    torch.save(layers(lambda a: torch.nn.Parameter(torch.tensor(a).bfloat16())), folder / "bfloat16.pt")
    torch.save({"stem/conv": shared[:24].view(4, 2, 3).permute(1, 2, 0), "head": shared[24:]}, folder / "views.pt")
    quantised = {"stem/conv": torch.quantize_per_channel(torch.tensor(CONV), torch.tensor([0.25, 0.125]),
                                                         torch.tensor([3, -5]), 0, torch.qint8),
                 "head": torch.quantize_per_tensor(torch.tensor(HEAD), 0.5, 10, torch.quint8)}
    torch.save(quantised, folder / "quantised.pt")
    torch.save(quantised, folder / "quantised_legacy.pt", _use_new_zipfile_serialization=False)
    torch.serialization.set_crc32_options(False)
    torch.save(layers(torch.tensor), folder / "no_checksums.pt")
    torch.serialization.set_crc32_options(True)


def write_outputs(path: Path) -> None:
    conv, head = torch.tensor(CONV), torch.tensor(HEAD)
    torch.save({"output": CausalLMOutput(logits=head, hidden_states=(conv,)), "named": Named(head, conv),
                "max": conv.max(0), "negated": head._neg_view(), "negated integers": head.short()._neg_view()}, path)


def main() -> None:
    same, lone = SAMPLES / "same", SAMPLES / "lone"
    for folder in (same, lone):
        folder.mkdir(parents=True, exist_ok=True)
    write_pickles(same)
    write_torch(same)
    write_outputs(SAMPLES / "outputs.pt")
    np.savez(same / "plain.npz", **layers())
    np.savez_compressed(same / "compressed.npz", **layers(lambda a: a.astype(np.float16)))
    np.save(same / "dictionary.npy", layers())
    safetensors.numpy.save_file(layers(), str(same / "plain.safetensors"), {"note": "a sample"})
    np.save(lone / "fortran.npy", np.asfortranarray(CONV))
    onnx.save_tensor(onnx.numpy_helper.from_array(CONV, "raw"), lone / "raw.pb")
    onnx.save_tensor(onnx.helper.make_tensor("typed", onnx.TensorProto.FLOAT16, CONV.shape, CONV), lone / "typed.pb")


if __name__ == "__main__":
    main()
