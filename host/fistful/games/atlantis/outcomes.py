"""What comes of a roll that has a place in the year's machine (A14, A16 to A21)."""

from fistful.engine.parts.serials import next_serial
from fistful.games.atlantis import chronicle, family, homes
from fistful.games.atlantis.state import (
    MOST_TRACK,
    THREATS,
    Colony,
    Island,
    Play,
    Task,
    character_of,
    name_of,
)

RUIN = 100
BREAKS = {
    "thaw": "The ice turns: it now falls by 1 a year.",
    "peace": "The Assault is ended for good.",
    "cleanse": "Degeneration is cleansed from every bloodline.",
}
_ENDS: dict[str, Island] = {"sink": "sunk", "seal": "sealed"}


def follow(play: Play, task: Task, *, succeeded: bool) -> None:
    state, purpose, subject = play.state, task["purpose"], task["subject"]
    seat, ledger = task["sides"][0]["seat"], state["ledger"]
    if task["is_situation"]:
        ledger["acted"].append(seat)
    elif purpose in THREATS:
        ledger["delegated"].append(purpose)
    if succeeded:
        _succeed(play, task, seat)
    elif purpose == "colony":
        ledger["failing"].append(subject)
        play.say(f"{state['colonies'][subject]['name']} will be 1 lower next year.", "danger")
    elif purpose == "ageing":
        character_of(state, seat)["is_frail"] = True
        play.say(f"{name_of(state, seat)} grows frail, and could die at any time.", "danger")


def _succeed(play: Play, task: Task, seat: str) -> None:
    state, purpose, subject = play.state, task["purpose"], task["subject"]
    ledger, colony = state["ledger"], state["colonies"].get(subject)
    if purpose in THREATS:
        ledger["met"].append(purpose)
    elif purpose == "found":
        founded = Colony(name=subject, value=1, time=0, has_magic=False, is_cut_off=False)
        state["colonies"][f"c{next_serial(state)}"] = founded
        chronicle.record(play, f"{name_of(state, seat)} founds {subject}.", chronicle.COLONY)
    elif colony and purpose == "improve":
        colony["value"] = min(MOST_TRACK, colony["value"] + 1)
        play.say(f"{colony['name']} rises to {colony['value']}.", "outcome")
    elif colony and purpose == "bless":
        colony["has_magic"] = True
        chronicle.record(play, f"{colony['name']} gains the island's magic.", chronicle.EPOCH)
    elif purpose in ("colony", "ritual"):
        side = task["sides"][0]
        settlers = [each for each, line in state["lines"].items() if line["home"] == subject]
        everyone = settlers if side["means"] == "colony" else [seat]
        ledger["warded"] = sorted({*ledger["warded"], *everyone, *side["helpers"]})
    elif purpose == "conceive":
        partner, _, name = subject.partition(" ")
        family.bear(play, seat, partner, name)
    elif purpose == "awaken":
        woken = character_of(state, subject)
        woken["is_awakened"] = woken["is_known_to_magic"] = True
        chronicle.record(play, f"An affinity wakes in {woken['name']}.", chronicle.COLONY)
    elif purpose in _ENDS:
        end_the_island(play, _ENDS[purpose])
    elif purpose == "destroy":
        state["ruin"] += int(subject)
        play.say(f"The ruin of Atlantis stands at {state['ruin']} of {RUIN}.", "outcome")
        if state["ruin"] >= RUIN:
            end_the_island(play, "destroyed")
    elif purpose in BREAKS:
        _break(play, purpose)


def _break(play: Play, purpose: str) -> None:
    state = play.state
    state["breaks"].append(purpose)
    chronicle.record(play, BREAKS[purpose], chronicle.EPOCH)
    if purpose == "peace":
        state["threats"]["assault"] = 0
    if purpose == "cleanse":
        for person in (*state["children"], *(e["character"] for e in state["lines"].values())):
            person["degeneration"] = 0


def end_the_island(play: Play, fate: Island) -> None:
    play.state["island"] = fate
    chronicle.record(play, f"{homes.FATES[fate]}.", chronicle.EPOCH)
    homes.rehouse(play.state)
