"""What a die is made of and how its faces are marked."""

from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from fistful_vision.common.pictures import Array

from ..common.paint import any_colour, brightness, clouds, hsv, log_uniform, noise
from .numerals import Lettering, random_lettering
from .ornaments import Ornament, random_ornament

GRAIN_SIDE = 64


@dataclass(frozen=True)
class Style:
    """Lengths are in half-edges of the die."""

    solid: str
    lettering: Lettering | None  # None for pips.
    body: Array
    grain: Array  # The body's colours, as a picture to wrap around it.
    ink: Array
    ace_ink: Array
    ace_radius: float = 0.19
    pip_radius: float = 0.19
    pip_spread: float = 0.5
    six_spread: tuple[float, float] = (0.48, 0.54)
    pip_depth: float = 0.4
    pip_hole: float = 0  # Above zero, pips are rings.
    panel: Array | None = None  # The colour of an inset on each face.
    panel_squareness: float = 2
    panel_radius: float = 0.84
    corner: float = 0.9  # The sphere that cuts the corners off, as a share of the solid's reach.
    bevel: float = 0.04
    gloss: float = 0.2
    clearness: float = 0
    ripple: float = 0  # Moulded faces sag a little, and mirror a lamp as thin bright curves.
    metal: float = 0  # How much the body's brightness goes by what it mirrors.
    metal_ink: float = 0
    frame: Array | None = None  # The colour of raised edges around each face.
    frame_width: float = 0.1
    ornament: Ornament | None = None


def plain_style(body: Array, ink: Array, solid: str = "d6", numbered: bool = False) -> Style:
    grain = np.full((GRAIN_SIDE, GRAIN_SIDE, 3), body, np.float32)
    return Style(solid, Lettering() if numbered else None, body, grain, ink, ink)


def random_style(rng: Generator, grey: bool = False) -> Style:
    """A die with pips. With `grey`, the marks stay legible in a picture that has no colour."""
    body = any_colour(rng) if rng.random() < 0.88 else hsv(0.13, rng.uniform(0, 0.2), 0.92)
    panel = None
    if rng.random() < 0.09:
        panel = any_colour(rng) if rng.random() < 0.4 else body * rng.uniform(0.2, 0.85)
    ink = _ink(rng, body if panel is None else panel, grey)
    spread = rng.uniform(0.4, 0.6) if panel is None else rng.uniform(0.36, 0.48)
    six = (spread * rng.uniform(0.8, 1.05), spread * rng.uniform(0.95, 1.15))
    radius = min(rng.uniform(0.135, 0.26), six[1] * 0.5)
    big_ace = rng.random() < 0.15
    red_ace = big_ace and brightness(body) > 0.55 and rng.random() < 0.7
    return Style(
        solid="d6",
        lettering=None,
        body=body,
        grain=_grain(rng, body, ink),
        ink=ink,
        ace_ink=hsv(0, 0.9, 0.75) if red_ace else ink,
        ace_radius=radius * (rng.uniform(1.2, 2) if big_ace else 1),
        pip_radius=radius,
        pip_spread=spread,
        six_spread=six,
        pip_depth=rng.uniform(0, 1.1),
        pip_hole=rng.uniform(0.4, 0.65) if rng.random() < 0.03 else 0,
        panel=panel,
        panel_squareness=2 if rng.random() < 0.6 else 8,
        panel_radius=rng.uniform(0.74, 0.95),
        corner=rng.uniform(0.75, 1),
        bevel=log_uniform(rng, 0.015, 0.12),
        gloss=rng.uniform(0, 1) ** 1.3,
        ripple=rng.uniform(0.3, 1.2) if rng.random() < 0.33 else 0,
        clearness=rng.uniform(0.2, 1) if rng.random() < 0.16 else 0,
    )


