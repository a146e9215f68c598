"""A character as a file, and as a printed page. Home and children stay with the campaign."""

import re
from fractions import Fraction
from typing import Annotated, Self

from pydantic import Field, TypeAdapter, model_validator

from fistful.engine import Sheet
from fistful.engine.parts import sheets
from fistful.engine.parts.sheets import Mistake
from fistful.games.atlantis import homes, pyramids, traits
from fistful.games.atlantis.state import (
    FULL_BLOOD,
    LONGEST_NAME,
    MOST_MOTIVATION_DICE,
    MOST_MOTIVATIONS,
    MOST_TRACK,
    Character,
    Motivation,
    State,
    children_of,
)

Name = Annotated[str, sheets.words(LONGEST_NAME)]
_NAME: TypeAdapter[str] = TypeAdapter(Name)


class WrittenMotivation(sheets.Section):
    name: Name = Field(min_length=1)
    rows: Annotated[str, sheets.words(100)] = ""

    @model_validator(mode="after")
    def _is_a_pyramid(self) -> Self:
        try:
            fault = pyramids.fault(pyramids.read(self.rows))
        except ValueError as error:
            raise Mistake(str(error), "rows") from None
        if fault:
            raise Mistake(f"make no pyramid: {fault}", "rows")
        return self


class Written(sheets.Written):
    game: str = "atlantis"
    version: int = 1
    name: Name = Field(min_length=1)
    age: int = Field(ge=0, le=99_999)
    heir: bool = False
    blood: Name = "1"
    degeneration: int = Field(0, ge=0, le=MOST_TRACK)
    schooling: int = Field(traits.SCHOOL_YEARS, ge=0, le=traits.SCHOOL_YEARS)
    born_among_humans: bool = False
    known_to_magic: bool = True
    awakened: bool = False
    frail: bool = False
    played: bool = False
    physical: list[Name] = Field([], max_length=2 * traits.MOST_SKILLS)
    high_technology: list[Name] = Field([], max_length=traits.MOST_SKILLS)
    affinities: dict[str, Annotated[int, Field(ge=0, le=traits.HIGHEST)]] = Field({})
    skills: dict[str, Annotated[int, Field(ge=1, le=traits.HIGHEST)]] = Field(
        {}, max_length=traits.MOST_SKILLS
    )
    motivation: list[WrittenMotivation] = Field([], max_length=MOST_MOTIVATIONS)

    @property
    def character(self) -> Character:
        affinities, skills = (
            {_trait(name): value for name, value in each.items()}
            for each in (self.affinities, self.skills)
        )
        spellings = {name.casefold(): name for name in affinities | skills}
        return Character(
            name=self.name,
            age=self.age,
            blood=_blood(self.blood),
            degeneration=self.degeneration,
            born_among_humans=self.born_among_humans,
            schooling=self.schooling,
            affinities=affinities,
            skills=skills,
            physical=[spellings[each.casefold()] for each in self.physical],
            high_technology=[spellings[each.casefold()] for each in self.high_technology],
            motivations=[
                Motivation(name=each.name, rows=pyramids.read(each.rows))
                for each in self.motivation
            ],
            is_heir=self.heir,
            is_known_to_magic=self.known_to_magic,
            is_awakened=self.awakened,
            is_frail=self.frail,
            has_played=self.played,
        )

    @model_validator(mode="after")
    def _obeys_the_rules(self) -> Self:
        self._check_names()
        character = self.character
        _check_birth(character)
        for kind, points in traits.unspent(character).items():
            if fault := traits.fault(kind, traits.of_kind(character, kind)):
                raise Mistake(f"are out of step: {fault}", kind)
            if points < 0:
                raise Mistake(f"cost {-points} more than this age and upbringing give", kind)
        if not self.heir:
            _check_founder(character)
        dice = sum(pyramids.size(each["rows"]) for each in character["motivations"])
        if dice > MOST_MOTIVATION_DICE:
            raise Mistake(f"may have at most {MOST_MOTIVATION_DICE} dice in all", "motivation")
        if not self.played and dice != traits.FIRST_DICE:
            raise Mistake(f"needs ten dice in all for a new character, not {dice}", "motivation")
        return self

    def _check_names(self) -> None:
        seen: list[str] = []
        for kind, names in (("affinities", self.affinities), ("skills", self.skills)):
            for name in names:
                try:
                    fault = traits.name_fault(_trait(name), kind, seen)
                except ValueError:
                    fault = f"a name should be plain text of at most {LONGEST_NAME} characters"
                if fault:
                    raise Mistake(f"have a mistake: {fault}", kind)
                seen.append(_trait(name))
        for key, marked in (("physical", self.physical), ("high_technology", self.high_technology)):
            for each in marked:
                if each.casefold() not in map(str.casefold, seen):
                    raise Mistake(f"names {each}, which is not on the sheet", key)
        if len({each.name.casefold() for each in self.motivation}) < len(self.motivation):
            raise Mistake("has the same name twice", "motivation")


