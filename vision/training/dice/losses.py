"""Each network's batches and loss."""

from collections.abc import Callable

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor, nn
from torch.nn import functional

from fistful_vision.common.network import Network
from fistful_vision.dice import detector, pips, shapes
from fistful_vision.dice.labels import GLYPHS, SHAPES
from fistful_vision.dice.pips import CLASSES, NOTHING

from ..common import fonts
from ..common.fit import Loss, run
from ..common.models import normalise
from . import colour_examples, examples, numeral_examples
from .examples import Place
from .scenes import SIDE, Scene

FINDER_BATCH, FACES_BATCH, SHAPES_BATCH, GLYPHS_BATCH = 48, 128, 128, 192
COLOURS_BATCH = 256


def finder_loss(scenes: list[Scene]) -> Loss:
    def loss(network: nn.Module, rng: Generator) -> Tensor:
        picks = rng.integers(len(scenes), size=FINDER_BATCH)
        windows, maps = zip(*(examples.finder_example(rng, scenes[i]) for i in picks), strict=True)
        answer = run(network, normalise(np.array(windows)))
        wanted = torch.from_numpy(np.array(maps))
        on_die = wanted[:, 0]
        wrong = functional.binary_cross_entropy_with_logits(answer[:, 0], on_die, reduction="none")
        off = (answer[:, 1:] - wanted[:, 1:4]).abs() * torch.tensor([0.5, 0.5, 1.5]).view(3, 1, 1)
        return ((wrong * wanted[:, 4]).sum() + (off.sum(1) * on_die).sum()) / (on_die.sum() + 1)

    return loss


def false_finds(scenes: list[Scene]) -> list[Place]:
    """Where the shipped finder sees dice that are not there, which the others must refuse."""
    finder, places = Network("finder"), []
    for i, scene in enumerate(scenes):
        side = (128, 192, 256)[i % 3]
        picture = cv2.resize(scene.picture, (side, side), interpolation=cv2.INTER_AREA)
        rows = detector.decode(finder(picture[None])[0])
        found = (rows[detector.distinct(rows), :3] * SIDE / side).tolist()
        places += [
            (scene, x, y, edge) for x, y, edge in found if examples.is_empty(scene, x, y, edge)
        ]
    return places


def _picker(
    scenes: list[Scene], false: list[Place], empty: float
) -> Callable[[Generator], tuple[Place, int | None]]:
    """Picks a die and its row, or about `empty` of the time a place with none."""
    dice = examples.die_places(scenes)

    def pick(rng: Generator) -> tuple[Place, int | None]:
        choice = rng.random() / empty
        if choice < 0.55 and false:
            return false[rng.integers(len(false))], None
        if choice < 1 and (place := examples.empty_place(rng, scenes[rng.integers(len(scenes))])):
            return place, None
        return dice[rng.integers(len(dice))]

    return pick


def faces_loss(scenes: list[Scene], false: list[Place]) -> Loss:
    pick = _picker(scenes, false, 0.28)

    def loss(network: nn.Module, rng: Generator) -> Tensor:
        batch = [examples.face_example(rng, *pick(rng)) for _ in range(FACES_BATCH)]
        crops, labels = zip(*batch, strict=True)
        answer = run(network, pips.prepare(np.array(crops))).flatten(1)
        wanted = torch.from_numpy(np.array(labels))
        face = wanted[:, 0].long()
        off = (answer[:, CLASSES:] - wanted[:, 1:]).abs().sum(1) * (face != NOTHING)
        return (
            functional.cross_entropy(answer[:, :CLASSES], face, label_smoothing=0.005) + off.mean()
        )

    return loss


def shapes_loss(scenes: list[Scene], false: list[Place]) -> Loss:
    pick = _picker(scenes, false, 0.26)
    count = len(SHAPES)
    care = torch.tensor([0.7, 0.7, 2, 2.5, 2.5]).view(5, 1)

    def loss(network: nn.Module, rng: Generator) -> Tensor:
        batch = [numeral_examples.shape_example(rng, *pick(rng)) for _ in range(SHAPES_BATCH)]
        crops, labels, maps = map(np.array, zip(*batch, strict=True))
        answer = run(network, pips.prepare(crops))
        wanted, wanted_maps = torch.from_numpy(labels), torch.from_numpy(maps)
        shape = wanted[:, 0].long()
        wrong = functional.cross_entropy(answer[:, :count], shape, label_smoothing=0.005)
        off = (answer[:, count : count + 3] - wanted[:, 1:]).abs().sum(1) * (shape > 0)
        found = answer[:, count + 3 :].view(SHAPES_BATCH, shapes.MAPS, -1)
        lost = functional.cross_entropy(found[:, 0], wanted_maps[:, 0])
        askew = ((found[:, 1:] - wanted_maps[:, 1:-1]).abs() * care).sum(1) * wanted_maps[:, -1]
        return wrong + 1.5 * off.mean() + lost + askew.sum(1).mean()

    return loss


def glyphs_loss(scenes: list[Scene]) -> Loss:
    legible = [numeral_examples.legible(scene) for scene in scenes]
    marks, weights = (np.concatenate(part) for part in zip(*legible, strict=True))
    owners = np.repeat(np.arange(len(scenes)), [len(own) for own, _ in legible])
    # Low numbers are on every die. The rare glyphs must be learned as well.
    glyph = marks[:, 8].astype(int)
    ladder = np.cumsum(weights / np.sqrt(np.bincount(glyph, weights))[glyph])
    count = len(GLYPHS)

    def loss(network: nn.Module, rng: Generator) -> Tensor:
        picks = np.searchsorted(ladder, rng.random(GLYPHS_BATCH) * ladder[-1])
        batch = [
            numeral_examples.glyph_example(rng, scenes[owners[i]], marks[i] if n % 20 else None)
            for n, i in enumerate(picks)
        ]
        crops, labels = map(np.array, zip(*batch, strict=True))
        answer, wanted = run(network, pips.prepare(crops)).flatten(1), torch.from_numpy(labels)
        turns = wanted[:, count:-3]
        wrong = functional.cross_entropy(answer[:, :count], wanted[:, :count])
        turned = functional.cross_entropy(answer[:, count:-3], turns)
        off = (answer[:, -3:] - wanted[:, -3:]).abs().sum(1) * turns.sum(1)
        return wrong + 0.5 * turned + off.mean()

    return loss


def colours_loss(tables: int, seed: int) -> Loss:
    maker, typefaces = np.random.default_rng(seed), fonts.installed()
    made = [each for _ in range(tables) for each in colour_examples.examples(maker, typefaces)]
    crops, names = map(np.array, zip(*made, strict=True))

    def loss(network: nn.Module, rng: Generator) -> Tensor:
        picks = rng.integers(len(crops), size=COLOURS_BATCH)
        turned = np.rot90(crops[picks], int(rng.integers(4)), (1, 2))
        answer = run(network, normalise(np.ascontiguousarray(turned))).flatten(1)
        return functional.cross_entropy(answer, torch.from_numpy(names[picks]))

    return loss
