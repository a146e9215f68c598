"""Weighs the looks at a card's corners and at all of it: is it there, and which is it?"""

from dataclasses import dataclass

import cv2
import numpy as np

from ..network import softmax
from ..pictures import Array
from . import quads
from .looks import FACE_DOWN, INDEX, NO_INDEX, NOTHING, Look
from .outlines import Outline
from .readings import BACK, RANKS, SUITS

POSSIBLE, LIKELY = 0.2, 0.5  # Presences: enough for a doubt, and for a card.
_SLIP = 0.002  # No one look is trusted further than this.


@dataclass(frozen=True)
class Sighting:
    """`presence` is the belief that a card is there, and `legibility` that its name is right."""

    name: str
    quad: Array
    presence: float
    legibility: float
    outline: Outline
    whole: Look


def sighted(outline: Outline, whole: Look) -> Sighting:
    corners = list(outline.corners.values())
    say = 0.3 + 0.9 * whole.in_sight  # A look at all of a covered card mostly sees others.
    votes = [(look, 1.0) for look in corners] + [(whole, say)]
    sides = sum(
        weight * np.log(_SLIP + np.array([look.kinds[FACE_DOWN], look.kinds[NO_INDEX:].sum()]))
        for look, weight in votes
    )
    down, up = softmax(np.asarray(sides))
    if down > up:
        name, legibility = BACK, down
    else:
        naming = [(look, w * (look.kinds[INDEX] + 0.4 * look.kinds[NO_INDEX])) for look, w in votes]
        ranks = softmax(np.sum([w * np.log(look.ranks + _SLIP) for look, w in naming], 0))
        suits = softmax(np.sum([w * np.log(look.suits + _SLIP) for look, w in naming], 0))
        name = RANKS[ranks.argmax()] + SUITS[suits.argmax()]
        legibility = up * ranks.max() * suits.max()
    odds = sum(_log_odds(look) * (0.4 + 0.5 * look.kinds[INDEX]) for look in corners)
    odds += 1.2 * _log_odds(whole) - 4
    presence = 1 / (1 + np.exp(-odds))
    return Sighting(name, outline.quad, float(presence), float(legibility), outline, whole)


def _log_odds(look: Look) -> float:
    return float(np.log((1 - look.kinds[NOTHING] + _SLIP) / (look.kinds[NOTHING] + _SLIP)))


def without_echoes(seen: list[Sighting]) -> list[Sighting]:
    """A corner that was not joined to the rest of its card must not count as another."""
    kept: list[Sighting] = []
    for one in sorted(seen, key=lambda s: (-len(s.outline.corners), -s.presence)):
        if one.presence > POSSIBLE and not any(_echoes(one, other) for other in kept):
            kept.append(one)
    return kept


def _echoes(one: Sighting, other: Sighting) -> bool:
    shared = cv2.intersectConvexConvex(*(s.quad.astype(np.float32) for s in (one, other)))[0]
    share = shared / max(quads.signed_area(one.quad), 1)
    if one.name == BACK:
        return bool(share > 0.93)
    has_index = any(look.kinds[INDEX] > 0.5 for look in one.outline.corners.values())
    return bool(share > (0.5 if one.name == other.name else 0.93 if has_index else 0.8))