def numbered_style(rng: Generator, solid: str, typefaces: tuple[str, ...], grey: bool) -> Style:
    """Dice with numerals come in showier stuff than those with pips."""
    cube = solid in ("d6", "dF")
    metal = rng.random() < 0.16
    body = _metal(rng) if metal else any_colour(rng)
    if not metal and rng.random() < 0.5:
        body = hsv(rng.random(), rng.uniform(0.4, 1), rng.uniform(0.25, 1))
    frame = _metal(rng) if rng.random() < 0.11 else None
    gilt = not grey and rng.random() < 0.38
    ink = hsv(rng.uniform(0.07, 0.14), rng.uniform(0.45, 0.85), rng.uniform(0.6, 0.95))
    if frame is not None and rng.random() < 0.7:
        ink, gilt = frame, True
    if frame is not None and rng.random() < 0.4:  # Enamel, set in the metal.
        body = hsv(rng.random(), rng.uniform(0.6, 1), rng.uniform(0.35, 0.95))
    if not gilt or np.abs(ink - body).max() < 0.25:
        ink = _ink(rng, body, grey=True)
        if rng.random() < (0.8 if abs(brightness(ink - body)) < 0.3 else 0.3):
            ink = hsv(0.12, 0.05, 0.95 if brightness(body) < 0.6 else 0.06)
    round_cube = cube and rng.random() < 0.3
    return Style(
        solid=solid,
        lettering=random_lettering(rng, typefaces),
        body=body,
        grain=_grain(rng, body, ink) if metal or rng.random() < 0.4 else _resin(rng, body, ink),
        ink=ink,
        ace_ink=ink,
        corner=rng.uniform(0.76, 0.9) if round_cube else rng.uniform(0.92, 1),
        bevel=log_uniform(rng, 0.012, 0.07) * (0.5 if solid in ("d12", "d20") else 1),
        gloss=rng.uniform(0.6, 1.2) if metal else rng.uniform(0, 1),
        clearness=rng.uniform(0.3, 1) if not metal and rng.random() < 0.18 else 0,
        metal=rng.uniform(0.3, 0.8) if metal else rng.uniform(0, 0.25),
        metal_ink=rng.uniform(0.1, 0.5) if gilt else rng.uniform(0, 0.15),
        frame=frame,
        frame_width=rng.uniform(0.06, 0.2) * {"d4": 2.2, "d20": 0.3, "d12": 0.55}.get(solid, 1),
    )


def carved(rng: Generator, style: Style) -> Style:
    """The die with an ornament. Often that is raised, and paint fills the hollows around it."""
    room = {"d4": 2, "d20": 0.3, "d12": 0.55, "d10": 0.6, "d100": 0.6}.get(style.solid, 1)
    ornament = random_ornament(rng, room)
    if style.lettering is None or rng.random() < 0.35:
        return replace(style, ornament=ornament)
    bone = hsv(rng.uniform(0.08, 0.15), rng.uniform(0, 0.4), rng.uniform(0.75, 1))
    stuff = bone if rng.random() < 0.5 else any_colour(rng)
    paint = _ink(rng, stuff, grey=True)
    if rng.random() < 0.6:
        paint = hsv(rng.random(), rng.uniform(0, 0.3), 0.08 if brightness(stuff) > 0.4 else 0.85)
    is_raised, width = rng.random() < 0.6, rng.uniform(0.07, 0.22) * room
    return replace(
        plain_style(*((paint, stuff) if is_raised else (stuff, paint)), style.solid),
        lettering=replace(style.lettering, size=style.lettering.size * rng.uniform(0.3, 1)),
        corner=max(style.corner, 0.92),
        bevel=style.bevel,
        gloss=style.gloss / 2,
        frame=stuff if is_raised else None,
        frame_width=width,
        ornament=replace(ornament, border=width * rng.uniform(0.8, 1.6)) if is_raised else ornament,
    )


def dyed(rng: Generator, style: Style, body: Array) -> Style:
    """The die in another colour. Most pale dice have black marks, and most dark ones white."""
    ink = hsv(rng.random(), rng.uniform(0, 0.08), rng.uniform(0.85, 1))
    if brightness(body) > rng.uniform(0.48, 0.72):
        ink = hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.02, 0.15))
    if rng.random() < 0.25:
        ink = _ink(rng, body, grey=False)
    grain = _grain(rng, body, ink) if rng.random() < 0.5 else plain_style(body, ink).grain
    return replace(style, body=body, grain=grain, ink=ink, ace_ink=ink, panel=None, frame=None)


def _metal(rng: Generator) -> Array:
    if rng.random() < 0.5:
        return hsv(rng.uniform(0.05, 0.14), rng.uniform(0.35, 0.75), rng.uniform(0.5, 0.95))
    return hsv(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.12, 0.85))


