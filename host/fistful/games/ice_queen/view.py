"""What the board draws. This game has no secrets, so everyone is shown the same."""

from typing import Any

from fistful.games.ice_queen import attempts, journey, pools
from fistful.games.ice_queen.state import (
    TALE_TO_FIND_HER,
    Attempt,
    State,
    name_of,
    tale_to_reach_the_castle,
)


def view(state: State) -> dict[str, Any]:
    characters, attempt = state["characters"], state["attempt"]
    ending = journey.ending(state)
    return {
        "phase": state["phase"],
        "is_last_round": state["last_turns"] is not None,
        "narrator": state["names"].get(state["gm"] or ""),
        "challenges": state["challenges"],
        "tale": state["tale"],
        "to_castle": tale_to_reach_the_castle(state),
        "to_queen": TALE_TO_FIND_HER,
        "characters": [
            {"seat": seat, "player": player, **characters[seat]}
            for seat, player in state["names"].items()
            if seat in characters
        ],
        "attempt": _attempt(state, attempt) if attempt and not ending else None,
        "verdict": state["verdict"],
    }


def _attempt(state: State, attempt: Attempt) -> dict[str, Any]:
    plan, name = attempt["plan"], name_of(state, attempt["seat"])
    shown = {
        "seat": attempt["seat"],
        "helpers": attempts.helpers(attempt, plan) if plan else attempt["helpers"],
        "betrayals": attempt["betrayals"],
    }
    if not plan:
        return shown | {"title": f"{name} looks for a way"}
    title = None
    if attempt["stage"] == "lost":
        plan, title = pools.luck_after(plan), f"Will {name} try Luck?"
    both = pools.of(state, attempt, plan)
    return shown | {
        "title": title or pools.title(state, attempt, plan),
        # As pairs, since the order of a dictionary doesn't survive being patched.
        "pools": [[[*source] for source in pool.items()] for pool in both],
        "odds": pools.prospects(state, attempt, plan),
    }
