"""What the board draws. This game has no secrets, so everyone is sent the same."""

from typing import Any

from fistful.games.terra_australis import rolls, turn
from fistful.games.terra_australis.ready_made import QUESTIONS
from fistful.games.terra_australis.state import State, is_mission_open, successes, total


def build(state: State) -> dict[str, Any]:
    roll, now = state["roll"], turn.current(state)
    ordered = [hand["seat"] for hand in roll["hands"]] if roll else []
    seats = ordered + [seat for seat in state["names"] if seat not in ordered]
    return {
        "phase": state["phase"],
        "evidences": state["evidences"],
        "latest_evidence": state["latest_evidence"],
        "open_questions": [QUESTIONS[key].title for key in state["open_questions"]],
        "mission": {
            "points": state["mission_points"],
            "difficulty": state["difficulty"],
            "is_open": is_mission_open(state),
        },
        "roll": roll and {"type": now.type if now else roll["type"], "stage": roll["stage"]},
        "conflict": roll and roll["conflict"],
        "control": now and now.hand["seat"],
        "company": [_member(state, seat) for seat in seats],
        "verdict": state["verdict"],
    }


def _member(state: State, seat: str) -> dict[str, Any]:
    recruit = state["recruits"].get(seat)
    return {
        "seat": seat,
        "player": state["names"][seat],
        "is_gm": seat == state["gm"],
        "agent": recruit["character"] if recruit else state["agents"].get(seat),
        "hand": _hand(state, seat),
    }


def _hand(state: State, seat: str) -> dict[str, Any] | None:
    if not (roll := state["roll"]):
        return None
    for place, hand in enumerate(roll["hands"], 1):
        if hand["seat"] == seat:
            unthrown = rolls.dice_due(roll, seat) - len(hand["dice"])
            return {
                "place": None if roll["stage"] == "throwing" else place,
                "dice": hand["dice"],
                "bought": hand["bought"],
                "unthrown": unthrown + (hand["buying"] is not None),
                "total": total(hand),
                "successes": successes(hand),
                "outcome": hand["outcome"],
            }
    return None
