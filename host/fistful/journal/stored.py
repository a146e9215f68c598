"""The real games that lie on the shelf: put away, or over."""

from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from fistful.journal import shelf
from fistful.journal.database import StorageError
from fistful.journal.journal import Journal


@dataclass(frozen=True)
class Stored:
    id: str
    game: str
    title: str
    names: list[str]
    """Of those who began it."""
    played: float
    finished: bool


def stored_games(data: Path) -> list[Stored]:
    found = []
    for path in shelf.paths(data):
        with suppress(StorageError):  # The host named any that are damaged when it started.
            found.append(on_the_shelf(path))
    return sorted(filter(None, found), key=lambda each: -each.played)


def on_the_shelf(path: Path) -> Stored | None:
    with Journal(path) as journal:
        header, finished = journal.header, journal.finished
        if header["demo"] or not (finished or journal.is_put_away):
            return None
        moves = (news for kind, news in journal.news_backwards() if kind in ("action", "start"))
        names, played = journal.opening["names"], next(moves)["at"]
    return Stored(path.stem, header["game"], header["title"], names, played, finished)
