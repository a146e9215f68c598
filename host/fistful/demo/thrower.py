"""Rolling on the emulated table top, and seeing to it that the table has what was thrown."""

import asyncio
from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from random import Random

from fistful.demo.asking import answer_for, is_open
from fistful.engine import TABLE, Die, Roll, chance
from fistful.kit.tabletop.dice import PAINTS, Piece
from fistful.kit.tabletop.solids import KINDS
from fistful.kit.tabletop.top import Tabletop
from fistful.table import questions, tray
from fistful.table.leftovers import among
from fistful.table.questions import Question
from fistful.table.table import Table

_CLAIMS = {f"colour:{colour}": colour for colour in PAINTS}


class Thrower:
    def __init__(self, table: Table, tabletop: Tabletop, rng: Random) -> None:
        self._table, self._tabletop, self._rng = table, tabletop, rng

    def hand_out(self, seats: Iterable[str]) -> None:
        """Each claims a colour. The last is kept for the table, and for any seats left over."""
        table = self._table
        for seat in seats:
            claim = table.questions.get(questions.key_of(seat, "claim-dice", ""))
            if claim and not self._own_colour(seat) and (spare := self._unclaimed()[:-1]):
                answer_for(table, claim, {"claim": spare[0]})

    def has_dice_for(self, roll: Roll) -> bool:
        return set(roll.dice) <= set(KINDS)

    def reaches(self, question: Question) -> bool:
        """Whether its seat's next throw would go to this roll, and not to one ahead of it."""
        equipped = self._table.sitting["dice_owners"].values()
        owner = question.seat if self._own_colour(question.seat) else TABLE
        asked = tray.asked_of(self._table, tray.Thrower("camera", owner, equipped))
        return asked is (question if _roll(question).dice else None)

    def missing(self, question: Question) -> Counter[str]:
        return _roll(question).missing(tray.drafted(self._table, question))

    async def roll(self, rolls: Sequence[Question]) -> None:
        """Throw for them all together, as often as it takes, and accept or mend what is read."""
        table = self._table
        while rolls := [each for each in rolls if is_open(table, each)]:
            earlier = [tray.drafted(table, each) for each in rolls]
            handfuls = await self.throw_for(rolls)
            table.require_unpaused(rolls[0])
            for each, before, handful in zip(rolls, earlier, handfuls, strict=True):
                if is_open(table, each):
                    self._check(each, before + handful)

    async def throw_for(self, rolls: Sequence[Question]) -> list[list[Die]]:
        """One throw, of as many of their missing dice as the tray holds."""
        pieces: list[Piece] = []
        handfuls: list[list[Die]] = []
        for each in rolls:
            handfuls.append([])
            missing, colour = self.missing(each), self._colour(each.seat)
            # Several pairs of one colour would leave it open which dice go together.
            for die in chance.roll({"d100": 1} if missing["d100"] else missing, self._rng):
                if self._tabletop.holds(more := pieces + _pieces(die, colour)):
                    pieces = more
                    handfuls[-1].append(die)
        if pieces:
            await asyncio.wrap_future(self._tabletop.throw(pieces))
        return handfuls

    async def throw_unasked(self, question: Question, thrown: Sequence[Die]) -> None:
        colour = self._colour(question.seat)
        pieces = [piece for die in thrown for piece in _pieces(die, colour)]
        await asyncio.wrap_future(self._tabletop.throw(pieces))

    async def roll_unasked(self, question: Question, thrown: list[Die]) -> None:
        """Such a throw is logged at once, and the game may then offer it for mending."""
        table = self._table
        length, known = table.journal.length, {each.id for each in table.questions.values()}
        await self.throw_unasked(question, thrown)
        if table.journal.length == length:
            answer_for(table, question, {_roll(question).name: thrown})
            return
        for each in list(table.questions.values()):
            if each.id not in known and each.roll and (read := list(each.roll.default)):
                is_news = not each.prompt.more or _faces(read) != _faces(thrown)
                if is_news and all("seen" in die for die in read):
                    answer_for(table, each, {each.roll.name: _mended(read, thrown)})
                    return

    def _check(self, question: Question, thrown: list[Die]) -> None:
        """Once the camera has gone wrong, the rest of the roll is entered by hand."""
        roll, read = _roll(question), tray.drafted(self._table, question)
        missing = roll.missing(thrown)
        if not missing or _faces(read) != _faces(thrown):
            whole = _mended(read, thrown) + chance.roll(missing, self._rng)
            answer_for(self._table, question, {roll.name: whole})

    def _unclaimed(self) -> list[str]:
        return [claim for claim in _CLAIMS if claim not in self._table.sitting["dice_owners"]]

    def _own_colour(self, seat: str) -> str | None:
        owners = self._table.sitting["dice_owners"]
        return next((each for claim, each in _CLAIMS.items() if owners.get(claim) == seat), None)

    def _colour(self, seat: str) -> str:
        return self._own_colour(seat) or _CLAIMS[(self._unclaimed() or [*_CLAIMS])[-1]]


def _roll(question: Question) -> Roll:
    assert question.roll
    return question.roll


def _pieces(die: Die, colour: str) -> list[Piece]:
    if die["kind"] != "d100":
        return [Piece(die["kind"], die["value"], colour)]
    tens, units = divmod(die["value"] % 100, 10)
    return [Piece("d100", 10 * tens, colour), Piece("d10", units or 10, colour)]


def _faces(dice: Collection[Die]) -> Counter[tuple[str, int]]:
    return Counter((die["kind"], die["value"]) for die in dice)


def _mended(read: Sequence[Die], thrown: Sequence[Die]) -> list[Die]:
    """Those that were read rightly keep their pictures."""
    right = among(read, thrown)
    missed = _faces(thrown) - _faces(right)
    return right + [Die(kind=kind, value=value) for kind, value in missed.elements()]
