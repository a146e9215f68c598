"""A close look at a corner, or at a whole card, turned upright."""

import math
from dataclasses import dataclass

import cv2
import numpy as np

from ..common.network import Network, softmax
from ..common.pictures import Array, halved
from .quads import SQUARE, signed_area
from .readings import RANKS, SUITS

NOTHING, FACE_DOWN, NO_INDEX, INDEX = range(4)  # What a look may show.
# The columns of a network's answer.
KIND = slice(0, 4)
RANK = slice(KIND.stop, KIND.stop + len(RANKS))
SUIT = slice(RANK.stop, RANK.stop + len(SUITS))
SHIFT = slice(SUIT.stop, SUIT.stop + 8)
IN_SIGHT = SHIFT.stop
SHIFT_UNIT = 0.1
_GRAIN = 6  # Grey levels added to a crop's contrast, lest grain be taken for print.


class Pyramid:
    """A picture, and the smaller copies that big cards are sampled from without aliasing."""

    def __init__(self, picture: Array) -> None:
        self._levels = [picture]
        self.size = picture.shape[1], picture.shape[0]

    def part(self, box: Array, scale: float) -> tuple[Array, Array]:
        """What lies between two opposite corners, at this scale, and where exactly those are."""
        level = self._level(max(0, math.floor(math.log2(1.25 / scale))))
        shrunk = np.divide(level.shape[1::-1], self.size)
        start = np.minimum(box[0] * shrunk, np.subtract(level.shape[1::-1], 1)).astype(int)
        end = np.maximum(np.rint(box[1] * shrunk).astype(int), start + 1)
        size = np.maximum(np.rint((end - start) / shrunk * scale), 1).astype(int)
        pixels = cv2.resize(level[start[1] : end[1], start[0] : end[0]], size.tolist())
        return pixels, np.array([start, end]) / shrunk

    def sample(self, place: Array, size: tuple[int, int]) -> Array:
        """`place` maps the crop's column and row to the picture's, from their top left corners."""
        (a, b, x), (c, d, y) = place.tolist()
        step = math.sqrt(abs(a * d - b * c))
        depth = max(0, math.floor(math.log2(max(step, 1) / 1.1)))
        fineness = 2 if step / 2**depth > 1.1 else 1
        level = self._level(depth)
        across, down = level.shape[1] / self.size[0], level.shape[0] / self.size[1]
        a, b, c, d = (part / fineness for part in (a * across, b * across, c * down, d * down))
        x, y = x * across + (a + b - 1) / 2, y * down + (c + d - 1) / 2
        crop = cv2.warpAffine(
            level,
            np.array([(a, b, x), (c, d, y)]),
            (size[0] * fineness, size[1] * fineness),
            flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
            borderMode=cv2.BORDER_REPLICATE,
        )
        return cv2.resize(crop, size, interpolation=cv2.INTER_AREA)

    def _level(self, depth: int) -> Array:
        while len(self._levels) <= depth:
            self._levels.append(halved(self._levels[-1]))
        return self._levels[depth]


@dataclass(frozen=True)
class Window:
    """The part of a card that a network sees, in shares of its short and long edges."""

    model: str
    columns: int
    rows: int
    start: tuple[float, float]
    end: tuple[float, float]
    frame: Array  # Times a quad, gives its first corner, its short edge and its long edge.

    def crops(self, picture: Pyramid, quads: Array) -> Array:
        """Never mirrored. A fourth channel says whether the quad starts on the left or right."""
        (left, top), (right, bottom) = self.start, self.end
        way = np.where(signed_area(quads) > 0, 1, -1)[:, None]
        start, short, long = (self.frame @ quads).transpose(1, 0, 2)
        steps = short * way * (right - left) / self.columns, long * (bottom - top) / self.rows
        corners = start + np.where(way > 0, left, right) * short + top * long
        planes = np.empty((len(quads), 4, self.rows, self.columns), np.float32)
        planes[:, 3] = way[..., None]
        for crop, place in zip(planes, np.dstack([*steps, corners]), strict=True):
            pixels = picture.sample(place, (self.columns, self.rows))
            mean, spread = (each.item() for each in cv2.meanStdDev(pixels.reshape(self.rows, -1)))
            crop[:3] = cv2.split(pixels)
            crop[:3] -= mean
            crop[:3] *= 1 / (spread + _GRAIN)
        return planes.transpose(0, 2, 3, 1)


CORNER = Window(
    "card_corners",
    48,
    64,
    (-0.13, -0.08),
    (0.42, 0.425),
    np.array([(1, 0, 0, 0), (-1, 1, 0, 0), (-1, 0, 0, 1)], np.float32),
)
WHOLE = Window(
    "card_faces",
    64,
    96,
    (-0.11, -0.08),
    (1.11, 1.08),
    np.array([(3, 1, -1, 1), (-2, 2, 2, -2), (-2, -2, 2, 2)], np.float32) / 4,
)


@dataclass(frozen=True)
class Prediction:
    """The chance of each kind, rank and suit, a truer quad, and how much of the card shows."""

    kinds: Array
    ranks: Array
    suits: Array
    quad: Array
    in_sight: float


class CropClassifier:
    def __init__(self, window: Window) -> None:
        self._window, self._network = window, Network(window.model)

    def look(self, picture: Pyramid, quads: Array) -> list[Prediction]:
        if not len(quads):
            return []
        frames = self._window.frame @ quads
        answers = self._network.in_batches(self._window.crops(picture, quads))
        shares = SQUARE + answers[:, SHIFT].reshape(-1, 4, 2) * SHIFT_UNIT
        truer = frames[:, :1] + shares @ frames[:, 1:]
        kinds, ranks, suits = (softmax(answers[:, part]) for part in (KIND, RANK, SUIT))
        in_sight = answers[:, IN_SIGHT].clip(0, 1).tolist()
        return [
            Prediction(*each) for each in zip(kinds, ranks, suits, truer, in_sight, strict=True)
        ]
