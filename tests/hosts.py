"""Running the real `fistful` command, in tests."""

import json
import os
import subprocess
import sys
import time
import uuid
from contextlib import contextmanager
from subprocess import PIPE
from tempfile import TemporaryFile

import httpx
from websockets.sync.client import connect

from tests.forked import Forked

COMMAND = [sys.executable, "-m", "fistful"]
PATIENCE = 120


def _python_settings():
    return {name: value for name, value in os.environ.items() if name.startswith("PYTHON")}


_AT_FIRST = _python_settings()


def _may_fork():
    """Not for a benchmark, nor for a test that sets what Python reads only as it starts."""
    return "PYTEST_CURRENT_TEST" in os.environ and _python_settings() == _AT_FIRST


def fistful(*arguments):
    command = [*COMMAND, *map(str, arguments)]
    if not _may_fork():
        return subprocess.run(command, capture_output=True, text=True, timeout=600)
    with TemporaryFile("w+") as errors, Forked(arguments, errors.fileno()) as process:
        printed, status = process.stdout.read().decode(), process.wait()
        errors.seek(0)
        return subprocess.CompletedProcess(command, status, printed, errors.read())


def records(*arguments):
    run = fistful(*arguments, "--json")
    assert run.returncode == 0, run.stderr
    return [json.loads(line) for line in run.stdout.splitlines()]


def eventually(look):
    deadline = time.monotonic() + PATIENCE
    while not (found := look()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.05)
    return found


class Running:
    def __init__(self, process):
        self.process = process
        first = process.stdout.readline()
        assert first, "the host didn't start"
        self.announced = json.loads(first)
        self.port, self.key = self.announced["port"], self.announced["key"]
        self.origin = f"http://127.0.0.1:{self.port}"
        self.http = httpx.Client(base_url=self.origin, trust_env=False, timeout=PATIENCE)

    def call(self, method, path, body=None, token=None, **more):
        headers = {"Authorization": f"Bearer {token or self.key}", **more.pop("headers", {})}
        return self.http.request(method, f"/api{path}", json=body, headers=headers, **more)

    def get(self, path, token=None):
        return self.call("GET", path, token=token).raise_for_status().json()

    def start(self, game, names="ABC", **options):
        wanted = {"game": game, "names": list(names), "options": options}
        return self.call("POST", "/tables", wanted).raise_for_status().json()

    def seen(self, table, viewer="display"):
        return self.get(f"/tables/{table['id']}/view?viewer={viewer}")

    def prompt(self, table, viewer, move):
        prompts = self.seen(table, viewer)["view"]["prompts"].values()
        return next(p for p in prompts if p["move"] == move and p["seat"] in (viewer, "table"))

    def do(self, table, viewer, move, /, **answer):
        token = next((seat["token"] for seat in table["seats"] if seat["id"] == viewer), None)
        prompt = self.prompt(table, viewer, move)["id"]
        action = {"id": uuid.uuid4().hex, "prompt": prompt, "answer": answer}
        return self.call("POST", f"/tables/{table['id']}/actions", action, token)

    @contextmanager
    def stream(self, table, token, **more):
        url = f"ws://127.0.0.1:{self.port}/api/tables/{table['id']}/stream"
        with connect(url, proxy=None, **more) as socket:
            socket.send(json.dumps({"token": token}))
            yield socket


def next_message(socket):
    while (message := json.loads(socket.recv(PATIENCE)))["type"] == "heartbeat":
        pass
    return message


@contextmanager
def running(command, data, *arguments, port=0, searching=None):
    """A host, which is killed outright at the end.

    It leaves this machine's ports and Bluetooth alone, unless `searching` is a command that runs
    `fistful` with stand-ins for those.
    """
    arguments = [command, "--json", "--data", data, "--port", port, *arguments]
    if command == "serve" and not searching:
        arguments.append("--no-search")
    line = [*(searching or COMMAND), *map(str, arguments)]
    is_forked = _may_fork() and not searching
    with Forked(arguments) if is_forked else subprocess.Popen(line, stdout=PIPE) as process:
        try:
            host = Running(process)
            with host.http:
                yield host
        finally:
            process.kill()
