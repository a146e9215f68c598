"""Reads the dice in one picture, and decides whether to be sure."""

import math
import statistics
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from ..common.pictures import Array
from ..common.readings import SURE, WHOLE, Zone
from . import coins, tilt
from .advice import is_out_of_focus
from .candidates import CLEAR, Candidate, DieVerifier
from .colours import ColourClassifier
from .detector import (
    FINEST_AREA,
    LEAST_SCORE,
    LEAST_SCORE_OF_A_BLANK,
    MOST_CANDIDATES,
    PLAIN,
    DieDetector,
)
from .lessons import Face, Lessons
from .readings import KINDS, NO_HINT, Die, Hint, Throw
from .similarity import top_face

_FEWEST_PIXELS = 14  # To an edge. Below this, pips run together.
_ALIKE, _VERY_ALIKE, _THE_SAME = 0.78, 0.85, 0.9  # Numerals are much like one another.
_COIN_ALIKE, _MAY_BE_A_COIN = 0.7, 0.55
_LEAD = 0.1  # Over the next likeliest taught face.
_TAUGHT, _PERHAPS = 0.95, 0.5  # Confidences.
_IN_A_HANDFUL = 0.35  # The presence of a die among many others.
_STEEPEST_D20 = 0.5  # The sine of 30°. By then, the next face looks more like the top.
_FUDGE_POOL = 4
_BESIDE_FUDGE = tuple(kind for kind in KINDS if kind not in ("d6", "coin"))

_Coin = tuple[coins.Disc, tuple[Face, float]]  # With its side, and the confidence in that.


