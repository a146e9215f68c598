"""Stars, traits and knights of our own, for those who would rather not type."""

from fistful.games.polaris import knights
from fistful.games.polaris.state import SIDES, Knight, Trait

STARS = ("Capella", "Alcor", "Mizar", "Electra", "Rigel", "Schedar", "Alcyone", "Castor", "Maia")

# In each category, the first three are Heroic.
_TRAITS = {
    "snow": "Soft-footed, Patient, Shelters the lost, Numb to grief, Buries the truth, Drifter",
    "glacier": "Unyielding, Oath-keeper, Old blood, Crushing pride, Never forgives, Hidden rift",
    "star": "True aim, Wayfinder, Clear singer, Aloof, Covets glory, Hears whispers",
    "dawn": "Warm-hearted, First to rise, Healer's hands, Burning temper, Sun-struck, Rash vows",
}
TRAITS = {
    name: Trait(name=name, category=category, side=SIDES[at // 3])
    for category, names in _TRAITS.items()
    for at, name in enumerate(names.split(", "))
}

# What they are known for; Ice and Light; what is raised or lowered; and their traits.
_KNIGHTS: dict[str, tuple[str, int, int, dict[str, int], str]] = {
    "Vega": (
        "Took the oath a year too young", 2, 4, {"snow": 1},
        "Soft-footed, Oath-keeper, True aim, Covets glory, First to rise, Rash vows",
    ),
    "Altair": (
        "Last heir of a silent house", 4, 3, {"dawn": 1},
        "Patient, Buries the truth, Old blood, Crushing pride, Wayfinder, Aloof, Sun-struck",
    ),
    "Mira": (
        "Sings to something beyond the wall", 2, 3, {"glacier": 1},
        "Drifter, Hidden rift, Clear singer, Hears whispers, Warm-hearted, Healer's hands",
    ),
    "Kochab": (
        "A lamplighter, knighted in haste", 4, 4, {"star": 2},
        "Shelters the lost, Patient, Unyielding, Never forgives, Wayfinder, Covets glory, "
        "First to rise, Burning temper",
    ),
    "Deneb": (
        "Held the gate, and lost a brother there", 6, 3, {"glacier": 8},
        "Patient, Numb to grief, Unyielding, Oath-keeper, Never forgives, True aim, Aloof, "
        "First to rise, Burning temper",
    ),
    "Thuban": (
        "Once led them all, and remembers it", 5, 5, {"star": 7},
        "Soft-footed, Buries the truth, Old blood, Crushing pride, Wayfinder, True aim, "
        "Covets glory, Aloof, Warm-hearted, Rash vows",
    ),
    "Spica": (
        "Has tended too many of the dying", 3, 6, {"snow": 4, "dawn": 8},
        "Shelters the lost, Numb to grief, Oath-keeper, Hidden rift, Clear singer, Aloof, "
        "Healer's hands, Warm-hearted, Sun-struck",
    ),
    "Antares": (
        "Came back alone from the south", 5, 6, {"snow": 7, "dawn": 7},
        "Soft-footed, Drifter, Buries the truth, Unyielding, Hidden rift, True aim, "
        "Hears whispers, First to rise, Burning temper, Sun-struck, Rash vows",
    ),
}  # fmt: skip


def knight(star: str) -> Knight:
    _, ice, light, under, traits = _KNIGHTS[star]
    made = knights.new(star, None, ice, light, under)
    for name in traits.split(", "):
        knights.take(made, TRAITS[name].copy())
    return made


KNOWN_FOR = {star: each[0] for star, each in _KNIGHTS.items()}