def _resin(rng: Generator, body: Array, ink: Array) -> Array:
    """Two colours poured together, streaks of pearl, or dense flecks."""
    grain = np.full((GRAIN_SIDE, GRAIN_SIDE, 3), body, np.float32)
    other = any_colour(rng)
    if np.abs(other - ink).max() < 0.35:
        other = body * 0.6
    if rng.random() < 0.3:
        for colour in (other, body * rng.uniform(0.2, 1.5)):
            flecks = noise(rng, GRAIN_SIDE, rng.uniform(22, 64)) - rng.uniform(0.2, 1.3)
            grain += (flecks * 1.5).clip(0, rng.uniform(0.4, 1))[..., None] * (colour - grain)
        return grain.clip(0, 1)
    flow = clouds(rng, GRAIN_SIDE, rng.uniform(2, 5))
    if rng.random() < 0.55:
        grain += (flow * rng.uniform(0.6, 3) + 0.3).clip(0, 1)[..., None] * (other - grain)
    streaks = np.sin(noise(rng, GRAIN_SIDE, rng.uniform(3, 7)) * rng.uniform(1.5, 6) + flow)
    streaks *= noise(rng, GRAIN_SIDE, 5).clip(-1.3, 1.3) * rng.uniform(0.1, 0.45)
    return np.asarray((grain + streaks[..., None] * (0.6 * grain + 0.25)).clip(0, 1))


def like_clutter(rng: Generator, style: Style) -> Style:
    """Often, a style whose one looks like a glint, a button or a ring."""
    pick = rng.random()
    light = hsv(rng.random(), rng.uniform(0, 0.2), rng.uniform(0.7, 1))
    dark = hsv(rng.random(), rng.uniform(0, 0.2), rng.uniform(0.02, 0.15))
    if style.lettering or pick > 0.5:
        return style
    if pick < 0.3:
        radius = rng.uniform(0.1, 0.16)
        return replace(
            style, pip_radius=radius, ace_radius=radius, pip_hole=0, ripple=style.ripple / 2
        )
    if pick < 0.4:
        return replace(
            plain_style(dark, light), corner=style.corner, ace_radius=rng.uniform(0.25, 0.45)
        )
    return replace(
        plain_style(light, light),
        corner=style.corner,
        panel=any_colour(rng) * rng.uniform(0.3, 0.7),
        panel_radius=style.panel_radius,
        pip_spread=0.4,
        six_spread=(0.33, 0.42),
    )


def _ink(rng: Generator, ground: Array, grey: bool) -> Array:
    while True:
        pick = rng.random()
        if pick < 0.33:
            ink = hsv(rng.random(), rng.uniform(0, 0.12), rng.uniform(0.75, 1))
        elif pick < 0.62:
            ink = hsv(rng.random(), rng.uniform(0, 0.3), rng.uniform(0.02, 0.18))
        elif pick < 0.84:  # Reds and golds.
            ink = hsv(rng.uniform(-0.03, 0.17), rng.uniform(0.55, 1), rng.uniform(0.45, 1))
        else:
            ink = any_colour(rng)
        if abs(brightness(ink - ground)) > 0.14 and grey:
            return ink
        if np.abs(ink - ground).max() > 0.3 and not grey:
            return ink


def _grain(rng: Generator, body: Array, ink: Array) -> Array:
    grain = np.full((GRAIN_SIDE, GRAIN_SIDE, 3), body, np.float32)
    if rng.random() < 0.25:  # Two colours swirled together.
        other = any_colour(rng)
        if np.abs(other - ink).max() < 0.3:
            other = body * 0.4
        share = np.clip(clouds(rng, GRAIN_SIDE, rng.uniform(2, 6)) * rng.uniform(0.3, 1.5), 0, 1)
        grain += share[..., None] * (other - body)
    if rng.random() < 0.3:  # Pearl.
        sheen = clouds(rng, GRAIN_SIDE, rng.uniform(3, 10))[..., None] * rng.uniform(0.05, 0.25)
        grain += sheen * (grain + 0.12)
    if rng.random() < 0.12:  # Speckles or glitter.
        share = np.clip(noise(rng, GRAIN_SIDE, rng.uniform(35, 64)) - rng.uniform(0.3, 1.5), 0, 0.7)
        grain += share[..., None] * (any_colour(rng) - grain)
    return grain.clip(0, 1)
