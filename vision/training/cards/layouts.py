"""How cards lie on a table. Places are in card widths, and later cards lie on earlier ones."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.random import Generator

from fistful_vision.cards.readings import BACK, RANKS, SUITS

from ..common.paint import log_uniform

NAMES = tuple(rank + suit for suit in SUITS for rank in RANKS)
JOKER = "joker"
MOST_CARDS = 24


class Laid(NamedTuple):
    name: str
    x: float
    y: float
    angle: float = 0  # Clockwise, in radians.
    under: int = 0  # How many more are stacked beneath it.


def layout(rng: Generator, reach: float) -> list[Laid]:
    """Groups of cards within about `reach` of the middle."""
    laid: list[Laid] = []
    tidy, turn = rng.random() < 0.4, rng.uniform(0, 2 * np.pi)
    if rng.random() < 0.3:
        turn = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.03)
    down = rng.choice([0, 0.15, 0.3, 1], p=[0.25, 0.25, 0.3, 0.2])
    countdowns = 3 if reach > 1.8 and rng.random() < 0.4 else 0
    for attempt in range(rng.choice([0, 1, 4, 12, 25], p=[0.05, 0.07, 0.18, 0.4, 0.3])):
        make = _countdown if attempt < countdowns else _GROUPS[rng.integers(len(_GROUPS))]
        group = make(rng, down)
        angle = turn + rng.normal(0, 0.04) if tidy or not attempt else rng.uniform(0, 2 * np.pi)
        places = np.array([complex(card.x, card.y) for card in group])
        spot = complex(*rng.uniform(-reach, reach, 2)) * (0.9 if attempt else 0.5)
        places = (places - places.mean()) * np.exp(1j * angle) + spot
        others = np.array([complex(card.x, card.y) for card in laid])
        if laid and np.abs(places[:, None] - others).min() < rng.uniform(1.25, 1.8):
            continue
        laid += [
            card._replace(x=place.real, y=place.imag, angle=card.angle + angle)
            for card, place in zip(group, places, strict=True)
            if max(abs(place.real), abs(place.imag)) < reach + 0.6
        ]
    return laid[:MOST_CARDS]


def _name(rng: Generator, down: float) -> str:
    if rng.random() < down:
        return BACK
    return JOKER if rng.random() < 0.012 else NAMES[rng.integers(len(NAMES))]


def _single(rng: Generator, down: float) -> list[Laid]:
    return [Laid(_name(rng, down), 0, 0)]


def _pile(rng: Generator, down: float) -> list[Laid]:
    return [Laid(_name(rng, 0.4 + down), 0, 0, under=int(rng.integers(2, 9)))]


def _row(rng: Generator, down: float) -> list[Laid]:
    step = (rng.uniform(0.17, 0.5), rng.uniform(0.4, 1), rng.uniform(1, 1.3))[rng.integers(3)]
    sloppy, way = log_uniform(rng, 0.004, 0.08), rng.choice([1, 1, -1])
    xs = np.cumsum(step + rng.normal(0, min(sloppy, step / 7), rng.integers(2, 10)))
    return [Laid(_name(rng, down), way * x, *rng.normal(0, sloppy, 2)) for x in xs]


def _countdown(rng: Generator, down: float) -> list[Laid]:
    """A long overlapping row, mostly of backs, that has had cards taken from it and nudged."""
    count, down = rng.integers(6, 15), max(down, rng.choice([0.5, 1, 1]))
    steps = rng.uniform(0.25, 0.85) * (rng.uniform(0.8, 1.2, count) + (rng.random(count) < 0.12))
    sloppy = log_uniform(rng, 0.015, 0.07) * np.where(rng.random(count) < 0.12, 3.5, 1)
    xs = steps.cumsum() * rng.choice([1, 1, -1])
    places = zip(xs, *rng.normal(0, sloppy, (2, count)), strict=True)
    return [Laid(_name(rng, down), *place) for place in places]


def _grid(rng: Generator, down: float) -> list[Laid]:
    gap, sloppy = log_uniform(rng, 0.01, 0.4), log_uniform(rng, 0.004, 0.04)
    return [
        Laid(_name(rng, down), *rng.normal((x * (1 + gap), y * (1.5 + gap), 0), sloppy))
        for x, y in np.ndindex(rng.integers(2, 5), rng.integers(1, 4))
    ]


def _fan(rng: Generator, down: float) -> list[Laid]:
    count, down = rng.choice([2, 2, 2, 3, 4, 5, 7]), float(rng.random() < down)
    pivot = complex(rng.uniform(-0.5, 0.2), rng.uniform(0.1, 1.3))
    step = rng.uniform(0.15, 0.85 if count < 4 else 0.33) * rng.choice([1, 1, -1])
    angles = np.cumsum(step * rng.uniform(0.8, 1.2, count))
    places = -pivot * np.exp(1j * angles)
    return [Laid(_name(rng, down), p.real, p.imag, a) for p, a in zip(places, angles, strict=True)]


def _column(rng: Generator, down: float) -> list[Laid]:
    """As in a game of patience."""
    names = [BACK] * (rng.integers(1, 7) if rng.random() < 3 * down else 0)
    names += [_name(rng, 0) for _ in range(rng.integers(1, 6))]
    close, wide, sloppy = rng.uniform(0.11, 0.35), rng.uniform(0.25, 0.6), rng.uniform(0.005, 0.04)
    steps = [(close if name == BACK else wide) * rng.uniform(0.8, 1.2) for name in names]
    return [
        Laid(name, rng.normal(0, sloppy), y, rng.normal(0, sloppy))
        for name, y in zip(names, np.cumsum([0, *steps[:-1]]), strict=True)
    ]


def _heap(rng: Generator, down: float) -> list[Laid]:
    count, askew = rng.choice([2, 2, 3, 4]), rng.choice([0.1, 0.3, 1.5])
    steps = rng.uniform(0.25, 1.1, count) * np.exp(1j * rng.uniform(0, 2 * np.pi, count))
    return [Laid(_name(rng, down), p.real, p.imag, rng.normal(0, askew)) for p in steps.cumsum()]


_GROUPS: tuple[Callable[[Generator, float], list[Laid]], ...] = (
    *(_single, _row, _fan) * 3,
    *(_heap, _heap, _column, _column, _grid, _pile),
)
