"""The camera as it serves a station: its zones, what it is told to expect, and its readings."""

import time
from collections.abc import Callable
from typing import TYPE_CHECKING, NamedTuple

from fistful.engine import Die, Refusal
from fistful.engine.words import listed
from fistful.errors import FistfulError
from fistful.hosting import zones
from fistful.hosting.card_watch import CardWatch
from fistful.hosting.corrections import Corrections
from fistful.hosting.station import Station
from fistful.hosting.store import Store
from fistful.hosting.teacher import Teacher
from fistful.journal.crops import Crop, Mark
from fistful.journal.entries import Entry
from fistful.table import percentile, views
from fistful.table.sightings import Lying, Sightings, quarter_at
from fistful.table.table import Table
from fistful_vision import FACES, SURE, WHOLE, Change, Hint, Throw, Zone
from fistful_vision import Die as Seen

if TYPE_CHECKING:
    from fistful.devices.camera import Camera

REMEMBERED = 24
"""How many throws can still be learnt from, and shown if their crops aren't stored."""
TEACHING_LAPSES = 90.0
"""Seconds after the camera page last asked, so that a closed page gives the camera back."""

_CAMERAS_KINDS = {"d100": ("d100", "d10"), "d2": ("coin",)}
_TABLES_KINDS = {"d100": percentile.TENS, "coin": "d2"}


class _Lesson(NamedTuple):
    kind: str
    until: float
    sample: str | None = None


def as_die(seen: Seen) -> Die:
    return Die(kind=_TABLES_KINDS.get(seen.kind, seen.kind), value=seen.value, colour=seen.colour)


