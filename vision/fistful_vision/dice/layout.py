"""Remembers how the dice lay, to tell a new throw from an old one seen again.

It goes by their looks more than their values: a doubtful die that is read differently has not
been thrown, and one that lands on the same value has.
"""

import math
from dataclasses import replace
from itertools import product

import cv2
import numpy as np

from ..common.motion import drift, thumbnail, warped
from ..common.pictures import Array, shrink
from .glyphs import rotation
from .pips import CROP, cut
from .readings import Die

_KEPT_PIXELS = 1280 * 720
_FACE = np.s_[CROP // 5 : -(CROP // 5), CROP // 5 : -(CROP // 5)]  # With its outline.
_ALIKE, _ALIKE_IN_SHADOW = 0.9, 0.7  # Correlations.
_PLAIN, _LIKELY = 0.96, 0.5  # Confidences.
_CLOSE_UP = 0.25  # Of the frame's shorter side.
_ALIKE_CLOSE_UP = 0.98  # So many pixels average the grain away, and there is little room to move.
_MOST_SLIP = 0.06  # Of the frame, for a lone die, which might as well have been thrown there.
_MOST_DRIFT = 0.25  # Of the frame, for a hand-held camera.
_MOST_TURN = 0.75  # About 45 degrees, or as much of a zoom.
_STEADY = 0.08  # In edges. Dice that have moved less show that the camera has not.
_FADED = 0.2  # A change in the logarithm of contrast.
_SAME_COLOUR = 25  # In levels of 255.
_LOGARITHMS = (np.log1p(np.arange(256) / 12) * 80).astype(np.uint8)
_NUDGE = 1.0  # In edges. A die can't turn over in less.
_NUDGE_TURNS = [rotation(math.radians(degrees)) for degrees in (0, -8, 8, -16, 16)]


class Layout:
    def __init__(self, frame: Array, dice: tuple[Die, ...]) -> None:
        self._frame = shrink(frame, _KEPT_PIXELS)
        self.dice = dice

    def fresh_in(self, later: "Layout") -> list[bool]:
        """Which dice there did not lie here already. A knock or a nudge makes none fresh."""
        fresh = self._fresh_in(later)
        if not any(fresh):
            return fresh
        followed = self._followed_to(later)
        anew = followed._fresh_in(later) if followed else fresh
        # On a bare table, one die that has landed nearby could pass for the whole view.
        if anew.count(False) < min(len(anew), 2):
            anew = fresh
        return min(fresh, anew, self._rearranged(later) or fresh, key=sum)

    def lies_still_in(self, later: "Layout") -> bool:
        """Whether every die that was plain here is there too, and no other is plain there."""
        return self._is_like(later) or bool((to := self._followed_to(later)) and to._is_like(later))

    def left(self, later: "Layout") -> bool:
        """Whether most of these dice have gone from where they lay."""
        if not later.dice:
            return self.is_cleared_in(later._frame)
        return not self.lies_still_in(later) and 2 * sum(later.fresh_in(self)) > len(self.dice)

    def _is_like(self, later: "Layout") -> bool:
        if not later.dice:
            return False
        for before, after in ((self, later), (later, self)):
            is_whole = len(after.dice) == len(before.dice)
            plain = [die for die in after.dice if is_whole or die.confidence > _LIKELY]
            if not all(before._keeps(after, die) for die in plain):
                return False
        # Film that dissolves from one throw to the next shows both, each fading in or out.
        fading = [_contrast(self._frame, die) / _contrast(later._frame, die) for die in self.dice]
        return bool(np.median(np.abs(np.log(fading))) < _FADED)

    def _keeps(self, later: "Layout", die: Die) -> bool:
        """A die that reads the same need not look quite the same: a shadow may be crossing it."""
        same = any(_face(old) == _face(die) and self._gap(old, die) < 0.4 for old in self.dice)
        return self._likeness(later, die) > (_ALIKE_IN_SHADOW if same else _ALIKE)

    def _followed_to(self, later: "Layout") -> "Layout | None":
        """This, as the camera would see it from where it has since moved to."""
        small, (height, width) = thumbnail(self._frame), self._frame.shape[:2]
        most = _MOST_DRIFT if len(self.dice) > 1 else _MOST_SLIP
        move = drift(small, thumbnail(later._frame), most)
        if move is None or self._frame.shape != later._frame.shape:
            return None
        move[:, 2] *= width / small.shape[1]
        places = [move @ (die.x * width, die.y * height, 1) / (width, height) for die in self.dice]
        dice = (replace(die, x=x, y=y) for die, (x, y) in zip(self.dice, places, strict=True))
        return Layout(warped(self._frame, move, np.zeros_like(self._frame)), tuple(dice))

    def _fresh_in(self, later: "Layout") -> list[bool]:
        fresh = [not self._holds(later, die, np.zeros(2)) for die in later.dice]
        stayed = [die for die, new in zip(later.dice, fresh, strict=True) if not new]
        gone = [old for old in self.dice if all(self._gap(old, die) > 0.4 for die in stayed)]
        for i, die in enumerate(later.dice):
            if fresh[i] and (old := next((o for o in gone if self._nudged(o, later, die)), None)):
                gone.remove(old)
                fresh[i] = False
        return fresh

    def is_cleared_in(self, frame: Array) -> bool:
        """Whether the table shows where these dice were, and not something laid over them."""
        for die in self.dice:
            around = _crop(self._frame, die)
            table = np.median(np.vstack([around[0], around[-1], around[:, 0], around[:, -1]]), 0)
            now = np.median(_crop(frame, die)[_FACE], (0, 1))
            if np.abs(now - table).max() > _SAME_COLOUR:
                return False
        return True

    def _rearranged(self, later: "Layout") -> list[bool] | None:
        """Which dice are fresh, if most show the same faces in the same pattern from elsewhere."""
        old, new = self._places(), later._places()
        same = np.array([[_face(a) == _face(b) for a in self.dice] for b in later.dice])
        edge = later.dice[0].size * later._frame.shape[1]
        best = np.zeros_like(same)
        for first in range(min(len(new) - 1, 3)):
            second = int(np.abs(new - new[first]).argmax())
            for a, b in product(old[same[first]], old[same[second]]):
                turn = (new[second] - new[first]) / (b - a or 1)
                if abs(turn - 1) < _MOST_TURN:
                    near = np.abs(new[:, None] - new[first] - (old - a) * turn) < 0.7 * edge
                    best = max(best, near, key=lambda pairs: (pairs & same).sum())
        if (best & same).any(1).sum() < max(3, 0.6 * len(new)):
            return None
        if np.median(np.abs(new[:, None] - old)[best & same]) < _STEADY * edge:
            return None
        # A die that glare hid before, or hides now, reads differently without having been thrown.
        plain = np.array(
            [[min(a.confidence, b.confidence) > _PLAIN for a in self.dice] for b in later.dice]
        )
        return list((~(best & (same | ~plain)).any(1)).tolist())

    def _places(self) -> Array:
        height, width = self._frame.shape[:2]
        return np.array([complex(die.x * width, die.y * height) for die in self.dice])

    def _gap(self, a: Die, b: Die) -> float:
        height, width = self._frame.shape[:2]
        return math.hypot(a.x - b.x, (a.y - b.y) * height / width) / a.size

    def _nudged(self, old: Die, later: "Layout", die: Die) -> bool:
        shift = np.array([old.x - die.x, old.y - die.y])
        return (
            _face(old) == _face(die)
            and self._gap(old, die) < _NUDGE
            and any(self._holds(later, die, shift, turn) for turn in _NUDGE_TURNS)
        )

    def _holds(self, later: "Layout", die: Die, shift: Array, turn: Array | None = None) -> bool:
        there = replace(die, x=die.x + shift[0], y=die.y + shift[1])
        old = min(self.dice, key=lambda old: self._gap(old, there))
        # A two and a three can look this much alike.
        if old.value != die.value and min(old.confidence, die.confidence) > _PLAIN:
            return False
        height, width = later._frame.shape[:2]
        close_up = len(later.dice) == 1 and die.size * width > _CLOSE_UP * min(height, width)
        return self._likeness(later, die, shift, turn) > (_ALIKE_CLOSE_UP if close_up else _ALIKE)

    def _likeness(
        self, later: "Layout", die: Die, shift: Array | None = None, turn: Array | None = None
    ) -> float:
        face = cv2.GaussianBlur(_crop(later._frame, die), (0, 0), 1)[_FACE]
        place = cv2.GaussianBlur(_crop(self._frame, die, shift, turn), (0, 0), 1)
        # In logarithms, the edge of a shadow is slight beside a pip.
        ways = (place, face), (cv2.LUT(place, _LOGARITHMS), cv2.LUT(face, _LOGARITHMS))
        return max(float(cv2.matchTemplate(a, b, cv2.TM_CCOEFF_NORMED).max()) for a, b in ways)


def _contrast(frame: Array, die: Die) -> float:
    """Coarse, and over the brightness, so that neither focus nor flicker alters it much."""
    mean, spread = cv2.meanStdDev(cv2.blur(_crop(frame, die), (7, 7))[_FACE])
    return float(spread.sum() / (mean.sum() + 1)) + 0.03


def _face(die: Die) -> tuple[str, int]:
    return die.kind, die.value


def _crop(frame: Array, die: Die, shift: Array | None = None, turn: Array | None = None) -> Array:
    height, width = frame.shape[:2]
    dx, dy = (0, 0) if shift is None else shift
    return cut(frame, (die.x + dx) * width, (die.y + dy) * height, die.size * width, turn)
