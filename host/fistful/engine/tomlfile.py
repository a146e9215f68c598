"""Reading a TOML file that a person wrote into a pydantic model, or saying where it is wrong."""

import bisect
import difflib
import re
import tomllib
from collections.abc import Sequence
from typing import Any, TypeVar

from pydantic import BaseModel, BeforeValidator, ValidationError, model_validator
from pydantic_core import ErrorDetails

from fistful.engine.asks import Text
from fistful.engine.refusal import Refusal

Path = Sequence[str | int]
M = TypeVar("M", bound=BaseModel)

_STATEMENT = re.compile(r"""\s*(\[|[\w"'][\w"'. -]*=)""")
_COMPLAINTS = {
    "missing": "is missing",
    "int_type": "should be a whole number, without quotes",
    "bool_type": "should be true or false",
    "string_type": "should be text in quotes",
    "too_short": "is empty",
    "string_too_short": "is empty",
    "list_type": "should be a list: [ ] round values, or [[ ]] round a heading",
    "model_type": "should be a table of keys and values",
}


class Mistake(ValueError):
    """For a model's validator: what is wrong, and the keys that lead from the model to it."""

    def __init__(self, complaint: str, *path: str | int) -> None:
        super().__init__(complaint)
        self.path = path


class Section(BaseModel, extra="forbid", strict=True):
    """Its keys may be in any letter case, with dashes or spaces for underscores."""

    @model_validator(mode="before")
    @classmethod
    def _fold_keys(cls, given: Any) -> Any:
        if not isinstance(given, dict):
            return given
        folded: dict[str, Any] = {}
        for written, value in given.items():
            if (key := _fold(written)) not in cls.model_fields:
                near = difflib.get_close_matches(key, cls.model_fields, 1)
                known = f"did you mean {near[0]}?" if near else f"try {', '.join(cls.model_fields)}"
                raise Mistake(f"is not a key here; {known}", key[:40])
            if key in folded:
                raise Mistake("is given twice, in different spellings", key)
            folded[key] = value
        return folded


def words(longest: int) -> BeforeValidator:
    """Text, held to the same rules as text that is typed on a phone."""

    def check(value: Any) -> Any:
        if not isinstance(value, str):
            return value
        try:
            return Text("", "", longest).check(" ".join(value.split()))
        except Refusal:
            raise ValueError(f"should be plain text of at most {longest} characters") from None

    return BeforeValidator(check)


def read(text: str, model: type[M], what: str, version: int) -> M:
    # Text that is copied from a web page or a chat brings hard spaces and code fences.
    lines = re.split("\r{0,2}\n|\r", text.lstrip("\ufeff").replace("\xa0", " "))
    lines = ["" if re.fullmatch(r"```\w*\s*", line) else line for line in lines]
    first = next((at for at, line in enumerate(lines) if line.strip()), 0)
    if not re.search(r"[=\[]", lines[first]):
        lines[first] = ""  # A title, or a comment.
    data = _parse(lines, what)
    written = next((value for key, value in data.items() if _fold(key) == "version"), version)
    if type(written) is int and written > version:
        raise _refusal(what, _line_of(lines, ["version"]), "it needs a newer Fistful")
    try:
        return model.model_validate(data)
    except ValidationError as errors:
        path, complaint = _explained(errors.errors()[0])
        raise _refusal(what, _line_of(lines, path), f"{_named(path)} {complaint}") from None


def _parse(lines: list[str], what: str) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(lines))
    except tomllib.TOMLDecodeError as error:
        complaint, _, place = str(error).rpartition(" (at ")
        number = int(found[0]) if (found := re.search(r"\d+", place)) else len(lines)
        is_curly = re.search("=\\s*\\[?\\s*[\u2018\u201c]", lines[number - 1])
        complaint = 'quotes must be straight ones, "' if is_curly else complaint[:120]
        raise _refusal(what, number, complaint[:1].lower() + complaint[1:]) from None
    except (RecursionError, ValueError):
        raise _refusal(what, None, "a list is nested too deeply, or a number is too long") from None


def _refusal(what: str, line: int | None, complaint: str) -> Refusal:
    place = f" at line {line}" if line else ""
    stop = "" if complaint.endswith("?") else "."
    return Refusal("bad-file", f"The {what} has a mistake{place}: {complaint}{stop}")


def _explained(error: ErrorDetails) -> tuple[Path, str]:
    if cause := error.get("ctx", {}).get("error"):
        return (*error["loc"], *getattr(cause, "path", ())), str(cause)
    usual = re.sub(r"^(Input|List) | after validation", "", error["msg"])
    return error["loc"], _COMPLAINTS.get(error["type"], usual)


def _named(path: Path) -> str:
    """("character", 1, "might") is "character 2, might"."""
    steps = (f" {step + 1}" if isinstance(step, int) else f", {step}" for step in path)
    return "".join(steps).removeprefix(", ") or "it"


def _fold(key: str) -> str:
    return re.sub("[- ]", "_", key.strip().lower())


def _line_of(lines: list[str], path: Path) -> int | None:
    """Where the key is written, or failing that the table that lacks it.

    tomllib keeps no places, so this looks for the shortest beginning of the file that holds it.
    """
    starts = [at for at, line in enumerate(lines) if _STATEMENT.match(line)]

    def depth_through(statement: int) -> int:
        # A line inside a long value can look like a statement. It is passed over.
        for end in [*starts[statement + 1 : statement + 20], len(lines)]:
            try:
                return _depth(tomllib.loads("\n".join(lines[:end])), path)
            except tomllib.TOMLDecodeError:
                continue
        return 0

    if not (depth := depth_through(len(starts))):
        return None
    return starts[bisect.bisect_left(range(len(starts)), depth, key=depth_through)] + 1


def _depth(data: Any, path: Path) -> int:
    """How many steps of the path the data has."""
    for depth, step in enumerate(path):
        if isinstance(data, dict):
            data = {_fold(key)[:40]: value for key, value in data.items()}
        elif isinstance(data, list):
            data = dict(enumerate(data))
        if not isinstance(data, dict) or step not in data:
            return depth
        data = data[step]
    return len(path)
