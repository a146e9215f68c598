"""The backs of cards, and the ornament that they share with courts and aces."""

import cv2
import numpy as np
from numpy.random import Generator

from fistful_vision.common.pictures import Array

from ..common.objects import artwork
from ..common.paint import hsv, log_uniform, noise
from .ink import WHITE, Colour, fitted, inked, pen, rounded, sheet, signs, stamp

_WIDTH, _HEIGHT = 200, 290


def back(rng: Generator) -> Array:
    colour, pick = _back_colour(rng), rng.random()
    ground = WHITE if rng.random() < 0.75 else _back_colour(rng)
    bordered = 0.72
    if pick < 0.12:
        design = fitted(cv2.convertScaleAbs(artwork(rng, 128), alpha=255), _WIDTH, _HEIGHT)
    elif pick < 0.2:
        design = _of_signs(rng, colour)
    elif pick < 0.33:
        design = sheet(_WIDTH, _HEIGHT, colour)
    else:
        # Lattices that run to the edge are common, and the hardest to count.
        pattern, bordered = (lattice, 0.42) if pick < 0.75 else (filigree, bordered)
        mask = pattern(rng, _WIDTH, _HEIGHT)
        mask = cv2.convertScaleAbs(mask, alpha=min(rng.uniform(0.3, 1.6), 1))
        design = cv2.transform(mask, np.column_stack([np.subtract(ground, colour) / 255, colour]))
    if rng.random() < 0.3:
        _medallions(rng, design, colour, ground)
    if rng.random() < 0.15:
        words = "".join(rng.choice(list("ABCDEFGHIKLMNOPRSTUVY"), rng.integers(3, 9)))
        cv2.rectangle(design, (25, 120), (175, 170), colour if rng.random() < 0.5 else WHITE, -1)
        cv2.putText(design, words, (32, 156), 0, 6 / (len(words) + 2), pen(rng), 2, cv2.LINE_AA)
    return _bordered(rng, design, colour) if rng.random() < bordered else design


