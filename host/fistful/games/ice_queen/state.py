"""The shape of the longest night."""

from typing import Literal, TypeAlias, TypedDict

from fistful import engine
from fistful.engine.parts.chair import Chaired
from fistful.engine.parts.verdict import Verdict

NARRATOR = "Narrator"
STATISTICS = ("gear", "work", "heart")
CHALLENGES = ("ice", "magic")
TALE_FOR_EACH_PERSON = 10
TALE_TO_FIND_HER = 25
HIGHEST = 99
"""The most that anyone may set a number of dice to."""

Phase = Literal["village", "countryside", "castle", "courting", "dawn"]
Place = Literal["road", "gate", "halls", "throne", "escaped", "trapped", "beloved"]
Kind = Literal["deed", "luck", "entry", "courting", "flight", "lucky_flight", "last_courting"]
Side = Literal["own", "against"]


class Character(TypedDict):
    name: str
    known_for: str
    cloak: int
    """Which of the board's colours they wear."""
    statistics: dict[str, int]
    fear: int
    luck: int
    tale: int
    trust: dict[str, int]
    """Theirs, toward each other character."""
    place: Place
    earlier: int
    """How many reached the Queen before they did."""


class Plan(TypedDict):
    """Which roll is to be made. What its kind has no use for is empty."""

    kind: Kind
    statistic: str
    challenge: str
    entrant: str
    """The seat whose character an entry roll lets in."""


class Attempt(TypedDict):
    """One character's go, from picking a roll to the end of any Luck roll after it."""

    seat: str
    serial: int
    """New whenever dice that are half thrown should no longer count."""
    stage: Literal["open", "rolling", "lost"]
    """`open` to help, betrayal and a change of plan; `lost` while Luck is on offer."""
    plan: Plan | None
    barred: list[Plan]
    helpers: list[str]
    betrayals: dict[str, int]
    scores: dict[Side, int]


class State(Chaired):
    phase: Phase
    serial: int
    challenges: dict[str, int]
    """Empty until the Narrator sets them."""
    characters: dict[str, Character]
    tale: int
    """The Countryside's shared pool."""
    turn: str
    """In the Countryside, which has no turns, the seat that went last."""
    attempt: Attempt | None
    party: list[str]
    """Who worked together on the latest roll."""
    arrivals: int
    last_turns: list[str] | None
    """Who has still to take theirs, once everyone has reached the Queen."""
    abandoned: bool
    verdict: Verdict | None


Play: TypeAlias = engine.Play[State]
Moves: TypeAlias = engine.Moves[State]


def name_of(state: State, seat: str) -> str:
    return state["characters"][seat]["name"]


def those_at(state: State, place: Place) -> list[str]:
    return [seat for seat, each in state["characters"].items() if each["place"] == place]


def tale_to_reach_the_castle(state: State) -> int:
    return TALE_FOR_EACH_PERSON * len(state["names"])


def plan_of(kind: Kind, statistic: str = "", challenge: str = "", entrant: str = "") -> Plan:
    return Plan(kind=kind, statistic=statistic, challenge=challenge, entrant=entrant)
