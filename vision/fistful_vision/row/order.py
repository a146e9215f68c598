"""Puts cards in the order of their row, and pairs those of one rest with those of the next.

Cards here are placed in pixels, so that a distance is the same in any direction.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache

import numpy as np

from ..cards.readings import BACK, Card
from ..common.pictures import Array
from ..common.readings import SURE

_ELONGATED = 4  # The ratio of variances beyond which a layout has a direction of its own.
_OFF_THE_LINE = 0.95  # In card widths, across the row, from one card to the next.
_ABREAST = 0.8  # In card widths, along the row.
_ON_TOP = 0.25  # In card widths.
_SIZES = 1.2  # How much bigger or smaller than usual a slant can make a card look.
UNPAIRED = 1.0  # The cost of a card that left, or came.


def apart(a: Card, b: Card) -> float:
    """How far one middle is from the other, in card widths."""
    return math.hypot(a.x - b.x, a.y - b.y) * 2 / (a.size + b.size)


def of_one_deck(cards: Sequence[Card], known: Sequence[Card] = ()) -> list[Card]:
    """Where cards overlap, the reader may misjudge one's size, or see one twice.

    A face that is `known` to be in the row is believed, even from a glimpse under another.
    """
    faces = {card.name for card in known} - {BACK}
    usual = float(np.median([card.size for card in cards] or 0))
    kept: list[Card] = []
    for seen in sorted(cards, key=lambda card: (_is_plain_face(card), card.confidence))[::-1]:
        card = replace(seen, size=min(max(seen.size, usual / _SIZES), usual * _SIZES))
        under = [other.name for other in kept if apart(card, other) < _ON_TOP]
        is_face = _is_plain_face(card) or card.name in faces
        if not under or (is_face and card.name not in under):
            kept.append(card)
    return kept


def _is_plain_face(card: Card) -> bool:
    return card.name != BACK and card.confidence >= SURE


def in_order(cards: Sequence[Card]) -> list[int]:
    """Their indices as one would read them: along the row, and then line by line."""
    if len(cards) < 2:
        return list(range(len(cards)))
    places = np.array([(card.x, card.y) for card in cards]) / np.median([c.size for c in cards])
    direction = _direction(places)
    along, across = places @ direction, places @ (direction[::-1] * _sideways(direction))
    order: list[int] = np.argsort(along).tolist()
    lines: list[list[int]] = []
    for i in order:
        line = min(lines, key=lambda line: abs(across[line[-1]] - across[i]), default=None)
        if line and abs(across[line[-1]] - across[i]) < _OFF_THE_LINE:
            line.append(i)
        else:
            lines.append([i])
    # A steep curve or a stagger breaks into lines too, but none of its cards is above another.
    stacked = (np.abs(along - along[:, None]) < _ABREAST) & (
        np.abs(across - across[:, None]) > _OFF_THE_LINE
    )
    if not stacked.any():
        return order
    return [i for line in sorted(lines, key=lambda line: across[line].mean()) for i in line]


def _direction(places: Array) -> Array:
    """Rightwards along the row, or downwards if it runs more that way."""
    (least, most), axes = np.linalg.eigh(np.cov(places.T))
    direction = axes[:, 1] if most > _ELONGATED * least else np.array([1.0, 0.0])
    return np.asarray(direction * np.sign(direction[np.abs(direction).argmax()]))


def _sideways(direction: Array) -> tuple[int, int]:
    """Lines follow one another downwards, and columns rightwards."""
    return (-1, 1) if abs(direction[0]) >= abs(direction[1]) else (1, -1)


def pair(
    old: Sequence[int], new: Sequence[int], cost: Callable[[int, int], float]
) -> dict[int, int]:
    """The cheapest pairing, from old to new, that keeps both in order."""

    @cache
    def best(i: int, j: int) -> tuple[float, tuple[tuple[int, int], ...]]:
        if i == len(old) or j == len(new):
            return UNPAIRED * (len(old) - i + len(new) - j), ()
        rest, pairs = best(i + 1, j + 1)
        skipped, others = min(best(i + 1, j), best(i, j + 1))
        paired = rest + cost(old[i], new[j]), ((old[i], new[j]), *pairs)
        return min(paired, (skipped + UNPAIRED, others))

    return dict(best(0, 0)[1])
