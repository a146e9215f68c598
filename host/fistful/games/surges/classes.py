"""The classes' training (S4), and the defaults that a new character of each starts from."""

from typing import NamedTuple

from fistful.games.surges import powers, sums, weapons
from fistful.games.surges.state import Armour, Character, Weapon

CASTERS = ("none", "untrained", "trained")
HIT_DICE = (4, 6, 8, 10, 12)
BARD, MADE_UP = "Bard", "Adventurer"
"""A Bard is trained in one attack, of their own choice."""
ARMOURS = {
    "none": (0, 0),
    "leather": (2, 0),
    "mail shirt": (4, 0),
    "heavy mail": (6, 2),
    "plate": (8, 3),
}
"""The listed bonus and the penalty of each."""


class Class(NamedTuple):
    attacks: str
    caster: str
    casting: str | None
    hit_die: int
    scores: tuple[int, ...]
    trained: str
    armour: str
    weapon: str


_BOTH = "melee missile"
# fmt: off
CLASSES = {
    "Barbarian": Class("melee", "none", None, 12, (16, 13, 15, 8, 12, 10),
                       "fortitude athletics endurance nature", "leather", "Greataxe"),
    BARD: Class("melee", "trained", "charisma", 6, (12, 15, 10, 13, 8, 16),
                "reflex will lore deceit persuasion", "leather", "Rapier"),
    "Cleric": Class("melee", "trained", "wisdom", 8, (15, 10, 13, 8, 16, 12),
                    "fortitude will insight lore", "mail shirt", "Mace"),
    "Druid": Class("melee", "trained", "wisdom", 8, (13, 12, 15, 10, 16, 8),
                   "fortitude will nature perception", "leather", "Spear"),
    "Fighter": Class(_BOTH, "none", None, 10, (16, 13, 15, 10, 12, 8),
                     "fortitude athletics endurance", "heavy mail", "Sword"),
    "Monk": Class("melee", "none", None, 8, (15, 16, 12, 10, 13, 8),
                  "fortitude reflex will acrobatics insight", "none", "Staff"),
    "Paladin": Class("melee", "untrained", "charisma", 10, (16, 10, 13, 8, 12, 15),
                     "fortitude insight persuasion", "plate", "Sword"),
    "Ranger": Class(_BOTH, "untrained", "wisdom", 8, (13, 16, 12, 10, 15, 8),
                    "fortitude reflex nature perception stealth", "leather", "Longbow"),
    "Rogue": Class(_BOTH, "none", None, 6, (13, 16, 12, 15, 10, 8),
                   "reflex acrobatics stealth thievery perception", "leather", "Rapier"),
    "Sorcerer": Class("", "trained", "charisma", 4, (8, 13, 15, 12, 10, 16),
                      "will arcana deceit", "none", "Dagger"),
    "Wizard": Class("", "trained", "intelligence", 4, (8, 13, 15, 16, 12, 10),
                    "will arcana lore", "none", "Staff"),
}
_OWN = Class("melee", "none", None, 8, (14, 14, 13, 12, 12, 10),
             "reflex athletics perception", "leather", "Sword")
# fmt: on


def of(class_name: str) -> Class:
    return CLASSES.get(class_name, _OWN)


def training(class_name: str) -> str:
    """Such as "melee, untrained caster"."""
    class_ = CLASSES[class_name]
    attacks = "melee or missile" if class_name == BARD else class_.attacks.replace(" ", " and ")
    caster = "" if class_.caster == "none" else f"{class_.caster} caster"
    return ", ".join(filter(None, (attacks, caster)))


def caster(character: Character) -> str:
    if not character["casting"]:
        return "none"
    return "trained" if sums.SPELL in character["trained"] else "untrained"


def in_order(uses: list[str]) -> list[str]:
    return [each for each in sums.USES if each in uses]


def new_character(name: str, class_name: str, level: int) -> Character:
    class_ = of(class_name)
    listed, penalty = ARMOURS[class_.armour]
    casts = class_.caster == "trained"
    character = Character(
        name=name,
        about="",
        class_name=class_name,
        level=level,
        abilities=dict(zip(sums.ABILITIES, class_.scores, strict=True)),
        trained=in_order([*class_.attacks.split(), *class_.trained.split(), *[sums.SPELL] * casts]),
        casting=class_.casting,
        extras={},
        hit_die=class_.hit_die,
        hit_points=1,
        toughness=0,
        armour=Armour(listed=listed, magic=0, penalty=penalty, shield="none"),
        weapons=[],
        powers=[],
        granted=[],
        experience=0,
        games=0,
        lessons=0,
        hp=1,
        surges=0,
        fatigue=0,
    )
    character["hp"] = character["hit_points"] = sums.usual_hit_points(character)
    return character


def fill_in_powers(character: Character) -> None:
    """Choose all that their level allows, as a player in a hurry would."""
    while tier := powers.owed(character):
        if tier == powers.MOVE_DOWN:
            next(each for each in character["powers"] if powers.cost(each))["moved_down"] = True
        else:
            character["powers"].append(powers.stock(character, tier)[0])


def usual_weapon(character: Character) -> Weapon:
    is_archer = "missile" in character["trained"] and "melee" not in character["trained"]
    return weapons.RACK["Longbow" if is_archer else of(character["class_name"]).weapon].copy()
