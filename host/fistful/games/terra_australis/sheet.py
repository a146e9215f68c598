"""An agent as a file, and on paper."""

from typing import Annotated, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from fistful.engine import Answer, Refusal, Sheet
from fistful.engine.parts import sheets
from fistful.engine.parts.sheets import Mistake, Section, words
from fistful.games.terra_australis import characters
from fistful.games.terra_australis.characters import LONGEST_NAME, MOST_RESOURCES, Character

_KINDS = {kind.lower(): kind for kind in ("Curiosity", "Item", "NPC", "PC")}
_PRINTED_KINDS = {"NPC": "NPC Relationship", "PC": "PC Relationship"}

Name = Annotated[str, words(LONGEST_NAME), Field(min_length=1)]
Count = Annotated[int, Field(ge=0, le=999)]


class Resource(Section):
    kind: Annotated[
        Literal["Curiosity", "Item", "NPC", "PC"],
        BeforeValidator(lambda kind: _KINDS.get(str(kind).strip().lower(), kind)),
    ]
    name: Name
    strength: Count = 1


class Agent(sheets.Written):
    game: str = "terra-australis"
    version: int = 1
    name: Name
    nationality: Annotated[str, words(LONGEST_NAME)] = ""
    rp: Count
    dead: bool = False
    resource: list[Resource] = Field(min_length=1, max_length=MOST_RESOURCES)

    @model_validator(mode="after")
    def _is_an_agent(self) -> Self:
        names = [each.name.casefold() for each in self.resource]
        for at, each in enumerate(self.resource):
            if (each.kind == "Curiosity") != (at == 0):
                raise Mistake("should be Curiosity first, and only first", "resource", at, "kind")
            if names.index(names[at]) != at:
                raise Mistake("is another Resource's too", "resource", at, "name")
            if each.kind == "PC" and names[at] == self.name.casefold():
                raise Mistake("should be another agent's", "resource", at, "name")
        return self


def read(answer: Answer) -> Character:
    agent = sheets.read(answer, Agent)
    if agent.dead:
        raise Refusal("dead", f"{agent.name} is dead, and goes on no more missions.")
    resources = [
        characters.Resource(kind=each.kind, name=each.name, strength=each.strength)
        for each in agent.resource
    ]
    return Character(
        name=agent.name,
        nationality=agent.nationality,
        rp=agent.rp,
        resources=resources,
        is_dead=False,
    )


def of(agent: Character) -> Sheet:
    written = Agent.model_construct(
        name=agent["name"],
        nationality=agent["nationality"],
        rp=agent["rp"],
        dead=agent["is_dead"],
        resource=[Resource.model_construct(**each) for each in agent["resources"]],
    )
    particulars = {"Nationality": agent["nationality"], "Resource Points": agent["rp"]}
    resources: list[tuple[str, object]] = [
        (f"{each['name']} ({_PRINTED_KINDS.get(each['kind'], each['kind'])})", each["strength"])
        for each in agent["resources"]
    ]
    heading = "Died on a mission" if agent["is_dead"] else "Agent"
    printed = {heading: list(particulars.items()), "Resources, by strength": resources}
    return sheets.sheet(agent["name"], written, printed)
