"""Reads the top face of a die from a small square cut around it."""

import numpy as np

from ..common.network import Network, softmax
from ..common.pictures import Array, sample

# The model's classes. 1 to 6 are pips.
NOTHING, NUMBERED = 0, 7
CLASSES = 8

CROP = 48
CROP_EDGES = 1.9  # A crop's width in die edges: the sides are needed to tell which face is the top.


class PipClassifier:
    def __init__(self) -> None:
        self._network = Network("faces")

    def read(self, crops: Array) -> tuple[Array, Array]:
        """For each crop: the odds of each class, and the die's offset and log size, in edges."""
        answers = self._network.in_batches(prepare(crops))
        return softmax(answers[:, :CLASSES]), answers[:, CLASSES:]


def cut(picture: Array, x: float, y: float, edge: float, warp: Array | None = None) -> Array:
    """The crop for a die at this place. `warp` maps directions in it to those in the picture."""
    steps = (np.eye(2) if warp is None else warp) * (edge * CROP_EDGES / CROP)
    return sample(picture, np.array([x, y]), steps, CROP)


def prepare(crops: Array) -> Array:
    """Even out exposure and contrast, going by the middle of each crop, where the die is.

    The die's own colour is taken away, or it would drown faint marks, such as gold on orange.
    """
    planes = crops.transpose(0, 3, 1, 2).astype(np.float32, order="C")
    rim = crops.shape[1] // 4
    middle = planes[..., rim:-rim, rim:-rim].reshape(len(crops), 3, -1)
    planes -= middle.mean(2)[..., None, None]
    planes /= np.sqrt(middle.var(2).mean(1)).reshape(-1, 1, 1, 1) + 10
    return np.clip(planes, -4, 4, out=planes).transpose(0, 2, 3, 1)
