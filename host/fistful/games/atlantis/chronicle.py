"""The chart of the years, and the annals. Old years fold together, and small events fade."""

from typing import NamedTuple

from fistful.games.atlantis.state import THREATS, Annal, Play, State

MOST_SPANS, NEVER_FOLDED = 32, 12
MOST_ANNALS, NEVER_FADED = 12, 4
FAMILY, COLONY, EPOCH = range(3)
"""How much an event weighs."""


class Span(NamedTuple):
    """A year or more on the chart, with each track at its highest. It is kept as a list."""

    last_year: int
    ice: int
    assault: int
    disintegration: int
    colonies: int
    """Their values, added up."""
    won: int
    lost: int
    """Turning points."""


def today(state: State) -> Span:
    ice, assault, disintegration = (state["threats"][each] for each in THREATS)
    colonies = sum(each["value"] for each in state["colonies"].values())
    won, lost = (int(state["ledger"]["turning"] == each) for each in ("won", "lost"))
    return Span(state["year"], ice, assault, disintegration, colonies, won, lost)


def close_the_year(state: State) -> None:
    chart = state["chart"]
    chart.append(list(today(state)))
    if len(chart) > MOST_SPANS:
        ends = [0, *(span[0] for span in chart)]
        at = min(range(len(chart) - NEVER_FOLDED - 1), key=lambda at: ends[at + 2] - ends[at])
        pairs = list(zip(*chart[at : at + 2], strict=True))
        chart[at : at + 2] = [[*map(max, pairs[:-2]), *map(sum, pairs[-2:])]]


def record(play: Play, text: str, weight: int) -> None:
    """Past the limit, the oldest of the lightest goes. The log keeps them all."""
    annals = play.state["annals"]
    annals.append(Annal(year=play.state["year"], text=text, weight=weight))
    if len(annals) > MOST_ANNALS:
        annals.remove(min(annals[:-NEVER_FADED], key=lambda each: each["weight"]))
    play.say(text, "outcome")
