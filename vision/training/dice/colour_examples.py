"""Renders dice of each named colour, under any light, and cuts examples from them."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from fistful_vision.common.pictures import Array
from fistful_vision.dice import colours
from fistful_vision.dice.readings import COLOURS

from ..common.backgrounds import table
from ..common.lens import photograph
from ..common.paint import any_colour, hsv, vector
from .examples import misplace
from .scenes import STEEPEST, Piece, Scene, Viewpoint, lay, random_styles, random_value
from .solids import SOLIDS
from .styles import dyed

_SIDE = 160
_PLACES = [vector(x, y) * _SIDE / 4.4 for y in (-1, 1) for x in (-1, 1)]
_LIGHTINGS = 4
# The least and the most of each name's hue, in degrees, and of its saturation and value.
_RANGES: dict[str, list[tuple[tuple[float, ...], tuple[float, ...]]]] = {
    "white": [((0, 0, 0.8), (360, 0.1, 1)), ((30, 0, 0.8), (60, 0.3, 1))],
    "grey": [((0, 0, 0.3), (360, 0.12, 0.6))],
    "black": [((0, 0, 0.02), (360, 0.3, 0.18))],
    "red": [((-12, 0.7, 0.4), (11, 1, 1))],
    "orange": [((16, 0.72, 0.8), (37, 1, 1))],
    "brown": [((15, 0.45, 0.22), (38, 0.85, 0.55))],
    "yellow": [((45, 0.55, 0.7), (64, 1, 1))],
    "green": [((78, 0.4, 0.25), (172, 1, 0.9))],
    "blue": [((182, 0.35, 0.3), (246, 1, 1))],
    "purple": [((258, 0.35, 0.3), (302, 1, 0.85))],
    "pink": [((312, 0.25, 0.8), (335, 0.85, 1)), ((330, 0.25, 0.8), (355, 0.55, 1))],
}
_VAGUENESS = 3, 0.03, 0.03  # People differ on where one name ends and the next begins.


def examples(rng: Generator, typefaces: tuple[str, ...]) -> Iterator[tuple[Array, int]]:
    """The crops of one table's dice under several lights, each with its place in `COLOURS`."""
    edge, tilt = rng.uniform(24, 46), rng.uniform(0, 0.4 if rng.random() < 0.7 else 0.8)
    names, pieces = rng.integers(len(COLOURS), size=len(_PLACES)).tolist(), []
    kinds = random_styles(rng, 0.6, tilt, typefaces, grey=False)
    for name, place, kind in zip(names, _PLACES, kinds, strict=False):
        style = dyed(rng, kind, _body(rng, COLOURS[name]))
        if rng.random() < 0.3:  # Six of these cover most of a face.
            style = replace(style, pip_radius=rng.uniform(0.24, 0.3), six_spread=(0.43, 0.58))
        half = edge / SOLIDS[style.solid].edge
        pieces.append(Piece(style, random_value(rng, style), place, half, rng.uniform(0, 7)))
    ground, _ = table(rng, _SIDE, edge, any_colour(rng) if rng.random() < 0.6 else None)
    things, marks = lay(rng, ground, pieces, Viewpoint(tilt, 0, 0.1), STEEPEST)
    for _ in range(_LIGHTINGS):
        scene = Scene(
            photograph(rng, ground, edge * rng.uniform(0.3, 1)), things, marks, upright=False
        )
        for name, (x, y, size) in zip(names, things[:, :3].tolist(), strict=True):
            place, warp, _ = misplace(rng, (scene, x, y, size))
            yield colours.cut(scene.picture, *place, warp), name


def _body(rng: Generator, name: str) -> Array:
    ranges = _RANGES[name]
    least, most = ranges[rng.integers(len(ranges))]
    hue, *rest = rng.normal(rng.uniform(least, most), _VAGUENESS)
    return hsv(hue / 360, *np.clip(rest, 0, 1))
