"""Eight philosopher kings, for players who want to begin at once."""

from functools import cache
from typing import NamedTuple

from fistful.engine.sitting import copied
from fistful.games.atlantis import learning, pyramids, traits
from fistful.games.atlantis.state import Character, Motivation


class Sketch(NamedTuple):
    known_as: str
    age: int
    affinities: str
    skills: str
    """The best five. The rest are the common schooling."""
    motivations: dict[str, str]


SKETCHES = {
    "Ione": Sketch(
        "admiral of the outer ring",
        28,
        "Sea, Wind, Stars",
        "Sailing, Strategy, Maps, Swimming, Trade",
        {"Bring every ship home": "3d10 2d8 1d6", "Find a warmer shore": "3d10 1d8"},
    ),
    "Mestor": Sketch(
        "builder of the sea walls",
        41,
        "Stone, Metal, Strength",
        "Building, Geometry, Tide engines, Orichalcum, Governing",
        {"The walls will hold": "4d10 3d8 2d6 1d4"},
    ),
    "Theano": Sketch(
        "who first measured the cold",
        34,
        "Stars, Dreams, Fire",
        "Astronomy, Philosophy, Sun mirrors, Geometry, Teaching",
        {"Know why the sun fails": "4d10 2d8 1d6", "Be believed": "2d10 1d8"},
    ),
    "Azaes": Sketch(
        "the youngest general",
        20,
        "War, Swiftness, Fire",
        "Spear, Strategy, Riding, Oratory, Wrestling",
        {"No raider sets foot here": "3d10 2d8", "Outdo my mother": "3d10 2d10"},
    ),
    "Kallia": Sketch(
        "keeper of the granaries",
        31,
        "Harvest, Beasts, Healing",
        "Farming, Herding, Trade, Governing, Medicine",
        {"Nobody goes hungry": "3d10 2d8 1d6", "My children": "4d10"},
    ),
    "Euaimon": Sketch(
        "the old lawgiver",
        48,
        "Law, Song, Stone",
        "Governing, Oratory, History, Intrigue, Philosophy",
        {"Keep the ten houses one": "4d10 3d8", "A worthy heir": "2d10 1d8"},
    ),
    "Nysa": Sketch(
        "envoy to the cave peoples",
        25,
        "Beasts, Song, Wind",
        "Tongues, Hunting, Teaching, Climbing, Poetry",
        {"Humans deserve our fire": "5d10 2d8", "A debt to a hunter": "3d10"},
    ),
    "Oreios": Sketch(
        "physician of the Temple",
        37,
        "Healing, Dreams, Sea",
        "Medicine, Ritual, Philosophy, History, Airships",
        {"Keep the blood whole": "3d10 2d8 1d8", "Atone": "3d10 1d8"},
    ),
}


def character(name: str) -> Character:
    return copied(_made(name))


@cache
def _made(name: str) -> Character:
    sketch = SKETCHES[name]
    made = traits.founder(name, sketch.age)
    skills = dict.fromkeys([*sketch.skills.split(", "), *traits.SKILLS])
    made["affinities"] = dict(
        zip(sketch.affinities.split(", "), traits.FIRST_AFFINITIES, strict=True)
    )
    made["skills"] = dict(zip(skills, traits.FIRST_SKILLS, strict=False))
    made["motivations"] = [
        Motivation(name=called, rows=pyramids.read(rows))
        for called, rows in sketch.motivations.items()
    ]
    learning.spend_all(made)
    return made
