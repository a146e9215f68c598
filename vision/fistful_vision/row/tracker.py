"""Follows one zone's cards from frame to frame: when to look, and when to believe what is seen."""

import math
from collections import deque
from collections.abc import Callable, Iterable
from dataclasses import replace

import cv2
import numpy as np

from ..cards.readings import BACK, Card, Spread
from ..common.motion import MotionDetector, moved, thumbnail
from ..common.pictures import Array, shrink
from ..common.readings import SURE
from .alignment import Alignment
from .comparison import Comparison
from .keyframes import Keyframes
from .memory import Outcome, RowMemory, TrackedCard
from .order import apart, in_order, of_one_deck
from .places import AROUND, differences, footprints
from .readings import Change

_REMEMBERED_PIXELS = 200_000
_BETWEEN_LOOKS = 0.09  # Seconds.
_MOST_LOOKS = 5
_RESTLESS = 2.0  # Seconds of motion after which the parts that are still are looked at anyway.
_BETWEEN_RESTLESS_LOOKS = 1.0
_LATELY = 0.5
_DARK = 32  # In levels of 255. If nothing is brighter, the light is out.
_UNSTEADY = "The cards read differently from one moment to the next."
_HARD_TO_READ = "A card is hard to read."


class RowTracker:
    """Takes the zone's part of each frame. Its cards are placed in fractions of that."""

    def __init__(self, read: Callable[[Array], Spread]) -> None:
        self.lying: tuple[Card, ...] | None = None
        self._read = read
        self._memory: RowMemory | None = None
        self._keyframes: Keyframes | None = None
        self.interrupt()

    def is_settled(self) -> bool:
        return self._is_still and self._seen is not None and self._due == math.inf

    def interrupt(self) -> None:
        """The next frame does not follow on from the last."""
        self._motion = MotionDetector()
        self._lately: deque[tuple[Array, float]] = deque()
        self._seen: Array | None = None  # The thumbnail of the rest that has been dealt with.
        self._tries: list[Outcome] = []
        self._is_still, self._since = False, math.inf  # At rest or in motion, and since when.
        self._looked = -math.inf
        self._due = math.inf

    def see(self, picture: Array, at: float) -> Change | None:
        """The change that this frame completes, if any."""
        small = thumbnail(picture)
        if not self._is_time_to_look(picture, small, at):
            return None
        self._looked = at
        if np.percentile(small, 99.9) < _DARK:
            self._tries.clear()
            self._seen, self._due = small, math.inf
            return None
        self._tries.append(self._look(picture, at))
        outcome = _verdict(self._tries, is_first=self._memory is None)
        if outcome is None:
            return None
        is_news = outcome.is_change or self._memory is None
        self._tries.clear()
        self._memory, self._due, self._seen = outcome.memory, outcome.due, small
        shape = outcome.memory.picture.shape
        self.lying = _in_fractions((known.card for known in outcome.memory.known), shape)
        change = None
        if is_news:
            before, doubt = _in_fractions(outcome.before, shape), outcome.doubt
            change = Change(self.lying, before, outcome.was, not doubt, at, doubt=doubt)
            change = replace(change, shown=self._shown(change))
        if is_news or outcome.is_clear:
            backs = [card for card in self.lying if card.name == BACK]
            self._keyframes = Keyframes(picture, small, backs[0].size) if backs else None
        return change

    def _is_time_to_look(self, picture: Array, small: Array, at: float) -> bool:
        is_still = self._motion.at_rest(small, at)
        if is_still != self._is_still or at < self._since:
            self._is_still, self._since, self._seen = is_still, at, None
            self._tries.clear()
        if self._lately and self._lately[0][0].shape != small.shape:
            self._lately.clear()
        self._lately.append((small, at))
        while len(self._lately) > 2 and at - self._lately[0][1] > _LATELY:
            self._lately.popleft()
        if not is_still and self._keyframes:
            self._keyframes.offer(picture, small, at)
        if self._tries:
            return at - self._looked >= _BETWEEN_LOOKS
        if is_still:
            return self._seen is None or at >= self._due or moved(self._seen, small)
        return at - self._since >= _RESTLESS and at - self._looked >= _BETWEEN_RESTLESS_LOOKS

    def _look(self, picture: Array, at: float) -> Outcome:
        memory = self._memory
        if memory is None or not memory.known:
            return self._first_look(picture)
        shape, old = memory.picture.shape, [known.card for known in memory.known]
        now = _reduced(picture, shape)
        alignment = Alignment(memory.picture, now, ~footprints(shape, old, AROUND), old[0].size)
        is_same = np.count_nonzero(differences(alignment.picture, now)) < 0.01 * old[0].size ** 2
        seen = [] if is_same else of_one_deck(_in_pixels(self._read(picture).cards, shape), old)
        look = Comparison(memory, alignment, now, seen, self._moving(shape))
        return look.outcome(at, self._since if self._is_still else at)

    def _first_look(self, picture: Array) -> Outcome:
        """With no card to remember, all that are seen have come."""
        spread = self._read(picture)
        now = _reduced(picture, shrink(picture, _REMEMBERED_PIXELS).shape)
        cards = of_one_deck(_in_pixels(spread.cards, now.shape))
        moving = self._moving(now.shape)
        cards = [card for card in cards if not moving[footprints(now.shape, [card], AROUND)].any()]
        known = tuple(TrackedCard.first_seen(cards[i]) for i in in_order(cards))
        return Outcome(RowMemory(known, now), (), (None,) * len(known), doubt=spread.doubt)

    def _moving(self, shape: tuple[int, ...]) -> Array:
        moving = np.zeros(self._lately[-1][0].shape[:2], bool)
        if not self._is_still:
            for small, _ in self._lately:
                moving |= differences(small, self._lately[-1][0])
        return cv2.resize(moving.view(np.uint8), (shape[1], shape[0])).view(bool)

    def _shown(self, change: Change) -> str | None:
        """A face that was seen in passing, and is neither in the row nor a misreading of one."""
        if not self._keyframes or all(change.before[i].name != BACK for i in change.left):
            return None
        for picture in self._keyframes.pictures():
            row = _in_pixels((*change.before, *change.cards), picture.shape)
            faces = [card for card in row if card.name != BACK]
            for card in _in_pixels(self._read(picture).cards, picture.shape):
                is_new = all(card.name != face.name and apart(card, face) > 0.15 for face in faces)
                if card.name != BACK and card.confidence >= SURE and is_new:
                    return card.name
        return None


