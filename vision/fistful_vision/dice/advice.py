"""Plain advice on setting the camera up."""

import math
from collections.abc import Sequence

import cv2
import numpy as np

from ..common.pictures import Array, crop, shrink
from ..common.readings import WHOLE, Zone
from .readings import Die

# The `size` in pixels from which each kind reads reliably. See docs/internals/camera.md.
PIXELS_NEEDED = {
    "d4": 48,
    "d20": 48,
    "d100": 48,
    "coin": 48,
    "d12": 40,
    "d10": 32,
    "d8": 32,
    "dF": 32,
}
_PIXELS_FOR_A_CUBE = 24
_JUDGED_AREA = 640 * 480
_DARK, _BURNT = 70, 250  # In levels of 255.
_PROBE = 1.5  # The blur that is added, to see how much there was already.
_MOST_BLUR = 0.045  # Of a die's edge.
_MOST_BLUR_WITH_NO_DICE = 3.0  # In pixels.


def advice(frame: Array, zone: Zone = WHOLE, dice: Sequence[Die] = ()) -> list[str]:
    """A sentence for each thing that would spoil readings in this zone; none if all is well.

    Distance can be judged only from `dice` that lie there, such as `Watcher.lying` gives.
    """
    picture = crop(frame, zone)
    small = shrink(picture, _JUDGED_AREA)
    brightest = float(np.percentile(small.max(2), 99.9))
    # A bare tray may well be black, but a die always has something light on it.
    if brightest < (_DARK if dice else _DARK / 2):
        return ["It is too dark: put more light on the tray."]
    said = []
    if np.mean(small.min(2) >= _BURNT) > 0.2:
        said.append("It is too bright: dim the light, or move it so that it doesn't glare.")
    width = frame.shape[1]
    needs = [die.size * width / PIXELS_NEEDED.get(die.kind, _PIXELS_FOR_A_CUBE) for die in dice]
    if needs and np.median(needs) < 0.9:
        said.append("The camera is too far away: move it closer, or zoom in.")
    elif is_out_of_focus(frame if dice else small, dice):
        said.append("The picture is out of focus: focus the camera on the tray.")
    return said


def is_out_of_focus(frame: Array, dice: Sequence[Die]) -> bool:
    if not dice:
        return _blur(shrink(frame, _JUDGED_AREA)) > _MOST_BLUR_WITH_NO_DICE
    height, width = frame.shape[:2]
    shares = []
    for die in dice[:8]:
        side = max(round(die.size * width * 1.3), 8)
        around = cv2.getRectSubPix(frame, (side, side), (die.x * width, die.y * height))
        around = shrink(around, 64 * 64)
        shares.append(_blur(around) * 1.3 / len(around))
    return bool(np.median(shares) > _MOST_BLUR)


def _blur(picture: Array) -> float:
    """How wide the sharpest edges are, in pixels, or 0 if there are none to go by."""
    grey = cv2.cvtColor(picture, cv2.COLOR_BGR2GRAY).astype(np.float32)
    steepest = []
    for sigma in (0.7, math.hypot(0.7, _PROBE)):  # The first takes the grain off.
        smooth = cv2.GaussianBlur(grey, (0, 0), sigma)
        slopes = cv2.magnitude(cv2.Sobel(smooth, -1, 1, 0), cv2.Sobel(smooth, -1, 0, 1))
        steepest.append(float(np.percentile(slopes, 99.8)) / 8)
    if steepest[1] < 2.5:
        return 0.0
    square = _PROBE**2 / max((steepest[0] / steepest[1]) ** 2 - 1, 0.01)
    return math.sqrt(max(square - 1, 0))
