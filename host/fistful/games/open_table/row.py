"""The Countdown, which anyone at the table may change (O2)."""

from fistful.engine import Answer, Prompt
from fistful.engine.parts.countdown import Keeper
from fistful.games.open_table.state import Moves, Play, State

keeper: Keeper[State] = Keeper()
moves = Moves(keeper.moves)


def _offer_return(state: State) -> Prompt | None:
    return Prompt("Put a Countdown card back", appeal=0.3) if state["countdown"]["taken"] else None


@moves.table(_offer_return)
def return_card(play: Play, answer: Answer) -> None:
    keeper.put_back(play)
