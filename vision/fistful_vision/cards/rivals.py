"""One card may be sighted several times, by different corners. This keeps the best of each."""

import math

import cv2
import numpy as np

from . import quads
from .looks import INDEX
from .readings import BACK
from .sightings import POSSIBLE, Sighting

_SAME_CORNER = 0.08  # In card widths.
_ODD_SIZE = 1.7  # Times bigger or smaller than a plain card beside it.


def survivors(seen: list[Sighting]) -> list[Sighting]:
    kept: list[Sighting] = []
    for one in sorted(seen, key=lambda s: -s.evidence):
        if one.presence > POSSIBLE and not any(_rules_out(other, one) for other in kept):
            kept.append(one)
    return kept


def _rules_out(better: Sighting, one: Sighting) -> bool:
    width, own_width = float(quads.width(better.quad)), float(quads.width(one.quad))
    apart = math.dist(better.quad.mean(0), one.quad.mean(0)) / max(width, own_width)
    is_odd = max(width / own_width, own_width / width) > _ODD_SIZE + 0.1 * apart
    if is_odd and better.is_plain and not one.is_plain and (apart < 1 or one.evidence < 5):
        return True
    if apart > 1.5:
        return False
    mine = [look.quad for look in one.outline.corners.values()]
    if better.is_on_top and all(map(better.hides, mine)):
        return True
    theirs = [look.quad for look in better.outline.corners.values()]
    shared = sum(
        any(math.dist(a[0], b[0]) < _SAME_CORNER * width and better.hides(a) for b in theirs)
        for a in mine
    )
    share = cv2.intersectConvexConvex(one.quad, better.quad)[0] / (quads.ASPECT * own_width**2)
    if shared == len(mine) and share > 0.5:
        return True
    if share > 0.7 and min(one.whole.in_sight, better.whole.in_sight) > 0.85:
        return True
    if one.name == BACK:
        return bool(share > 0.94)
    if one.name == better.name:
        return bool(share > (0.85 if _are_abreast(one, better) else 0.45))
    has_index = any(look.kinds[INDEX] > 0.5 for look in one.outline.corners.values())
    return bool(share > (0.93 if has_index else 0.75))


def _are_abreast(one: Sighting, other: Sighting) -> bool:
    """Whether both show the same index, side by side, as two of a kind in a fan do."""
    mine, theirs = (
        [look.quad for look in s.outline.corners.values() if look.kinds[INDEX] > 0.9]
        for s in (one, other)
    )
    return not (one.whole.in_sight > 0.85 and other.whole.in_sight > 0.85) and any(
        np.linalg.norm((a - a[0]) - (b - b[0]), axis=1).max() < 0.7 * quads.width(b)
        and math.dist(a[0], b[0]) > 2 * _SAME_CORNER * quads.width(b)
        for a in mine
        for b in theirs
    )
