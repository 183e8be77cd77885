"""Makes the dumps for architectures.py: networks with random weights, in three precisions, with one fault each."""
import copy
import importlib
import json
import random
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).parents[2] / "python"))
assay_dump: Any = importlib.import_module("assay_dump")
torch: Any = importlib.import_module("torch")
transformers: Any = importlib.import_module("transformers")
nn = torch.nn

PRECISIONS = ["float32", "float16", "bfloat16"]
NAMINGS = ["same names", "renamed", "renamed, a third lacking, channel-last"]


def unet3d() -> Any:
    def block(inputs: int, outputs: int) -> Any:
        return nn.Sequential(*(layer for width in (inputs, outputs) for layer in (
            nn.Conv3d(width, outputs, 3, padding=1), nn.InstanceNorm3d(outputs, affine=True), nn.LeakyReLU())))

    def forward(self: Any, x: Any) -> Any:
        top = self.down0(x)
        middle = self.down1(self.pool(top))
        middle = self.join1(torch.cat([middle, self.up1(self.bottom(self.pool(middle)))], 1))
        return self.head(self.join0(torch.cat([top, self.up0(middle)], 1)))

    parts = {"down0": block(1, 8), "down1": block(8, 16), "bottom": block(16, 24), "pool": nn.MaxPool3d(2),
             "up1": nn.ConvTranspose3d(24, 16, 2, 2), "join1": block(32, 16), "up0": nn.ConvTranspose3d(16, 8, 2, 2),
             "join0": block(16, 8), "head": nn.Conv3d(8, 3, 1)}
    return type("UNet", (nn.ModuleDict,), {"forward": forward})(parts)


def network(name: str) -> tuple[Any, dict[str, Any]]:
    """The model and its inputs."""
    def made(kind: str, **settings: Any) -> Any:
        model = getattr(transformers, kind)
        return model(model.config_class(**settings))

    tokens = {"input_ids": torch.randint(2, 200, (2, 24)), "use_cache": False}
    padded = {**tokens, "attention_mask": (torch.arange(24) < torch.tensor([[24], [17]])).long()}
    image = {"pixel_values": torch.randn(1, 3, 64, 64)}
    text = {"vocab_size": 200, "hidden_size": 64, "num_hidden_layers": 3, "initializer_range": 0.08}
    networks: dict[str, Callable[[], tuple[Any, dict[str, Any]]]] = {
        "t5": lambda: (made("T5ForConditionalGeneration", vocab_size=200, d_model=64, d_kv=16, d_ff=96, num_layers=2,
                            num_heads=4, feed_forward_proj="gated-gelu"),
                       {**padded, "decoder_input_ids": torch.randint(2, 200, (2, 10))}),
        "segformer": lambda: (made("SegformerForSemanticSegmentation", depths=[1] * 4, hidden_sizes=[16, 32, 40, 64],
                                   decoder_hidden_size=24, mlp_ratios=[2] * 4, num_labels=7, initializer_range=0.1),
                              image),
        "mamba": lambda: (made("MambaForCausalLM", state_size=8, **text), tokens),
        "unet3d": lambda: (unet3d(), {"x": torch.randn(1, 1, 8, 12, 16)}),
        "bloom": lambda: (made("BloomForCausalLM", vocab_size=200, hidden_size=64, n_layer=3, n_head=4,
                               initializer_range=0.08), padded),
        "wav2vec2": lambda: (made("Wav2Vec2ForCTC", num_attention_heads=4, intermediate_size=96, conv_dim=[24] * 3,
                                  conv_stride=[5, 2, 2], conv_kernel=[10, 3, 3], num_conv_pos_embeddings=16,
                                  num_conv_pos_embedding_groups=4, **text), {"input_values": torch.randn(1, 800)}),
        "mixtral": lambda: (made("MixtralForCausalLM", num_attention_heads=4, num_key_value_heads=2,
                                 intermediate_size=96, num_local_experts=4, experts_implementation="eager", **text),
                            padded),
        "mobilevit": lambda: (made("MobileViTV2ForImageClassification", width_multiplier=0.25, n_attn_blocks=[1] * 3,
                                   num_labels=10, initializer_range=0.1), {"pixel_values": torch.randn(2, 3, 64, 64)})}
    model, inputs = networks[name]()
    for module in model.modules():
        if isinstance(module, nn.BatchNorm2d):
            module.momentum = 1.0
    with torch.no_grad():
        model.train(any(isinstance(module, nn.BatchNorm2d) for module in model.modules()))(**inputs)
    return model.eval(), inputs


