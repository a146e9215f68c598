"""Lays dice on a table and says what is where."""

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np
from numpy.random import Generator

from fistful_vision.common.pictures import Array
from fistful_vision.dice.labels import SHAPES, VALUES
from fistful_vision.dice.pips import NOTHING, NUMBERED

from ..common.backgrounds import Spot, table
from ..common.fonts import BUILT_IN
from ..common.lens import photograph, punch
from ..common.paint import any_colour, log_uniform, unit, vector
from .numerals import LOGO
from .render import Light, draw_die, random_light
from .solids import SOLIDS
from .styles import Style, carved, like_clutter, numbered_style, random_style

SIDE = 256
# Seen from further round than this, only the picture's "up" tells the top face from a side.
ANY_WAY_UP = math.radians(40)
STEEPEST = math.radians(58)
_SHADOW = 0.55  # The most light that a die's shadow takes.
# Each solid's share of numbered dice, and the slant past which its top is seldom to be told.
_SOLIDS = {
    "d4": (14, 1.0),
    "arched d4": (1.2, 0.7),
    "crystal d4": (0.8, 0.7),
    "d6": (11, 1.0),
    "dF": (4, 1.0),
    "d8": (17, 0.95),
    "d10": (14, 0.75),
    "d100": (7, 0.7),
    "d12": (11, 0.75),
    "d20": (24, 0.56),
}
_POOLS = {"d4": 0.38, "arched d4": 0.12, "crystal d4": 0.03, "d6": 0.17, "d8": 0.22, "d10": 0.08}


@dataclass(frozen=True)
class Piece:
    """A die on the table. Lengths are in pixels, from the middle of the picture."""

    style: Style
    value: int
    place: Array
    half: float
    yaw: float
    cocked: float = 0  # How far it is tipped, in radians.


@dataclass(frozen=True)
class Viewpoint:
    tilt: float
    roll: float
    spread: float  # How much the line of sight turns from the middle of the picture to its edge.


@dataclass(frozen=True)
class Scene:
    picture: Array
    # Rows of x, y, edge, face class, share in sight, shape, value. A cube's x, y is its top face.
    things: Array
    # Rows for each numeral or top face in sight: its middle, its right and its down (each x, y and
    # as long as it is tall), the x, y of its normal, its glyph, whether it counts, and its thing.
    marks: Array
    upright: bool  # Whether turning the picture over would make the top faces ambiguous.


def random_scene(
    rng: Generator, aces: bool = False, typefaces: tuple[str, ...] = (BUILT_IN,)
) -> Scene:
    """Mostly pips. With `aces`, many dice show a one, which is easily taken for a bead or stud."""
    edge = log_uniform(rng, 19, 56) if rng.random() < 0.94 else rng.uniform(56, 130)
    upright = rng.random() < 0.3
    if upright:
        viewpoint = Viewpoint(rng.uniform(0.5, 0.98), rng.normal(0, 0.25), rng.uniform(0, 0.25))
    else:
        viewpoint = Viewpoint(rng.uniform(0, 0.6), rng.uniform(0, 7), rng.uniform(0, 0.3))
    most = min(18, int(0.4 * (SIDE / edge) ** 2))
    count = 0 if rng.random() < 0.08 else int(rng.integers(1, most + 1))
    grey = rng.random() < 0.14
    numbered = rng.choice([0, 0.7], p=[0.88, 0.12])
    pieces = _scatter(
        rng, count, edge, random_styles(rng, numbered, viewpoint.tilt, typefaces, grey)
    )
    if aces:
        pieces = [_towards_an_ace(rng, piece) for piece in pieces]
        if not upright and rng.random() < 0.6:
            viewpoint = Viewpoint(viewpoint.tilt / 4, viewpoint.roll, viewpoint.spread / 2)
    return _stage(rng, pieces, viewpoint, upright, grey, edge, edge)


