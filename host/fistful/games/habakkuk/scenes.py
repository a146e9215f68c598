"""Before any roll: cameos, complications, and closing the scene (K4, K6)."""

from fistful.engine import Answer, Prompt
from fistful.games.habakkuk.kinds import KINDS, signed
from fistful.games.habakkuk.state import (
    Moves,
    Play,
    Scene,
    State,
    current_scene,
    issuer,
    kind_of,
    outranks,
    principal,
    scene_at,
    shift,
)

moves = Moves()


def begin(state: State, kind: str, *, is_interlude: bool) -> None:
    state["serial"] += 1
    state["scene"] = Scene(
        serial=state["serial"],
        kind=kind,
        is_interlude=is_interlude,
        stage="open",
        complications=[],
        face=0,
        declined=[],
    )


def end(state: State) -> None:
    turn = state["turn"]
    if current_scene(state)["is_interlude"]:
        turn["has_had_interlude"] = True
    else:
        turn["has_had_challenge"], turn["cameos"] = True, []
    state["scene"] = None


def called(scene: Scene) -> str:
    return f"{scene['kind']} {'interlude' if scene['is_interlude'] else 'challenge'}"


def title(state: State, scene: Scene) -> str:
    return f"{called(scene)}: {principal(state)['name']}"


def _offer_closing(state: State, seat: str) -> Prompt | None:
    scene = scene_at(state, "open")
    if not scene or seat != issuer(state, scene) or state["draw"]:
        return None
    cue = f"set the {called(scene)}, then close it"
    return Prompt("Close the scene", cue=cue, about=str(scene["serial"]), aloud=True)


@moves.seat(_offer_closing)
def close_scene(play: Play, answer: Answer) -> None:
    current_scene(play.state)["stage"] = "rolling"
    play.say(f"{play.state['names'][play.seat]} closes the scene.", "table")


def _offer_cameo(state: State, seat: str) -> Prompt | None:
    scene, turn = scene_at(state, "open"), state["turn"]
    if not scene or seat not in state["protagonists"] or seat in (turn["seat"], *turn["cameos"]):
        return None
    kind = KINDS[scene["kind"]]
    order = ", an order" if outranks(state["protagonists"][seat], principal(state)) else ""
    return Prompt(
        f"Cameo: {signed({kind.destiny: 1, kind.spare: 1})}{order}",
        about=str(scene["serial"]),
        aloud=True,
        appeal=5 if kind.destiny == "Dawn" else 1,  # Bots would sail on all night otherwise.
    )


@moves.seat(_offer_cameo)
def make_cameo(play: Play, answer: Answer) -> None:
    state, kind = play.state, KINDS[current_scene(play.state)["kind"]]
    cameo = state["protagonists"][play.seat]
    state["turn"]["cameos"].append(play.seat)
    cameo["attributes"][kind.spare] += 1
    gain = f"{kind.spare} to {cameo['attributes'][kind.spare]}"
    play.say(f"{cameo['name']} makes a cameo: {shift(state, kind.destiny, 1)}, and {gain}.")
    if outranks(cameo, principal(state)):
        play.say(f"{cameo['name']} outranks {principal(state)['name']}, and must give an order.")


def _offer_complication(state: State, seat: str) -> Prompt | None:
    scene, kind = scene_at(state, "open"), kind_of(state, seat)
    if not scene or not kind or seat == issuer(state, scene) or kind in scene["complications"]:
        return None
    destiny = KINDS[kind].destiny
    return Prompt(
        f"Complicate: {signed({destiny: -1})}",
        about=str(scene["serial"]),
        aloud=True,
        appeal=1 if destiny == "Defeat" else 0.1,  # The other two put off the ending.
    )


@moves.seat(_offer_complication)
def complicate(play: Play, answer: Answer) -> None:
    state, kind = play.state, kind_of(play.state, play.seat)
    assert kind
    current_scene(state)["complications"].append(kind)
    fall = shift(state, KINDS[kind].destiny, -1)
    play.say(f"{state['names'][play.seat]} adds a {kind} complication: {fall}.")
