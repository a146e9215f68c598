"""Opening a task, and settling its difficulty and its skill (A7, A9 to A11).

The table has one task at a time, with one side or two.
"""

from collections.abc import Callable

from fistful.engine import Answer, Ask, Choice, Flag, Number, Option, Prompt, Several
from fistful.engine.parts import odds
from fistful.games.atlantis import homes, outcomes, picks, sums, traits
from fistful.games.atlantis.state import (
    HARDEST,
    HUMANS,
    MOST_MOTIVATIONS,
    Moves,
    Offered,
    Play,
    Side,
    State,
    Task,
    character_of,
    for_gm,
    is_playing,
    name_of,
    next_serial,
    side_of,
)

MOST_DICE_TO_COMPARE = 30
"""With more at hand, working out the best pick for every skill would hold the table up."""

moves = Moves()


def new_side(seat: str, who: str, means: str = "", trait: str = "", skill: int = 0) -> Side:
    return Side(
        seat=seat,
        who=who,
        means=means,
        trait=trait,
        skill=skill,
        has_drama=False,
        complements=[],
        helpers={},
        has_state_help=False,
        preparation=0,
        conditions=0,
        unfit=[],
        pick=no_pick(),
        dice=[],
        total=None,
    )


def no_pick() -> list[int]:
    return [0] * (1 + MOST_MOTIVATIONS)


def own_side(state: State, seat: str) -> Side:
    return new_side(seat, name_of(state, seat))


def begin(
    play: Play,
    sides: list[Side],
    title: str,
    difficulty: int | None,
    purpose: str = "",
    subject: str = "",
    *,
    is_situation: bool = False,
) -> Task:
    """A difficulty of 0 succeeds at once."""
    state = play.state
    task = state["task"] = Task(
        serial=next_serial(state),
        purpose=purpose,
        subject=subject,
        title=title,
        difficulty=None,
        is_secret=False,
        is_routine=False,
        is_situation=is_situation,
        has_begun=False,
        sides=sides,
    )
    state["spotlight"] = sides[0]["seat"]
    if difficulty is not None:
        set_openly(play, task, difficulty)
    elif is_situation or len(sides) > 1:
        play.say(f"{title}.", "test")
    return task


def set_openly(play: Play, task: Task, difficulty: int) -> None:
    task["difficulty"] = min(HARDEST, difficulty)
    if difficulty > 0:
        play.say(f"{task['title']}, at difficulty {task['difficulty']}.", "test")
        return
    play.say(f"{task['title']}: it needs no roll.", "test")
    play.state["task"] = None
    outcomes.follow(play, task, succeeded=True)


def is_set(task: Task) -> bool:
    return task["difficulty"] is not None or len(task["sides"]) > 1


def for_roller(offer: Callable[[State, Task, Side], Offered]) -> Callable[[State, str], Offered]:
    """To the player of a side that can still be changed."""

    def offered(state: State, seat: str) -> Offered:
        task = state["task"]
        if not task or task["has_begun"] or not is_set(task):
            return None
        side = side_of(state, seat)
        return offer(state, task, side) if side and side["total"] is None else None

    return offered


def rolling(play: Play) -> tuple[Task, Side]:
    task, side = play.state["task"], side_of(play.state, play.seat)
    assert task
    assert side
    return task, side


def _means(state: State, task: Task, seat: str) -> dict[str, tuple[str, int]]:
    """Each skill that could be rolled, under its means and its name."""
    home = state["lines"][seat]["home"]
    counted = sorted(traits.counted(character_of(state, seat)).items(), key=lambda each: -each[1])
    found = {f"own {trait}": (trait, value) for trait, value in counted}
    if task["purpose"] == "ritual":
        found["colony "] = "Colony value", state["colonies"][task["subject"]]["value"]
    if home != HUMANS or task["purpose"] == "ageing":
        found["along "] = "Delegation", homes.delegation(state, home)
    if home != HUMANS and not task["purpose"]:
        found["alone "] = found["along "]
    return found or {"own ": ("No skill", 0)}


def _offer_skill(state: State, task: Task, side: Side) -> Prompt | None:
    if task["purpose"] == "colony" or (side["means"] == "alone" and task["purpose"]):
        return None
    stacks, hints, options = sums.stacks(state, {**side, "means": "own"}), {}, []
    is_compared = not side["means"] and sum(map(len, stacks)) <= MOST_DICE_TO_COMPARE
    for value, (trait, skill) in _means(state, task, side["seat"]).items():
        is_alone = value == "alone "
        key = skill, is_alone
        if key not in hints:
            aim = sums.aim(state, task, side, skill) if is_compared else None
            best = aim and picks.best(stacks[:1] if is_alone else stacks, aim)
            hints[key] = f"{odds.percent(best.chance)} at best" if best else None
        how = {"along ": ", going along", "alone ": ", staying home"}.get(value, "")
        options.append(Option(value, f"{trait} {skill}{how}", hint=hints[key], appeal=skill**2 + 1))
    return Prompt(
        "Use another skill" if side["means"] else task["title"],
        [Choice("skill", "With which skill", options)],
        cue="" if side["means"] else "choose a skill",
        about=str(task["serial"]),
        appeal=0.1 if side["means"] else 4,
    )


