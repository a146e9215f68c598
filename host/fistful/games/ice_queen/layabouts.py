"""Ready-made characters: one for every seat that a table can have."""

from typing import NamedTuple


class Layabout(NamedTuple):
    name: str
    known_for: str
    gear: int
    work: int
    heart: int
    fear: int


LAYABOUTS = (
    Layabout("Tilda", "Minds the geese, from bed", 1, 2, 4, 3),
    Layabout("Osk", "Has borrowed every tool in the village", 4, 1, 2, 6),
    Layabout("Brannock", "Will lift anything to get out of a job", 1, 4, 2, 2),
    Layabout("Pim", "Rings the noon bell at about three", 2, 2, 3, 7),
    Layabout("Widow Ash", "Poaches, and calls it gardening", 3, 3, 1, 5),
    Layabout("Jory", "Eleven years into one love song", 1, 1, 5, 8),
    Layabout("Marrow", "Digs graves early, to nap in them", 2, 3, 2, 6),
    Layabout("Fenna", "Sells charms, and is scared they work", 3, 1, 3, 8),
)
