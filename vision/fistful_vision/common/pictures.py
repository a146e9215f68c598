"""Still pictures: eight-bit BGR arrays, as OpenCV has them."""

import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

from .readings import Zone

Array = NDArray[Any]


def shrink(picture: Array, most_pixels: int) -> Array:
    height, width = picture.shape[:2]
    scale = math.sqrt(most_pixels / (height * width))
    if scale >= 1:
        return picture
    size = max(1, round(width * scale)), max(1, round(height * scale))
    # Steps of a half hardly alias, and are far quicker than `cv2.INTER_AREA`.
    while picture.shape[1] > 2 * size[0]:
        picture = halved(picture)
    return cv2.resize(picture, size)


def halved(picture: Array) -> Array:
    return cv2.resize(picture, (max(picture.shape[1] // 2, 1), max(len(picture) // 2, 1)))


def sample(picture: Array, middle: Array, steps: Array, side: int) -> Array:
    """A square around `middle`. The columns of `steps` lead one pixel right and one down in it."""
    (a, b), (c, d) = steps.tolist()
    # Sampled finely, then averaged, against aliasing.
    fineness = min(max(math.ceil(math.sqrt(abs(a * d - b * c)) / 1.4), 1), 3)
    fine = side * fineness
    a, b, c, d = a / fineness, b / fineness, c / fineness, d / fineness
    x, y = middle[0] - 0.5 - (a + b) * (fine - 1) / 2, middle[1] - 0.5 - (c + d) * (fine - 1) / 2
    crop = cv2.warpAffine(
        picture,
        np.array([(a, b, x), (c, d, y)]),
        (fine, fine),
        flags=cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP,
        borderMode=cv2.BORDER_REPLICATE,
    )
    return cv2.resize(crop, (side, side), interpolation=cv2.INTER_AREA)


def crop(frame: Array, zone: Zone) -> Array:
    """The zone's part of the frame, at least a pixel each way. It shares the frame's memory."""
    height, width = frame.shape[:2]
    left, top = min(round(zone.left * width), width - 1), min(round(zone.top * height), height - 1)
    right, bottom = (
        round((zone.left + zone.width) * width),
        round((zone.top + zone.height) * height),
    )
    return frame[top : max(bottom, top + 1), left : max(right, left + 1)]


def jpeg(picture: Array) -> bytes:
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 90])[1].tobytes()