def lattice(rng: Generator, width: int, height: int, coarsest: float = 36) -> Array:
    """A mask that repeats: checks, diamonds, tartan or a small motif."""
    period = log_uniform(rng, 5, coarsest)
    if rng.random() < 0.4:
        tile = fitted(filigree(rng, 24, 24), period, period * rng.uniform(1, 1.5))
        return np.tile(tile, (height // len(tile) + 1, width // tile.shape[1] + 1))[:height, :width]
    x = np.arange(width, dtype=np.float32) * (6.28 / period)
    y = np.arange(height, dtype=np.float32)[:, None] * (6.28 / period / rng.uniform(1, 1.8))
    a, b = (np.sin(x + y), np.sin(x - y)) if rng.random() < 0.7 else (np.sin(x), np.sin(y))
    waves = (a * b, np.maximum(a, b), a + b, a + 0.3 * b)[rng.integers(4)]
    return np.asarray(((waves - rng.uniform(-0.2, 0.8)) * 500 + 128).clip(0, 255), np.uint8)


def filigree(rng: Generator, width: int, height: int) -> Array:
    """A mask of scrolls, the same in all four quarters."""
    side = max(width, height) // 2
    field = noise(rng, side, side / log_uniform(rng, 2, 12))
    lines = rng.uniform(0.1, 0.5) - np.abs(field) if rng.random() < 0.6 else field - 0.3
    quarter = (lines * 700 + 128).clip(0, 255).astype(np.uint8)[: height // 2, : width // 2]
    half = np.hstack([quarter, quarter[:, ::-1]])
    return np.vstack([half, half[::-1]])


def figure(rng: Generator, width: int = 120, height: int = 200) -> Array:
    """A double-headed court, as far as a camera can tell."""
    half = sheet(width, height // 2)
    inks = [(30, 30, 200), (40, 190, 235), (150, 70, 30), (25, 25, 25), WHITE, pen(rng)]
    is_robed = rng.random() < 0.8
    if is_robed:
        _robe(rng, half, inks)
    for _ in range(rng.integers(0, 8) if is_robed else rng.integers(25, 60)):
        middle = rng.normal((width / 2, height * 0.4), (width * 0.22, height * 0.09))
        patch = cv2.convexHull(rng.normal(middle, width * 0.1, (4, 2)).astype(np.int32))
        cv2.fillConvexPoly(half, patch, inks[rng.integers(6)])
        cv2.polylines(half, [patch], True, inks[rng.integers(2, 5)], 1, cv2.LINE_AA)
    head = (width * rng.uniform(0.5, 0.6), height * 0.17), (width * 0.3, height * 0.2), 0
    hair = np.zeros(half.shape[:2], np.uint8)
    cv2.ellipse(hair, (head[0], np.multiply(head[1], rng.uniform(1, 1.7)).tolist(), 0), (255,), -1)
    cv2.copyTo(_brocade(rng, half, inks), hair, half)
    cv2.ellipse(half, head, WHITE if rng.random() < 0.7 else (215, 230, 250), -1)
    staff = int(width * rng.choice([0.07, 0.93]))
    cv2.line(half, (staff, int(rng.integers(30))), (staff, 70), inks[rng.integers(4)], 3)
    cv2.ellipse(half, head, inks[rng.integers(4)], 2, cv2.LINE_AA)
    stamp(half, inked(filigree(rng, 24, 20), inks[2]), *head[0])
    stamp(half, inked(filigree(rng, 48, 18), inks[rng.integers(2)]), head[0][0], 10)
    return np.vstack([half, half[::-1, ::-1]])


def _robe(rng: Generator, half: Array, inks: list[Colour]) -> None:
    """Bands of brocade that fall from the shoulders, and fill the frame."""
    height, width = half.shape[:2]
    y, x = np.ogrid[:height, :width]
    aside = np.abs(x - width * rng.uniform(0.4, 0.6))
    body = y > height * rng.uniform(0.4, 0.55) + aside * rng.uniform(0.05, 0.4)
    slope = (aside if rng.random() < 0.6 else x) + y * rng.normal(0, 0.6)
    bands = (slope // rng.uniform(7, 18)).astype(np.int16) % 5
    for band in range(5):
        cv2.copyTo(_brocade(rng, half, inks), (body & (bands == band)).astype(np.uint8), half)
    seams = cv2.morphologyEx((bands + 1) * body, cv2.MORPH_GRADIENT, np.ones((2, 2)))
    half[seams > 0] = inks[rng.integers(2, 4)]


def _brocade(rng: Generator, like: Array, inks: list[Colour]) -> Array:
    """Cloth of this size, in two of the inks."""
    ground, thread = np.array(inks)[rng.choice(6, 2, p=(0.27, 0.22, 0.14, 0.14, 0.2, 0.03))]
    mask = lattice(rng, like.shape[1], len(like), 12)
    return cv2.transform(mask, np.column_stack([(thread - ground) / 255, ground]))


def _back_colour(rng: Generator) -> Colour:
    if rng.random() < 0.15:
        return (rng.uniform(10, 50),) * 3
    hue = rng.choice([rng.normal(0.98, 0.03), rng.normal(0.61, 0.04), rng.random()])
    return tuple((hsv(hue, rng.uniform(0.5, 1), rng.uniform(0.3, 0.95)) * 255).tolist())


def _of_signs(rng: Generator, colour: Colour) -> Array:
    """Rows of small suit signs, as many cheap decks have."""
    design, step, shapes = sheet(_WIDTH, _HEIGHT), int(rng.integers(18, 38)), signs(rng)
    inks = ((20, 20, 20), (30, 30, 200)) if rng.random() < 0.6 else (colour, colour)
    side = step * rng.uniform(0.6, 0.85)
    marks = [inked(fitted(shape, side, side), inks[i in (1, 2)]) for i, shape in enumerate(shapes)]
    for x, y in np.ndindex(_WIDTH // step + 1, _HEIGHT // step + 1):
        stamp(design, marks[(x + y) % 4], x * step, y * step)
    return design


def _medallions(rng: Generator, design: Array, colour: Colour, ground: Colour) -> None:
    rows = ((0.5,), (0.28, 0.72), (0.22, 0.5, 0.78))[rng.integers(3)]
    radius, stretch = int(rng.uniform(12, 60 / len(rows) + 15)), rng.choice([1, 1, 1.4])
    motif = inked(filigree(rng, radius // 2 * 2, radius // 2 * 2), colour)
    for row in rows:
        middle = _WIDTH / 2, _HEIGHT * row
        for share, ink in ((2, ground), (1.8, colour), (1.5, ground)):
            cv2.ellipse(design, (middle, (radius * share, radius * share * stretch), 0), ink, -1)
        stamp(design, motif, *middle)


def _bordered(rng: Generator, design: Array, colour: Colour) -> Array:
    border = WHITE if rng.random() < 0.88 else _back_colour(rng)
    inset, radius = rng.uniform(6, 20), rng.uniform(1, 10)
    card = sheet(_WIDTH, _HEIGHT, border)
    for ink in (colour, border, colour, border)[: rng.choice([0, 0, 1, 2, 3, 4])]:
        cv2.copyTo(
            sheet(_WIDTH, _HEIGHT, ink), rounded(_WIDTH, _HEIGHT, radius, inset) // 128, card
        )
        inset += rng.uniform(1.5, 6)
    cv2.copyTo(design, rounded(_WIDTH, _HEIGHT, radius, inset) // 128, card)
    return card
