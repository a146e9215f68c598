"""Rebuilds the card models: `python -m vision.training.cards WORK_FOLDER`."""

import argparse
import time
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn

from fistful_vision.cards.classifier import CORNER, WHOLE

from ..common.models import MODELS, export_for_crops, export_for_pictures
from ..common.optimiser import Optimiser
from . import assets, losses, networks
from .batches import Batch
from .pool import ScenePool

_FINDER = "card_finder"
_CROPS = ((CORNER, 14), (WHOLE, 5))  # From each scene.
_BATCH = 16  # Scenes.
_REPORT_EVERY = 60  # Seconds.


def train(trained: dict[str, nn.Module], pool: ScenePool, options: argparse.Namespace) -> None:
    """All three learn together, since the finder's mistakes are lessons for the other two."""
    optimisers = {name: Optimiser(network) for name, network in trained.items()}
    rng, began = np.random.default_rng(options.seed), time.monotonic()
    recent: dict[str, list[float]] = defaultdict(list)

    def learn(name: str, loss: Tensor, rate: float) -> None:
        loss.backward()
        optimisers[name].step(rate)
        trained[name].zero_grad()
        recent[name].append(loss.item())

    def look(batch: Batch, false: Tensor, rate: float) -> None:
        for window, each in _CROPS:
            loss = losses.look_loss(trained[window.model], window, batch, false, each)
            learn(window.model, loss, rate)

    with ThreadPoolExecutor(1) as second_core:
        steps, reported, looking = 0, began, None
        while (done := (time.monotonic() - began) / 60 / options.minutes) < 1:
            batch, steps = Batch(rng, pool.draw(rng, _BATCH)), steps + 1
            rate = options.rate * min(steps / 100, 1, (1 - done) / 0.7 + 0.01)
            loss, false = losses.finder_loss(trained[_FINDER], batch, rng)
            learn(_FINDER, loss, rate)
            if looking:
                looking.result()
            if time.monotonic() > reported + _REPORT_EVERY:
                means = ", ".join(f"{name} {np.mean(each):.3f}" for name, each in recent.items())
                print(f"{done:.0%}: {pool.drawn} scenes. Losses: {means}", flush=True)
                _save(trained, options.work)
                recent.clear()
                reported = time.monotonic()
            looking = second_core.submit(look, batch, false, rate)
        if looking:
            looking.result()
    _save(trained, options.work)


def export(trained: dict[str, nn.Module], pool: ScenePool, out: Path) -> None:
    rng = np.random.default_rng(0)
    samples = pool.draw(rng, 64)
    export_for_pictures(trained[_FINDER], out / f"{_FINDER}.onnx", [each[0] for each in samples])
    batch = Batch(rng, samples)
    scenes, things, corners = batch.showing.nonzero()[::3].T
    for window, _ in _CROPS:
        crops = batch.crops(window, scenes, batch.quads[scenes, things, corners]).numpy()
        export_for_crops(trained[window.model], [crops], out / f"{window.model}.onnx")


def _save(trained: dict[str, nn.Module], work: Path) -> None:
    for name, network in trained.items():
        torch.save(network.state_dict(), work / f"{name}.part")
        (work / f"{name}.part").replace(work / f"{name}.pt")


def _options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="python -m vision.training.cards", description=__doc__)
    parser.add_argument("work", type=Path, help="for letters and weights; a later run goes on")
    parser.add_argument("--out", type=Path, default=MODELS, help="where the models go")
    parser.add_argument("--minutes", type=float, default=240)
    parser.add_argument("--rate", type=float, default=2.5e-3)
    parser.add_argument("--seed", type=int, default=1)
    return parser.parse_args()


def main() -> None:
    options = _options()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(options.seed)
    stock = assets.load(options.work / "typefaces.npz")
    pool = ScenePool(stock, options.seed)

    trained: dict[str, nn.Module] = {_FINDER: networks.DetectorNet()}
    trained |= {window.model: networks.ClassifierNet(window) for window, _ in _CROPS}
    for name, network in trained.items():
        if (saved := options.work / f"{name}.pt").exists():
            network.load_state_dict(torch.load(saved))
        network.to(memory_format=torch.channels_last)
    train(trained, pool, options)
    export(trained, pool, options.out)


if __name__ == "__main__":
    main()