def _verdict(tries: list[Outcome], *, is_first: bool) -> Outcome | None:
    """The outcome to go with, or None to look again. A change takes two looks that agree."""
    last = tries[-1]
    if len(tries) == 1 and last.is_clear and not (last.is_change or is_first):
        return last
    best = max(reversed(tries), key=lambda one: sum(map(one.agrees_with, tries)))
    others = [one for one in tries if one is not best and one.agrees_with(best)]
    if not others and len(tries) < _MOST_LOOKS:
        return None
    for other in others:
        best = best.seconded_by(other)
    rows = zip(best.was, best.memory.known, strict=True)
    fresh = [known for old, known in rows if old is None or old in best.turned]
    if any(len(known.votes) > 1 for known in fresh) and len(tries) < 3:
        return None
    if best.doubt or not best.is_change:
        return best
    # A hand that is the colour of the table may show in one look, and pass for a gap in the next.
    if not others or len(others) + 1 < len(tries):
        return replace(best, doubt=_UNSTEADY)
    is_legible = all(known.card.confidence >= SURE for known in fresh)
    return best if is_legible else replace(best, doubt=_HARD_TO_READ)


def _reduced(picture: Array, shape: tuple[int, ...]) -> Array:
    small = cv2.resize(picture, (shape[1], shape[0]), interpolation=cv2.INTER_AREA)
    return cv2.GaussianBlur(small, (3, 3), 0)


def _in_pixels(cards: Iterable[Card], shape: tuple[int, ...]) -> list[Card]:
    height, width = shape[:2]
    return [replace(c, x=c.x * width, y=c.y * height, size=c.size * width) for c in cards]


def _in_fractions(cards: Iterable[Card], shape: tuple[int, ...]) -> tuple[Card, ...]:
    height, width = shape[:2]
    return tuple(
        Card(
            c.name,
            *(
                round(n, 4)
                for n in (c.x / width, c.y / height, c.size / width, c.angle, c.confidence)
            ),
        )
        for c in cards
    )
