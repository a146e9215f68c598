"""Rendered scenes, kept on disk in shards so that a stopped run can go on."""

from collections.abc import Callable
from pathlib import Path

import numpy as np
from numpy.random import Generator

from ..common import fonts
from .scenes import (
    Scene,
    clutter_scene,
    cup_scene,
    handful_scene,
    numbered_scene,
    pool_scene,
    random_scene,
)

SHARD = 1000
SORTS: dict[str, Callable[[Generator, tuple[str, ...]], Scene]] = {
    "pips": lambda rng, typefaces: random_scene(rng, False, typefaces),
    "aces": lambda rng, typefaces: random_scene(rng, True, typefaces),
    "numerals": numbered_scene,
    "clutter": lambda rng, _: clutter_scene(rng),
    "handfuls": handful_scene,
    "pools": pool_scene,
    "cups": cup_scene,
}


def shard(folder: Path, seed: int, sort: str, number: int) -> list[Scene]:
    """These thousand scenes, rendered now if they are not on disk yet."""
    pictures_path = folder / f"{sort}-{number}.npy"
    labels_path = pictures_path.with_suffix(".npz")
    if not labels_path.exists():
        print(f"scenes: {sort} {number}", flush=True)
        rng = np.random.default_rng([seed, list(SORTS).index(sort), number])
        _render(pictures_path, labels_path, rng, sort)
    pictures = np.asarray(np.load(pictures_path, mmap_mode="r"))
    with np.load(labels_path) as labels:
        things, marks = (
            np.split(labels[name], labels[f"{name}_each"].cumsum()[:-1])
            for name in ("things", "marks")
        )
        return [Scene(*row) for row in zip(pictures, things, marks, labels["upright"], strict=True)]


def _render(pictures_path: Path, labels_path: Path, rng: Generator, sort: str) -> None:
    typefaces = fonts.installed()
    scenes = [SORTS[sort](rng, typefaces) for _ in range(SHARD)]
    np.save(pictures_path, [scene.picture for scene in scenes])
    np.savez(
        labels_path,
        things=np.vstack([scene.things for scene in scenes]),
        things_each=[len(scene.things) for scene in scenes],
        marks=np.vstack([scene.marks for scene in scenes]),
        marks_each=[len(scene.marks) for scene in scenes],
        upright=[scene.upright for scene in scenes],
    )
