"""Weighs what the models say of each thing that may be a die."""

import math
from dataclasses import dataclass, field

import numpy as np

from ..common.pictures import Array
from . import numbered
from .glyphs import GlyphClassifier, rotation
from .labels import SHAPES
from .lessons import Face
from .pips import NOTHING, NUMBERED, PipClassifier, cut
from .shapes import Place, Shape, ShapeClassifier

CLEAR = 0.98  # A die read with this confidence needs no closer look.
_CLEAR_NUMERAL = 0.93  # It has had its second look already.
_SUSPICIOUS = 0.25  # Something this likely to be a die, yet left out, spoils a reading.
_PRIOR = 0.15  # Real rooms hold more that looks like a die than rendered ones do.
_PIPS, _D4 = SHAPES.index("pips"), SHAPES.index("d4")
_NO_CUBES = [SHAPES.index(kind) for kind in ("d4", "d8", "d10", "d12", "d20", "d100")]
_STRAIGHT, _MIRROR = np.eye(2), np.array([(-1.0, 0), (0, 1)])
# Other ways to look at a doubtful die. None turns it far: at a slant, "up" marks the top face.
_PIP_LOOKS = (_MIRROR, rotation(0.25) * 0.9, rotation(-0.25) @ _MIRROR * 1.1, rotation(-0.25))
_SHAPE_LOOKS = (rotation(0.05) @ _MIRROR * 1.05, rotation(-0.05) * 0.94)


@dataclass
class Candidate:
    x: float
    y: float
    edge: float
    score: float  # The detector's.
    prior: float
    faces: list[Array] = field(default_factory=list)  # The pip model's odds, from each look.
    shapes: list[Shape] = field(default_factory=list)
    numeral: numbered.NumberedFace | None = None
    taught: tuple[Face, float] | None = None  # With its confidence. It overrules the models.
    # The rest follow from those, by `weigh`.
    presence: float = 0  # How likely it is to be a die at all.
    pipped: float = 0  # How likely it is to have pips, if it is one.
    shapely: float = 0  # How plainly it has one die's shape, as it would even under a logo.

    @property
    def place(self) -> Place:
        return self.x, self.y, self.edge

    def weigh(self) -> None:
        shape = np.asarray(sum(look.odds for look in self.shapes) / len(self.shapes))
        if self.faces:
            faces = np.asarray(sum(self.faces) / len(self.faces))
        else:  # Not asked, of what is plainly no cube.
            faces = np.array([shape[0], *[0] * 6, 1 - shape[0]])
        pips, numerals = float(faces[1:NUMBERED].sum()), float(shape[_PIPS + 1 :].sum())
        for_pips = pips * (float(shape[_PIPS]) + 0.02)
        for_numerals = (numerals + 0.002) * (float(faces[NUMBERED] + 0.15 * faces[NOTHING]) + 0.003)
        if self.numeral:  # A glint beside a pip looks like a numeral, until one tries to read it.
            for_numerals *= 0.15 + 2 * self.numeral.confidence
        self.pipped = for_pips / (for_pips + for_numerals)
        self.shapely = float(shape[_PIPS:].max())
        trust = 0.75 if self.pipped > 0.5 else 0.5  # In the pip model, against the shape model.
        evidence = math.log(self.prior) + 1.15 * _logit(self.score)
        evidence -= trust * _logit(faces[NOTHING]) + (1 - trust) * _logit(shape[0])
        if self.numeral and self.pipped <= 0.5:  # Much looks like a die. Little has a numeral too.
            evidence += math.log(0.005 + 0.1 * self.shapely**3 + 6 * self.numeral.confidence**3)
        self.presence = 1 / (1 + math.exp(-evidence))

    @property
    def reading(self) -> tuple[Face, float]:
        """Its kind and value, and the confidence in them."""
        if self.taught:
            return self.taught
        if self.numeral and self.pipped <= 0.5:
            face = self.numeral.kind, self.numeral.value
            return face, self.presence * (1 - self.pipped) * self.numeral.confidence
        odds = np.asarray(sum(self.faces))[1:NUMBERED]
        share = float(odds.max() / (odds.sum() + 1e-9))
        return ("d6", int(odds.argmax()) + 1), self.presence * self.pipped * share

    @property
    def confidence(self) -> float:
        return self.reading[1]

    @property
    def top(self) -> tuple[float, float, Array]:
        """The x and y of its top face, and that face's lean."""
        if self.numeral and self.pipped <= 0.5:
            middle, lean = self.numeral.top.middle, self.numeral.top.lean
        else:
            middle, lean = complex(self.x, self.y), self.shapes[0].tops[0].lean
        return middle.real, middle.imag, np.array([lean.real, lean.imag])

    def overlaps(self, other: "Candidate") -> bool:
        """Whether this is only a part of the other, which is the likelier die."""
        if abs(self.x - other.x) > self.edge + other.edge:
            return False
        small, large = sorted((self.edge, other.edge))
        way, lean = complex(self.x - other.x, self.y - other.y), other.shapes[0].tops[0].lean
        if small > 0.6 * large and all(c.shapes[0].odds[_D4] > 0.5 for c in (self, other)):
            return abs(way) < 0.38 * large  # These are tall, and stand before one another.
        if self.presence < 0.95 < other.presence and abs(way + lean * large) < 0.35 * large:
            return True  # The side that faces the camera.
        # A side face or a pip passes for a smaller die, but lies closer than any die could.
        return abs(way) < (0.8 if small < 0.75 * large else 0.55) * large