def numbered_scene(rng: Generator, typefaces: tuple[str, ...] = (BUILT_IN,)) -> Scene:
    """Mostly numerals, which need more pixels than pips and a sharper lens."""
    edge = log_uniform(rng, 40, 80)
    upright = rng.random() < 0.66
    if upright:
        viewpoint = Viewpoint(rng.uniform(0.15, 0.95), rng.normal(0, 0.1), rng.uniform(0, 0.2))
    else:
        viewpoint = Viewpoint(rng.uniform(0, 0.2), rng.uniform(0, 7), rng.uniform(0, 0.25))
    count = round(rng.uniform(0.25, 0.55) * (SIDE / edge) ** 2)
    grey = rng.random() < 0.04
    pieces = _scatter(rng, count, edge, random_styles(rng, 0.96, viewpoint.tilt, typefaces, grey))
    scene = _stage(rng, pieces, viewpoint, upright, grey, edge, edge * 0.33)
    return replace(scene, picture=punch(rng, scene.picture)) if rng.random() < 0.15 else scene


def pool_scene(rng: Generator, typefaces: tuple[str, ...] = (BUILT_IN,)) -> Scene:
    """Many dice of one shape, as for a spell's damage. At a slant, they hide one another."""
    solid = str(rng.choice(list(_POOLS), p=list(_POOLS.values())))
    edge, tilt = log_uniform(rng, 38, 70), rng.uniform(0.1, _SOLIDS[solid][1])
    viewpoint = Viewpoint(tilt, rng.normal(0, 0.1), rng.uniform(0, 0.2))
    styles = (numbered_style(rng, solid, typefaces, grey=False) for _ in itertools.count())
    pieces = _scatter(rng, round(rng.uniform(0.2, 0.7) * (SIDE / edge) ** 2), edge, styles)
    scene = _stage(rng, pieces, viewpoint, True, False, edge, edge * rng.uniform(0.33, 0.6))
    return replace(scene, picture=punch(rng, scene.picture)) if rng.random() < 0.25 else scene


def cup_scene(rng: Generator, typefaces: tuple[str, ...] = (BUILT_IN,)) -> Scene:
    """Looks down into a cup, which holds a few dice and may pass for a big one itself."""
    edge, grey = log_uniform(rng, 30, 90), rng.random() < 0.4
    radius = min(
        edge * (rng.uniform(0.75, 1.3) if rng.random() < 0.5 else rng.uniform(2, 3.5)), 125
    )
    pieces = _scatter(rng, 12, edge, random_styles(rng, 0.2, 0, typefaces, grey))
    pieces = [piece for piece in pieces if math.hypot(*piece.place) < radius - 0.6 * edge] or [
        replace(piece, place=rng.normal(0, 0.07 * edge, 2)) for piece in pieces[:1]
    ]
    viewpoint = Viewpoint(rng.uniform(0, 0.15), rng.uniform(0, 7), rng.uniform(0, 0.2))
    return _stage(rng, pieces, viewpoint, False, grey, edge, edge, cup=radius)


def handful_scene(rng: Generator, typefaces: tuple[str, ...] = (BUILT_IN,)) -> Scene:
    """Odd dice together, seen from nearly above under one lamp: carved, Fudge, pips and plain."""
    edge, upright = log_uniform(rng, 30, 76), rng.random() < 0.3
    tilt, roll = (rng.uniform(0.1, 0.6), 0) if upright else rng.uniform(0, (0.25, 7))
    count = min(round(rng.uniform(0.25, 0.5) * (SIDE / edge) ** 2), 14)
    fudge = rng.choice([0, 0.6], p=[0.75, 0.25])

    def odd_styles() -> Iterator[Style]:
        for style in random_styles(rng, 0.88, tilt, typefaces, grey=False):
            if rng.random() < fudge:
                yield numbered_style(rng, "dF", typefaces, grey=False)
            elif rng.random() < 0.11:
                yield carved(rng, numbered_style(rng, "d6", typefaces, grey=False))
            else:
                yield carved(rng, style) if style.lettering and rng.random() < 0.5 else style

    pieces = _scatter(rng, count, edge, odd_styles())
    viewpoint = Viewpoint(tilt, roll, rng.uniform(0, 0.35))
    return _stage(rng, pieces, viewpoint, upright, False, edge, edge * 0.33, shadow=0.85)


