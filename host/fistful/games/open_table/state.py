"""The shape of an open table."""

from typing import TypeAlias, TypedDict

from fistful import engine
from fistful.engine import Die, Refusal, Stones
from fistful.engine.parts.countdown import Countdown

MOST_OF_A_KIND = 50
"""Bags, counters and clocks, each."""


class Throw(TypedDict):
    serial: int
    seat: str | None
    dice: list[Die]
    dropped: list[int]
    """The positions of dice that the notation doesn't keep."""
    notation: str | None
    total: int
    target: int | None
    sure: bool


class Request(TypedDict):
    serial: int
    notation: str
    target: int | None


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
    next_thrower: str | None
    piles: dict[str, Stones]
    bags: dict[str, str]
    counters: dict[str, Counter]
    countdown: Countdown


Play: TypeAlias = engine.Play[State]
Moves: TypeAlias = engine.Moves[State]


def next_serial(state: State) -> int:
    state["serial"] += 1
    return state["serial"]


def new_name(wanted: str, kind: str, taken: list[str]) -> str:
    if len(taken) >= MOST_OF_A_KIND:
        raise Refusal("too-many", f"A table holds at most {MOST_OF_A_KIND} of those.")
    folded = [name.casefold() for name in taken]
    if wanted.casefold() in folded:
        raise Refusal("name-taken", f"There is already one called {wanted}.")
    numbered = (f"{kind} {number}" for number in range(1, MOST_OF_A_KIND + 1))
    return wanted or next(name for name in numbered if name.casefold() not in folded)
