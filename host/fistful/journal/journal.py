"""One game's journal: an append-only SQLite file. `docs/journal.md` gives the format."""

import hashlib
import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

import orjson
from filelock import FileLock, Timeout
from jsonpatch import JsonPatchException, JsonPointerException

from fistful.journal import database, entries
from fistful.journal.crops import Crop
from fistful.journal.database import StorageError, explained
from fistful.journal.entries import Entry, Header, Kind, Moment, News

VERSION = 1
SNAPSHOT_EVERY = 200

_SCHEMA = f"""
PRAGMA user_version = {VERSION};
CREATE TABLE header (body TEXT NOT NULL);
CREATE TABLE entries (
    number INTEGER PRIMARY KEY, kind TEXT NOT NULL, key TEXT UNIQUE, clock REAL NOT NULL,
    finished INTEGER NOT NULL, news TEXT NOT NULL, change BLOB NOT NULL, digest TEXT NOT NULL
);
CREATE TABLE snapshots (number INTEGER PRIMARY KEY, body BLOB NOT NULL, digest TEXT NOT NULL);
CREATE TABLE crops (id TEXT PRIMARY KEY, reading TEXT NOT NULL, jpeg BLOB NOT NULL);
CREATE TRIGGER entries_stay BEFORE UPDATE ON entries BEGIN SELECT RAISE(ABORT, 'append-only'); END;
CREATE TRIGGER entries_last BEFORE DELETE ON entries BEGIN SELECT RAISE(ABORT, 'append-only'); END;
"""

_LAST = "SELECT number, kind, clock, finished, digest FROM entries ORDER BY 1 DESC LIMIT 1"

Row = tuple[Any, ...]


class InUse(StorageError):
    """Another process is hosting this game."""


def _text(data: object) -> str:
    return orjson.dumps(data).decode()


def _packed(data: object) -> bytes:
    """Viewers' patches are much alike, so even the quickest setting saves nine tenths."""
    return zlib.compress(orjson.dumps(data), 1)


def _unpacked(body: bytes) -> Any:
    return orjson.loads(zlib.decompress(body))


def _digest(*parts: object) -> str:
    encoded = (part if isinstance(part, bytes) else str(part).encode() for part in parts)
    return hashlib.sha256(b"\n".join(encoded)).hexdigest()[:32]