def clutter_scene(rng: Generator) -> Scene:
    """A crowded table with no dice on it."""
    edge = log_uniform(rng, 25, 90)
    ground, spots = table(rng, SIDE, edge, None, things=int(rng.integers(4, 14)))
    picture = photograph(rng, ground, edge * 0.3)
    picture = punch(rng, picture) if rng.random() < 0.3 else picture
    return Scene(picture, _decoys(spots), np.zeros((0, 11), np.float32), upright=False)


def _decoys(spots: list[Spot]) -> Array:
    return np.array([(*spot, NOTHING, 1, 0, 0) for spot in spots], np.float32).reshape(-1, 7)


def _stage(
    rng: Generator,
    pieces: list[Piece],
    viewpoint: Viewpoint,
    upright: bool,
    grey: bool,
    edge: float,
    detail: float,
    shadow: float = _SHADOW,
    cup: float = 0,
) -> Scene:
    # White dice on paper and black on black have hardly an outline.
    hidden = pieces and rng.random() < (0.4 if cup else 0.12)
    colour = pieces[0].style.body * rng.uniform(0.75, 1.1) + rng.uniform(0, 0.1) if hidden else None
    if not hidden and detail < edge and rng.random() < 0.35:
        colour = any_colour(rng) if rng.random() < 0.6 else vector(1, 1, 1) * rng.uniform(0.6, 0.9)
    ground, spots = table(rng, SIDE, edge, colour)
    if cup:
        _wall(rng, ground, cup)
    steepest = STEEPEST if upright else ANY_WAY_UP
    things, marks = lay(rng, ground, pieces, viewpoint, steepest, shadow)
    if grey:
        ground = cv2.merge([cv2.cvtColor(ground, cv2.COLOR_BGR2GRAY)] * 3)
    things = np.vstack([things, _decoys(spots)])
    return Scene(photograph(rng, ground, detail), things, marks, upright)


def _wall(rng: Generator, ground: Array, radius: float) -> None:
    """Rings of light and shade all round the middle."""
    away = np.hypot(*(np.indices((SIDE, SIDE)) - SIDE / 2)) / radius
    rings = 1 + np.cumsum(rng.uniform(0.01, 0.15, 12))
    shade = np.interp(away, rings, rng.uniform(0.3, 1.1, 12))[..., None]
    outside = ((away - 1) / log_uniform(rng, 0.02, 0.3)).clip(0, 1)[..., None]
    ground += outside * (shade * any_colour(rng) - ground)


def random_styles(
    rng: Generator, numbered: float, tilt: float, typefaces: tuple[str, ...], grey: bool
) -> Iterator[Style]:
    shares = np.array([share * (1 if tilt < most else 0.06) for share, most in _SOLIDS.values()])
    while True:
        if rng.random() < numbered:
            solid = str(rng.choice(list(_SOLIDS), p=shares / shares.sum()))
            yield numbered_style(rng, solid, typefaces, grey)
        else:
            yield random_style(rng, grey)


def random_value(rng: Generator, style: Style) -> int:
    logos = 0.14 if style.ornament else 0.04
    if style.lettering and style.solid in ("d6", "d20") and rng.random() < logos:
        return LOGO
    return int(rng.choice(sorted(set(VALUES[SOLIDS[style.solid].kind].values()))))


