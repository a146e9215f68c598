"""A quad is where a card's four corners are in a picture, hidden or not.

It starts at any corner, crosses the short edge, and goes on round. So it runs clockwise from a
corner that is top left when the card is held upright, and anticlockwise from a top right one.
"""

import numpy as np

from ..common.pictures import Array

ASPECT = 1.45  # Between a poker card's and a bridge card's.
SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32)
TIP = (0.06, 0.042)  # A corner is in sight if this point is, in shares of the short and long edge.
# `quad[FROM[k]]` is the same card, starting from its corner k.
FROM = np.array([[k ^ j for j in range(4)] for k in range(4)])


def signed_area(quads: Array) -> Array:
    """Positive if clockwise."""
    a, b = quads[..., 2, :] - quads[..., 0, :], quads[..., 3, :] - quads[..., 1, :]
    return np.asarray((a[..., 0] * b[..., 1] - a[..., 1] * b[..., 0]) / 2)


def clockwise(quad: Array) -> Array:
    return quad if signed_area(quad) > 0 else quad[::-1]


def width(quads: Array) -> Array:
    """The short edge of a card that looks as big from straight above."""
    return np.asarray(np.sqrt(np.abs(signed_area(quads)) / ASPECT) + 1e-3)
