"""Where characters live, and what a home can do for them (A11, A16 to A19)."""

from fistful.games.atlantis.state import (
    ATLANTIS,
    HARDEST,
    HUMANS,
    THREATS,
    Colony,
    State,
    living,
)

MOST_COLONIES = 6
COLONY_NAMES = ("Gades", "Sais", "Tartessos", "Thera", "Lixos", "Ogygia", "Kerne", "Byblos")
FATES = {
    "standing": "Atlantis stands",
    "sunk": "Atlantis lies kept under the sea",
    "sealed": "Atlantis is sealed away",
    "destroyed": "Atlantis has been destroyed",
    "fallen": "Atlantis has fallen",
}


def is_kept(state: State) -> bool:
    """People can still live there, and it still has its Temple."""
    return state["island"] in ("standing", "sunk", "sealed")


def names(state: State) -> dict[str, str]:
    island = {ATLANTIS: "Atlantis"} if is_kept(state) else {}
    colonies = {id_: colony["name"] for id_, colony in state["colonies"].items()}
    return island | colonies | {HUMANS: "the human lands"}


def refuge(state: State) -> str:
    """For a newcomer, or for anyone whose home is gone."""
    if state["island"] == "standing":
        return ATLANTIS
    return max(state["colonies"], key=lambda id_: state["colonies"][id_]["value"], default=HUMANS)


def rehouse(state: State) -> None:
    for line in state["lines"].values():
        if line["home"] not in names(state):
            line["home"] = refuge(state)


def residents(state: State, home: str) -> list[str]:
    return [seat for seat, line in living(state).items() if line["home"] == home]


def delegation(state: State, home: str) -> int:
    if home == ATLANTIS:
        return max(0, HARDEST - state["threats"]["disintegration"]) // 10
    return 0 if home == HUMANS else state["colonies"][home]["value"] // 10


def learning_limit(state: State, home: str) -> int | None:
    colony = state["colonies"].get(home)
    return None if colony is None or colony["has_magic"] else colony["value"]


def is_adrift(state: State, colony: Colony) -> bool:
    """It gathers Time."""
    return (colony["is_cut_off"] or state["island"] != "standing") and not colony["has_magic"]


def unmet(state: State) -> list[str]:
    """The threats that still want a success this year."""
    if state["island"] != "standing":
        return []
    return [t for t in THREATS if state["threats"][t] and t not in state["ledger"]["met"]]