def _scatter(rng: Generator, count: int, edge: float, styles: Iterator[Style]) -> list[Piece]:
    pieces: list[Piece] = []
    crowding, matching = rng.choice([0, 0.4, 0.9]), rng.choice([0, 0, 0.5, 0.9])
    style, half = next(styles), 0.0
    for _ in range(count * 3):
        if len(pieces) == count:
            break
        half = half or edge / 2 * rng.uniform(0.82, 1.18) * SOLIDS[style.solid].size
        place, yaw = rng.uniform(-1, 1, 2) * SIDE / 2, rng.uniform(0, 7)
        if pieces and rng.random() < crowding:
            other, way = pieces[rng.integers(len(pieces))], rng.uniform(0, 7)
            if rng.random() < 0.4:  # Face to face.
                way = yaw = other.yaw + rng.integers(4) * math.pi / 2 + rng.normal(0, 0.06)
            gap = _extent(other.style, other.half, way - other.yaw) + _extent(
                style, half, way - yaw
            )
            place = other.place + vector(math.cos(way), math.sin(way)) * gap * rng.uniform(1, 1.08)
        piece = Piece(style, random_value(rng, style), place, half, yaw)
        in_view = np.abs(place).max() < SIDE / 2 - edge * rng.uniform(0, 0.6)
        if in_view and all(_apart(piece, other) for other in pieces):
            pieces.append(piece)
            if style.lettering or rng.random() > matching:
                style, half = next(styles), 0.0
    return pieces


def _towards_an_ace(rng: Generator, piece: Piece) -> Piece:
    value = 1 if rng.random() < 0.35 and not piece.style.lettering else piece.value
    return replace(piece, value=value, style=like_clutter(rng, piece.style))


def _extent(style: Style, half: float, way: float) -> float:
    """How far a die reaches over the table in one direction."""
    ball = SOLIDS[style.solid].reach * style.corner
    if style.solid not in ("d6", "dF"):
        return half * ball * (0.68 if style.solid == "d4" else 0.85)  # Tips fit between tips.
    return half * min(abs(math.cos(way)) + abs(math.sin(way)), ball)


def _apart(a: Piece, b: Piece) -> bool:
    dx, dy = b.place - a.place
    way = math.atan2(dy, dx)
    needed = _extent(a.style, a.half, way - a.yaw) + _extent(b.style, b.half, way - b.yaw)
    return math.hypot(dx, dy) > 0.97 * needed


def lay(
    rng: Generator,
    ground: Array,
    pieces: list[Piece],
    viewpoint: Viewpoint,
    steepest: float,
    shadow: float = _SHADOW,
) -> tuple[Array, Array]:
    """Draw the dice and their shadows on `ground`, and return a scene's things and marks."""
    height, width = ground.shape[:2]
    tilt, cos, sin = viewpoint.tilt, math.cos(viewpoint.roll), math.sin(viewpoint.roll)
    right, down = vector(1, 0, 0), vector(0, math.cos(tilt), -math.sin(tilt))
    axes = np.array([cos * right + sin * down, cos * down - sin * right])
    eye = vector(0, math.sin(tilt), math.cos(tilt))
    middle = vector(width / 2, height / 2)
    light = random_light(rng)
    _shade(rng, ground, pieces, axes, light, shadow)

    owner = np.full((height, width), -1, np.int16)
    things = np.zeros((len(pieces), 7), np.float32)
    marks = [np.zeros((0, 11), np.float32)]
    for i, piece in enumerate(sorted(pieces, key=lambda piece: piece.place[1])):
        foot = axes[:, :2] @ piece.place
        sight = unit(eye - (foot / middle.max() * viewpoint.spread) @ axes)
        if sight[2] < math.cos(steepest):
            sight = vector(*unit(sight[:2]) * math.sin(steepest), math.cos(steepest))
        across = unit(axes[0] - sight * (axes[0] @ sight))
        view = np.array([across, np.cross(sight, across), sight])
        rise = view[:2, 2] * piece.half
        centre = np.round(middle + foot + rise)
        view = view @ cv2.Rodrigues(vector(piece.cocked, 0, 0))[0]
        sprite, own = draw_die(rng, piece.style, piece.value, piece.half, view, piece.yaw, light)
        _paste(ground, owner, sprite, centre, i)
        own[:, :2] += centre + 0.5
        marks.append(np.column_stack([own, np.full(len(own), i)]))
        things[i] = _thing(piece, centre, rise)
    for i, thing in enumerate(things):
        thing[4] = _share_in_sight(owner, i, thing)
    every = np.vstack(marks).astype(np.float32)
    return things, every[_unhidden(owner, every)]


