"""Usage: compare_numpy.py REFERENCE CANDIDATE

Prints as JSON what `assay-cli compare` works out for each layer, the way a careful NumPy user would: files are mapped
where their format allows it, blocks fit the cache, buffers are reused, and masks are applied only where needed.
"""
import json
import math
import pickle
import sys
from collections.abc import Mapping
from typing import Any

import numpy as np

Array = Any
BLOCK = 1 << 14
TOLERANCE = 10


def load(path: str) -> Mapping[str, Array]:
    layers: Mapping[str, Array]
    if path.endswith(".npz"):
        layers = np.load(path)
    elif path.endswith(".pkl"):
        with open(path, "rb") as file:
            layers = pickle.load(file)
    else:
        data = np.memmap(path, np.uint8, "r").view(np.ndarray)
        start = 8 + int(data[:8].view("<u8")[0])
        layers = {name: data[start + entry["data_offsets"][0]:start + entry["data_offsets"][1]]
                  .view({"F32": "<f4", "F16": "<f2"}[entry["dtype"]]).reshape(entry["shape"])
                  for name, entry in json.loads(data[8:start].tobytes()).items()}
    return layers


def figures(reference: Array, candidate: Array, buffers: Array) -> dict[str, float]:
    """For a layer of the shape [1, C, H, W]. A block is a few whole channels."""
    channels = reference.shape[1]
    reference, candidate = reference.reshape(channels, -1), candidate.reshape(channels, -1)
    rows = BLOCK // reference.shape[1]
    signal, error = np.empty(channels), np.empty(channels)
    passed = nan = inf = 0
    largest = absolute = energy = product = 0.0
    for first in range(0, channels, rows):
        part = slice(first, first + rows)
        a, b, low, high = (buffer[:reference[part].size].reshape(-1, reference.shape[1]) for buffer in buffers)
        a[...], b[...] = reference[part], candidate[part]
        if not math.isfinite(np.vdot(a, b)):
            unusable = ~(np.isfinite(a) & np.isfinite(b))
            nans, left_out = np.count_nonzero(np.isnan(a) | np.isnan(b)), np.count_nonzero(unusable)
            nan, inf, passed = nan + nans, inf + left_out - nans, passed - left_out
            a[unusable] = b[unusable] = 0
        np.divide(np.multiply(a, 100 - TOLERANCE, out=low), 100, out=low)
        np.divide(np.multiply(a, 100 + TOLERANCE, out=high), 100, out=high)
        passed += np.count_nonzero((low < b) & (b < high) | (high < b) & (b < low) | (a == b))
        distance = np.abs(np.subtract(a, b, out=low), out=low)
        largest, absolute = max(largest, distance.max()), absolute + distance.sum()
        energy, product = energy + np.vdot(b, b), product + np.vdot(a, b)
        signal[part], error[part] = np.einsum("ij,ij->i", a, a), np.einsum("ij,ij->i", distance, distance)
    finite = reference.size - nan - inf
    return {"pass": passed, "error": finite - passed, "nan": nan, "inf": inf, "max_abs": largest,
            "mean_abs": absolute / finite, "rmse": math.sqrt(error.sum() / finite),
            "cosine": product / math.sqrt(signal.sum() * energy), "snr_db": 10 * np.log10(signal.sum() / error.sum()),
            "worst_channel": int(np.argmin((signal + signal.mean()) / error))}


def main() -> None:
    reference, candidate = map(load, sys.argv[1:3])
    buffers = np.empty((4, BLOCK))
    json.dump([figures(reference[name], candidate[name], buffers) for name in reference], sys.stdout)


main()
