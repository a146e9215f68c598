"""Exact odds, for those who know the number."""

from fractions import Fraction
from functools import lru_cache

from fistful.engine.parts import odds
from fistful.engine.words import counted

D6 = (1, 2, 3, 4, 5, 6)
SURGES_SHOWN = 3


@lru_cache(maxsize=256)
def of_d20(needed: int) -> str:
    """That the die itself shows so much or more."""
    return odds.percent(Fraction(min(20, max(0, 21 - needed)), 20))


@lru_cache(maxsize=256)
def with_surges(short: int, surges: int) -> str:
    """That a roll which is so far short gets there with one d6, with up to two, and so on."""
    said: list[str] = []
    for dice in range(1, min(surges, SURGES_SHOWN, short) + 1):
        chance = odds.percent(odds.at_least(D6, dice, short))
        said.append(f"{chance} with {dice if said else counted(dice, 'Surge')}")
    return ", ".join(said)
