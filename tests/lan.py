"""A host whose network is the loopback: it takes whoever comes to `ADDRESS` for another device."""

import socket
import ssl
import sys
import threading
from contextlib import contextmanager, suppress

import httpx
import pytest

from tests.hosts import PATIENCE, running

ADDRESS, ELSEWHERE = "127.0.0.2", "127.0.0.3"
needs_linux = pytest.mark.skipif(sys.platform != "linux", reason="needs all of 127/8")

_ON_THE_LOOPBACK = f"""
import random, socket
from fistful import cli
from fistful.server import listener, network
from fistful.table import table

def bound(port, lan, usual=listener._bound):
    listening = usual(port, lan)
    listening.setsockopt(socket.SOL_SOCKET, socket.SO_BINDTODEVICE, b"lo")
    return listening

listener._bound, listener.is_local = bound, lambda address: address == "127.0.0.1"
network._own_addresses = lambda: [{ADDRESS!r}]
table.SystemRandom = lambda: random.Random(1)  # So that each run plays the same game.
cli.main()
"""
COMMAND = [sys.executable, "-c", _ON_THE_LOOPBACK]


def hosting(data, *arguments, command="serve"):
    alone = "--no-search" if command == "serve" else "--no-browser"
    return running(command, data, alone, *arguments, searching=COMMAND)


def trusting(certificate):
    return ssl.create_default_context(cafile=certificate)


def device(origin, certificate=None):
    verify = trusting(certificate) if certificate else False
    return httpx.Client(base_url=origin, verify=verify, trust_env=False, timeout=PATIENCE)


def bearing(token):
    return {"Authorization": f"Bearer {token}"}


@contextmanager
def recorded(port):
    """A way to the host, and the bytes that have gone each way on each connection through it."""
    streams, sockets = [], []

    def carry(source, sink):
        streams.append(stream := bytearray())
        with suppress(OSError):
            while chunk := source.recv(65536):
                stream += chunk
                sink.sendall(chunk)
        with suppress(OSError):
            sink.shutdown(socket.SHUT_RDWR)

    def accept():
        with suppress(OSError):
            while True:
                ends = door.accept()[0], socket.create_connection((ADDRESS, port))
                sockets.extend(ends)
                for end in ends:
                    end.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                for way in ends, ends[::-1]:
                    threading.Thread(target=carry, args=way, daemon=True).start()

    with socket.create_server((ADDRESS, 0)) as door:
        threading.Thread(target=accept, daemon=True).start()
        try:
            yield f"{ADDRESS}:{door.getsockname()[1]}", streams
        finally:
            door.shutdown(socket.SHUT_RDWR)
            for each in sockets:
                each.close()
