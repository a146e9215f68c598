"""Characters to play in one press, at whatever level the party is."""

from typing import NamedTuple

from fistful.games.surges import classes, powers, weapons
from fistful.games.surges.state import Character


class Hero(NamedTuple):
    class_name: str
    about: str
    weapons: str
    powers: tuple[tuple[str, ...], ...]
    shield: str = "none"


HEROES = {
    "Brenna Holt": Hero(
        "Fighter",
        "Held a bridge once, and is tired of hearing about it.",
        "Sword Crossbow",
        (("Shield Rush", "encounter", "melee"), ("Not One Step", "daily", "melee")),
        "large",
    ),
    "Wren Underbough": Hero(
        "Ranger",
        "Knows every path, and trusts none of them.",
        "Longbow Dagger",
        (("Two on the String", "encounter", "missile"), ("The Long Shot", "daily", "missile")),
    ),
    "Odo Tallow": Hero(
        "Cleric",
        "Keeps a lamp lit for a god who never writes back.",
        "Mace",
        (
            ("Rebuke", "at-will", "spell", "will"),
            ("Lamplight", "encounter", "spell"),
            ("Up You Get", "daily", "cure"),
        ),
        "small",
    ),
    "Isaude Vane": Hero(
        "Wizard",
        "Expelled for reading ahead.",
        "Staff",
        (
            ("Cinder", "at-will", "spell"),
            ("Hoarfrost", "encounter", "spell", "fortitude"),
            ("Chapter Nine", "daily", "spell"),
        ),
    ),
    "Pim Quickly": Hero(
        "Rogue",
        "Was somewhere else at the time.",
        "Rapier Crossbow",
        (("Low Blow", "encounter", "melee"), ("From the Rafters", "daily", "missile")),
    ),
    "Gorm Ninefingers": Hero(
        "Barbarian",
        "The bear came off worse.",
        "Greataxe",
        (("Timber", "encounter", "melee"), ("Red Mist", "daily", "melee")),
    ),
    "Lark Delacourt": Hero(
        "Bard",
        "Has already written the ballad, and needs you to fit it.",
        "Rapier Sling",
        (
            ("Heckle", "at-will", "spell", "will"),
            ("Sour Note", "encounter", "spell", "fortitude"),
            ("Last Verse", "daily", "spell", "will"),
        ),
    ),
    "Dame Aldith": Hero(
        "Paladin",
        "Swore eleven oaths, of which two conflict.",
        "Sword",
        (("Fair Warning", "encounter", "melee"), ("The Twelfth Oath", "daily", "melee")),
        "large",
    ),
}


def character(name: str, level: int) -> Character:
    hero = HEROES[name]
    made = classes.new_character(name, hero.class_name, level)
    made["about"], made["armour"]["shield"] = hero.about, hero.shield
    made["weapons"] = [weapons.RACK[each].copy() for each in hero.weapons.split()]
    made["powers"] = [powers.made(*each) for each in hero.powers]
    classes.fill_in_powers(made)
    return made