class DieVerifier:
    """Holds the models that look at one die at a time."""

    def __init__(self) -> None:
        self._faces, self._shapes, self._glyphs = (
            PipClassifier(),
            ShapeClassifier(),
            GlyphClassifier(),
        )

    def examine(self, picture: Array, found: Array, kinds: tuple[str, ...]) -> list[Candidate]:
        """Takes the detector's rows. Drops what is plainly no die, and looks harder at the rest."""
        candidates = [
            Candidate(x, y, edge, score, _prior(picture, x, y, edge))
            for x, y, edge, score in found.tolist()
        ]
        self._look_at_shapes(picture, candidates, _STRAIGHT)
        cubes = [c for c in candidates if min(c.score, c.shapes[0].odds[_NO_CUBES].max()) < 0.95]
        fixes = self._look_for_pips(picture, cubes, _STRAIGHT)
        for c, (dx, dy, growth) in zip(cubes, fixes, strict=True):
            c.x, c.y, c.edge = c.x + dx * c.edge, c.y + dy * c.edge, c.edge * math.exp(growth)
        for c in candidates:
            if c.pipped <= 0.5:
                c.x, c.y, c.edge = c.shapes[0].place
        candidates = [c for c in candidates if not _is_a_cup(c, candidates)]
        _doubt_odd_sizes(candidates)
        candidates = _unrepeated([c for c in candidates if c.presence > 0.02 or c.shapely > 0.5])

        self._read_numerals(picture, candidates, kinds)
        doubtful = [
            c for c in candidates if c.confidence < (CLEAR if c.pipped > 0.5 else _CLEAR_NUMERAL)
        ]
        for warp in _PIP_LOOKS:
            self._look_for_pips(picture, [c for c in doubtful if c.pipped > 0.02], warp)
        for warp in _SHAPE_LOOKS:
            self._look_at_shapes(picture, [c for c in doubtful if c.pipped < 0.98], warp)
        self._read_numerals(picture, doubtful, kinds)
        return _one_to_a_place([c for c in candidates if c.presence > _SUSPICIOUS])

    def _look_for_pips(
        self, picture: Array, candidates: list[Candidate], warp: Array
    ) -> list[list[float]]:
        if not candidates:
            return []
        odds, fixes = self._faces.read(np.array([cut(picture, *c.place, warp) for c in candidates]))
        for candidate, look in zip(candidates, odds, strict=True):
            candidate.faces.append(look)
            candidate.weigh()
        return list(fixes.clip(-0.4, 0.4).tolist())

    def _look_at_shapes(self, picture: Array, candidates: list[Candidate], warp: Array) -> None:
        looks = self._shapes.read(picture, [candidate.place for candidate in candidates], warp)
        for candidate, look in zip(candidates, looks, strict=True):
            candidate.shapes.append(look)
            candidate.weigh()

    def _read_numerals(
        self, picture: Array, candidates: list[Candidate], kinds: tuple[str, ...]
    ) -> None:
        candidates = [candidate for candidate in candidates if candidate.pipped < CLEAR]
        readings = numbered.read(self._glyphs, picture, [c.shapes for c in candidates], kinds)
        for candidate, reading in zip(candidates, readings, strict=True):
            candidate.numeral = reading
            if "dF" in kinds and reading.kind == "dF" and candidate.shapely > 0.5:
                candidate.score = max(candidate.score, 0.8)  # The detector thinks little of blanks.
            candidate.weigh()


def _prior(picture: Array, x: float, y: float, edge: float) -> float:
    height, width = picture.shape[:2]
    if min(x, y, width - x, height - y) < 0.35 * edge:  # Anything passes, with half unseen.
        return _PRIOR / 8
    # A picture has room for a great many specks, but for few things that fill it.
    return _PRIOR * min(max(10 * edge / min(height, width), 1), 4)


def _logit(chance: float) -> float:
    """No model is trusted to be surer than 200 to 1."""
    chance = min(max(float(chance), 0.005), 0.995)
    return math.log(chance / (1 - chance))


def _is_a_cup(one: Candidate, candidates: list[Candidate]) -> bool:
    """Dice in a cup or on a mat may pass for the pips of a far bigger die."""
    inside = [c for c in candidates if c.edge < 0.5 * one.edge and c.presence > 0.99]
    return len(_one_to_a_place([c for c in inside if c.shapely > 0.9 and c.overlaps(one)])) > 1


def _doubt_odd_sizes(candidates: list[Candidate]) -> None:
    """Dice thrown together are much of a size."""
    edges = [candidate.edge for candidate in candidates if candidate.presence > 0.99]
    for candidate in candidates:
        if edges and not 0.65 * min(edges) < candidate.edge < 1.6 * max(edges):
            candidate.prior *= 0.1
            candidate.weigh()


def _unrepeated(candidates: list[Candidate]) -> list[Candidate]:
    """Less those that lie on a plain die, and so can't be worth more looks."""
    plain = _one_to_a_place([candidate for candidate in candidates if candidate.presence > 0.99])
    return plain + [c for c in candidates if not any(c.overlaps(die) for die in plain)]


def _one_to_a_place(candidates: list[Candidate]) -> list[Candidate]:
    kept: list[Candidate] = []
    for candidate in sorted(candidates, key=lambda c: -c.presence):
        if not any(candidate.overlaps(other) for other in kept):
            kept.append(candidate)
    return kept
