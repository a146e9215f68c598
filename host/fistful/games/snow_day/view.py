"""What the board draws. Snow Day has no secrets, so everyone gets the same."""

from typing import Any

from fistful.engine.parts import odds
from fistful.games.snow_day import checks
from fistful.games.snow_day.state import (
    CURFEW,
    DAWN,
    KINDS,
    SNEAKING,
    SPIKES,
    State,
    age_of,
    bonus,
    lacks_a_plan,
    time_of,
    under_way,
)


def view(state: State) -> dict[str, Any]:
    gm = state["gm"]
    return {
        "gm": state["names"].get(gm or ""),
        "clock": {
            "hour": state["hour"],
            "time": time_of(state["hour"]),
            "bonus": bonus(state),
            "first": state["first_hour"],
            "curfew": CURFEW,
            "dawn": DAWN,
        },
        "fort": _fort(state),
        "spikes_stand": SPIKES["name"] not in state["overcome"],
        "plan": state["plan"],
        "peril": _peril(state),
        "players": [
            {"seat": seat, "name": name, "kid": _kid(state, seat)}
            for seat, name in state["names"].items()
            if seat != gm
        ],
        "foes": _monsters(state, None),
        "verdict": state["verdict"],
    }


def _fort(state: State) -> str:
    return "taken" if state["fort_taken"] else "melted" if state["hour"] == DAWN else "standing"


def _peril(state: State) -> dict[str, Any] | None:
    if not (meeting := state["meeting"]):
        return None
    return {
        "name": meeting["name"],
        "kind": meeting["kind"],
        "rating": meeting["rating"],
        "slush": meeting["slush"],
        "outcome": meeting["outcome"],
        "lacks_a_plan": lacks_a_plan(state),
    }


def _standing(state: State, actor: str) -> str | None:
    meeting, check = under_way(state), state["check"]
    if check and check["actor"] == actor:
        return "rolling"
    if meeting and actor in meeting["stymied"]:
        return "stymied"
    return "hanging back" if meeting and actor in meeting["hanging_back"] else None


def _kid(state: State, seat: str) -> dict[str, Any] | None:
    if not (kid := state["kids"].get(seat)):
        return None
    is_stuck = kid["caught_at"] == state["hour"]
    return {
        **kid,
        "standing": _standing(state, seat),
        "full_thermos": state["full_thermos"],
        "sneak_rating": SNEAKING["rating"],
        "stuck_until": time_of(state["hour"] + 1) if is_stuck else None,
        "checks": [
            {
                "kind": kind,
                "needs": checks.needs(state, seat, kind),
                "chance": odds.percent(checks.chance(state, seat, kind)),
            }
            for kind in KINDS
        ],
        "monsters": _monsters(state, seat),
    }


def _monsters(state: State, maker: str | None) -> list[dict[str, Any]]:
    return [
        {
            "name": each["name"],
            "purpose": each["purpose"],
            "number": age_of(state, key),
            "standing": _standing(state, key),
        }
        for key, each in state["monsters"].items()
        if each["maker"] == maker
    ]
