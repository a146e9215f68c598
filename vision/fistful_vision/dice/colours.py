"""Names the colour of a die's body."""

import numpy as np

from ..common.network import Network, softmax
from ..common.pictures import Array, sample
from .readings import COLOURS
from .shapes import Place

SIDE = 24
_EDGES = 1.4  # A crop's width. The ink and the table in it tell what the light is like.
_POSSIBLE = 0.09  # Just under one in eleven, so that some name always passes.


class ColourClassifier:
    def __init__(self) -> None:
        self._network = Network("colours")

    def read(self, picture: Array, places: list[Place]) -> list[list[str]]:
        """For each die: the likeliest name, then any others that it may have."""
        if not places:
            return []
        crops = np.array([cut(picture, *place, np.eye(2)) for place in places])
        return [
            [COLOURS[i] for i in np.argsort(-odds) if odds[i] > _POSSIBLE]
            for odds in softmax(self._network(crops).reshape(len(places), -1))
        ]


def cut(picture: Array, x: float, y: float, edge: float, warp: Array) -> Array:
    return sample(picture, np.array([x, y]), warp * (edge * _EDGES / SIDE), SIDE)
