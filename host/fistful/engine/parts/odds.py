"""Exact odds, for a player who is choosing between rolls."""

from collections.abc import Callable, Iterable
from fractions import Fraction
from functools import lru_cache
from typing import Any, NamedTuple

Scores = tuple[int, ...]
"""What each face of a die is worth: `(0, 0, 0, 0, 1, 1)` counts fives and sixes."""


class Contest(NamedTuple):
    win: Fraction
    tie: Fraction
    loss: Fraction


def of_one_die(faces: Iterable[int], happens: Callable[[int], bool]) -> Fraction:
    outcomes = [happens(face) for face in faces]
    return Fraction(sum(outcomes), len(outcomes))


@lru_cache(maxsize=4096)
def at_least(scores: Scores, dice: int, wanted: int) -> Fraction:
    """The chance that so many dice are worth `wanted` or more in all."""
    return Fraction(_pool(scores, dice).probability(">=", wanted))


@lru_cache(maxsize=4096)
def contest(scores: Scores, dice: int, against: int) -> Contest:
    """One pool against another, where the higher total wins."""
    ours, theirs = _pool(scores, dice), _pool(scores, against)
    win, loss = ((one > other).probability(True) for one, other in ((ours, theirs), (theirs, ours)))
    return Contest(win, 1 - win - loss, loss)


def percent(chance: Fraction) -> str:
    """To a tenth of a per cent, and 0% or 100% only for what is certain."""
    tenths = round(chance * 1000)
    if tenths in (0, 1000) and chance.denominator != 1:
        return "under 0.1%" if tenths == 0 else "over 99.9%"
    return f"{tenths / 10:g}%"


@lru_cache(maxsize=512)
def _pool(scores: Scores, dice: int) -> Any:
    import icepool  # It takes a tenth of a second to load, which most commands can do without.

    return dice @ icepool.Die(scores)
