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
    # One pass over the totals: icepool's own comparison tries every pair of them.
    wins = ties = lower = 0
    for total in sorted({*ours, *theirs}):
        own, other = ours.quantity(total), theirs.quantity(total)
        wins, ties, lower = wins + own * lower, ties + own * other, lower + other
    ways = ours.denominator() * theirs.denominator()
    return Contest(*(Fraction(count, ways) for count in (wins, ties, ways - wins - ties)))


def percent(chance: Fraction) -> str:
    """To a tenth of a per cent, and 0% or 100% only for what is certain."""
    tenths = round(chance * 1000)
    if tenths in (0, 1000) and chance.denominator != 1:
        return "under 0.1%" if tenths == 0 else "over 99.9%"
    return f"{tenths / 10:g}%"


@lru_cache(maxsize=512)
def _pool(scores: Scores, dice: int) -> Any:
    return dice @ _die(scores)


@lru_cache(maxsize=64)
def _die(scores: Scores) -> Any:
    """It remembers its sums, so a pool is worked out from the next smaller one."""
    import icepool  # It takes a tenth of a second to load, which most commands can do without.

    return icepool.Die(scores)
