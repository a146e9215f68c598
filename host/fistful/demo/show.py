"""The demo as a whole: its tables, one game after another."""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from random import Random
from typing import Any

from fistful.demo.gadget import Gadget
from fistful.demo.players import Players
from fistful.demo.rig import Rig
from fistful.demo.wiring import Wiring
from fistful.engine import Game, simulation
from fistful.hosting.host import Host
from fistful.hosting.station import Station
from fistful.table.table import Table

INTERVAL_SECONDS = 20
"""Between one game's end and the next's start."""


class Show:
    def __init__(
        self,
        host: Host,
        game: Game[Any],
        *,
        pace: float,
        seed: int | None,
        once: bool,
        watch: Callable[[Table], None],
        wiring: Wiring,
    ) -> None:
        self.tables: list[Players] = []
        self._host, self._game, self._pace, self._once = host, game, pace, once
        self._watch, self._wiring = watch, wiring
        self._rng = Random(seed)
        self._unfinished: Iterator[Table] = host.resume(game.id)

    async def run(self, tables: int) -> None:
        running = [asyncio.create_task(self._run_table(number + 1)) for number in range(tables)]
        try:
            await asyncio.gather(*running)
        finally:
            for task in running:
                task.cancel()
            await asyncio.gather(*running, return_exceptions=True)

    async def _run_table(self, number: int) -> None:
        rng = Random(self._rng.random())
        wiring, station = self._wiring, Station({})
        seats = len(simulation.bot_names(self._game)) if wiring.has_controllers else 0
        roles = {f"bag-{number}": "bag"}
        roles |= {f"controller-{number}.{seat + 1}": "controller" for seat in range(seats)}
        with ExitStack() as stack:
            nodes = [stack.enter_context(wiring.make(*named)) for named in roles.items()]
            bag, *controllers = (
                Gadget(node, station, wiring.faults, Random(node.node_id)) for node in nodes
            )
            surface = None
            if self._game.uses_dice or self._game.uses_cards:
                from fistful.demo.surface import spread  # OpenCV is big, and stones don't need it.

                surface = stack.enter_context(
                    spread(self._game, station, self._pace, wiring.faults, rng)
                )
            players = Players(Rig(station, bag, controllers, surface), self._pace, rng)
            self._host.stations.append(station)
            link = asyncio.create_task(wiring.connect(nodes, station))
            try:
                self._seat(players)
                self.tables.append(players)
                await players.play()
                while not self._once:
                    await asyncio.sleep(INTERVAL_SECONDS)
                    self._seat(players)
                    await players.play()
            finally:
                link.cancel()
                await asyncio.gather(link, return_exceptions=True)

    def _seat(self, players: Players) -> None:
        game = self._game
        table = next(self._unfinished, None) or self._host.start(
            game.id, simulation.bot_names(game), {}, Random(players.rng.random())
        )
        players.rig.station.serve(table)
        self._watch(table)
