"""Reminding a table of where it was, after it has been away."""

from collections.abc import Iterator, Sequence
from itertools import islice

from fistful.engine.play import Line
from fistful.engine.prompts import DISPLAY
from fistful.engine.words import counted
from fistful.journal.entries import News
from fistful.journal.journal import Journal
from fistful.table import views

HOUR = 3600
LONG_AWAY = 3 * HOUR
LOOKS_BACK = 400
"""Actions: about an evening's."""
HIGHLIGHTS, LAST_WORDS = 5, 2

_NOTABLE = {"phase", "result", "outcome", "danger", "loss", "story"}
_ROUTINE = {"table", "stones", "pass", "vote", "warning", "correction"}


def lines(journal: Journal, standing: Sequence[str], now: float) -> list[Line]:
    """Only what is public. There are none after a mere restart."""
    actions = _standing_actions(journal)
    if not (latest := next(actions, None)):
        return []
    away = now - latest["at"]
    if away < LONG_AWAY and not journal.is_put_away:
        return []
    told = [views.news_for(news, DISPLAY) for news in (latest, *islice(actions, LOOKS_BACK))]
    said = [line for news in reversed(told) if news for line in news["lines"]]
    said = [line for line in said if line["kind"] not in _ROUTINE]
    earlier = [line for line in said[:-LAST_WORDS] if line["kind"] in _NOTABLE]
    parts = {
        "title": [f"The game is taken up again{_after(away)}."],
        "lately": [line["text"] for line in earlier[-HIGHLIGHTS:] + said[-LAST_WORDS:]],
        "standing": standing,
    }
    return [
        Line(text=text, kind="recap", data={"part": part})
        for part, texts in parts.items()
        for text in texts
    ]


def _standing_actions(journal: Journal) -> Iterator[News]:
    """Newest first, leaving out those that were undone."""
    undone = 0
    for kind, news in journal.news_backwards():
        if kind == "undo":
            undone += 1
        elif kind == "action" and undone:
            undone -= 1
        elif kind == "action":
            yield news


def _after(seconds: float) -> str:
    hours = round(seconds / HOUR)
    if hours < 1:
        return ""
    return f", after {counted(hours, 'hour') if hours < 24 else counted(round(hours / 24), 'day')}"
