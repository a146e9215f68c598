"""What has become of each card's place, by the pixels alone.

The reader can't tell a card that has gone from one that is covered, or one that it missed. But
a card that is taken changes only its own place, which then looks like the table, while whatever
covers one spreads over the table round about.
"""

import math
from collections.abc import Iterable, Sequence
from enum import Enum

import cv2
import numpy as np

from ..cards.readings import Card
from ..common.pictures import Array

# A card's outline is known only roughly. These are widths and lengths, in card widths.
Extent = tuple[float, float]
_WITHIN: Extent = (0.8, 1.05)
_CARD: Extent = (1.0, 1.4)
AROUND: Extent = (1.25, 1.8)
_BESIDE: Extent = (1.7, 2.3)
_NEARBY: Extent = (3.0, 3.4)

_LEAST_CHANGE = 7  # In levels of 255, beyond the grain and a share of the brightness.
_SHARE_OF_BRIGHTNESS = 0.07
# Areas, in square card widths.
_TOUCH = 0.02
_LEAST_COVER = 0.25
_LEAST_REACH = 0.04
_LEAST_OPEN = 0.15
_MOSTLY = 0.85
_LEVELS_IN_A_BIN = 6
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Place(Enum):
    """Where a card lay that the reader no longer sees."""

    EMPTY = "The table shows."
    CROWDED = "Other cards fill it, so there is only the reader's word that it has gone."
    UNCLEAR = "It seems to have gone, but a hand is close by, or the table looks different there."
    CAMOUFLAGED = "Something may lie over it that is the colour of the table."
    COVERED = "Something lies over it, or it can't be seen at all."


def footprints(shape: tuple[int, ...], cards: Iterable[Card], extent: Extent) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    for card in cards:
        box = (card.x, card.y), (card.size * extent[0], card.size * extent[1]), card.angle
        cv2.fillConvexPoly(mask, cv2.boxPoints(box).round().astype(np.int32), (1,))
    return mask.view(bool)


def differences(before: Array, now: Array) -> Array:
    """Where two aligned pictures differ by more than grain, shading and a pixel's slip."""
    grain = min(3 * float(np.median(cv2.absdiff(before, now)[::5, ::5])), 12)
    allowed = cv2.convertScaleAbs(
        cv2.max(before, now), alpha=_SHARE_OF_BRIGHTNESS, beta=_LEAST_CHANGE + grain
    )
    beyond = []
    for a, b in (before, now), (now, before):
        low, high = cv2.erode(b, _NEIGHBOURS), cv2.dilate(b, _NEIGHBOURS)
        beyond.append(cv2.max(cv2.subtract(low, a), cv2.subtract(a, high)))
    excess = cv2.subtract(cv2.max(*beyond), allowed)
    return np.asarray(cv2.transform(excess, np.ones((1, 3))) > 0)


