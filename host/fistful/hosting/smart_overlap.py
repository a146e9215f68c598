"""Keeping a smart die that lands under the camera from counting twice."""

import asyncio
from collections.abc import Callable
from dataclasses import replace

from fistful.devices.pixels_protocol import Pixel
from fistful.engine import Die
from fistful.hosting import camera_dice
from fistful.hosting.smart_throws import as_die
from fistful.hosting.station import Station
from fistful_vision.readings import Throw

MEMORY = 6.0
"""Seconds. The camera waits for a still picture, and a Pixel flashes for a while as it lands."""


class Overlap:
    """The die's own word stands, and the camera's reading of it is left out."""

    def __init__(self, station: Station) -> None:
        self._station = station
        self._landings: dict[str, tuple[Pixel, float]] = {}

    def landed(self, pixel: Pixel) -> None:
        self._landings[pixel.id] = pixel, asyncio.get_running_loop().time()

    def pass_on(self, throw: Throw, take: Callable[[Throw], None]) -> None:
        since = asyncio.get_running_loop().time() - MEMORY
        recent = [as_die(pixel) for pixel, at in self._landings.values() if at > since]
        rest = _without(throw, recent)
        if any(die.fresh for die in rest.dice):
            take(rest)
        table = self._station.table
        if len(rest.dice) < len(throw.dice) and table and not table.is_paused:
            self._station.tell(
                "The camera saw what seem to be the smart dice, which count only once. "
                "If they were other dice, enter them by hand."
            )


def _without(throw: Throw, recent: list[Die]) -> Throw:
    """A Pixel that the camera doesn't show may have landed elsewhere, or have been misread."""
    rest, unseen = list(throw.dice), []
    for smart in recent:
        fresh = (seen for seen in rest if seen.fresh)
        if same := next(
            (
                seen
                for seen in fresh
                if camera_dice.as_die(seen) | smart == camera_dice.as_die(seen)
            ),
            None,
        ):
            rest.remove(same)
        else:
            unseen.append(smart["kind"])
    others = [camera_dice.as_die(seen)["kind"] for seen in rest if seen.fresh]
    if not throw.sure and len(others) <= len(unseen):
        return replace(throw, dice=())
    if throw.sure and not set(others).isdisjoint(unseen):
        return replace(
            throw, dice=tuple(rest), sure=False, doubt="One may be a smart die, misread."
        )
    return replace(throw, dice=tuple(rest))
