"""Weighs the looks at a card's corners and at all of it: is it there, and which is it?"""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from ..common.network import softmax
from ..common.pictures import Array
from . import quads
from .classifier import FACE_DOWN, INDEX, NO_INDEX, NOTHING, Prediction
from .outlines import Outline
from .readings import BACK, RANKS, SUITS

POSSIBLE, LIKELY = 0.2, 0.5  # Presences: enough for a doubt, and for a card.
ONLY_A_DOUBT = -0.5  # The evidence of what is possible, but not likely.
_SLIP = 0.002  # No one look is trusted further than this.
_DISPUTED = 0.8  # The most legibility of a name that one good look flatly denies.


@dataclass(frozen=True)
class Candidate:
    """`evidence` is the log odds that a card is there, and `legibility` the belief in its name."""

    name: str
    evidence: float
    legibility: float
    outline: Outline
    whole: Prediction

    @cached_property
    def quad(self) -> Array:
        return self.outline.quad.astype(np.float32)

    @cached_property
    def middle(self) -> list[float]:
        return [float(each) for each in self.quad.mean(0)]

    @cached_property
    def width(self) -> float:
        return float(quads.width(self.quad))

    @cached_property
    def presence(self) -> float:
        return float(1 / (1 + np.exp(-self.evidence)))

    @property
    def truer_quad(self) -> Array:
        """With the corners that were not seen placed by the look at the whole card."""
        is_seen = np.array([k in self.outline.corners for k in range(4)])
        return np.where(is_seen[:, None], self.quad, self.whole.quad)

    @property
    def is_on_top(self) -> bool:
        return len(self.outline.corners) >= 3 and self.whole.in_sight > 0.85

    @property
    def is_plain(self) -> bool:
        """No further look would change it."""
        return self.is_on_top and self.presence * self.legibility > 0.97

    def overlap(self, other: "Candidate") -> float:
        """As a share of this one."""
        return cv2.intersectConvexConvex(self.quad, other.quad)[0] / (quads.ASPECT * self.width**2)

    def ratio(self, other: "Candidate") -> float:
        """Of the greater width to the less."""
        return max(self.width / other.width, other.width / self.width)

    def hides(self, quad: Array) -> bool:
        """Whether the corner that starts this quad would lie on or under this card."""
        tip = quad[0] + np.array(quads.TIP) @ (quad[[1, 3]] - quad[0])
        return cv2.pointPolygonTest(self.quad, tip.tolist(), False) >= 0


def candidate_from(outline: Outline, whole: Prediction) -> Candidate:
    corners = list(outline.corners.values())
    # A look at all of a covered card mostly sees others.
    say = 0.15 + 0.35 * len(corners) * whole.in_sight
    votes = [(look, 1 - look.kinds[NOTHING]) for look in corners] + [(whole, say)]
    down, up = _pooled(
        [(np.array([v.kinds[FACE_DOWN], v.kinds[NO_INDEX:].sum()]), w) for v, w in votes]
    )
    evidence = sum(log_odds(look) * (0.45 + 0.45 * look.kinds[INDEX]) for look in corners)
    evidence += (0.5 + 0.7 * whole.in_sight) * log_odds(whole)
    if down > up:
        return Candidate(BACK, float(evidence - 2), float(down), outline, whole)
    votes = [(look, w * (look.kinds[INDEX] + 0.3 * look.kinds[NO_INDEX])) for look, w in votes]
    ranks = _pooled([(look.ranks, weight) for look, weight in votes])
    suits = _pooled([(look.suits, weight) for look, weight in votes])
    name, legibility = RANKS[ranks.argmax()] + SUITS[suits.argmax()], up * ranks.max() * suits.max()
    # What can't be read is less likely a card, but what is plainly a card still raises a doubt.
    evidence = max(evidence + 4 * np.log(legibility) - 3, min(evidence - 8, ONLY_A_DOUBT))
    if max(look.kinds[INDEX] for look in corners) < 0.5 and legibility < 0.6:
        evidence = min(evidence, ONLY_A_DOUBT)  # A card with no name to give is only a doubt.
    witnesses = [look for look in corners if look.kinds[INDEX] > 0.9]
    witnesses += [whole] * (whole.in_sight > 0.85)
    if any(look.ranks[ranks.argmax()] * look.suits[suits.argmax()] < 0.01 for look in witnesses):
        legibility = min(legibility, _DISPUTED)
    return Candidate(name, float(evidence), float(legibility), outline, whole)


def _pooled(votes: list[tuple[Array, float]]) -> Array:
    """Looks at one card share their mistakes, so many count for less than their number."""
    logits = np.sum([weight * np.log(chances + _SLIP) for chances, weight in votes], 0)
    return softmax(logits / max(sum(weight for _, weight in votes), 1) ** 0.4)


def log_odds(look: Prediction) -> float:
    return float(np.log((1 - look.kinds[NOTHING] + _SLIP) / (look.kinds[NOTHING] + _SLIP)))
