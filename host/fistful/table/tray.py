"""Matching dice that have come to rest, under the camera or by their own word, to open rolls."""

from collections import Counter
from collections.abc import Collection
from typing import NamedTuple

from fistful.engine import TABLE, Die, Refusal, dice
from fistful.table.questions import Question
from fistful.table.state import Source, new_draft
from fistful.table.steps import Origin
from fistful.table.table import Table


class Thrower(NamedTuple):
    """Whose dice they are, and what reads them."""

    source: Source
    owner: str = TABLE
    equipped: Collection[str] = ()
    """The seats with such dice of their own, whose rolls the table's dice don't answer."""


def hand_over(table: Table, thrower: Thrower, thrown: list[Die], doubt: str = "") -> bool:
    """To the first roll that could be meant. Dice that don't fit it are an unasked throw.

    Returns whether they went to a roll that was asked for.
    """
    if table.is_paused:
        return False
    if not (meant := _meant(table, thrower)):
        raise Refusal("no-roll", "Dice were thrown, but no roll is open.")
    if not _is_free(meant[0]) and _add_to_roll(table, meant[0], thrower.source, thrown, doubt):
        return True
    if meant[0].prompt.hush:
        return False  # They were meant to be secret, so the log must not have them.
    for each in meant:
        if _is_free(each) and each.roll:
            # Nothing hangs on an unasked throw, so it is logged at once, with its doubt.
            origin = Origin(each.seat, thrower.source)
            table.act(each, {each.roll.name: thrown}, origin, doubtful=bool(doubt))
            break
    return False


def asked_of(table: Table, thrower: Thrower) -> Question | None:
    """The roll that these dice would answer, if one was asked for."""
    meant = _meant(table, thrower)
    return meant[0] if meant and not _is_free(meant[0]) else None


def awaited(table: Table, thrower: Thrower) -> Counter[str]:
    """The kinds of dice that this thrower's roll still needs."""
    question = asked_of(table, thrower)
    return (
        question.roll.missing(_so_far(table, question)) if question and question.roll else Counter()
    )


def drafted(table: Table, question: Question) -> list[Die]:
    draft = table.state["drafts"].get(question.key)
    return list(draft["values"].get(question.roll.name, [])) if draft and question.roll else []


def _meant(table: Table, thrower: Thrower) -> list[Question]:
    rolls = [each for each in table.questions.values() if each.roll and not each.roll.default]
    return [
        each
        for each in sorted(rolls, key=lambda each: (not each.prompt.is_awaited, each.prompt.hush))
        if each.seat == thrower.owner
        or (thrower.owner == TABLE and each.prompt.is_awaited and each.seat not in thrower.equipped)
    ]


def _is_free(question: Question) -> bool:
    return question.roll is not None and not question.roll.dice


def _so_far(table: Table, question: Question) -> list[Die]:
    """The dice that the next throw adds to. A whole roll in doubt is thrown afresh."""
    assert question.roll
    so_far = drafted(table, question)
    return so_far if question.roll.missing(so_far) else []


def _add_to_roll(
    table: Table, question: Question, source: Source, thrown: list[Die], unsure: str
) -> bool:
    """False if the dice don't fit, which the roll's draft then says."""
    roll, earlier = question.roll, _so_far(table, question)
    assert roll
    draft = table.state["drafts"].get(question.key) or new_draft(question.prompt.about, source)
    try:
        so_far = roll.check_some(earlier + thrown)
    except Refusal as refusal:
        table.keep_draft(question, {**draft, "note": f"{refusal} That throw was left out."})
        return False
    # An action has one source, so a mixed roll is put down to the one that can misread.
    if earlier and draft["source"] == "camera":
        source = "camera"
    doubt = unsure or (draft["doubt"] if earlier else None)
    if (missing := roll.missing(so_far)) or doubt:
        note = f"It still needs {dice.describe_kinds(missing)}." if missing else None
        values = {roll.name: so_far}
        table.keep_draft(
            question, {**draft, "source": source, "values": values, "doubt": doubt, "note": note}
        )
    else:
        table.act(question, {roll.name: so_far}, Origin(question.seat, source))
    return True
