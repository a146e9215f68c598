"""Numbering things, in `state["serial"]`, so that a prompt can say which one it is `about`."""

from typing import TypedDict


class Numbered(TypedDict):
    serial: int


def next_serial(state: Numbered) -> int:
    state["serial"] += 1
    return state["serial"]
