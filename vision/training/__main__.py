"""Rebuilds the dice models: `python -m vision.training WORK_FOLDER`."""

import argparse
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path

import cv2
import torch
from torch import nn

from .common import shipped
from .common.fit import Loss, batches, fit
from .common.models import MODELS, export_for_crops, export_for_pictures
from .dice import dataset, losses, networks
from .dice.scenes import Scene


@dataclass(frozen=True)
class Plan:
    """How one network is trained. Each sort of scene has so many shards, counted so often."""

    build: Callable[[], nn.Module]
    steps: int
    rate: float
    scenes: dict[str, tuple[int, int]] = field(default_factory=dict)


_ALL = {
    "pips": (10, 2),
    "aces": (7, 2),
    "numerals": (12, 1),
    "clutter": (5, 2),
    "handfuls": (15, 2),
    "pools": (5, 2),
    "cups": (2, 3),
}
_PIPS = _ALL | {"clutter": (5, 3), "pools": (2, 1)}
_NUMERALS = {"numerals": (27, 1), "handfuls": (15, 1)}
# The finder comes first, since its mistakes are lessons for the next two.
PLANS = {
    "finder": Plan(networks.DetectorNet, 40_000, 2e-3, _ALL),
    "faces": Plan(networks.PipsNet, 45_000, 2e-3, _PIPS),
    "shapes": Plan(
        networks.ShapesNet, 40_000, 2.5e-3, _ALL | _NUMERALS | {"pips": (5, 1), "aces": (4, 1)}
    ),
    "glyphs": Plan(networks.GlyphsNet, 35_000, 2.5e-3, _NUMERALS),
    "colours": Plan(networks.ColoursNet, 4_000, 4e-3),
}


def train(name: str, work: Path, options: argparse.Namespace) -> None:
    plan, seed, scale = PLANS[name], options.seed, options.scale
    scenes: list[Scene] = []
    for sort, (shards, weight) in plan.scenes.items():
        for number in range(math.ceil(shards * scale)):
            scenes += dataset.shard(work, seed, sort, number) * weight
    torch.manual_seed(seed)
    network, steps = plan.build(), math.ceil(plan.steps * scale)
    loss = _loss(name, scenes, steps, seed)
    if options.further:
        shipped.load(network, name, loss)
    fit(network, loss, steps, plan.rate, seed, work / f"{name}.pt")
    path = options.out / f"{name}.onnx"
    if name in ("finder", "colours"):
        samples = [scene.picture for scene in scenes[:: max(len(scenes) // 200, 1)]]
        export_for_pictures(network, path, samples)
    else:
        export_for_crops(network, batches(network, loss), path)


def _loss(name: str, scenes: list[Scene], steps: int, seed: int) -> Loss:
    match name:
        case "finder":
            return losses.finder_loss(scenes)
        case "faces":
            return losses.faces_loss(scenes, losses.false_finds(scenes[::2]))
        case "shapes":
            return losses.shapes_loss(scenes, losses.false_finds(scenes[::2]))
        case "glyphs":
            return losses.glyphs_loss(scenes)
    return losses.colours_loss(2 * steps, seed)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m vision.training", description=__doc__)
    parser.add_argument("work", type=Path, help="for scenes and checkpoints; a stopped run goes on")
    parser.add_argument("--out", type=Path, default=MODELS, help="where the models go")
    parser.add_argument("--only", nargs="+", choices=PLANS, default=list(PLANS))
    parser.add_argument("--further", action="store_true", help="start from the shipped weights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--scale", type=float, default=1, help="below 1 for a quick trial")
    parser.add_argument("--threads", type=int, default=1)
    options = parser.parse_args()

    cv2.setNumThreads(1)
    torch.set_num_threads(options.threads)
    work = options.work / f"seed-{options.seed}-scale-{options.scale:g}"
    work.mkdir(parents=True, exist_ok=True)
    for name in options.only:
        train(name, work, options)


if __name__ == "__main__":
    main()
