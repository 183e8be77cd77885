# SPDX-License-Identifier: GPL-3.0-only
"""Tests of the PyTorch recipe. Run with a Python that has torch; ASSAY_CLI names the program that reads the dumps."""
from __future__ import annotations

import copy
import dataclasses
import json
import os
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path
from typing import Any

import torch
from torch import nn

sys.path.insert(0, str(Path(__file__).parents[2] / "python"))
import assay_dump  # noqa: E402


@dataclasses.dataclass
class Output:
    logits: torch.Tensor
    extras: dict[str, Any]


def network(forward: Any, **modules: nn.Module) -> Any:
    model = type("Network", (nn.Module,), {"forward": forward})()
    for name, module in modules.items():
        model.add_module(name, module)
    return model


def tagger() -> Any:
    def forward(self: Any, ids: torch.Tensor) -> Any:
        return self.head(self.lstm(self.embed(ids))[0])

    return network(forward, embed=nn.Embedding(20, 16), lstm=nn.LSTM(16, 16, batch_first=True), head=nn.Linear(16, 8))


class RecipeTest(unittest.TestCase):
    def setUp(self) -> None:
        torch.manual_seed(1)
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.path = Path(scratch.name, "dump.pt")

    def layers_of(self, model: nn.Module, *args: Any, **kwargs: Any) -> Any:
        assay_dump.dump(model, self.path, *args, **kwargs)
        return torch.load(self.path)

    def test_inputs_and_tuples_are_kept_in_order(self) -> None:
        self.assertEqual(list(self.layers_of(tagger(), torch.randint(20, (1, 5)))),
                         ["ids", "embed", "lstm/0", "lstm/1/0", "lstm/1/1", "head", "output"])

    def test_keywords_give_the_same_names_and_containers_are_opened(self) -> None:
        def forward(self: Any, x: torch.Tensor, attention_mask: torch.Tensor, **more: Any) -> Output:
            return Output(self.mix(input2=x * 2, input1=x), {"list": [None, x], "size": 3})

        model, x = network(forward, mix=nn.Bilinear(2, 2, 2)), torch.ones(1, 2)
        wanted = ["x", "attention_mask", "path", "mix.in.input2", "mix", "output/logits", "output/extras/list/1"]
        self.assertEqual(list(self.layers_of(model, x, x + 1, path=x)), wanted)
        self.assertEqual(list(self.layers_of(model, path=x, attention_mask=x + 1, x=x)), wanted)

    def test_residuals_repeated_calls_and_work_in_place(self) -> None:
        def forward(self: Any, x: torch.Tensor) -> Any:
            y = self.relu(self.block(x))
            y -= 1
            return self.relu(y)

        model = network(forward, block=nn.Sequential(nn.Hardtanh(-3, 3)), relu=nn.ReLU(inplace=True))
        with torch.inference_mode():
            layers = self.layers_of(model, torch.tensor([-2., 4.]))
        self.assertEqual([(name, values.tolist()) for name, values in layers.items()],
                         [("x", [-2, 4]), ("block.0", [-2, 3]), ("block", [-2, 3]), ("relu", [0, 3]),
                          ("relu.in#2", [-1, 2]), ("relu#2", [0, 2]), ("output", [0, 2])])
        self.assertEqual(layers["block"].data_ptr(), layers["block.0"].data_ptr())

    def test_each_call_of_the_model_is_a_step(self) -> None:
        model = nn.Sequential(nn.Tanh())
        with assay_dump.record(model, self.path):
            model(model(torch.ones(2)))
        self.assertEqual(list(torch.load(self.path)),
                         ["input", "0", "output", "step1/input", "step1/0", "step1/output"])

    def test_unusual_tensors_become_plain_ones(self) -> None:
        nan = torch.tensor(float("nan"))
        values = [torch.eye(2).to_sparse(), torch.tensor([1 + 2j]).conj(), nan]
        layers = self.layers_of(nn.Sequential(nn.Identity()), values)
        self.assertEqual(layers["0/0"].tolist(), [[1, 0], [0, 1]])
        self.assertEqual(layers["0/1"].tolist(), [[1, -2]])
        self.assertNotIn("0.in/2", layers)

    def test_the_model_and_an_earlier_dump_outlast_a_failure(self) -> None:
        model = nn.Sequential(nn.Dropout(), nn.Linear(2, 2).eval())
        self.assertEqual(self.layers_of(model, torch.ones(2))["0"].tolist(), [1, 1])
        before = self.path.read_bytes()
        with self.assertRaises(RuntimeError):
            assay_dump.dump(model, self.path, torch.ones(3))
        with self.assertRaisesRegex(RuntimeError, "not called"), assay_dump.record(model, self.path):
            pass
        self.assertEqual(self.path.read_bytes(), before)
        self.assertEqual([module.training for module in model.modules()], [True, True, False])
        self.assertFalse(any("forward" in vars(module) or module._forward_hooks for module in model.modules()))

    def test_assay_blames_a_faulty_lstm_and_not_the_next_layer(self) -> None:
        sound, ids, candidate = tagger(), torch.randint(20, (1, 12)), self.path.with_name("faulty.pt")
        faulty = copy.deepcopy(sound)
        faulty.lstm.weight_hh_l0.data = faulty.lstm.weight_hh_l0.data.roll(16, 0)
        assay_dump.dump(sound, self.path, ids)
        assay_dump.dump(faulty, candidate, ids)
        command = [os.environ["ASSAY_CLI"], "compare", "-r", str(self.path), "-f", str(candidate), "--json", "-"]
        report = json.loads(subprocess.run(command, check=True, capture_output=True).stdout)
        self.assertEqual(report["diagnosis"]["starts_at"], "lstm/0")


if __name__ == "__main__":
    unittest.main()