class Lookout:
    """Give the camera's throws to `saw` and its changes to `saw_cards`, on the event loop.

    With no `store`, zones are not remembered.
    """

    def __init__(
        self,
        camera: "Camera",
        teacher: Teacher,
        station: Station,
        store: Store | None,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        self.camera, self.teacher = camera, teacher
        self.zones = zones.load(store) if store else []
        self._station, self._store, self._clock = station, store, clock
        self._sightings: Sightings | None = None
        self._cards: CardWatch | None = None
        self._recent: dict[str, Throw] = {}
        self._lesson: _Lesson | None = None
        station.listeners.append(self._follow_the_table)
        self._follow_the_table()
        self.take_aim()

    def draw(self, drawn: list[zones.Drawn]) -> None:
        zones.save(self._store, drawn)
        self.zones = drawn
        self.take_aim()

    def take_aim(self) -> None:
        trays = zones.trays(self.zones)
        if self._sightings:
            self._sightings.seats = {zone.name: seat for zone, seat in trays.items() if seat}
        table = self._station.table
        # The camera page shows the dice that lie there, even between games.
        wants_dice = self._lesson or not (table and table.game.uses_cards) or table.game.uses_dice
        self.camera.aim({zone: self._hint(zone) for zone in trays if wants_dice})
        self.camera.follow(self._cards.aim(self.zones) if self._cards else ())

    def crop(self, id_: str) -> Crop | None:
        return _crop(self._recent[id_]) if id_ in self._recent else None

    def saw(self, throw: Throw) -> None:
        table, lesson = self._station.table, self._lesson_now()
        is_in_play = table and table.game.uses_dice and not table.is_paused
        if not (lesson or is_in_play):
            return
        crop = _crop(throw)
        self._recent[crop.id] = throw
        if len(self._recent) > REMEMBERED:
            del self._recent[next(iter(self._recent))]
        if lesson:
            self._lesson = lesson._replace(sample=crop.id)
            return
        try:
            self._play(throw, crop)
        except FistfulError as error:
            self._station.tell(str(error))

    def saw_cards(self, change: Change) -> None:
        try:
            if self._cards:
                self._cards.saw(change)
        except FistfulError as error:
            self._station.tell(str(error))

    def _play(self, throw: Throw, crop: Crop) -> None:
        assert self._sightings
        table, lying = self._sightings.table, []
        for at, (seen, mark) in enumerate(zip(throw.dice, crop.marks, strict=True)):
            die: Die = {**as_die(seen), "seen": f"{crop.id}.{at}"}
            lying.append(Lying(die, quarter_at(mark["x"], mark["y"]), seen.fresh, seen.cocked))
        length = table.journal.length
        try:
            self._sightings.settle(throw.zone.name, lying, crop.doubt)
        finally:
            # Until a tray has been drawn, the picture may hold the whole room.
            if table.journal.length > length and throw.zone != WHOLE:
                table.journal.keep_crop(crop)
        if names := _in_doubt(table):
            self._station.tell(f"The camera is unsure of a roll: {names} must accept or mend it.")

    def _hint(self, zone: Zone) -> Hint:
        if self._lesson:
            return Hint((self._lesson.kind,))
        if not self._sightings:
            return Hint()
        needed, is_one_thrower = self._sightings.expected(zone.name)
        kinds = [each for kind in needed.elements() for each in _CAMERAS_KINDS.get(kind, (kind,))]
        if not kinds or not set(kinds) <= set(FACES):
            return Hint()
        return Hint(tuple(dict.fromkeys(kinds)), len(kinds) if is_one_thrower else None)

    def _follow_the_table(self) -> None:
        table, before = self._station.table, self._sightings
        if table and table is not (before and before.table):
            if before:
                before.table.listeners.remove(self._table_changed)
            table.listeners.append(self._table_changed)
            self._sightings, self._lesson = Sightings(table), None
            self._cards = CardWatch(table)
            self.camera.follow(())  # The new game must hear of the cards that lie there already.
            self._corrections = Corrections(self.teacher, self._recent.get)
            self.take_aim()

    def _table_changed(self, entry: Entry) -> None:
        self.take_aim()
        self._corrections.hear(entry)

    def begin_lesson(self, kind: str) -> None:
        """Throws now go to the camera page, and not to the table."""
        if kind not in FACES:
            raise Refusal("bad-answer", f"The camera can learn {', '.join(FACES)}.")
        self._lesson = _Lesson(kind, self._clock() + TEACHING_LAPSES)
        self.take_aim()
        self._station.tell("The camera is being taught, and reads no rolls for now.")

    def lesson(self) -> tuple[str, str | None] | None:
        """The kind being taught, and the crop of the latest throw. Asking keeps it going."""
        if not (lesson := self._lesson_now()):
            return None
        self._lesson = lesson._replace(until=self._clock() + TEACHING_LAPSES)
        return lesson.kind, lesson.sample

    def teach(self, name: str, sample: str, values: list[int | None]) -> None:
        if not self._lesson or sample != self._lesson.sample:
            raise Refusal("stale", "The dice have been thrown again since. Look again.")
        faces = [None if value is None else (self._lesson.kind, value) for value in values]
        self.teacher.teach(name, self._recent[sample], faces)
        self._lesson = self._lesson._replace(sample=None)

    def end_lesson(self) -> None:
        self._lesson = None
        self.take_aim()
        self._station.tell(None)

    def _lesson_now(self) -> _Lesson | None:
        if self._lesson and self._clock() > self._lesson.until:
            self.end_lesson()
        return self._lesson


def _crop(throw: Throw) -> Crop:
    marks = []
    for die in throw.dice:
        x, y, size = (round(each, 4) for each in throw.zone.within(die))
        marks.append(
            Mark(
                kind=die.kind,
                value=die.value,
                x=x,
                y=y,
                size=size,
                doubtful=die.cocked or die.confidence < SURE,
                cocked=die.cocked,
            )
        )
    doubt = "" if throw.sure else throw.doubt or "The camera is unsure of these dice."
    return Crop(throw.crop, marks, doubt)


def _in_doubt(table: Table) -> str:
    """The names of those whose rolls wait for a look, where everyone knows of the roll."""
    drafts = table.state["drafts"]
    waiting = [q for q in table.questions.values() if q.roll and q.is_awaited_openly]
    doubted = [q for q in waiting if q.key in drafts and drafts[q.key]["doubt"]]
    return listed(views.name_of(table.sitting, q.seat) for q in doubted) if doubted else ""
