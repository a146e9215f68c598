"""Holding the stones on a seat's own pad against the number that they stand for."""

import operator
from functools import reduce
from typing import NamedTuple

from fistful.controllers.forms import Seat
from fistful.engine import Tally
from fistful.engine.words import counted, sentence


class Mismatch(NamedTuple):
    for_owner: str
    """Short enough for one row of a controller."""
    for_table: str | None


def tally_of(seat: Seat) -> Tally | None:
    """The one that this seat's pad may hold."""
    if seat.table.is_finished:
        return None
    tallies = seat.table.game.tallies(seat.table.sitting["state"])
    return next((each for each in tallies if each.on_pad == seat.id), None)


class PadTally:
    """It only ever points a mismatch out: the number is the game's to change."""

    def __init__(self) -> None:
        self._is_in_use = False
        self._may_hold_a_fist = False

    def fist_is_read(self) -> None:
        """Its stones may be left lying, and their number may be a secret."""
        self._may_hold_a_fist = True

    def compare(self, seat: Seat, tally: Tally, lying: int) -> Mismatch | None:
        self._is_in_use |= lying > 0
        if not self._is_in_use:
            return None
        value = reduce(operator.getitem, tally.path, seat.table.sitting["state"])
        if not (short := max(0, value) - lying):
            self._may_hold_a_fist = False
            return None
        change = "add {} to" if short > 0 else "take {} off"
        for_owner = sentence(f"{change.format(abs(short))} your pad.")
        if tally.secret or self._may_hold_a_fist:
            return Mismatch(for_owner, None)
        stones, name = counted(abs(short), "stone"), seat.table.sitting["seats"][seat.id]
        for_table = f"{tally.label} is {value}: {change.format(stones)} {name}'s pad."
        return Mismatch(for_owner, sentence(for_table))