def _thing(piece: Piece, centre: Array, rise: Array) -> tuple[float, ...]:
    solid = SOLIDS[piece.style.solid]
    x, y = centre + rise * (1 if solid.kind in ("d6", "dF") else 0.4)
    face, shape = (NUMBERED, solid.kind) if piece.style.lettering else (piece.value, "pips")
    return x, y, piece.half * solid.edge, face, 0, SHAPES.index(shape), piece.value


def _unhidden(owner: Array, marks: Array) -> Array:
    """Which marks are in the picture, with no other die in front."""
    ways = np.array([(0.3, 0.4), (0.3, -0.4), (-0.3, 0.4), (-0.3, -0.4)])
    x, y = (marks[:, None, :2] + ways @ marks[:, 2:6].reshape(-1, 2, 2)).astype(int).T
    height, width = owner.shape
    seen = owner[y.clip(0, height - 1), x.clip(0, width - 1)]
    inside = (x >= 0) & (x < width) & (y >= 0) & (y < height)
    return np.asarray((inside & ((seen == marks[:, 10]) | (seen < 0))).all(0))


def _shade(
    rng: Generator, ground: Array, pieces: list[Piece], axes: Array, light: Light, shadow: float
) -> None:
    height, width = ground.shape[:2]
    cast = light.lamps[0], log_uniform(rng, 0.06, 0.5), shadow
    for lamp, softness, darkest in (cast, (vector(0, 0, 1), 0.25, _SHADOW)):
        mask = np.zeros((height, width), np.uint8)
        for piece in pieces:
            ways = np.arange(12) * math.pi / 6
            most = 0.625 * piece.half * SOLIDS[piece.style.solid].edge
            reach = [min(_extent(piece.style, piece.half, way), most) for way in ways]
            ring = np.stack([np.cos(ways + piece.yaw), np.sin(ways + piece.yaw)], 1)
            base = piece.place + ring * np.array(reach)[:, None]
            outline = np.vstack([base, base - lamp[:2] / lamp[2] * piece.half * 1.6])
            corners = outline @ axes[:, :2].T + (width / 2, height / 2)
            cv2.fillConvexPoly(mask, cv2.convexHull(corners.astype(np.int32)), (255,))
        if pieces:
            box = (int(softness * pieces[0].half) * 2 + 1,) * 2
            kept = 1 - cv2.blur(cv2.blur(mask, box), box) * np.float32(
                rng.uniform(0, darkest) / 255
            )
            ground *= cv2.merge([kept] * 3)


def _paste(ground: Array, owner: Array, sprite: Array, centre: Array, index: int) -> None:
    left, top = centre.astype(int) - len(sprite) // 2
    window = np.s_[
        max(top, 0) : max(top + len(sprite), 0), max(left, 0) : max(left + len(sprite), 0)
    ]
    under = ground[window]
    part = sprite[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]
    if under.size:
        under += part[..., :3] - under * part[..., 3:]
        owner[window][part[..., 3] > 0.5] = index


def _share_in_sight(owner: Array, index: int, thing: Array) -> float:
    steps = np.linspace(-0.27, 0.27, 5) * thing[2]
    xs, ys = (thing[0] + steps).astype(int), (thing[1] + steps).astype(int)
    xs, ys = xs[(xs >= 0) & (xs < owner.shape[1])], ys[(ys >= 0) & (ys < owner.shape[0])]
    return float((owner[np.ix_(ys, xs)] == index).sum() / 25)
