"""The WebSocket that keeps a screen's view current, and takes its actions."""

import asyncio
import time
from typing import Literal

from fastapi import APIRouter, WebSocket
from pydantic import BaseModel, ValidationError

from fistful.engine import Refusal
from fistful.errors import FistfulError
from fistful.host.host import Host
from fistful.server import access, problems, sockets
from fistful.server.guard import RateLimit
from fistful.server.play import NewAction
from fistful.server.screens import Screen, Screens
from fistful.server.sockets import HEARTBEAT_SECONDS, Connection, Message

router = APIRouter()


class Hello(BaseModel):
    token: str
    viewer: str | None = None


class SentAction(NewAction):
    type: Literal["action"]


@router.websocket("/api/tables/{table}/stream")
async def stream(socket: WebSocket, table: str) -> None:
    host: Host = socket.app.state.host
    screens: Screens = socket.app.state.screens
    async with sockets.accepted(socket) as connection:
        hello = await connection.hello(Hello)
        holder = host.admit(hello.token)
        screen = Screen(host, hello.token, access.viewing(host, holder, table, hello.viewer))
        with screens.following(screen):
            await connection.run(
                (hello.token, screen.viewing),
                _send(connection, screen),
                _listen(connection, screen, holder.viewer),
                _beat(screen),
            )


async def _listen(connection: Connection, screen: Screen, actor: str) -> None:
    rate = RateLimit()
    while True:
        sent = await connection.receive()
        await rate.admits("")  # Always, since it asks for one at a time.
        # A token that has just been revoked must not act while its screen is being closed.
        if not screen.is_dismissed:
            screen.put(_act(screen, actor, sent))


def _act(screen: Screen, actor: str, sent: str | bytes) -> Message:
    id_ = None
    try:
        action = SentAction.model_validate_json(sent)
        id_ = action.id
        access.require_hands(actor)
        screen.viewing.table.answer(actor, action.prompt, action.answer, action.id)
    except (FistfulError, ValidationError) as error:
        _, code, message = problems.explain(error)
        return {"type": "problem", "id": id_, "code": code, "message": message}
    return {"type": "done", "id": id_}


async def _beat(screen: Screen) -> None:
    while True:
        if (left := screen.told_at + HEARTBEAT_SECONDS - time.monotonic()) > 0:
            await asyncio.sleep(left)
        else:
            screen.put({"type": "heartbeat"})


async def _send(connection: Connection, screen: Screen) -> None:
    while (message := await screen.next_message())["type"] != "behind":
        if message["type"] == "refused":
            raise Refusal("dismissed", message["message"])
        await connection.send(message)
        del message  # It is a whole view at first, and the next may be a long time coming.
    await connection.close(sockets.TRY_AGAIN)