def _trait(written: str) -> str:
    return traits.spelt(_NAME.validate_python(written))


def _blood(written: str) -> int:
    if re.fullmatch(r"[0-9]{1,2}(/[1-9][0-9]?)?", written):
        share = Fraction(written) * FULL_BLOOD
        if share.denominator == 1 and share <= FULL_BLOOD:
            return int(share)
    raise Mistake('should be a share from "0" to "1", such as "1/2" or "3/8"', "blood")


def _check_birth(character: Character) -> None:
    count, has = traits.affinity_count(character), len(character["affinities"])
    is_thin = character["blood"] < traits.QUARTER
    if has > count or (has < count and not is_thin):
        raise Mistake(f"should number {count}, with this blood", "affinities")
    if not character["is_known_to_magic"] and (count or character["degeneration"]):
        raise Mistake("should be true for anyone with affinities or Degeneration", "known_to_magic")
    if character["schooling"] > character["age"] + 1:
        raise Mistake("should be no more years than they have lived", "schooling")


def _check_founder(character: Character) -> None:
    if character["age"] < traits.FIRST_AGE:
        raise Mistake(f"should be {traits.FIRST_AGE} or more, for anyone but an heir", "age")
    if traits.upbringing(character) != "schooled":
        raise Mistake("should be true for anyone but a schooled, full Atlantean", "heir")
    for kind, first in (("affinities", traits.FIRST_AFFINITIES), ("skills", traits.FIRST_SKILLS)):
        values = sorted(traits.of_kind(character, kind).values(), reverse=True)
        if len(values) < len(first) or any(map(int.__lt__, values, first)):
            raise Mistake(f"should be at least {', '.join(map(str, first))}", kind)


def written(character: Character) -> Written:
    return Written(
        name=character["name"],
        age=character["age"],
        heir=character["is_heir"],
        blood=str(Fraction(character["blood"], FULL_BLOOD)),
        degeneration=character["degeneration"],
        schooling=character["schooling"],
        born_among_humans=character["born_among_humans"],
        known_to_magic=character["is_known_to_magic"],
        awakened=character["is_awakened"],
        frail=character["is_frail"],
        played=character["has_played"],
        physical=character["physical"],
        high_technology=character["high_technology"],
        affinities=character["affinities"],
        skills=character["skills"],
        motivation=[
            WrittenMotivation(name=each["name"], rows=pyramids.written(each["rows"]))
            for each in character["motivations"]
        ],
    )


def of(state: State, seat: str) -> Sheet:
    line, character = state["lines"][seat], state["lines"][seat]["character"]
    counted, unspent = traits.counted(character), traits.unspent(character)
    printed: dict[str, list[tuple[str, object]]] = {
        "Life": [
            ("Age", f"{character['age']}{', frail' * character['is_frail']}"),
            ("Blood", traits.blood_name(character["blood"])),
            ("Upbringing", traits.UPBRINGINGS[traits.upbringing(character)]),
            ("Home", homes.names(state)[line["home"]]),
            ("Degeneration", character["degeneration"]),
            ("Unspent points", f"{unspent['affinities']} affinity, {unspent['skills']} skill"),
        ]
    }
    for kind in unspent:
        printed[kind.title()] = [
            (trait, value if counted[trait] == value else f"{value}, counts as {counted[trait]}")
            for trait, value in sorted(traits.of_kind(character, kind).items(), key=lambda t: -t[1])
        ]
    printed["Motivations, from the bottom row up"] = [
        (each["name"], pyramids.written(each["rows"]) or "empty")
        for each in character["motivations"]
    ]
    printed["Children"] = [
        (each["name"], f"aged {each['age']}") for each in children_of(state, seat)
    ]
    return sheets.sheet(character["name"], written(character), printed)
