"""Named counters and clocks (O2)."""

from fistful.engine import Answer, Choice, Number, Option, Prompt, Refusal, Text
from fistful.engine.parts.serials import next_serial
from fistful.games.open_table.state import Counter, Moves, Play, State, new_name

LARGEST = 999_999
NAME = Text("name", "Its name", longest=40)

moves = Moves()


def bounds(counter: Counter) -> tuple[int, int]:
    return (-LARGEST, LARGEST) if counter["segments"] is None else (0, counter["segments"])


def _reading(counter: Counter) -> str:
    out_of = "" if counter["segments"] is None else f" of {counter['segments']}"
    return f"{counter['value']}{out_of}"


def _offer_change(state: State) -> list[Prompt]:
    steps = [Option("down", "\u22121"), Option("up", "+1")]
    asks = [Choice("way", "Change", steps), Number("by", "By", 1, LARGEST, 1, more=True)]
    return [Prompt(each["name"], asks, topic=key) for key, each in state["counters"].items()]


@moves.table(_offer_change)
def change_counter(play: Play, answer: Answer) -> None:
    counter = play.state["counters"][play.topic]
    counter["value"] += answer["by"] if answer["way"] == "up" else -answer["by"]
    least, most = bounds(counter)
    if not least <= counter["value"] <= most:
        raise Refusal("out-of-range", f"{counter['name']} runs from {least:,} to {most:,}.")
    is_full = counter["value"] == counter["segments"]
    play.say(f"{counter['name']} is at {_reading(counter)}{': it is full' if is_full else ''}.")


def _add(play: Play, wanted: str, kind: str, value: int, segments: int | None) -> None:
    counters = play.state["counters"]
    name = new_name(wanted, kind, [each["name"] for each in counters.values()])
    counter = Counter(name=name, value=value, segments=segments)
    counters[f"counter:{next_serial(play.state)}"] = counter
    play.say(f"{name} starts at {_reading(counter)}.")


NEW_COUNTER = [NAME, Number("value", "Starts at", -LARGEST, LARGEST, 0)]
NEW_CLOCK = [NAME, Number("segments", "Segments", 2, 24, 6)]


@moves.table(lambda state: Prompt("Add a counter", NEW_COUNTER, more=True, appeal=5))
def add_counter(play: Play, answer: Answer) -> None:
    _add(play, answer["name"], "Counter", answer["value"], None)


@moves.table(lambda state: Prompt("Add a clock", NEW_CLOCK, more=True, appeal=5))
def add_clock(play: Play, answer: Answer) -> None:
    _add(play, answer["name"], "Clock", 0, answer["segments"])


def _offer_remove(state: State) -> list[Prompt]:
    counters = state["counters"].items()
    return [Prompt(f"Put {each['name']} away", topic=key, more=True) for key, each in counters]


@moves.table(_offer_remove)
def remove_counter(play: Play, answer: Answer) -> None:
    play.say(f"{play.state['counters'].pop(play.topic)['name']} is put away.")
