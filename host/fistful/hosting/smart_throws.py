"""Gathering smart dice, which each report alone, into throws for the table."""

import asyncio
import re
from collections import Counter
from collections.abc import Callable, Collection
from dataclasses import dataclass, field
from typing import NamedTuple

from fistful.devices.pixels_protocol import Motion, Pixel
from fistful.engine import Die
from fistful.engine.house import DICE_COLOURS
from fistful.engine.words import listed
from fistful.errors import FistfulError
from fistful.hosting.station import Station
from fistful.table import percentile, tray
from fistful.table.table import Table

# In seconds.
GRACE = 0.25
"""After the last die stops: each has a link of its own, and one may yet knock another over."""
ROLLING_LIMIT = 5.0
CROOKED_LIMIT = 15.0
HALF_LIMIT = 30.0

_PARTNERS = {"d00": "d10", "d10": "d00"}


@dataclass(eq=False)
class _Throw:
    owner: str
    dice: dict[str, Pixel] = field(default_factory=dict)
    """Every die that has had a part in it, by id."""
    awaited: set[str] = field(default_factory=set)
    landed: dict[str, Pixel] = field(default_factory=dict)
    maybe_crooked: set[str] = field(default_factory=set)
    deadline: float | None = None
    timer: asyncio.TimerHandle | None = None


class _Halves(NamedTuple):
    """Percentile dice that wait for their partners."""

    dice: list[Die]
    needed: Counter[str]
    until: float


class Throws:
    """`equipped` gives the seats that have dice of their own in any of these shapes."""

    def __init__(
        self, station: Station, equipped: Callable[[Collection[str]], Collection[str]]
    ) -> None:
        self._station, self._equipped = station, equipped
        self._table: Table | None = None
        self._open: dict[str, _Throw] = {}
        self._halves: dict[str, _Halves] = {}

    @property
    def is_gathering(self) -> bool:
        return bool(self._open)

    def moved(self, pixel: Pixel, motion: Motion, owner: str) -> None:
        if not self._table_in_play():
            return
        throw = next((each for each in self._open.values() if pixel.id in each.dice), None)
        if throw is None:
            if motion is Motion.STOPPED:
                return
            throw = self._open.setdefault(owner, _Throw(owner))
        throw.dice[pixel.id] = pixel
        throw.awaited.discard(pixel.id)
        now = asyncio.get_running_loop().time()
        if motion is Motion.ROLLING:
            throw.awaited.add(pixel.id)
        elif motion is Motion.CROOKED:
            throw.awaited.add(pixel.id)
            throw.landed.pop(pixel.id, None)
            throw.deadline = now + CROOKED_LIMIT
            self._station.tell(f"{_called(pixel)} is crooked. Throw it again.")
        elif motion is Motion.STOPPED:
            # Tipped over since it landed, it no longer shows what it rolled.
            if pixel.id in throw.landed and pixel.face not in (None, throw.landed[pixel.id].face):
                del throw.landed[pixel.id]
        else:
            throw.landed[pixel.id] = pixel
            throw.maybe_crooked.discard(pixel.id)
            if motion is Motion.ROLLED_MAYBE_CROOKED:
                throw.maybe_crooked.add(pixel.id)
            throw.deadline = throw.deadline or now + ROLLING_LIMIT
        self._set_timer(throw)

    def _table_in_play(self) -> Table | None:
        """Whatever was gathered before a pause, or for another game, is dropped."""
        table = self._station.table
        if table and (table.is_paused or not table.game.uses_dice):
            table = None
        if table is not self._table:
            for throw in self._open.values():
                if throw.timer:
                    throw.timer.cancel()
            self._table, self._open, self._halves = table, {}, {}
        return table

    def _set_timer(self, throw: _Throw) -> None:
        loop = asyncio.get_running_loop()
        if throw.timer:
            throw.timer.cancel()
        if not throw.awaited and not throw.landed:
            del self._open[throw.owner]
        elif throw.deadline is not None:
            when = throw.deadline if throw.awaited else min(throw.deadline, loop.time() + GRACE)
            throw.timer = loop.call_at(when, self._close, throw)

    def _close(self, throw: _Throw) -> None:
        table = self._table_in_play()
        if not table or self._open.pop(throw.owner, None) is not throw or not throw.landed:
            return
        try:
            remarks = self._hand_over(table, throw.owner, list(throw.landed.values()))
        except FistfulError as error:
            self._station.tell(str(error))
            return
        for id_, pixel in throw.dice.items():
            if id_ not in throw.landed:
                remarks.append(f"{_called(pixel)} gave no roll, and was left out.")
            elif id_ in throw.maybe_crooked:
                remarks.append(f"{_called(pixel)} was counted, but may be crooked.")
        # Last, because the throw's own news clears whatever was told before it.
        if remarks:
            self._station.tell(" ".join(remarks))

    def _hand_over(self, table: Table, owner: str, landed: list[Pixel]) -> list[str]:
        now, shapes = asyncio.get_running_loop().time(), {each.shape for each in landed}
        thrower = tray.Thrower("smart-die", owner, self._equipped(shapes))
        needed = tray.awaited(table, thrower)
        held, dice = self._halves.pop(owner, None), [as_die(each) for each in landed]
        if held and held.needed == needed and now < held.until:
            dice += [
                half
                for half in held.dice
                if _PARTNERS[half["kind"]] in shapes and half["kind"] not in shapes
            ]
        thrown, halves = percentile.paired(dice, needed)
        if thrown:
            tray.hand_over(table, thrower, thrown)
        if not halves:
            return []
        self._halves[owner] = _Halves(halves, tray.awaited(table, thrower), now + HALF_LIMIT)
        shape = halves[0]["kind"]
        faces = listed(str(half["value"] % (10 if shape == "d10" else 100)) for half in halves)
        return [f"The {shape} shows {faces}. Throw a {_PARTNERS[shape]} to go with it."]


def _called(pixel: Pixel) -> str:
    return f"The {pixel.shape} “{pixel.name}”"


def as_die(pixel: Pixel) -> Die:
    assert pixel.face is not None
    value = (pixel.face or 10) if pixel.shape == "d10" else pixel.face
    die = Die(kind=pixel.shape.removeprefix("pipped "), value=value)
    # A die doesn't report a colour that a game could name, but its owner can call it one.
    named = set(re.findall("[a-z]+", pixel.name.lower())).intersection(DICE_COLOURS)
    return {**die, "colour": named.pop()} if len(named) == 1 else die