class DiceReader:
    """Holds the models. Not to be shared between threads, though its `lessons` may be."""

    def __init__(self, lessons: Lessons | None = None) -> None:
        self.lessons = lessons or Lessons()
        self._detector = DieDetector()
        self._verifier = DieVerifier()
        self._colours = ColourClassifier()

    def read(
        self,
        picture: Array,
        hint: Hint = NO_HINT,
        at: float = 0.0,
        *,
        flat: Sequence[Die] = (),
        strict: bool = True,
        within: Zone = WHOLE,
    ) -> Throw:
        """The dice in an eight-bit BGR picture.

        `flat` are dice that lay flat in this view before. Unless `strict`, neither the hint nor an
        empty blur raises a doubt. Dice are looked for only `within` this part.
        """
        found, kept, tossed = self._search(picture, hint, within)
        chosen = _likeliest(kept, hint.kinds, (hint.count or 0) - len(tossed))
        dice = self._describe(picture, chosen, tossed)
        flags = tilt.cocked(dice, flat, picture.shape[0] / picture.shape[1])
        dice = tuple(replace(die, cocked=flag) for die, flag in zip(dice, flags, strict=True))

        doubt = _doubt(dice, picture)
        if len(chosen) < len(kept) or len(found) >= MOST_CANDIDATES:
            doubt = doubt or "Something else there may be a die."
        fudge = sum(die.kind == "dF" for die in dice)
        if fudge > 1 and fudge % _FUDGE_POOL and hint.count is None:  # They are thrown in fours.
            doubt = doubt or f"The camera counts {fudge} Fudge dice, and may have missed a blank."
        if strict and not dice and is_out_of_focus(picture, dice):
            doubt = "The picture is out of focus, so dice may have been missed."
        throw = doubted(Throw(dice, True, at), doubt)
        return doubted(throw, miscount(dice, hint)) if strict else throw

    def read_again(self, picture: Array, dice: Sequence[Die], hint: Hint) -> tuple[Die, ...]:
        """These dice as another frame shows them. It looks nowhere else, so it is quicker."""
        height, width = picture.shape[:2]
        rows = [
            (*_middle(d, width, height), d.size * width, 0.99) for d in dice if d.kind != "coin"
        ]
        return self._describe(picture, *self._examine(picture, np.array(rows), hint))

    def _search(
        self, picture: Array, hint: Hint, within: Zone
    ) -> tuple[Array, list[Candidate], list[_Coin]]:
        least = LEAST_SCORE_OF_A_BLANK if "dF" in hint.kinds else LEAST_SCORE
        found = self._detector.find(picture, least, within, finely=False)
        kept, tossed = self._examine(picture, found, hint)
        # What set the scale of that search may have been a box or a mug.
        if len(found) and found[0, 3] > PLAIN and all(c.presence < CLEAR for c in kept):
            found = self._detector.find(picture, least, within, finely=True)
            kept, tossed = self._examine(picture, found, hint)
        # One plain Fudge die tells that blanks and strokes beside it are Fudge dice too.
        plain = {c.reading[0] for c in kept if c.confidence > SURE}
        if not hint.kinds and ("dF", 1) in plain and all(kind == "dF" for kind, _ in plain):
            return self._search(picture, replace(hint, kinds=_BESIDE_FUDGE), within)
        return found, kept, tossed

    def _examine(
        self, picture: Array, found: Array, hint: Hint
    ) -> tuple[list[Candidate], list[_Coin]]:
        kept = self._verifier.examine(picture, found, hint.kinds)
        if self.lessons.knows(coins=False):
            for candidate in kept:
                self._recall(picture, candidate)
        tossed = self._coins(picture, kept, hint)
        return [c for c in kept if not any(_on(disc, c) for disc, _ in tossed)], tossed

    def _recall(self, picture: Array, candidate: Candidate) -> None:
        x, y, lean = candidate.top
        match = self.lessons.match(top_face(picture, x, y, candidate.edge, lean), coins=False)
        face, confidence = candidate.reading
        odd = confidence < _PERHAPS and not (candidate.numeral and candidate.numeral.legible > 0.9)
        if match is None or match.similarity < (_ALIKE if confidence < SURE else _THE_SAME):
            return
        if match.face == face and confidence >= SURE:
            return
        trusted = (
            match.similarity - match.runner_up > _LEAD / 2
            and (match.face == face or match.similarity > _VERY_ALIKE)
            and (confidence < SURE or match.examples > 1)  # One slip of a finger overrules nothing.
            and (odd or not _six_or_nine(face, match.face))
        )
        candidate.taught = match.face, _TAUGHT if trusted else _PERHAPS
        candidate.presence = max(candidate.presence, _TAUGHT)

    def _coins(self, picture: Array, dice: list[Candidate], hint: Hint) -> list[_Coin]:
        expected = "coin" in hint.kinds
        if not expected and (hint.kinds or not self.lessons.knows(coins=True)):
            return []
        found: list[_Coin] = []
        for disc in coins.find(picture):
            top = top_face(picture, disc.x, disc.y, disc.width, disc.lean)
            match = self.lessons.match(top, coins=True)
            # A d20 is nearly round, and the models take many a coin for one.
            rivals = [die.reading for die in dice if _on(disc, die)]
            rival = max((c for (kind, _), c in rivals if kind in (hint.kinds or KINDS)), default=0)
            if match and match.similarity > max(_COIN_ALIKE, match.runner_up + _LEAD):
                trusted = match.complete and rival < SURE
                found.append((disc, (match.face, _TAUGHT if trusted else _PERHAPS)))
            elif match and match.similarity > _MAY_BE_A_COIN and rival < _PERHAPS:
                found.append((disc, (match.face, _PERHAPS)))
            elif expected and rival < _PERHAPS:
                found.append((disc, (("coin", 1), 0.0)))
        return found

    def _describe(
        self, picture: Array, chosen: list[Candidate], tossed: list[_Coin]
    ) -> tuple[Die, ...]:
        places = [c.place for c in chosen] + [(d.x, d.y, 0.8 * d.width) for d, _ in tossed]
        seen = [(c.reading, c.edge, c.top) for c in chosen]
        seen += [(reading, d.width, (d.x, d.y, d.lean)) for d, reading in tossed]
        colours = self._colours.read(picture, places)
        dice = [_die(picture, names, *each) for names, each in zip(colours, seen, strict=True)]
        return tuple(sorted(dice, key=lambda die: die.x))


def doubted(throw: Throw, doubt: str) -> Throw:
    """The throw, unsure if there is a doubt. The first doubt is the one that is told."""
    return replace(throw, sure=False, doubt=throw.doubt or doubt) if doubt else throw


def miscount(dice: Sequence[Die], hint: Hint) -> str:
    """How the dice differ from the hint, in a sentence, if they do."""
    fresh = [die for die in dice if die.fresh]
    for die in fresh:
        if hint.kinds and die.kind not in hint.kinds:
            return f"One looks like a {die.kind}, which was not asked for."
    if doubt := close_colour(fresh, hint):
        return doubt
    if hint.count is not None and hint.count not in (len(dice), len(fresh)):
        return f"The camera counts {len(dice)}, and expected {hint.count}."
    if hint.kinds and not dice:
        return "The camera sees no dice."
    return ""


