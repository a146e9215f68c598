"""The WebSocket that keeps a screen's view current."""

import asyncio
from collections import Counter
from contextlib import suppress
from typing import Any

import orjson
from fastapi import APIRouter, WebSocket, WebSocketDisconnect
from pydantic import BaseModel, ValidationError

from fistful.engine import Refusal
from fistful.hosting.host import Host
from fistful.journal.entries import Entry
from fistful.server import access
from fistful.server.access import Viewing
from fistful.table import views

HELLO_SECONDS = 10
HEARTBEAT_SECONDS = 5
MOST_SCREENS = 20
"""For each viewer."""
MOST_BEHIND = 200
REFUSED = 4403

router = APIRouter()
Message = dict[str, Any]


class Hello(BaseModel):
    token: str
    viewer: str | None = None


def whole(host: Host, viewing: Viewing) -> Message:
    table, viewer = viewing
    view, news = table.view(viewer), table.recent_news(viewer)
    kit = _kit(host, viewing)
    return {"type": "view", "view": view, "news": news, "kit": kit, "clock": table.play_clock}


def _kit(host: Host, viewing: Viewing) -> dict[str, Any]:
    station = host.station_at(viewing.table)
    return station.status() if station else {"pad": False, "camera": None, "notice": None}


class Screen:
    """One open page. It has its own queue, so a slow one holds up nobody."""

    def __init__(self, host: Host, token: str, viewing: Viewing) -> None:
        self.viewing, self.token = viewing, token
        self._host = host
        self._kit = _kit(host, viewing)
        self._queue: asyncio.Queue[Message] = asyncio.Queue()
        self._queue.put_nowait(whole(host, viewing))

    def table_changed(self, entry: Entry) -> None:
        viewer = self.viewing.viewer
        if viewer not in entry.change["views"]:
            return
        if (patch := entry.change["views"][viewer]) is None:
            self.dismiss("You have left this game. If the operator undoes that, reload.")
        else:
            told = views.news_for(entry.news, viewer)
            news, clock = [told] if told else [], self.viewing.table.play_clock
            self._put({"type": "patch", "patch": patch, "news": news, "clock": clock})

    def kit_changed(self) -> None:
        if (kit := _kit(self._host, self.viewing)) != self._kit:
            self._kit = kit
            self._put({"type": "kit", "kit": kit})

    def dismiss(self, why: str) -> None:
        self._queue.put_nowait({"type": "refused", "message": why})

    async def next_message(self) -> Message:
        try:
            async with asyncio.timeout(HEARTBEAT_SECONDS):
                return await self._queue.get()
        except TimeoutError:
            return {"type": "heartbeat"}

    def _put(self, message: Message) -> None:
        if self._queue.qsize() < MOST_BEHIND:
            self._queue.put_nowait(message)
        elif self._queue.qsize() == MOST_BEHIND:
            # It is cut off here, and gets the whole view again when it reconnects.
            self._queue.put_nowait({"type": "behind"})


class Screens:
    def __init__(self) -> None:
        self.open: set[Screen] = set()

    def by_token(self) -> Counter[str]:
        return Counter(screen.token for screen in self.open)

    def dismiss(self, token: str) -> None:
        for screen in self.open:
            if screen.token == token:
                screen.dismiss("This link has been revoked. Ask for a new code to scan.")

    def dismiss_all_at(self, table: str) -> None:
        for screen in self.open:
            if screen.viewing.table.id == table:
                screen.dismiss("The game is put away. Scan a new code when it is taken up.")


@router.websocket("/api/tables/{table}/stream")
async def stream(socket: WebSocket, table: str) -> None:
    host: Host = socket.app.state.host
    screens: Screens = socket.app.state.screens
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            screen = await _admit(socket, host, screens, table)
        except Refusal as refusal:
            await socket.send_json({"type": "refused", "message": str(refusal)})
            await socket.close(REFUSED)
            return
        hooks: list[tuple[list[Any], Any]] = [
            (screen.viewing.table.listeners, screen.table_changed)
        ]
        hooks += [(station.listeners, screen.kit_changed) for station in host.stations]
        screens.open.add(screen)
        for listeners, listener in hooks:
            listeners.append(listener)
        sending = asyncio.create_task(_send(socket, screen))
        try:
            # A screen says nothing after its hello, so whatever comes next is the end.
            await socket.receive()
        finally:
            sending.cancel()
            screens.open.remove(screen)
            for listeners, listener in hooks:
                listeners.remove(listener)


async def _admit(socket: WebSocket, host: Host, screens: Screens, table: str) -> Screen:
    try:
        async with asyncio.timeout(HELLO_SECONDS):
            hello = Hello.model_validate_json(await socket.receive_text())
    except (TimeoutError, ValidationError, KeyError, TypeError) as error:
        raise Refusal("bad-hello", 'The first message must be {"token": "..."}.') from error
    viewing = access.viewing(host, host.admit(hello.token), table, hello.viewer)
    if sum(screen.viewing == viewing for screen in screens.open) >= MOST_SCREENS:
        raise Refusal("too-many", f"This link is open on {MOST_SCREENS} screens already.")
    return Screen(host, hello.token, viewing)


async def _send(socket: WebSocket, screen: Screen) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):
        while (message := await screen.next_message())["type"] != "behind":
            await socket.send_text(orjson.dumps(message).decode())
            if message["type"] == "refused":
                await socket.close(REFUSED)
                return
        await socket.close(1013)
