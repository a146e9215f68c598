"""Reads the playing cards in one picture, and decides whether to be sure."""

import math

import cv2
import numpy as np

from ..common.pictures import Array
from ..common.readings import SURE
from . import detector, quads
from .backs import are_tangled, without_ghosts, without_strays
from .candidates import LIKELY, Candidate
from .classifier import WHOLE, Pyramid
from .duplicates import survivors
from .mask import CardMask
from .readings import BACK, Card, Spread
from .verifier import CardVerifier

_FEWEST_PIXELS = 36  # Across a card that is face up.
_FEWEST_ALONE = 60  # Across a back that no other card vouches for.
_SCRAP, _LEFT_OVER = 0.05, 0.15  # Of a card's area: enough for a closer search, and for a doubt.
_MOST_RETRIES = 24


class CardReader:
    """Holds the models. Not to be shared between threads."""

    def __init__(self) -> None:
        self._detector, self._verifier = detector.CornerDetector(), CardVerifier()

    def read(self, picture: Array) -> Spread:
        """The cards in an eight-bit BGR picture."""
        pyramid = Pyramid(picture)
        found, cover = self._detector.find(pyramid)
        seen = self._verifier.of_corners(pyramid, self._verifier.first_looks(pyramid, found.quads))
        seen = self._search_closely(pyramid, seen, cover)
        corners = found.quads[found.scores > SURE]
        seen = without_strays(without_ghosts(self._try_again(pyramid, seen, cover, corners)))
        cards = sorted((_card(s, pyramid.size) for s in seen if s.presence > LIKELY), key=_across)
        if len(found.quads) >= detector.MOST_CORNERS:
            return Spread(tuple(cards), False, "There are too many cards to read.")
        doubt = _doubt(cards, seen, corners, cover, pyramid.size)
        if any(card.name != BACK for card in cards) and np.ptp(picture[::8, ::8], axis=2).max() < 3:
            doubt = "The picture has no colour, so suits may be mistaken."
        return Spread(tuple(cards), not doubt, doubt)

    def _search_closely(
        self, picture: Pyramid, seen: list[Candidate], cover: CardMask
    ) -> list[Candidate]:
        """Finds more corners where cards are small, or crowded."""
        kept = survivors(seen)
        width = _usual_width(kept, picture.size)
        plain = [s for s in kept if s.is_plain]
        unclear = [s.quad for s in kept if not s.is_plain]
        patches = cover.patches([s.quad for s in plain], unclear, _SCRAP * quads.ASPECT * width**2)
        guesses = self._detector.find_closely(picture, patches, width).quads
        guesses = np.array([quad for quad in guesses if not any(s.hides(quad) for s in plain)])
        if not len(guesses):
            return seen
        old = [look for s in seen if not s.is_plain for look in s.outline.corners.values()]
        new = self._verifier.corners(picture, guesses)
        return plain + self._verifier.of_corners(picture, old + new)

    def _try_again(
        self, picture: Pyramid, seen: list[Candidate], cover: CardMask, corners: Array
    ) -> list[Candidate]:
        """Starts from whole outlines, each both ways: a steep slant makes a long edge short."""
        kept = survivors(seen)
        lone = cover.lone_cards([s.quad for s in kept if s.is_plain])
        lone = (lone + [quads.clockwise(quad) for quad in _unread(corners, kept)])[:_MOST_RETRIES]
        seen = seen + self._verifier.of_cards(picture, lone + [np.roll(q, 1, 0) for q in lone])
        kept = survivors(seen)
        unclear = [s.truer_quad for s in kept if not s.is_plain][:_MOST_RETRIES]
        return survivors(kept + self._verifier.of_cards(picture, unclear))


def _unread(corners: Array, seen: list[Candidate]) -> list[Array]:
    return [quad for quad in corners if not any(s.hides(quad) for s in seen)]


def _usual_width(seen: list[Candidate], size: tuple[int, int]) -> float:
    """With no card to go by, that of one too small to have been found."""
    widths = [s.width for s in seen if s.presence > SURE]
    return float(np.median(widths)) if widths else math.sqrt(math.prod(size)) / 20


def _across(card: Card) -> float:
    return card.x


def _card(seen: Candidate, size: tuple[int, int]) -> Card:
    (x, y), (_, short, long) = (seen.quad.mean(0) / size).clip(0, 1), WHOLE.frame @ seen.quad
    angle = (math.degrees(math.atan2(-long[0], long[1])) + 90) % 180 - 90
    return Card(
        seen.name,
        round(float(x), 4),
        round(float(y), 4),
        round(math.hypot(*short) / size[0], 4),
        round(angle, 1),
        round(seen.presence * seen.legibility, 3),
    )


def _doubt(
    cards: list[Card], seen: list[Candidate], corners: Array, cover: CardMask, size: tuple[int, int]
) -> str:
    if any(card.name != BACK and card.size * size[0] < _FEWEST_PIXELS for card in cards):
        return "The cards are too small to read: bring the camera closer."
    worst = min(cards, key=lambda card: card.confidence, default=None)
    if worst and worst.confidence < SURE:
        if worst.name == BACK:
            return "A face-down card is hard to make out."
        return f"The {worst.name} is hard to read."
    if len(cards) == 1 and cards[0].name == BACK and cards[0].size * size[0] < _FEWEST_ALONE:
        return "That may be a die, and not a face-down card."
    if are_tangled(seen):
        return "The face-down cards are hard to count: spread them out."
    if (
        len(seen) > len(cards)
        or _is_left_over(seen, cover, size)
        or sum(map(cover.holds, _unread(corners, seen))) >= 2
    ):
        return "Something else there may be a card."
    return ""


def _is_left_over(seen: list[Candidate], cover: CardMask, size: tuple[int, int]) -> bool:
    """Whether a patch that no card explains sticks out from under one, or may be some cards."""
    width = _usual_width(seen, size)
    area = quads.ASPECT * width**2
    for patch in cover.patches([s.quad for s in seen], [], _LEFT_OVER * area):
        if any(np.linalg.norm(patch - s.middle, axis=1).min() < s.width for s in seen):
            return True
        short, long = sorted(cv2.minAreaRect(patch)[1])
        is_full = cv2.contourArea(patch) > 0.75 * short * long
        is_oblong = 1.25 < long / short < 1.8
        is_a_run = bool(seen) and long > 1.3 * width > short / 1.4
        if is_full and short > 0.7 * width and (is_oblong or is_a_run):
            return True
    return False
