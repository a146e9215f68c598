"""Reads the playing cards in one picture, and decides whether to be sure."""

import math

import cv2
import numpy as np

from ..pictures import Array
from ..readings import SURE
from . import corners, outlines, quads
from .looks import CORNER, NOTHING, WHOLE, Look, Looker, Pyramid
from .readings import BACK, Card, Spread
from .sightings import LIKELY, POSSIBLE, Sighting, sighted, without_echoes

_FEWEST_PIXELS = 36  # Across a card that is face up.
_ASTRAY = 0.06  # A first look that was this far out, in card widths, is taken again.
_LEFT_OVER = 0.3  # Of a card's area.


class CardReader:
    """Holds the models. Not to be shared between threads."""

    def __init__(self) -> None:
        self._finder = corners.Finder()
        self._corners, self._faces = Looker(CORNER), Looker(WHOLE)

    def read(self, picture: Array) -> Spread:
        """The cards in an eight-bit BGR picture."""
        pyramid = Pyramid(picture)
        found = self._finder.find(pyramid)
        joined = outlines.join(self._look_at_corners(pyramid, found))
        wholes = self._faces.look(pyramid, np.array([outline.quad for outline in joined]))
        seen = without_echoes([sighted(*each) for each in zip(joined, wholes, strict=True)])
        cards = sorted((_card(s, pyramid.size) for s in seen if s.presence > LIKELY), key=_across)
        doubt = _doubt(cards, seen, found, pyramid.size)
        return Spread(tuple(cards), not doubt, doubt)

    def _look_at_corners(self, picture: Pyramid, found: corners.Found) -> list[Look]:
        looks = self._corners.look(picture, found.quads)
        again = [
            i
            for i, (look, quad) in enumerate(zip(looks, found.quads, strict=True))
            if look.kinds[NOTHING] < 0.9
            and math.dist(look.quad[0], quad[0]) > _ASTRAY * quads.width(quad)
        ]
        second = self._corners.look(picture, np.array([looks[i].quad for i in again]))
        for i, look in zip(again, second, strict=True):
            looks[i] = look
        looks = [look for look in looks if look.kinds[NOTHING] < 0.7]
        if not looks:
            return []
        places = np.array([look.quad for look in looks])
        scores = np.array([1 - look.kinds[NOTHING] for look in looks])
        return [looks[i] for i in corners.distinct(places, scores)]


def _across(card: Card) -> float:
    return card.x


def _card(seen: Sighting, size: tuple[int, int]) -> Card:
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
    cards: list[Card], seen: list[Sighting], found: corners.Found, size: tuple[int, int]
) -> str:
    if len(found.quads) >= corners.MOST_CORNERS:
        return "There are too many cards to read."
    if any(card.name != BACK and card.size * size[0] < _FEWEST_PIXELS for card in cards):
        return "The cards are too small to read: bring the camera closer."
    worst = min(cards, key=lambda card: card.confidence, default=None)
    if worst and worst.confidence < SURE:
        if worst.name == BACK:
            return "A face-down card is hard to make out."
        return f"The {worst.name} is hard to read."
    if any(POSSIBLE < s.presence <= LIKELY for s in seen) or _is_left_over(seen, found, size):
        return "Something else there may be a card."
    return ""


def _is_left_over(seen: list[Sighting], found: corners.Found, size: tuple[int, int]) -> bool:
    """Whether much of what the finder took for cards lies outside those that were read."""
    cover = found.cover.astype(np.uint8)
    scale = np.divide(cover.shape[::-1], size)
    places = [s.quad * scale for s in seen if s.presence > LIKELY]
    for quad in places:
        grown = quad + (quad - quad.mean(0)) * 0.15
        cv2.fillConvexPoly(cover, np.rint(grown - 0.5).astype(np.int32), (0,))
    areas = cv2.connectedComponentsWithStats(cover)[2][1:, cv2.CC_STAT_AREA]
    usual = np.median(quads.signed_area(np.array(places))) if places else cover.size / 50
    return bool(areas.max(initial=0) > _LEFT_OVER * usual)
