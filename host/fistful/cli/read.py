"""`fistful read`: what the camera makes of pictures and video."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import asdict
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NamedTuple, TypeVar

import typer

from fistful.cli.common import DataOption, JsonFlag, complain, emit
from fistful.errors import FistfulError
from fistful_vision import KINDS, WHOLE, Change, Handful, Hint, SourceError, Spread, Throw

if TYPE_CHECKING:
    from fistful_vision import CardReader, DiceReader, RowWatcher, Watcher
    from fistful_vision.common.pictures import Array
    from fistful_vision.sources import Source

app = typer.Typer(help="Read pictures or video, as the camera would.")

Files = Annotated[list[str], typer.Argument(metavar="FILE...", help="Pictures or videos.")]
Taught = TypeVar("Taught")

_LOOK_EVERY = 0.25  # Seconds between the frames of a video whose stones are counted.


class _Reading(NamedTuple):
    """What was seen: in words for people, and as fields for programs."""

    words: str
    fields: dict[str, object]
    sure: bool
    doubt: str
    at: float


@app.command()
def dice(
    files: Files,
    kinds: Annotated[str, typer.Option(help="The kinds of dice expected, such as d6,d20.")] = "",
    count: Annotated[int | None, typer.Option(min=1, help="How many dice are expected.")] = None,
    lessons: Annotated[Path | None, typer.Option(help="A file of taught dice and coins.")] = None,
    as_json: JsonFlag = False,
    data: DataOption = None,
) -> None:
    """Print a line for each picture, or each settled throw in a video."""
    from fistful_vision import DiceReader, Lessons  # OpenCV is slow to load, and big.

    hint = Hint(_parse_kinds(kinds), count)
    reader = DiceReader(_load(lessons, Lessons.from_bytes) if lessons else None)
    _print_each(files, partial(_dice_readings, reader, hint), as_json)


@app.command()
def cards(files: Files, as_json: JsonFlag = False, data: DataOption = None) -> None:
    """Print a line for each picture, or each change in a video."""
    from fistful_vision import CardReader

    reader = CardReader()
    _print_each(files, partial(_card_readings, reader), as_json)


@app.command()
def stones(
    files: Files,
    colours: Annotated[str, typer.Option(help="The colours expected, such as black,white.")] = "",
    palette: Annotated[Path | None, typer.Option(help="A file of taught colours.")] = None,
    as_json: JsonFlag = False,
    data: DataOption = None,
) -> None:
    """Print a line for each picture, or each new count in a video."""
    from fistful_vision import Palette, StoneReader

    taught = _load(palette, Palette.from_bytes) if palette else Palette()
    names = [word if word in taught.counts else word.lower() for word in _words(colours)]
    try:
        taught.shades(names)
    except ValueError as error:
        raise FistfulError(str(error)) from None
    count = partial(StoneReader().read, colours=names, palette=taught)
    _print_each(files, partial(_stone_readings, count), as_json)


def _print_each(
    files: list[str], read: Callable[[str, "Source"], Iterator[_Reading]], as_json: bool
) -> None:
    """A file that can't be read doesn't stop the others."""
    import cv2

    from fistful_vision.sources import open_file

    cv2.setNumThreads(1)  # More would only spin, on pictures of this size.
    failed = False
    for file in files:
        try:
            with closing(open_file(file)) as source:
                for words, fields, sure, doubt, at in read(file, source):
                    if as_json:
                        emit(dict(file=file, **fields, sure=sure, doubt=doubt, at=round(at, 3)))
                    else:
                        where = file if source.still else f"{file} at {at:.1f} s"
                        caveat = "" if sure else f" (not sure) {doubt}"
                        print(f"{where}: {words}{caveat}", flush=True)
        except SourceError as error:
            complain(error)
            failed = True
    if failed:
        raise typer.Exit(1)


def _load(file: Path, parse: Callable[[bytes], Taught]) -> Taught:
    try:
        return parse(file.read_bytes())
    except OSError as error:
        raise FistfulError(f"Can't read {file}: {error.strerror}.") from None
    except ValueError as error:
        raise FistfulError(str(error)) from None


def _words(text: str) -> list[str]:
    return [word.strip() for word in text.split(",") if word.strip()]


def _parse_kinds(text: str) -> tuple[str, ...]:
    known = {kind.lower(): kind for kind in KINDS}
    words = _words(text)
    for word in words:
        if word.lower() not in known:
            raise FistfulError(f"There is no kind of die {word!r}; choose from {', '.join(KINDS)}.")
    return tuple(dict.fromkeys(known[word.lower()] for word in words))


def _dice_readings(
    reader: "DiceReader", hint: Hint, file: str, source: "Source"
) -> Iterator[_Reading]:
    from fistful_vision import Watcher

    if source.still:
        return (_of_throw(reader.read(picture, hint)) for picture, _ in source.frames())
    watcher = Watcher(reader)
    watcher.expect(WHOLE.name, hint)
    throws = map(_of_throw, watcher.throws(source.frames()))
    return _to_the_end(file, throws, watcher, "dice", "throw")


def _to_the_end(
    file: str, readings: Iterable[_Reading], watcher: "Watcher | RowWatcher", pieces: str, news: str
) -> Iterator[_Reading]:
    """A whole video may still leave something unsaid. That is told, and is no failure."""
    last = None
    for last in readings:
        yield last
    if last is None:
        complain(f"No {pieces} were seen at rest in {file}. The camera and light must be steady.")
    elif not watcher.is_settled():
        complain(f"{file} ends before the {pieces} are at rest, so a last {news} may be missing.")


def _of_throw(throw: Throw) -> _Reading:
    words = ", ".join(f"{die.colour} {die.kind} {die.value}" for die in throw.dice)
    fields: dict[str, object] = {"dice": [asdict(die) for die in throw.dice]}
    return _Reading(words or "no dice", fields, throw.sure, throw.doubt, throw.at)


def _card_readings(reader: "CardReader", file: str, source: "Source") -> Iterator[_Reading]:
    from fistful_vision import RowWatcher

    if source.still:
        return (_of_cards(reader.read(picture), at) for picture, at in source.frames())
    watcher = RowWatcher(reader)
    changes = map(_of_change, watcher.changes(source.frames()))
    return _to_the_end(file, changes, watcher, "cards", "change")


def _of_cards(seen: Spread | Change, at: float) -> _Reading:
    places = [asdict(card) for card in seen.cards]
    names = [place.pop("name") for place in places]
    fields: dict[str, object] = {"cards": names, "places": places}
    return _Reading(" ".join(names) or "no cards", fields, seen.sure, seen.doubt, at)


def _of_change(change: Change) -> _Reading:
    """Positions count from 0 for programs, and from 1 for people."""
    came = [i for i, old in enumerate(change.was) if old is None]
    news = [f"{change.before[i].name} left position {i + 1}" for i in change.left]
    if change.shown:
        news.append(f"{change.shown} was shown")
    if change.before:
        news += [f"{change.cards[i].name} came to position {i + 1}" for i in came]
    reading = _of_cards(change, change.at)
    return reading._replace(
        words="; ".join([reading.words, *news]),
        fields={**reading.fields, "left": change.left, "came": came, "shown": change.shown},
    )


def _stone_readings(
    count: Callable[["Array"], Handful], file: str, source: "Source"
) -> Iterator[_Reading]:
    """In a video, a count is told once two looks in a row agree on it."""
    told, before, due = None, None, 0.0
    for picture, at in source.frames():
        if at >= due:
            handful, due = count(picture), at + _LOOK_EVERY
            if source.still or handful.counts == before != told:
                told = handful.counts
                yield _of_handful(handful, at)
            before = handful.counts
    if told is None:
        complain(f"No stones were seen at rest in {file}. The camera and light must be steady.")
    elif told != before:
        complain(f"{file} ends before the stones are at rest, so a last count may be missing.")


def _of_handful(handful: Handful, at: float) -> _Reading:
    words = ", ".join(f"{count} {colour}" for colour, count in handful.counts.items())
    fields: dict[str, object] = {"stones": handful.counts, "places": [*map(asdict, handful.stones)]}
    return _Reading(words or "no stones", fields, handful.sure, handful.doubt, at)