class Places:
    """Compares a remembered picture, once aligned, with the present one.

    `cards` are those of both. `cover` is where something that is not one of them has arrived on
    the table, or is `moving`.
    """

    def __init__(
        self,
        before: Array,
        now: Array,
        cards: Sequence[Card],
        moving: Array,
        *,
        is_recognised: bool,
    ) -> None:
        self._now, self._is_recognised = now, is_recognised
        self._width = float(np.median([card.size for card in cards]))
        self._table = ~self._under(cards, AROUND)
        self._before = _exposed_alike(before, now, self._table)
        self._changed = differences(self._before, now)
        changed = (self._changed & self._table).view(np.uint8)
        changed &= cv2.boxFilter(changed, -1, (5, 5), normalize=False) >= 5  # Not specks.
        arrived, harmless = self._patches(changed)
        self.cover = self._onto_cards(arrived) | moving
        self.is_table_clear = self._area(changed & ~harmless | self.cover) < _LEAST_REACH

    @property
    def may_be_an_arm(self) -> bool:
        """Whether the cover comes in from the edge."""
        return bool(_border(self.cover).any())

    def is_touched(self, card: Card, apart_from: Iterable[Card] = ()) -> bool:
        there = self._under([card], _CARD) & ~self._under(apart_from, AROUND)
        return self._area(there & self._changed) > _TOUCH

    def is_reached(self, card: Card) -> bool:
        """Whether a cover comes up to it, and so may be over it, or holding it."""
        if not self.cover.any():
            return False
        return self._area(self._under([card], _BESIDE) & self.cover) > _LEAST_REACH

    def place_of(self, card: Card, others: Sequence[Card]) -> Place:
        """`others` are the cards that are still there, which may overlap its place."""
        height, width = self._table.shape
        if not (0 <= card.x < width and 0 <= card.y < height):
            return Place.COVERED
        nearby, within = self._under([card], _NEARBY), self._under([card], _WITHIN)
        table = nearby & self._table
        colours = np.vstack([self._before[table], self._now[table & ~self.cover]])
        if self.cover.any() and not self._is_recognised:
            return Place.COVERED
        is_reached = self.is_reached(card)
        open_part = within & ~self._under(others, (1.1, 1.6))
        if self._area(open_part) < _LEAST_OPEN:
            # The card that fills it may have been slid there from anywhere.
            on_cards = self._before[~self._table]
            fits = _among(self._now[within], np.vstack([colours, on_cards]), rarest=0).mean()
            if is_reached or fits < _MOSTLY:
                return Place.COVERED if self.cover.any() else Place.UNCLEAR
            return Place.CROWDED
        is_table = _among(self._now[open_part], colours)
        if is_table.mean() < _MOSTLY:
            remains = (~self._changed[open_part] & ~is_table).mean()
            # Between close lines of cards there is no table to follow an arm by, up to its hand.
            return Place.COVERED if self.cover.any() or remains > 1 - _MOSTLY else Place.UNCLEAR
        if not is_reached:
            return Place.EMPTY
        cover = self._now[self._under([card], _BESIDE) & self.cover]
        return Place.CAMOUFLAGED if _among(cover, colours).mean() > 0.3 else Place.UNCLEAR

    def _patches(self, changed: Array) -> tuple[Array, Array]:
        """The big changes to the table: where something has arrived, and the others."""
        # Of a hand that is the colour of the table, only the outline differs. Closing fills it.
        span = 2 * round(self._width * 0.3) + 1
        patches = cv2.morphologyEx(changed, cv2.MORPH_CLOSE, np.ones((span, span), np.uint8))
        count, labels, stats, _ = cv2.connectedComponentsWithStats(patches)
        arrived, harmless = np.zeros_like(self._table), np.zeros_like(self._table)
        edges = [_edges(self._before), _edges(self._now)]
        plain = edges[0][self._table & (patches == 0)]
        texture = np.percentile(plain, 95) if plain.size else 0
        # Where the cards lie near the zone's edge, a hand crosses little table on its way to them.
        by_cards = cv2.dilate((~self._table).view(np.uint8), _NEIGHBOURS).view(bool)
        bridges = np.intersect1d(_border(labels), labels[by_cards & (patches > 0)])
        for label in range(1, count):
            least = _LEAST_REACH if label in bridges else _LEAST_COVER
            if stats[label, cv2.CC_STAT_AREA] > least * self._width**2:
                patch = labels == label
                (arrived if self._has_arrived(patch, edges, texture) else harmless)[patch] = True
        return arrived, harmless

    def _onto_cards(self, cover: Array) -> Array:
        """Follows a cover over the cards, by its colours."""
        if not cover.any():
            return cover
        spread, on_cards = cover.copy(), self._changed & ~self._table
        spread[on_cards] |= _among(self._now[on_cards], self._now[cover])
        _, labels = cv2.connectedComponents(spread.view(np.uint8))
        return np.isin(labels, np.unique(labels[cover]))

    def _has_arrived(self, patch: Array, edges: list[Array], texture: float) -> bool:
        """A patch also changes when something is taken off it, or the light on it changes.

        What has arrived has an outline now. What was taken off had one, bolder than the table's
        own `texture`.
        """
        rim = cv2.morphologyEx(patch.view(np.uint8), cv2.MORPH_GRADIENT, _NEIGHBOURS).view(bool)
        rim &= cv2.erode(self._table.view(np.uint8), _NEIGHBOURS, iterations=2).view(bool)
        before, now = (each[rim].astype(float) for each in edges)
        new, lost = (now > 1.4 * before + 6).sum(), (before > 1.4 * now.clip(texture) + 6).sum()
        if lost > 0.3 * rim.sum() and lost > 4 * new:
            return False
        if new > max(0.15 * rim.sum(), self._width):
            return True
        gains = _gains(self._before[patch], self._now[patch])
        if not (_is_neutral(gains) and 0.5 < gains.mean() < 2):
            return True
        # Light leaves the table's marks as they were.
        before, now = (each[patch & self._table].astype(float) for each in edges)
        before *= gains.mean()
        is_light = (np.abs(now - before) > 0.4 * np.maximum(now, before) + 6).mean() < 0.1
        return not (is_light and self._is_recognised)

    def _under(self, cards: Iterable[Card], extent: Extent) -> Array:
        return footprints(self._now.shape, cards, extent)

    def _area(self, mask: Array) -> float:
        return int(np.count_nonzero(mask)) / self._width**2


def _border(picture: Array) -> Array:
    return np.concatenate([picture[0], picture[-1], picture[:, 0], picture[:, -1]])


def _exposed_alike(before: Array, now: Array, table: Array) -> Array:
    """White cards burn out, and so understate a change of exposure. The table says the rest."""
    if not table[::3, ::3].any():
        return before
    gains = _gains(*(picture[::3, ::3][table[::3, ::3]] for picture in (before, now)))
    if not _is_neutral(gains) or abs(math.log(gains.mean())) > 0.2:
        return before
    return cv2.copyTo(cv2.transform(before, np.diag(gains)), table.view(np.uint8), before.copy())


def _gains(before: Array, now: Array) -> Array:
    return np.asarray(np.median((now + 4.0) / (before + 4.0), 0))


def _is_neutral(gains: Array) -> bool:
    return bool(gains.max() < 1.12 * gains.min())


def _edges(picture: Array) -> Array:
    steps = cv2.morphologyEx(picture, cv2.MORPH_GRADIENT, _NEIGHBOURS)
    return cv2.dilate(cv2.transform(steps, np.full((1, 3), 0.4)), _NEIGHBOURS)


def _among(pixels: Array, colours: Array, rarest: float = 0.004) -> Array:
    """Which pixels are close to some share of these colours."""
    bins = 255 // _LEVELS_IN_A_BIN + 3
    cells = np.ravel_multi_index(tuple(colours.T // _LEVELS_IN_A_BIN + 1), (bins,) * 3)
    counts = np.bincount(cells, minlength=bins**3).astype(np.int32).reshape(bins, bins, bins)
    for axis in range(3):
        counts = counts + np.roll(counts, 1, axis) + np.roll(counts, -1, axis)
    return np.asarray(counts[tuple(pixels.T // _LEVELS_IN_A_BIN + 1)] > rarest * len(colours))
