"""Dealing cards on the emulated table top, and keeping its Countdown."""

import asyncio
from random import Random

from fistful.demo.asking import answer_for, is_open
from fistful.engine import Answer, Cards, Row
from fistful.engine.asks import DECK, Reading
from fistful.kit.tabletop.top import MOST_DEALT, Tabletop
from fistful.table import cards
from fistful.table.questions import Question
from fistful.table.table import Table


class Dealer:
    def __init__(self, table: Table, tabletop: Tabletop, rng: Random) -> None:
        self._table, self._tabletop, self._rng = table, tabletop, rng

    async def keep_row(self) -> None:
        """Lay the row as the game has it, unless the game is still asking about the real one."""
        if (asked := cards.row_asked(self._table)) and not asked[1].is_doubted:
            await self._lay(asked[1])

    async def change_row(self, question: Question, row: Row, answer: Answer) -> None:
        """By hand too, if the camera misses it."""
        table, wanted = self._table, row.check(answer.get(row.name))
        await self._lay(row)
        if is_open(table, question):
            await self.move_cards(wanted)
        if is_open(table, question):
            answer_for(table, question, answer)

    async def move_cards(self, wanted: Reading) -> None:
        tabletop = self._tabletop
        await asyncio.wrap_future(tabletop.rest())  # The camera may not have seen the row yet.
        gone = [at for at in range(len(tabletop.row)) if at not in wanted["was"]]
        is_one = len(gone) == 1 and None not in wanted["was"]
        move = tabletop.lift(*gone) if is_one else tabletop.lay_row(wanted["cards"])
        await asyncio.wrap_future(move)

    def has_room_for(self, ask: Cards) -> bool:
        return ask.least <= MOST_DEALT and ask.most > 0

    async def deal(self, ask: Cards, count: int) -> list[str]:
        pack = [name for name in DECK if name not in self._tabletop.row] or DECK
        dealt = self._rng.sample(pack, max(min(count, ask.most, MOST_DEALT, len(pack)), 1))
        await asyncio.wrap_future(self._tabletop.deal(dealt))
        return dealt

    async def deal_and_check(self, question: Question, ask: Cards, answer: Answer) -> None:
        """If the camera asks, this accepts its reading or mends it."""
        dealt = await self.deal(ask, answer.get(ask.name, ask.least))
        if is_open(self._table, question):
            draft = self._table.state["drafts"].get(question.key)
            read = draft["values"].get(ask.name, []) if draft else []
            named = read if sorted(read) == sorted(dealt) else dealt
            answer_for(self._table, question, answer | {ask.name: named})

    async def _lay(self, row: Row) -> None:
        if self._tabletop.row != list(row.cards):
            await asyncio.wrap_future(self._tabletop.lay_row(row.cards))