class Journal:
    def __init__(self, path: Path, *, write: bool = False) -> None:
        self.path = path
        self._lock = FileLock(path.with_suffix(".lock"), thread_local=False) if write else None
        self._db: sqlite3.Connection | None = None
        try:
            with self._reading():
                if self._lock:
                    self._lock.acquire(blocking=False)
                self._db = database.connect(path, write=write)
                database.require_version(self._db, path, VERSION)
                [self._header_text] = self._query("SELECT body FROM header").fetchone()
                self.header: Header = orjson.loads(self._header_text)
                last = self._query(_LAST).fetchone()
                self.length, kind, self.clock, finished, self._head = last
                self.finished, self.is_put_away = bool(finished), kind == "away"
                # The first entry's digest vouches for the header.
                self.opening: dict[str, Any] = next(self.entries()).change["action"] or {}
                """The `names` and `options` with which the game began."""
        except StorageError:
            self.close()
            raise

    @classmethod
    def create(cls, path: Path, header: Header, first: Entry) -> Self:
        """The file appears whole, first entry and all, or not at all."""
        unfinished = path.with_suffix(".new")
        with explained(f"start a game in {path.parent}"):
            database.create_private(unfinished)
            with closing(database.connect(unfinished, write=True)) as db:
                db.executescript(_SCHEMA)
                with db:
                    db.execute("INSERT INTO header VALUES (?)", [_text(header)])
                    _insert(db, first, _digest(_text(header)))
            unfinished.rename(path)
            _sync_folder(path.parent)
        return cls(path, write=True)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._db:
            self._db.close()
        if self._lock:
            self._lock.release()

    def append(self, entry: Entry, after: Moment) -> None:
        """Return once the entry is on disk. On `StorageError` the journal is as it was."""
        assert self._db
        with explained("save the game, so that was not done"), self._db:
            head = _insert(self._db, entry, self._head)
            if entry.number % SNAPSHOT_EVERY == 0:
                body = _packed(after)
                row = (entry.number, body, _digest(head, body))
                self._db.execute("INSERT INTO snapshots VALUES (?, ?, ?)", row)
        self.length, self.clock, self._head = entry.number, entry.clock, head
        self.finished, self.is_put_away = entry.finished, entry.kind == "away"

    def keep_crop(self, crop: Crop) -> None:
        assert self._db
        with explained("save the camera's picture"), self._db:
            row = (crop.id, crop.reading, crop.jpeg)
            self._db.execute("INSERT OR IGNORE INTO crops VALUES (?, ?, ?)", row)

    def crop(self, id_: str) -> Crop | None:
        with self._reading():
            row = self._query("SELECT jpeg, reading FROM crops WHERE id = ?", id_).fetchone()
            if row and (crop := Crop(row[0], **orjson.loads(row[1]))).id != id_:
                raise self._damaged(f"the picture {id_} doesn't match its checksum")
            return crop if row else None

    def has(self, key: str) -> bool:
        with self._reading():
            return self._query("SELECT 1 FROM entries WHERE key = ?", key).fetchone() is not None

    def actions(self) -> int:
        with self._reading():
            counting = "SELECT count(*) FROM entries WHERE kind IN ('action', 'undo')"
            return int(self._query(counting).fetchone()[0])

    def entries(self, after: int = 0) -> Iterator[Entry]:
        """Each entry in turn, checked against its digest, which covers all before it."""
        with self._reading():
            head = self._digest_at(after)
            rows = self._query("SELECT * FROM entries WHERE number > ? ORDER BY number", after)
            for expected, (*row, digest) in enumerate(rows, after + 1):
                if row[0] != expected:
                    raise self._damaged(f"entry {expected} is missing")
                if (head := _digest(head, *row)) != digest:
                    raise self._damaged(f"entry {expected} doesn't match its checksum")
                number, kind, key, clock, finished, news, change = row
                news, change = orjson.loads(news), _unpacked(change)
                yield Entry(number, kind, key, clock, bool(finished), news, change)

    def moment(self, number: int) -> Moment:
        """The game just after this entry."""
        with self._reading():
            nearest = "SELECT coalesce(max(number), 0) FROM snapshots WHERE number <= ?"
            [start] = self._query(nearest, number).fetchone()
            moment = self._snapshot(start) if start else entries.beginning()
            for entry in self.entries(start):
                if entry.number > number:
                    break
                entries.advance(moment, entry.change)
            return moment

    def news_backwards(self) -> Iterator[tuple[Kind, News]]:
        with self._reading():
            for kind, news in self._query("SELECT kind, news FROM entries ORDER BY number DESC"):
                yield kind, orjson.loads(news)

    def verify(self) -> None:
        """Raise `StorageError` unless the file is sound and its patches lead to its snapshots."""
        with self._reading():
            [verdict] = self._query("PRAGMA integrity_check(1)").fetchone()
            if verdict != "ok":
                raise self._damaged(" ".join(verdict.split()))
            snapshots = {number for [number] in self._query("SELECT number FROM snapshots")}
            moment, last = entries.beginning(), 0
            for entry in self.entries():
                entries.advance(moment, entry.change)
                if (last := entry.number) in snapshots and self._snapshot(last) != moment:
                    raise self._damaged(f"the snapshot at entry {last} disagrees with the entries")
            if max(snapshots, default=0) > last:
                raise self._damaged(f"the entries after {last} are missing")
            for [id_] in self._query("SELECT id FROM crops").fetchall():
                self.crop(id_)

    def _snapshot(self, number: int) -> Moment:
        found = self._query("SELECT body, digest FROM snapshots WHERE number = ?", number)
        body, digest = found.fetchone()
        if _digest(self._digest_at(number), body) != digest:
            raise self._damaged(f"the snapshot at entry {number} doesn't match its checksum")
        moment: Moment = _unpacked(body)
        return moment

    def _digest_at(self, number: int) -> str:
        if number == 0:
            return _digest(self._header_text)
        return str(self._query("SELECT digest FROM entries WHERE number = ?", number).fetchone()[0])

    def _query(self, sql: str, *values: object) -> sqlite3.Cursor:
        assert self._db
        return self._db.execute(sql, values)

    def _damaged(self, how: str) -> StorageError:
        return StorageError(f"{self.path.name} is damaged: {how}.")

    @contextmanager
    def _reading(self) -> Iterator[None]:
        with explained(f"read {self.path.name}"):
            try:
                yield
            except Timeout as error:
                raise InUse(f"Another Fistful is hosting {self.path.stem}.") from error
            except (ValueError, TypeError, JsonPatchException, JsonPointerException) as error:
                raise self._damaged("part of it is missing or makes no sense") from error


def _insert(db: sqlite3.Connection, entry: Entry, head: str) -> str:
    number, kind, key, clock, finished, news, change = entry
    row: Row = (number, kind, key, float(clock), int(finished), _text(news), _packed(change))
    digest = _digest(head, *row)
    db.execute("INSERT INTO entries VALUES (?, ?, ?, ?, ?, ?, ?, ?)", (*row, digest))
    return digest


def _sync_folder(folder: Path) -> None:
    if os.name == "posix":
        handle = os.open(folder, os.O_RDONLY)
        try:
            os.fsync(handle)
        finally:
            os.close(handle)
