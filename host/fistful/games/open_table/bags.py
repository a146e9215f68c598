"""Named bags of stones, with draws and returns (O2)."""

from fistful.engine import Answer, Fist, Place, Prompt, Text, stones
from fistful.engine.parts.serials import next_serial
from fistful.engine.stones import COLOURS
from fistful.games.open_table.state import Moves, Play, State, new_name

moves = Moves()


def hand(seat: str) -> str:
    return f"hand:{seat}"


def describe(state: State, place: str) -> Place:
    if place in state["bags"]:
        return Place(state["bags"][place], COLOURS, known_to=[])
    return Place(f"{state['players'][place.removeprefix('hand:')]}'s stones", COLOURS)


def _offer_draw(state: State, seat: str) -> list[Prompt]:
    return [
        Prompt(f"Draw from {name}", [Fist("stones", "Fist", COLOURS, bag, hand(seat))], topic=bag)
        for bag, name in state["bags"].items()
    ]


@moves.seat(_offer_draw)
def draw(play: Play, answer: Answer) -> None:
    state, fist = play.state, answer["stones"]
    play.shift(fist, play.topic, hand(play.seat))
    who, bag = state["players"][play.seat], state["bags"][play.topic]
    play.say(f"{who} draws {stones.describe(fist)} from {bag}.", "draw", stones=fist)


def _offer_return(state: State, seat: str) -> list[Prompt]:
    held = state["piles"][hand(seat)]
    return [
        Prompt(
            f"Return stones to {name}",
            [Fist("stones", "Stones", COLOURS, hand(seat), bag, held, least=1, default=held)],
            topic=bag,
        )
        for bag, name in state["bags"].items()
        if held
    ]


@moves.seat(_offer_return)
def put_back(play: Play, answer: Answer) -> None:
    state, fist = play.state, answer["stones"]
    play.shift(fist, hand(play.seat), play.topic)
    who, bag = state["players"][play.seat], state["bags"][play.topic]
    play.say(f"{who} returns {stones.describe(fist)} to {bag}.", stones=fist)


NEW_BAG = Prompt(
    "Add a bag",
    [Text("name", "Its name", longest=40), Fist("stones", "What goes in it", COLOURS)],
    more=True,
    appeal=5,
)


@moves.table(lambda state: NEW_BAG)
def add_bag(play: Play, answer: Answer) -> None:
    state = play.state
    name = new_name(answer["name"], "Bag", list(state["bags"].values()))
    bag = f"bag:{next_serial(state)}"
    state["bags"][bag], state["piles"][bag] = name, {}
    play.shift(answer["stones"], None, bag, known_to=[])
    play.say(f"A bag is put on the table: {name}.")


def _offer_add_stones(state: State) -> list[Prompt]:
    return [
        Prompt(
            f"Add new stones to {name}",
            [Fist("stones", "Stones", COLOURS, into=bag, least=1)],
            topic=bag,
            more=True,
        )
        for bag, name in state["bags"].items()
    ]


@moves.table(_offer_add_stones)
def add_stones(play: Play, answer: Answer) -> None:
    play.shift(answer["stones"], None, play.topic, known_to=[])
    play.say(f"New stones go into {play.state['bags'][play.topic]}.")


def _offer_remove(state: State) -> list[Prompt]:
    return [Prompt(f"Put {name} away", topic=bag, more=True) for bag, name in state["bags"].items()]


@moves.table(_offer_remove)
def remove_bag(play: Play, answer: Answer) -> None:
    state, bag = play.state, play.topic
    play.shift(state["piles"][bag], bag, None, known_to=[])
    del state["piles"][bag]
    play.say(f"{state['bags'].pop(bag)} is put away.")
