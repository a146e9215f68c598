"""Opening a table that was stored by an earlier version."""

from contextlib import suppress
from typing import Any

from fistful.engine import Refusal
from fistful.engine.parts import countdown
from fistful.games.open_table import notation
from fistful.games.open_table.state import Request, State, Wanted


def from_version_1(state: Any) -> State:
    row, taken = state["countdown"] or [], state.pop("taken")
    cards = state["countdown"] = countdown.laid(row + taken)
    cards["row"], cards["taken"] = cards["row"][: len(row)], cards["row"][len(row) :]
    for thrown in state["throws"]:
        thrown |= {"sign": ">=", "fate": None, "fate_at": [], "omen": None, "reasons": []}
    asked, state["requests"] = state["requests"], {}
    for seat, old in asked.items():
        # Version 1 let people ask for the likes of `2d6>=7`, which no die can pass.
        with suppress(Refusal):
            notation.parse(old["notation"])
            rolls = [Wanted(notation=old["notation"], target=old["target"], sign=">=")]
            state["requests"][seat] = Request(
                serial=old["serial"], rolls=rolls, fate=None, dice=[], fate_at=[]
            )
    migrated: State = state | {"recent": [], "fate": None}
    return migrated
