"""How bots lean. Ones that chose evenly would wander half the night."""

from fistful.engine.parts.odds import Contest
from fistful.games.ice_queen.state import Character, Plan

FEARFUL, LUCKY = 4, 7
FOR_ANOTHERS_ENTRY = 8.0
"""It is the quickest way to Tale Points."""


def for_a_deed(character: Character, statistic: str) -> float:
    """The fearful will lose, so they pick a weak statistic for their Luck to be rolled against."""
    statistics = character["statistics"]
    if character["fear"] >= FEARFUL:
        return (min(statistics.values()) / statistics[statistic]) ** 3
    return (statistics[statistic] / max(statistics.values())) ** 3


def for_luck(luck: int, chances: Contest | None) -> float:
    """Against 1 for letting it go. They save Luck up until it is worth spending."""
    return 10 * (float(chances.win) * luck / LUCKY) ** 6 if chances else 1.0


def for_helping(plan: Plan | None) -> float:
    return 4.0 if plan and plan["kind"] == "entry" else 1.0


def for_a_night(challenges: dict[str, int]) -> float:
    return 1 / sum(challenges.values()) ** 2
