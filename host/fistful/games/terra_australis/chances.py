"""Exact odds, as hints for a player who is choosing a Roll or buying a die."""

import itertools
from fractions import Fraction
from functools import cache

from fistful.engine.parts import odds
from fistful.games.terra_australis.state import RollType, State, is_success, living, rollers

STARTERS_DICE, OTHERS_DICE = 3, 2
FACES = range(1, 7)
DAMAGING_FACE = 1
_FAILURE = 1 - odds.of_one_die(FACES, is_success)


def of_a_success(dice: int) -> str:
    return odds.percent(1 - _FAILURE**dice)


def of_damage() -> str:
    return odds.percent(odds.of_one_die(FACES, lambda face: face == DAMAGING_FACE))


def of_any_agent(state: State, starter: str) -> str:
    extra = 0 if starter == state["gm"] else STARTERS_DICE - OTHERS_DICE
    return of_a_success(len(living(state)) * OTHERS_DICE + extra)


def of_starting(state: State, seat: str, type_: RollType) -> str:
    """What the first throw holds for its starter, if nobody buys a die or changes the type."""
    if type_ == "Evidence":
        return f"{_of_coming_first(len(rollers(state)) - 1)} that it falls to you"
    if seat == state["gm"]:
        return f"{of_any_agent(state, seat)} that an agent succeeds"
    if type_ == "Resource":
        return f"{_of_coming_first(len(living(state)) - 1)} that it falls to you"
    return f"{of_a_success(STARTERS_DICE)} that you succeed"


@cache
def _of_coming_first(rivals: int) -> str:
    """That the starter has a success, and no rival with a higher total has one."""
    own, theirs = _successful_totals(STARTERS_DICE), _successful_totals(OTHERS_DICE)
    beaten = [Fraction(sum(t > total for t in theirs), len(FACES) ** OTHERS_DICE) for total in own]
    unbeaten = sum(((1 - chance) ** rivals for chance in beaten), Fraction())
    return odds.percent(unbeaten / len(FACES) ** STARTERS_DICE)


def _successful_totals(dice: int) -> list[int]:
    throws = itertools.product(FACES, repeat=dice)
    return [sum(faces) for faces in throws if any(map(is_success, faces))]
