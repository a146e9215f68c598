"""The shape of an open table."""

from typing import TypeAlias, TypedDict

from fistful import engine
from fistful.engine import Die, Refusal, Stones
from fistful.engine.parts.countdown import Countdown
from fistful.engine.parts.fate import Fate, Omen

MOST_OF_A_KIND = 50
"""Bags, counters and clocks, each."""


class Wanted(TypedDict):
    """A roll in dice notation."""

    notation: str
    target: int | None
    sign: str
    """How the total must stand to the target: `>=`, unless the notation says otherwise."""


class Throw(TypedDict):
    serial: int
    seat: str | None
    dice: list[Die]
    notation: str | None
    target: int | None
    sign: str
    sure: bool
    fate: Fate | None
    fate_at: list[int] | None
    """The positions of the fate dice; `None` until somebody points them out."""
    dropped: list[int]
    """The positions of dice that the notation doesn't count."""
    total: int
    omen: Omen
    reasons: list[dict[str, str]]
    """How it was reached, which is kept only while it is the latest."""


class Request(TypedDict):
    serial: int
    rolls: list[Wanted]
    """Several, until the player has chosen."""
    fate: Fate | None
    dice: list[Die]
    """Those thrown so far, of a roll that explodes or rerolls."""
    fate_at: list[int] | None


class Counter(TypedDict):
    name: str
    value: int
    segments: int | None
    """A clock has so many; a plain counter has none."""


class State(TypedDict):
    serial: int
    players: dict[str, str]
    throws: list[Throw]
    """The latest few; the log has them all."""
    requests: dict[str, Request]
    recent: list[Wanted]
    """The rolls last asked for, which can be made again without typing."""
    fate: Fate | None
    next_thrower: str | None
    piles: dict[str, Stones]
    bags: dict[str, str]
    counters: dict[str, Counter]
    countdown: Countdown


Play: TypeAlias = engine.Play[State]
Moves: TypeAlias = engine.Moves[State]


def new_name(wanted: str, kind: str, taken: list[str]) -> str:
    if len(taken) >= MOST_OF_A_KIND:
        raise Refusal("too-many", f"A table holds at most {MOST_OF_A_KIND} of those.")
    folded = [name.casefold() for name in taken]
    if wanted.casefold() in folded:
        raise Refusal("name-taken", f"There is already one called {wanted}.")
    numbered = (f"{kind} {number}" for number in range(1, MOST_OF_A_KIND + 1))
    return wanted or next(name for name in numbered if name.casefold() not in folded)
