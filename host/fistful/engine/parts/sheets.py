"""Character sheets as TOML files, which a player takes from one game to another."""

from typing import Any, TypeVar

import tomli_w
from pydantic import model_validator

from fistful.engine import tomlfile
from fistful.engine.asks import Answer, File
from fistful.engine.game import Sheet
from fistful.engine.prompts import Prompt
from fistful.engine.refusal import Refusal
from fistful.engine.tomlfile import Mistake, Section, words

__all__ = ["UPLOAD", "Mistake", "Section", "Written", "read", "sheet", "words"]

UPLOAD = Prompt("Use a sheet from a file", [File("sheet", "Its file", ".toml")], appeal=0)


class Written(Section):
    """A sheet's file. A game's own gives `game` and `version` their defaults, and adds its keys."""

    game: str
    version: int

    @model_validator(mode="before")
    @classmethod
    def _is_for_this_game(cls, given: Any) -> Any:
        own = cls.model_fields["game"].default
        for key, game in given.items() if isinstance(given, dict) else ():
            if key.strip().lower() == "game" and str(game).strip().lower() != own:
                raise Mistake(f"should be {own}: this is another game's sheet", "game")
        return given


W = TypeVar("W", bound=Written)


def read(answer: Answer, model: type[W]) -> W:
    """The file that answers `UPLOAD`. A mistake in it is refused with its line."""
    if not answer["sheet"].strip():
        raise Refusal("bad-file", "Choose the sheet's file first.")
    return tomlfile.read(answer["sheet"], model, "sheet", model.model_fields["version"].default)


def sheet(name: str, written: Written, printed: dict[str, list[tuple[str, object]]]) -> Sheet:
    """`printed` has the lines under each heading. A heading with none is left out."""
    parts = {
        heading: [(label, str(value)) for label, value in lines]
        for heading, lines in printed.items()
        if lines
    }
    return Sheet(name, tomli_w.dumps(written.model_dump(exclude_none=True)), parts)