def plant(fault: str, module: Any) -> None:
    """Each fault is as a converter or a kernel might make it."""
    weight = module.weight.data
    features = -1 if isinstance(module, nn.Linear) else 1

    def late(values: Any) -> Any:
        axis = -2 if features == -1 else -1
        half = values.shape[axis] // 2
        return torch.cat([values.narrow(axis, 0, half), values.roll(1, axis).tensor_split([half], axis)[1]], axis)

    changes: dict[str, Callable[[Any], Any]] = {
        "gain": lambda values: values * 1.1,
        "offset": lambda values: values + 0.2 * values.std(),
        "clip": lambda values: values.clamp(max=float(values.mean() + values.std())),
        "halves": lambda values: values.roll(values.shape[features] // 2, features),
        "late": late}
    if fault == "feature":
        weight[len(weight) // 3] *= 1.5
    elif fault == "4bit":
        step = weight.abs().max() / 7
        weight.copy_((weight / step).round() * step)
    else:
        module.register_forward_hook(lambda _module, _inputs, output: changes[fault](output))


def layers_of(model: Any, inputs: dict[str, Any], precision: str, path: Path) -> dict[str, Any]:
    kind = getattr(torch, precision)
    cast = {key: value.to(kind) if torch.is_tensor(value) and value.is_floating_point() else value
            for key, value in inputs.items()}
    assay_dump.dump(model.to(kind), path, **cast)
    return dict(torch.load(path))


def as_another_runtime(layers: dict[str, Any], naming: str, chance: random.Random) -> dict[str, Any]:
    if naming == NAMINGS[0]:
        return layers
    kept = list(layers.values())
    if naming == NAMINGS[2]:
        kept = [values for place, values in enumerate(kept) if place in (0, len(kept) - 1) or chance.random() > 1 / 3]
        if not any(values.dim() == 3 for values in kept):
            kept = [values.movedim(1, -1).contiguous() if values.dim() > 3 else values for values in kept]
    return {f"node_{number}": values for number, values in zip(chance.sample(range(1000, 9999), len(kept)), kept)}


def write_cases(name: str, folder: Path) -> None:
    """The reference is worked out in float64, so that a sound float32 candidate differs by its rounding."""
    folder.mkdir(parents=True, exist_ok=True)
    torch.manual_seed(0)
    torch.set_num_threads(1)
    chance = random.Random(name)
    model, inputs = network(name)
    reference = layers_of(copy.deepcopy(model), inputs, "float64", folder / "reference.pt")
    torch.save({key: values.float() if values.is_floating_point() else values for key, values in reference.items()},
               folder / "reference.pt")
    sites = [key for key, module in model.named_modules() if key in reference and reference[key].dim() > 2 and
             reference[key].shape[-2] > 1 and isinstance(module, (nn.Linear, nn.Conv1d, nn.Conv2d, nn.Conv3d)) and
             "weight" in dict(module.named_parameters()) and key != "lm_head"]
    cases = []
    for precision in PRECISIONS:
        for fault in ("sound", "feature", "gain", "offset", "clip", "halves", "late", "4bit", "input"):
            candidate, given, site = copy.deepcopy(model), dict(inputs), None
            if fault == "input":
                site = next(iter(inputs))
                given[site] = given[site].flip(-1)
            elif fault != "sound":
                site = chance.choice(sites)
                plant(fault, candidate.get_submodule(site))
            layers = layers_of(candidate, given, precision, folder / "run.pt")
            for number, naming in enumerate(NAMINGS):
                file = f"{precision}-{fault}-{number}.pt"
                torch.save(as_another_runtime(layers, naming, chance), folder / file)
                cases.append({"file": file, "precision": precision, "names": naming, "fault": fault, "layer": site})
    (folder / "run.pt").unlink()
    (folder / "cases.json").write_text(json.dumps(cases))
