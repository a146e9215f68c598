"""Weighs a reading against what is remembered: which cards stayed, moved, turned, left or came."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace

import cv2
import numpy as np

from ..cards.readings import BACK, Card
from ..common.pictures import Array
from ..common.readings import SURE
from .alignment import Alignment
from .memory import Outcome, RowMemory, TrackedCard
from .order import UNPAIRED, apart, in_order, pair
from .places import AROUND, Place, Places, footprints

# Seconds for which a card must stay missed before it is given up, and reported with a doubt.
_PATIENCE = {Place.EMPTY: 0, Place.UNCLEAR: 2.5, Place.CAMOUFLAGED: 90, Place.COVERED: math.inf}
_SETTLES_IN = 10.0  # Seconds of rest after which a thing that hides no card is part of the table.
_ARM_SETTLES_IN = 120.0  # Once it had, its going would look like something coming.
_FAINT = 0.75  # A confidence.
# In card widths.
_IN_PLACE = 0.2
_TUCKED = 0.35
_NUDGE = 0.6
_UNCOVERED = 1.3  # Taking a card changes the look of others this near.

_UNCLEAR = "A card seems to have gone, but its place can't be seen clearly."
_WHICH = "The face-down cards were moved, so it is not clear which of them left."
_COUNT = "The face-down cards are hard to count, so it is not clear which card left."
_SEVERAL = "Several overlapping cards seem to have changed at once, so one may be misread."
_REPLACED = "A card reads differently: it was swapped for another, or misread."


def _is_imagined(card: Card, seen: Sequence[Card]) -> bool:
    """Where a card has left an overlapping row, the one that it lay on may pass for two."""
    is_tucked = any(each.confidence >= SURE and apart(card, each) < _TUCKED for each in seen)
    return card.name == BACK and card.confidence < _FAINT and is_tucked


class Comparison:
    """`seen` is the reading of `picture`, in its pixels. The zone has been still since `since`."""

    def __init__(
        self,
        memory: RowMemory,
        alignment: Alignment,
        picture: Array,
        seen: Sequence[Card],
        moving: Array,
    ) -> None:
        self._known = [replace(k, card=alignment.moved(k.card)) for k in memory.known]
        self._old = [known.card for known in self._known]
        real = [card for card in seen if not _is_imagined(card, seen)]
        self._new, self._saw_more = [real[i] for i in in_order(real)], len(real) < len(seen)
        self._before, self._picture = alignment.picture, picture
        self._places = Places(
            alignment.picture,
            picture,
            [*self._old, *self._new],
            moving,
            is_recognised=alignment.is_recognised,
        )
        self._untouched = {i for i, c in enumerate(self._old) if not self._places.is_touched(c)}
        self._pairs = self._pair()
        self._doubts: list[str] = []
        self._due = math.inf

    def outcome(self, at: float, still_since: float) -> Outcome:
        has_settled = at >= still_since + _SETTLES_IN
        settles = still_since + (_ARM_SETTLES_IN if self._places.may_be_an_arm else _SETTLES_IN)
        # A sleeve may pass for a back, so one is not believed while an arm rests by it.
        held = {
            j
            for j, card in enumerate(self._new)
            if (at < settles if card.name == BACK else not has_settled)
            and self._places.is_reached(card)
        }
        in_hand = self._in_hand(held)
        self._pairs = {i: j for i, j in self._pairs.items() if i not in in_hand}
        missing = [i for i in range(len(self._old)) if i not in {*self._pairs, *self._untouched}]
        gone = [i for i in missing if i not in in_hand and self._has_gone(i, at)]
        hidden = [i for i in missing if i not in gone]
        # Beside a hidden card, more may be leaving. If any was slid, it may be the hidden one.
        for run in self._runs():
            is_slid = any(self._has_moved(i) for i in run & {*self._pairs})
            is_in_hand = any(self._places.is_reached(self._old[i]) for i in run & {*hidden})
            if (is_slid and run & {*hidden}) or (is_in_hand and not has_settled):
                gone, hidden = [i for i in gone if i not in run], sorted({*hidden, *run})
        come = self._come(hidden, held)
        unseen = {*hidden} - {*self._pairs}
        self._pairs = {i: j for i, j in self._pairs.items() if i not in hidden}
        gone = [self._which_left(i) for i in gone]
        row, turned = self._row(gone, come)
        if gone and not self._is_countable(gone, len(row) - len(unseen), len(row)):
            self._doubts.append(_COUNT)
        is_overlapping = any(apart(a, b) < 1 for a, b in itertools.pairwise(self._old))
        if gone and is_overlapping and len(gone) + len(come) > 1:
            self._doubts.append(_SEVERAL)
        is_clear = not hidden and (at >= settles or self._places.is_table_clear)
        if not is_clear and at < settles:
            self._due = min(self._due, settles if has_settled else still_since + _SETTLES_IN)
        picture = self._picture if is_clear else self._patched(hidden, gone, come)
        return Outcome(
            RowMemory(tuple(known for _, known in row), picture),
            tuple(self._old),
            tuple(old for old, _ in row),
            turned,
            next(iter(self._doubts), ""),
            is_clear=is_clear,
            due=self._due,
        )

    def _pair(self) -> dict[int, int]:
        """From old cards to new. One whose pixels are the same stays, whatever the reader says."""
        pairs: dict[int, int] = {}
        near = [
            (apart(old, new), i, j)
            for i, old in enumerate(self._old)
            for j, new in enumerate(self._new)
            if i in self._untouched
        ]
        for distance, i, j in sorted(near):
            is_nearest = distance <= min(apart(old, self._new[j]) for old in self._old)
            if distance < _NUDGE and is_nearest and i not in pairs and j not in pairs.values():
                pairs[i] = j
        old = [i for i in range(len(self._old)) if i not in self._untouched]
        new = [j for j in range(len(self._new)) if j not in pairs.values()]
        fixed = [*pairs.items()]
        pairs |= pair(old, new, lambda i, j: self._cost(i, j, fixed))
        for i in old:  # Cards that were carried past others.
            free = (j for j in new if j not in pairs.values())
            same = [j for j in free if self._new[j].name == self._old[i].name]
            same = [j for j in same if self._places.is_touched(self._new[j])]
            if self._old[i].name == BACK:  # Any back would fit, even one imagined under a hand.
                same = [j for j in same if not self._places.is_reached(self._new[j])]
            if same and i not in pairs:
                pairs[i] = same[0]
        return pairs

    def _cost(self, i: int, j: int, fixed: list[tuple[int, int]]) -> float:
        old, new = self._old[i], self._new[j]
        distance = apart(old, new)
        if old.name == BACK and distance > _NUDGE and any((i < a) != (j < b) for a, b in fixed):
            return 3 * UNPAIRED  # It can't have slid past a card that nothing touched.
        if old.name == new.name:
            return 0.1 * min(distance, 1) + 0.01 * min(distance, 10)
        if new.name != BACK and any(card.name == new.name for card in self._old):
            return (1.2 if new.confidence < SURE and distance < _NUDGE else 3) * UNPAIRED
        return (1.2 + distance if distance < _NUDGE else 3) * UNPAIRED

    def _in_hand(self, held: set[int]) -> set[int]:
        """Cards that seem to have moved or turned, but may not have been let go of."""
        return {
            i
            for i, j in self._pairs.items()
            if i not in self._untouched
            and (self._has_moved(i) or self._old[i].name != self._new[j].name)
            and j in held
        }

    def _has_moved(self, i: int) -> bool:
        return (
            i not in self._untouched and apart(self._old[i], self._new[self._pairs[i]]) > _IN_PLACE
        )

    def _has_gone(self, i: int, at: float) -> bool:
        others = [*self._new, *(self._old[k] for k in self._untouched)]
        place, known = self._places.place_of(self._old[i], others), self._known[i]
        if place is Place.CROWDED:
            around = (card for card in self._new if apart(card, self._old[i]) < 1)
            place = Place.EMPTY if all(c.confidence >= SURE for c in around) else Place.UNCLEAR
        since = at if known.missed_since is None else known.missed_since
        self._known[i] = replace(known, missed_since=None if place is Place.COVERED else since)
        if at < since + _PATIENCE[place]:
            self._due = min(self._due, since + _PATIENCE[place])
            return False
        if place is not Place.EMPTY:
            self._doubts.append(_UNCLEAR)
        return True

    def _runs(self) -> list[set[int]]:
        """The stretches of the row between untouched cards."""
        runs: list[set[int]] = [set()]
        for i in range(len(self._old)):
            if i in self._untouched:
                runs.append(set())
            else:
                runs[-1].add(i)
        return runs

    def _come(self, hidden: list[int], held: set[int]) -> list[Card]:
        """New cards: not those still in a hand, imagined, or that may be missed ones misplaced."""
        missed = [self._old[i] for i in {*hidden, *self._untouched} - {*self._pairs}]
        return [
            card
            for j, card in enumerate(self._new)
            if j not in self._pairs.values()
            and j not in held
            and (self._places.is_touched(card) or card.confidence >= SURE)
            and all(apart(card, old) > 1 for old in missed)
        ]

    def _which_left(self, i: int) -> int:
        """Backs that were slid up to close a gap look as if the one at the end had left.

        The one that did is likeliest to be the furthest whose place was disturbed.
        """
        has_gap = {i - 1, i + 1} <= {*self._pairs} and not any(map(self._has_moved, (i - 1, i + 1)))
        slid = max(self._disturbed_backs(i, -1), self._disturbed_backs(i, 1), key=len)
        if self._old[i].name != BACK or has_gap:
            return i
        # A back that was slid into just the place of another leaves no trace.
        beside = {i - 1, i + 1} & {*self._pairs}
        is_closed = any(map(self._has_moved, beside))
        if slid or (is_closed and any(self._old[k].name == BACK for k in beside)):
            self._doubts.append(_WHICH)
        if not slid:
            return i
        self._pairs |= zip([i, *slid], [self._pairs.pop(k) for k in slid], strict=False)
        return slid[-1]

    def _is_countable(self, gone: list[int], least: int, most: int) -> bool:
        """Whether the backs leave no doubt of the position that a card left from."""
        backs = [card for card in self._old if card.name == BACK]
        if self._saw_more:
            return False
        if backs and not least <= len(self._new) <= most:
            return False
        if all(apart(a, b) > 1 for a, b in itertools.pairwise(backs)):
            return True
        # Overlapping backs that were slid along look much as they did.
        stirred = [self._old[i] for i in {*self._pairs} - self._untouched]
        return all(card.confidence >= SURE for card in backs) and all(
            card.name != BACK
            or self._places.is_reached(card)
            or any(apart(card, self._old[i]) < _UNCOVERED for i in gone)
            for card in stirred
        )

    def _disturbed_backs(self, i: int, step: int) -> list[int]:
        """From one card along the row, as far as they go. Where they overlap doesn't count."""
        backs, k = [], i + step
        while (
            k in self._pairs
            and self._old[k].name == self._new[self._pairs[k]].name == BACK
            and not self._places.is_reached(self._old[k])
            and self._places.is_touched(self._old[k], apart_from=[self._old[k - step]])
        ):
            backs.append(k)
            k += step
        return backs

    def _row(
        self, gone: list[int], come: list[Card]
    ) -> tuple[list[tuple[int | None, TrackedCard]], frozenset[int]]:
        """Each card with its position before, in order; and the positions of those turned over."""
        row: list[tuple[int | None, TrackedCard]] = [
            (None, TrackedCard.first_seen(card)) for card in come
        ]
        turned, stayed = set(), []
        for i, known in enumerate(self._known):
            if i in gone:
                continue
            old, new = known.card, self._new[self._pairs[i]] if i in self._pairs else None
            if new is None:
                row.append((i, known))
            elif i in self._untouched or new.name == old.name:
                row.append((i, known.seen_as(new)))
            elif BACK in (old.name, new.name):
                turned.add(i)
                row.append((i, TrackedCard.first_seen(new)))
            elif min(old.confidence, new.confidence) >= SURE:
                self._doubts.append(_REPLACED)
                row.append((None, TrackedCard.first_seen(new)))
            else:
                row.append((i, known.seen_as(new)))
            if row[-1][0] == i and (new is None or apart(old, new) < _NUDGE):
                stayed.append(row[-1])
        # Cards that stayed keep their order, even where the layout could be read another way.
        positions, in_turn = {i for i, _ in stayed}, iter(stayed)
        row = [row[k] for k in in_order([known.card for _, known in row])]
        return [next(in_turn) if i in positions else (i, k) for i, k in row], frozenset(turned)

    def _patched(self, hidden: list[int], gone: list[int], come: list[Card]) -> Array:
        """The earlier picture, with only the cards' news. A cover's whole extent is never known."""
        news = [*come, *(self._old[i] for i in gone)]
        for i, j in self._pairs.items():
            if i not in self._untouched and not self._places.is_reached(self._new[j]):
                news += self._old[i], self._new[j]
        fresh = footprints(self._picture.shape, news, AROUND) & ~self._places.cover
        fresh &= ~footprints(self._picture.shape, (self._old[i] for i in hidden), AROUND)
        return cv2.copyTo(self._picture, fresh.view(np.uint8), self._before.copy())
