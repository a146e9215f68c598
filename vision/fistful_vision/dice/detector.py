"""Finds what may be dice. It errs towards too many, which the face reader then weeds out."""

import math
from collections.abc import Iterator

import cv2
import numpy as np

from ..common.network import Network
from ..common.pictures import Array, crop, halved, shrink
from ..common.readings import WHOLE, Zone

STRIDE = 8  # The model answers for each square of this many pixels.
USUAL_EDGE = 20
SMALLEST_EDGE, LARGEST_EDGE = 10, 36  # What the model finds. A pyramid brings bigger dice in range.
LEAST_SCORE = 0.15
LEAST_SCORE_OF_A_BLANK = 0.015  # A Fudge die's blank face is much like any square.
MOST_CANDIDATES = 120
FINEST_AREA = 1280 * 1280
_USUAL_AREA = 640 * 640
_CHEAP_AREA = 200 * 200
_COARSEST_SIDE = 28
_GRID = 16
_BAND_AREA = 210_000
_OVERLAP = 32
PLAIN = 0.95
_BIG_POOL = 12
_AMPLE_EDGE, _AMPLE_IN_A_POOL = 28, 22


class DieDetector:
    def __init__(self) -> None:
        self._network = Network("finder")

    def find(
        self, picture: Array, least: float = LEAST_SCORE, within: Zone = WHOLE, *, finely: bool
    ) -> Array:
        """Rows of x, y, edge and score, best first. x and y are the middle of a top face.

        Only the part `within` is searched. Unless `finely`, the search is no finer than the dice
        that it first finds need, since dice thrown together are much of a size.
        """
        height, width = picture.shape[:2]
        part = crop(picture, within)
        share = part.shape[0] * part.shape[1] / (height * width)
        usual = shrink(part, math.ceil(_USUAL_AREA * share))
        scale = usual.shape[1] / part.shape[1]
        coarse = [self._search(level, part, least) for level in _pyramid(usual)]
        rows = np.vstack([np.zeros((0, 4), np.float32), *coarse])
        plain = rows[rows[:, 3] > PLAIN]
        edges, zoom = plain[distinct(plain), 2] * scale, 1.0
        if len(edges) >= _BIG_POOL:
            zoom = _AMPLE_IN_A_POOL / np.percentile(edges, 20)
        elif len(edges) and not finely:
            zoom = _AMPLE_EDGE / edges.min()
        if zoom > 0.6:  # Or the next level has done as well.
            level = shrink(usual, round(usual.shape[0] * usual.shape[1] * zoom**2))
            rows = np.vstack([self._search(level, part, least), rows])
        best = rows[np.argsort(-rows[:, 3])[:5]]
        # Where the likeliest dice are barely big enough, others may have been missed.
        if scale < 0.9 and len(best) and np.median(best[:, 2]) * scale < 1.45 * SMALLEST_EDGE:
            finest = shrink(part, math.ceil(FINEST_AREA * share))
            rows = np.vstack([rows, self._search(finest, part, least)])
        corner = round(within.left * width), round(within.top * height), 0, 0
        return np.asarray(rows[distinct(rows)] + corner)

    def _search(self, level: Array, picture: Array, least: float) -> Array:
        rows = decode(self._network.in_bands(level, STRIDE, _GRID, _BAND_AREA, _OVERLAP), least)
        across, down = picture.shape[1] / level.shape[1], picture.shape[0] / level.shape[0]
        return np.asarray(rows * (across, down, across, 1))


def decode(answer: Array, least: float = LEAST_SCORE) -> Array:
    """The model's maps of score, offset and size, as rows."""
    row, column = np.nonzero(answer[0] > math.log(least / (1 - least)))
    if not len(row):
        return np.zeros((0, 4))
    logit, dx, dy, growth = answer[:, row, column]
    x, y = (column + 0.5 + dx) * STRIDE, (row + 0.5 + dy) * STRIDE
    return np.stack([x, y, USUAL_EDGE * np.exp(growth), 1 / (1 + np.exp(-logit))], 1)


def distinct(rows: Array) -> list[int]:
    """The best-scored row of each group that marks one place at one size."""
    kept: list[int] = []
    order = np.argsort(-rows[:, 3], kind="stable")
    while len(order) and len(kept) < MOST_CANDIDATES:
        kept.append(int(order[0]))
        (x, y, edge, _), rest = rows[order[0]], rows[order]
        near = np.hypot(rest[:, 0] - x, rest[:, 1] - y) < 0.45 * edge
        alike = np.abs(np.log(rest[:, 2] / edge)) < 0.5
        order = order[~(near & alike)]
    return kept


def _pyramid(level: Array) -> Iterator[Array]:
    """Ever smaller copies."""
    while min(level.shape[:2]) >= 2 * _COARSEST_SIDE:
        if level.shape[0] * level.shape[1] < _CHEAP_AREA:  # A second chance at dice seen close up.
            yield cv2.resize(level, None, fx=0.7, fy=0.7)
        yield (level := halved(level))
