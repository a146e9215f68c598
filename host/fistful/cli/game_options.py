"""A game's set-up form, filled in from `--option NAME=VALUE`."""

import base64
import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from fistful.engine import Answer, Ask, Choice, File, Game, Refusal, Text
from fistful.engine.asks import LONGEST_FILE
from fistful.journal.database import explained

_LARGEST = 4 * LONGEST_FILE + 4
"""Bytes: enough to be refused as too long, however it is encoded."""


def given(game: Game[Any], written: Iterable[str]) -> Answer:
    asks, options = {ask.name: ask for ask in game.options}, {}
    for each in written:
        name, equals, value = each.partition("=")
        if name not in asks:
            has = f"it has {', '.join(asks)}" if asks else "it has none"
            raise Refusal("bad-answer", f"{game.title} has no option {name[:40]!r}; {has}.")
        options[name] = _value(asks[name], value) if equals else True
    return options


def _value(ask: Ask, written: str) -> Any:
    if isinstance(ask, File):
        with explained(f"read {written}"), Path(written).open("rb") as file:
            return {"base64": base64.b64encode(file.read(_LARGEST)).decode()}
    try:
        return written if isinstance(ask, Choice | Text) else json.loads(written)
    except (ValueError, RecursionError):
        return written  # The ask will say what it needs.
