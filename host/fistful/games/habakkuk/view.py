"""What the board draws. This game has no secrets, so everyone is shown the same."""

from typing import Any

from fistful.games.habakkuk import challenges, climax, interludes, scenes
from fistful.games.habakkuk.kinds import FACES, KINDS, omens
from fistful.games.habakkuk.state import (
    Scene,
    State,
    issuer,
    kind_of,
    master_before,
    outranks,
    principal,
    trained_by,
)


def view(state: State) -> dict[str, Any]:
    scene, finale = state["scene"], state["finale"]
    return {
        "phase": state["phase"],
        "destinies": state["destinies"],
        "has_failed": state["has_failed"],
        "seats": [_seat(state, seat) for seat in state["names"]],
        "turn": _whose_turn(state),
        "lost_pile": [each["name"] for each in state["lost_pile"]],
        "dead": state["dead"],
        "scene": _climax(state) if state["phase"] == "climax" else scene and _scene(state, scene),
        "finale": finale and {**finale, "text": climax.outcome(finale).text},
        "verdict": state["verdict"],
        "compared": state["compared"],
    }


def _whose_turn(state: State) -> str | None:
    if finale := state["finale"]:
        return next(iter(finale["untold"]), None)
    return state["turn"]["seat"] if state["phase"] in ("voyage", "climax") else None


def _seat(state: State, seat: str) -> dict[str, Any]:
    protagonist, master = state["protagonists"].get(seat), master_before(state, seat)
    part = None
    if protagonist and (scene := state["scene"]) and seat in state["turn"]["cameos"]:
        part = "order" if outranks(protagonist, principal(state)) and not scene["face"] else "cameo"
    return {
        "seat": seat,
        "player": state["names"][seat],
        "master": kind_of(state, seat),
        "challenged_by": master and kind_of(state, master),
        "protagonist": protagonist,
        "part": part,
    }


def _scene(state: State, scene: Scene) -> dict[str, Any]:
    """With what each face of the die would do, as pairs of words and what they concern."""
    name, kind = scene["kind"], KINDS[scene["kind"]]
    attributes, trained = principal(state)["attributes"], trained_by(state, name)

    def in_an_interlude(face: int) -> dict[str, Any]:
        is_good = interludes.goes_well(state, name, face)
        words = [f"{trained} +1", "good"] if is_good else ["Goes badly", "plain"]
        return {"is_good": is_good, "words": [words], "omens": []}

    def in_a_challenge(face: int) -> dict[str, Any]:
        changes = kind.changes(attributes, face)
        return {
            "is_good": kind.destiny in changes,
            "words": [[f"{destiny} {change:+}", destiny] for destiny, change in changes.items()],
            "omens": omens(state["destinies"], face),
        }

    if scene["is_interlude"]:
        answers, meaning, odds = [trained], in_an_interlude, interludes.prospects(state, name)
    else:
        answers, meaning, odds = [*kind.risks], in_a_challenge, challenges.prospects(state, scene)
    return {
        "title": scenes.title(state, scene),
        "kind": name,
        "stage": scene["stage"],
        "issuer": issuer(state, scene),
        "answers": answers,
        "complications": scene["complications"],
        "odds": odds,
        "faces": None if scene["face"] else [meaning(face) for face in FACES],
    }


def _climax(state: State) -> dict[str, Any]:
    def meaning(face: int) -> dict[str, Any]:
        is_won = climax.wins_the_mission(state, face)
        are_destroyed = climax.destroys_the_monsters(state, face)
        words = [
            ["Mission won", "good"] if is_won else ["Mission fails", "Defeat"],
            ["Monsters die", "good"] if are_destroyed else ["Monsters live", "Death"],
        ]
        return {"is_good": is_won and are_destroyed, "words": words, "omens": []}

    return {
        "title": "The climax",
        "kind": None,
        "stage": "rolling",
        "issuer": None,
        "answers": [],
        "complications": [],
        "odds": climax.prospects(state),
        "faces": [meaning(face) for face in FACES],
    }
