# SPDX-License-Identifier: GPL-3.0-only
"""Dumps every layer of a PyTorch model, in the order of execution, for Assay to compare. Copy it into your project.

    assay_dump.dump(model, "reference.pt", input_ids=ids, attention_mask=mask)

    with assay_dump.record(model, "reference.pt"):
        model.generate(ids, max_new_tokens=4)

The names in a dump:

    input_ids          an input of the model, by the name of its parameter
    layers.0.mlp       the output of a module; that of the model itself is "output"
    lstm/1/0           an item of a tuple, list, dictionary or dataclass
    layers.0.norm.in   a module's first input, if no module made it: a residual sum, say. Others are NAME.in.PARAMETER.
    relu#2             the second call of a module
    step1/lm_head      the second call of the model, such as the first step of decoding
"""
from __future__ import annotations

import dataclasses
import functools
import inspect
import os
import weakref
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from typing import Any

import torch


def _tensors_in(value: Any, name: str) -> Iterator[tuple[str, torch.Tensor]]:
    if isinstance(value, torch.Tensor):
        yield name, value
    elif isinstance(value, (Mapping, tuple, list)):
        for key, item in value.items() if isinstance(value, Mapping) else enumerate(value):
            yield from _tensors_in(item, f"{name}/{key}")
    elif dataclasses.is_dataclass(value):
        for field in dataclasses.fields(value):
            yield from _tensors_in(getattr(value, field.name, None), f"{name}/{field.name}")


def _plain_copy(tensor: torch.Tensor) -> torch.Tensor:
    """Dense, real and on the CPU. A copy, because the next layer may work in place."""
    tensor = tensor.detach()
    if tensor.is_nested:
        tensor = tensor.to_padded_tensor(0)
    elif tensor.layout != torch.strided:
        tensor = tensor.to_dense()
    if tensor.is_complex():
        tensor = torch.view_as_real(tensor.resolve_conj())
    return tensor.to("cpu", copy=True).contiguous()


def _named_arguments(forward: Callable[..., Any], args: tuple[Any, ...], kwargs: dict[str, Any]) -> dict[str, Any]:
    """In the order of the parameters, so that a dump is the same whether they are passed by position or by name."""
    parameters = inspect.signature(forward).parameters.values()
    names = [each.name for each in parameters if each.kind in (each.POSITIONAL_ONLY, each.POSITIONAL_OR_KEYWORD)]
    given = {names[place] if place < len(names) else f"arg{place}": value for place, value in enumerate(args)}
    given.update(kwargs)
    return {**{name: given[name] for name in names if name in given}, **given}


class _Recorder:
    def __init__(self) -> None:
        self.layers: dict[str, torch.Tensor] = {}
        self._steps = 0
        self._uses: Counter[str] = Counter()
        self._copies: dict[int, tuple[weakref.ref[torch.Tensor], torch.Tensor]] = {}

    def attach(self, name: str, module: torch.nn.Module, cleanup: ExitStack) -> None:
        # Before PyTorch 2, no hook sees keyword arguments.
        forward = module.forward

        @functools.wraps(forward)
        def recording_forward(*args: Any, **kwargs: Any) -> Any:
            self._keep_inputs(name, _named_arguments(forward, args, kwargs))
            return forward(*args, **kwargs)

        if "forward" in vars(module):
            cleanup.callback(setattr, module, "forward", forward)
        else:
            cleanup.callback(delattr, module, "forward")
        setattr(module, "forward", recording_forward)
        hook = module.register_forward_hook(lambda _module, _args, output: self._keep(name or "output", output))
        cleanup.callback(hook.remove)

    def _keep_inputs(self, module: str, arguments: dict[str, Any]) -> None:
        if not module:
            self._steps += 1
        for place, (parameter, value) in enumerate(arguments.items()):
            if not module:
                self._keep(parameter, value)
            # Each attention kernel spells its inner masks in its own way, and none of them is wrong.
            elif "mask" not in parameter:
                self._keep(f"{module}.in" if place == 0 else f"{module}.in.{parameter}", value, only_new=True)

    def _keep(self, name: str, value: Any, only_new: bool = False) -> None:
        name = f"step{self._steps - 1}/{name}" if self._steps > 1 else name
        self._uses[name] += 1
        for path, tensor in _tensors_in(value, f"{name}#{self._uses[name]}" if self._uses[name] > 1 else name):
            copy = _plain_copy(tensor)
            original, earlier = self._copies.get(id(tensor), (lambda: None, copy))
            if original() is not tensor or not _same(earlier, copy):
                self._copies[id(tensor)] = weakref.ref(tensor), copy
                self.layers[path] = copy
            elif not only_new:
                self.layers[path] = earlier  # The file then holds the values once.


def _same(first: torch.Tensor, second: torch.Tensor) -> bool:
    if first.shape != second.shape or first.dtype != second.dtype or first.is_quantized:
        return first.is_quantized and bool(torch.equal(first, second))
    # By their bytes, under which NaN equals itself.
    return bool(torch.equal(first.reshape(-1).view(torch.uint8), second.reshape(-1).view(torch.uint8)))


@contextmanager
def record(model: torch.nn.Module, path: str | os.PathLike[str]) -> Iterator[None]:
    """Saves all that `model` computes within the block, unless the block raises. The model is left as it was."""
    recorder = _Recorder()
    with ExitStack() as cleanup:
        for name, module in model.named_modules():
            recorder.attach(name, module, cleanup)
        yield
    if not recorder.layers:
        raise RuntimeError("The model was not called within record(), so there is nothing to save.")
    torch.save(recorder.layers, path)


def dump(model: torch.nn.Module, path: str | os.PathLike[str], /, *args: Any, **kwargs: Any) -> Any:
    """Calls `model` once with these arguments, in evaluation mode, saves its layers, and returns its output."""
    with ExitStack() as cleanup:
        for module in model.modules():
            cleanup.callback(setattr, module, "training", module.training)
        with torch.no_grad(), record(model.eval(), path):
            return model(*args, **kwargs)
