"""A character's sheet with its sums done, for paper and for their phone."""

from collections.abc import Iterable

from fistful.games.surges import growth, powers, sums, weapons
from fistful.games.surges.state import Character

Lines = list[tuple[str, object]]


def printed(character: Character) -> dict[str, Lines]:
    most, worn = sums.most_hp(character), character["armour"]
    who: Lines = [
        ("Class", f"{character['class_name']}, level {character['level']}"),
        ("About", character["about"]),
        ("Hit points", f"{character['hp']} of {most}"),
        ("Condition", ", ".join(sums.conditions(character))),
        ("Bloodied at", sums.bloodied_at(most)),
        ("Healing rate", sums.healing_rate(character)),
        ("Surges a game", sums.starting_surges(character)),
        ("Experience", f"{character['experience']} of {growth.next_level_at(character)}"),
        ("Games played", character["games"]),
    ]
    defences: Lines = [
        *((_label(character, each), sums.passive(character, each)) for each in sums.DEFENCES),
        ("Damage reduction", sums.reduction(character)),
        ("Shield", worn["shield"]),
    ]
    return {
        "Character": [line for line in who if line[1] != ""],
        "Abilities": [
            (ability.title(), f"{score} ({sums.signed(sums.modifier(score))})")
            for ability, score in character["abilities"].items()
        ],
        "Defences": defences,
        "Attacks": _bonuses(character, [*sums.ATTACKS, *[sums.SPELL] * bool(character["casting"])]),
        "Weapons": [(each["name"], weapons.describe(each)) for each in character["weapons"]],
        "Powers": [
            (each["name"], f"{powers.price(each)}: {powers.effect(each)}")
            for each in character["powers"]
        ],
        "Skills": _bonuses(character, sums.SKILLS),
    }


def _label(character: Character, use: str) -> str:
    return f"{use.title()} (trained)" if use in character["trained"] else use.title()


def _bonuses(character: Character, uses: Iterable[str]) -> Lines:
    return [(_label(character, use), sums.signed(sums.bonus(character, use))) for use in uses]
