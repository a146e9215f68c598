"""What every request must pass before a route sees it: Host, Origin, size, rate and TLS."""

import asyncio
import re
import time

from starlette.datastructures import Headers, MutableHeaders
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from fistful.errors import FistfulError
from fistful.journal import archive
from fistful.recording.sound import subtitle_files
from fistful.server import cleartext, problems
from fistful.server.network import Network
from fistful.server.problems import Problem

LARGEST_BODY = 64 * 1024
LARGEST_PICTURE = 2 * 1024 * 1024
_UPLOADS = {
    re.compile(r"POST /api/recordings"): archive.LARGEST,
    re.compile(r"POST /api/(frames|tables/[^/]+/(shown|palette)/[^/]+)"): LARGEST_PICTURE,
    re.compile(r"POST /api/tables/[^/]+/microphone"): 1024 * 1024,
    re.compile(r"POST /api/recordings/[^/]+/sound/tracks"): 200 * 10**9,
    re.compile(r"POST /api/recordings/[^/]+/transcript"): subtitle_files.LARGEST,
}
"""The routes that take more than `LARGEST_BODY`."""
REQUESTS_A_SECOND = 200
BURST = 1000
MOST_WAITING = 200

CONTENT_POLICY = (
    "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; frame-ancestors 'self'"
)
_SAFETY = {
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "no-referrer",
}


class RateLimit:
    """A bucket of requests for each address, which fills again at a steady rate."""

    def __init__(self) -> None:
        self._full_at: dict[str, float] = {}

    async def admits(self, client: str) -> bool:
        """Waits for the bucket, so one who sends a request at a time is slowed, and loses none."""
        now = time.monotonic()
        full_at = max(now, self._full_at.get(client, now)) + 1 / REQUESTS_A_SECOND
        if (waiting := (full_at - now) * REQUESTS_A_SECOND - BURST) > MOST_WAITING:
            return False
        if len(self._full_at) > 10_000:
            self._full_at = {other: at for other, at in self._full_at.items() if at > now}
        self._full_at[client] = full_at
        if waiting > 0:
            await asyncio.sleep(waiting / REQUESTS_A_SECOND)
        return True


class Guard:
    def __init__(self, app: ASGIApp, network: Network) -> None:
        self._app, self._network, self._rate = app, network, RateLimit()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan":
            await self._app(scope, receive, send)
            return
        refusal = await self._check(scope)
        if scope["type"] == "websocket":
            await (
                send({"type": "websocket.close"}) if refusal else self._app(scope, receive, send)
            )
            return

        async def send_safely(message: Message) -> None:
            if message["type"] == "http.response.start":
                caching = "no-store" if scope["path"].startswith("/api") else "no-cache"
                headers = MutableHeaders(scope=message)
                headers.update(_SAFETY | {"Cache-Control": caching})
                headers.setdefault("Content-Security-Policy", CONTENT_POLICY)
            await send(message)

        await (refusal.response() if refusal else self._app)(scope, receive, send_safely)

    async def _check(self, scope: Scope) -> Problem | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", ""), headers.get("origin")
        client, server = (scope.get("client") or [""])[0], (scope.get("server") or [""])[0]
        if not await self._rate.admits(client):
            return Problem(429, "too-fast", f"That is over {REQUESTS_A_SECOND} requests a second.")
        if not self._network.is_ours(host):
            return Problem(403, "wrong-host", "Open Fistful by the address that it printed.")
        if origin is not None and origin.partition("://")[2].lower() != host.lower():
            return Problem(403, "wrong-origin", "Pages from other sites may not use this host.")
        if "transfer-encoding" in headers:
            return Problem(411, "no-length", "A request must state its Content-Length.")
        route = f"{scope.get('method')} {scope['path']}"
        largest = next((n for each, n in _UPLOADS.items() if each.fullmatch(route)), LARGEST_BODY)
        if int(headers.get("content-length", 0)) > largest:
            return Problem(413, "too-large", f"This request holds at most {largest:,} bytes.")
        self._network.note_visit(client, server)
        try:
            cleartext.check_request(scope)
        except FistfulError as refusal:
            return problems.explain(refusal)
        return None