@moves.seat(for_roller(_offer_skill))
def choose_skill(play: Play, answer: Answer) -> None:
    task, side = rolling(play)
    side["means"] = answer["skill"].split(" ")[0]
    side["trait"], side["skill"] = _means(play.state, task, play.seat)[answer["skill"]]
    side["complements"], side["has_state_help"], side["pick"] = [], False, no_pick()
    play.say(f"{side['who']} uses {sums.working(play.state, side)}.", "pass")


def _offer_bonuses(state: State, task: Task, side: Side) -> Prompt | None:
    if not side["means"]:
        return None
    asks: list[Ask] = [
        Flag("drama", "A drama argument doubles the skill", side["has_drama"]),
        Number("preparation", "Units of preparation", 0, HARDEST, side["preparation"]),
    ]
    if side["means"] == "own" and (
        skill := homes.delegation(state, state["lines"][side["seat"]]["home"])
    ):
        asks.append(Flag("state", f"The state helps: +{sums.tenth(skill)}", side["has_state_help"]))
    others = [
        Option(trait, f"{trait} +{sums.tenth(value)}")
        for trait, value in traits.counted(character_of(state, side["seat"])).items()
        if value and trait != side["trait"]
    ]
    if others and side["means"] != "alone":
        asks.append(
            Several("complements", "Skills that complement it", others, side["complements"])
        )
    return Prompt("Claim bonuses", asks, about=str(task["serial"]), appeal=0.4)


@moves.seat(for_roller(_offer_bonuses))
def claim_bonuses(play: Play, answer: Answer) -> None:
    _, side = rolling(play)
    side["has_drama"], side["preparation"] = answer["drama"], answer["preparation"]
    side["has_state_help"] = answer.get("state", False)
    side["complements"] = answer.get("complements", [])
    play.say(f"{side['who']} has {sums.working(play.state, side)}.", "pass")


def _open_sides(state: State) -> list[tuple[str, Side]]:
    """Those that can still be changed, each with its position as a topic."""
    task = state["task"]
    sides = task["sides"] if task and not task["has_begun"] else []
    return [(str(at), side) for at, side in enumerate(sides) if side["total"] is None]


def _side_at(play: Play) -> Side:
    return dict(_open_sides(play.state))[play.topic]


def _offer_help(state: State, seat: str) -> list[Prompt] | None:
    if not (sides := _open_sides(state)) or not is_playing(state, seat):
        return None
    # A colony's roll is not its speaker's own, so they may help it like anyone else.
    if (own := side_of(state, seat)) and own["means"] != "colony":
        return None
    alike: dict[int, list[str]] = {}
    for trait, value in traits.counted(character_of(state, seat)).items():
        alike.setdefault(sums.tenth(value), []).append(trait)
    options = [
        Option(str(adds), f"+{adds}: {' or '.join(names) if len(names) < 3 else 'another skill'}")
        for adds, names in sorted(alike.items(), reverse=True)
        if adds
    ]
    return [
        Prompt(f"Help {side['who']}", [Choice("adds", "With", options)], topic=topic, appeal=0.2)
        for topic, side in sides
        if options and all(seat not in each["helpers"] for _, each in sides)
    ]


@moves.seat(_offer_help)
def help_out(play: Play, answer: Answer) -> None:
    side = _side_at(play)
    side["helpers"][play.seat] = int(answer["adds"])
    play.say(f"{name_of(play.state, play.seat)} helps {side['who']}: +{answer['adds']}.", "pass")


def _offer_conditions(state: State) -> list[Prompt]:
    return [
        Prompt(
            f"Conditions for {side['who']}",
            [
                Number("conditions", "For or against", -HARDEST, HARDEST, side["conditions"]),
                Flag("strike", "Strike out the other bonuses and the help", more=True),
            ],
            hint="They count for up to half the skill.",
            topic=topic,
            appeal=0.1,
        )
        for topic, side in _open_sides(state)
    ]


@moves.seat(for_gm(_offer_conditions))
def set_conditions(play: Play, answer: Answer) -> None:
    side = _side_at(play)
    side["conditions"] = answer["conditions"]
    if answer["strike"]:
        side["has_drama"] = side["has_state_help"] = False
        side["complements"], side["helpers"], side["preparation"] = [], {}, 0
    play.say(f"Conditions for {side['who']} are {side['conditions']:+}.", "pass")
