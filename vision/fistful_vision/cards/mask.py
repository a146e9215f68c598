"""The detector's map of where any card is, which shows what has yet to be explained."""

import cv2
import numpy as np

from ..common.pictures import Array
from . import quads

_MARGIN = 0.12  # Of a card's size, since neither the map nor a quad is exact.
_FULL = 0.86  # A patch that fills this much of the quad round it may be one card.


class CardMask:
    """Takes and gives places in the picture's pixels, though the map is much smaller."""

    def __init__(self, marks: Array, size: tuple[int, int]) -> None:
        self._marks = marks.astype(np.uint8)
        self._scale = np.divide(marks.shape[::-1], size)

    def patches(self, less: list[Array], plus: list[Array], least_area: float) -> list[Array]:
        """The outlines of what is left without the quads in `less`, and with those in `plus`."""
        marks = self._marks.copy()
        for places, mark, margin in ((less, 0, _MARGIN), (plus, 1, 0)):
            for quad in places:
                grown = (quad + (quad - quad.mean(0)) * margin) * self._scale - 0.5
                cv2.fillConvexPoly(marks, np.rint(grown * 16).astype(np.int32), (mark,), shift=4)
        outlines = cv2.findContours(marks, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]
        patches = [((points[:, 0] + 0.5) / self._scale).astype(np.float32) for points in outlines]
        return [patch for patch in patches if cv2.contourArea(patch) > least_area]

    def holds(self, quad: Array) -> bool:
        """Whether this quad is mostly card."""
        inside = np.zeros_like(self._marks)
        cv2.fillConvexPoly(inside, np.rint(quad * self._scale - 0.5).astype(np.int32), (1,))
        return cv2.mean(self._marks, inside)[0] > 0.6

    def lone_cards(self, less: list[Array]) -> list[Array]:
        """A clockwise quad for each four-sided patch. It may start along either edge."""
        found = []
        cell = 1 / self._scale.mean()
        for patch in self.patches(less, [], 12 * cell**2):
            hull = cv2.convexHull(patch)
            if len(hull) < 4:
                continue
            quad = cv2.approxPolyN(hull, 4, ensure_convex=True).reshape(-1, 2).astype(float)
            if len(quad) == 4 and cv2.contourArea(patch) > _FULL * abs(quads.signed_area(quad)):
                quad += (quad - quad.mean(0)) * cell / quads.width(quad)  # To the cells' far sides.
                found.append(quads.clockwise(quad))
        return found
