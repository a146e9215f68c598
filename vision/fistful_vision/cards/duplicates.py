"""One card may be found several times, by different corners. This keeps the best of each."""

import math

import numpy as np

from ..common.pictures import Array
from . import quads
from .backs import is_a_spread
from .candidates import POSSIBLE, Candidate, candidate_from
from .classifier import INDEX
from .outlines import Outline
from .readings import BACK

_SAME_CORNER = 0.08  # In card widths.
_ODD_SIZE = 1.7  # Times bigger or smaller than a plain card beside it.


def survivors(seen: list[Candidate]) -> list[Candidate]:
    kept: list[Candidate] = []
    cards = [s for s in seen if not is_a_spread(s, seen)]
    for one in sorted(cards, key=lambda s: -s.evidence):
        if one.presence > POSSIBLE and not any(_rules_out(other, one) for other in kept):
            kept.append(_with_its_own_indices(one, kept))
    return kept


def _rules_out(better: Candidate, one: Candidate) -> bool:
    width, ratio = better.width, one.ratio(better)
    apart = math.dist(better.middle, one.middle) / max(width, one.width)
    is_odd = ratio > _ODD_SIZE + 0.1 * apart
    is_slight = one.evidence < 5 or (len(one.outline.corners) == 1 and ratio > 2.5)
    if is_odd and better.is_plain and not one.is_plain and (apart < 1 or is_slight):
        return True
    if apart > 1.5 or not (share := one.overlap(better)):
        return False
    mine = [look.quad for look in one.outline.corners.values()]
    # In a close row, the edge of the next card may pass for the better one's own.
    is_next = share < 0.4 and one.evidence > 4
    if better.is_on_top and all(map(better.hides, mine)) and not is_next:
        return True
    theirs = [look.quad for look in better.outline.corners.values()]
    shared = sum(
        any(math.dist(a[0], b[0]) < _SAME_CORNER * width and better.hides(a) for b in theirs)
        for a in mine
    )
    if shared == len(mine) and share > 0.5:
        return True
    # Of two crossed backs with one pattern and no border, each may seem to be on top.
    are_crossed = one.name == better.name == BACK and not shared
    if share > 0.7 and min(one.whole.in_sight, better.whole.in_sight) > 0.85 and not are_crossed:
        return True
    if one.name == BACK:
        return bool(max(share, better.overlap(one)) > 0.94)
    if one.name == better.name:
        share = max(share, better.overlap(one))  # The better may be only the strip in sight.
        return bool(share > (0.85 if _are_abreast(one, better) else 0.45))
    if any(look.kinds[INDEX] > 0.5 for look in one.outline.corners.values()):
        # The better may be taken for too long, and so seem to hold the next of its column.
        return bool(share > 0.93 and better.overlap(one) > 0.8)
    return bool(share > 0.75)


def _are_abreast(one: Candidate, other: Candidate) -> bool:
    """Whether both show the same index, side by side, as two of a kind in a fan do."""
    return not (one.whole.in_sight > 0.85 and other.whole.in_sight > 0.85) and any(
        np.linalg.norm((a - a[0]) - (b - b[0]), axis=1).max() < 0.7 * quads.width(b)
        and math.dist(a[0], b[0]) > 2 * _SAME_CORNER * quads.width(b)
        for a in _indices(one.outline)
        for b in _indices(other.outline)
    )


def _with_its_own_indices(one: Candidate, kept: list[Candidate]) -> Candidate:
    """Cards that are fanned about an index all have a corner there, but it names only the top."""
    over = (s for s in kept if s.is_plain and math.dist(s.middle, one.middle) < one.width)
    theirs = [quad[0] for s in over for quad in _indices(s.outline)]
    own = {
        place: look
        for place, look in one.outline.corners.items()
        if all(math.dist(look.quad[0], each) > _SAME_CORNER * one.width for each in theirs)
    }
    if len(own) < len(one.outline.corners) and _indices(Outline(own)):
        return candidate_from(Outline(own), one.whole)
    return one


def _indices(outline: Outline) -> list[Array]:
    return [look.quad for look in outline.corners.values() if look.kinds[INDEX] > 0.9]
