"""Which face-down cards to believe in, and whether they can be counted."""

import math
from dataclasses import replace

import numpy as np

from .candidates import LIKELY, ONLY_A_DOUBT, POSSIBLE, Candidate, log_odds
from .classifier import NOTHING, WHOLE
from .readings import BACK

_SOUND, _FAIR = 5.7, 2.0  # The evidence that a back needs: alone, and among its like.
_STRAY = 4.5  # What it loses otherwise.
_IN_DOUBT = 1.0  # The evidence of a card that is reported, but not as sure.
_SPREAD = 1.35  # Times wider than the cards in it.
_TANGLED, _STACKED = 0.15, 0.5  # How much of a back may be covered: if unclear, and at most.
_ASTRIDE = 1.15  # The shares of a back that plainer cards cover, added up.
_FIRM = 1.0  # The log odds of a corner that is more than a glimpse.
_CROWDED = 0.27  # In card widths.


def without_ghosts(seen: list[Candidate]) -> list[Candidate]:
    """The tip of a covered card, or a place where two cross, may pass for another back.

    Such a one is left only to raise a doubt.
    """
    return [replace(s, evidence=ONLY_A_DOUBT) if _is_a_ghost(s, seen) else s for s in seen]


def without_strays(seen: list[Candidate]) -> list[Candidate]:
    """A back has no index to prove it, and a die or a box may pass for part of one.

    So an unclear one counts for less, unless a card of its size vouches for it.
    """
    sound, rest = [s for s in seen if _is_sound(s)], [s for s in seen if not _is_sound(s)]
    for card in sound:  # Which grows, along a spread of backs.
        if card.presence > LIKELY:
            vouched = [_vouches(card, s) for s in rest]
            sound += [s for s, yes in zip(rest, vouched, strict=True) if yes]
            rest = [s for s, yes in zip(rest, vouched, strict=True) if not yes]
    strays = [replace(s, evidence=_IN_DOUBT if _is_whole(s) else s.evidence - _STRAY) for s in rest]
    return sound + [s for s in strays if s.presence > POSSIBLE]


def are_tangled(seen: list[Candidate]) -> bool:
    """Whether backs lie where more could be among them unseen. No index would tell of those."""
    for back in (s for s in seen if s.name == BACK):
        for other in (s for s in seen if s is not back):
            is_unclear = other.name == BACK and back.evidence < _SOUND
            is_under = other.name == BACK or not back.is_on_top
            if is_under and back.overlap(other) > (_TANGLED if is_unclear else _STACKED):
                return True
    return False


def is_a_spread(one: Candidate, seen: list[Candidate]) -> bool:
    """Overlapping backs have one outline and one pattern, and so can pass for a big card."""
    if one.name != BACK:
        return False
    smaller = [s for s in seen if s.evidence > _FAIR and _SPREAD * s.width < one.width]
    return sum(s.overlap(one) > 0.5 for s in smaller) >= 2


def _is_a_ghost(one: Candidate, seen: list[Candidate]) -> bool:
    if one.name != BACK:
        return False
    plainer = (s for s in seen if s.evidence > max(one.evidence + _FAIR, _SOUND))
    if one.evidence < _SOUND and sum(map(one.overlap, plainer)) > _ASTRIDE:
        return True
    best, *rest = sorted(one.outline.corners.values(), key=lambda look: look.kinds[NOTHING])
    if sum(map(log_odds, rest)) > _FIRM:
        return False
    better = [s for s in seen if s.evidence > one.evidence]
    corners = (look.quad[0] for s in better for look in s.outline.corners.values())
    is_crowded = any(math.dist(best.quad[0], each) < _CROWDED * one.width for each in corners)
    is_faint = log_odds(best) < _FIRM
    return (is_crowded or is_faint) and any(one.overlap(s) > 0.45 for s in better)


def _is_sound(one: Candidate) -> bool:
    return one.name != BACK or one.evidence > _SOUND - _is_oblong(one, 1.3)


def _is_whole(one: Candidate) -> bool:
    """As the last card of a Countdown is, which has no other to vouch for it."""
    return one.evidence > _FAIR and len(one.outline.corners) == 4 and _is_oblong(one, 1.15)


def _is_oblong(one: Candidate, least: float) -> bool:
    _, short, long = np.linalg.norm(WHOLE.frame @ one.quad, axis=1)
    return bool(one.is_on_top and long > least * short)


def _vouches(card: Candidate, back: Candidate) -> bool:
    """By lying on it, which would make it unclear, or by being just as big."""
    if back.overlap(card) > 0.1:
        return back.ratio(card) < (1.3 if back.evidence > _FAIR else 1.15)
    return back.evidence > _FAIR and back.ratio(card) < 1.15