def close_colour(dice: Sequence[Die], hint: Hint) -> str:
    """A doubt about a die that may or may not be of a colour that means something."""
    for die in dice:
        for other in die.other_colours:
            if {die.colour, other} & set(hint.colours):
                return f"The {die.colour} {die.kind} may be {other}."
    return ""


def _middle(die: Die, width: int, height: int) -> tuple[float, float]:
    """About where the detector marked it: a cube on its top face, and others lower down."""
    drop = 0 if die.kind in ("d4", "d6", "dF") else 0.3 * die.size * width
    return die.x * width - die.lean[0] * drop, die.y * height - die.lean[1] * drop


def _likeliest(kept: list[Candidate], kinds: tuple[str, ...], count: int) -> list[Candidate]:
    """Those to report. Any others still cast doubt."""
    plain = [c.edge for c in kept if c.presence > CLEAR and c.confidence > _PERHAPS]
    # A carved die looks little like any, but it is seldom thrown without other numbered ones.
    is_handful = sum(c.presence > CLEAR and c.pipped < 0.5 for c in kept) > _FUDGE_POOL
    least = _IN_A_HANDFUL if is_handful and not count else _PERHAPS

    def likely(c: Candidate) -> bool:
        if c.presence > 0.95 and (c.shapely > 0.6 or c.confidence > 0.2 or kinds):
            return True
        if plain:  # Beside those, what only may be a die is likely clutter, unless it is as big.
            is_alike = 0.8 < c.edge / statistics.median(plain) < 1.25
            return c.presence + c.confidence > 1.35 or (is_alike and c.presence > least)
        return c.presence > 0.55 if kinds else c.presence > 0.7 and c.confidence > 0.2

    chosen = [c for c in kept if likely(c)]
    if len(chosen) < count <= len(kept):
        return sorted(kept, key=lambda c: -c.presence)[:count]
    return chosen


def _doubt(dice: Sequence[Die], picture: Array) -> str:
    height, width = picture.shape[:2]
    shrunk = min(math.sqrt(FINEST_AREA / (height * width)), 1)
    for die in dice:
        margin = min(min(die.x, 1 - die.x) * width, min(die.y, 1 - die.y) * height)
        if die.cocked:
            return f"The {die.colour} {die.kind} looks cocked."
        if die.kind == "d20" and math.hypot(*die.lean) > _STEEPEST_D20:
            return f"The {die.colour} d20 is seen too much from the side to tell its top."
        if die.size * width * shrunk < _FEWEST_PIXELS:
            return "The dice are too far from the camera."
        if margin < 0.35 * die.size * width:
            return f"The {die.colour} {die.kind} is partly out of view."
    worst = min(dice, key=lambda die: die.confidence, default=None)
    if worst is None or worst.confidence >= SURE:
        return ""
    if worst.kind == "coin" and not worst.confidence:
        return "The camera has not been shown this side of this coin."
    return f"The {worst.colour} {worst.kind} is hard to read."


def _six_or_nine(*faces: Face) -> bool:
    """Only a dot tells these apart, which is too little for similarity to go by."""
    return all(value in (6, 9) and kind not in ("d6", "d8") for kind, value in faces)


def _on(disc: coins.Disc, die: Candidate) -> bool:
    return math.hypot(disc.x - die.x, disc.y - die.y) < 0.6 * max(disc.width, die.edge)


def _die(
    picture: Array,
    colours: list[str],
    reading: tuple[Face, float],
    edge: float,
    top: tuple[float, float, Array],
) -> Die:
    (face, confidence), (x, y, lean) = reading, top
    height, width = picture.shape[:2]
    return Die(
        kind=face[0],
        value=face[1],
        colour=colours[0],
        other_colours=tuple(colours[1:]),
        x=round(min(max(x / width, 0.0), 1.0), 4),
        y=round(min(max(y / height, 0.0), 1.0), 4),
        size=round(edge / width, 4),
        confidence=round(confidence, 3),
        lean=(round(float(lean[0]), 2), round(float(lean[1]), 2)),
    )
