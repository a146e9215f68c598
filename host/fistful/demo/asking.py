"""Answering for a bot, as its phone would."""

from fistful.engine import TABLE, Answer
from fistful.engine.prompts import OPERATOR
from fistful.table.questions import Question
from fistful.table.table import Table


def viewer_of(question: Question) -> str:
    return OPERATOR if question.seat == TABLE else question.seat


def answer_for(table: Table, question: Question, answer: Answer) -> None:
    table.answer(viewer_of(question), question.id, answer)


def is_open(table: Table, question: Question) -> bool:
    return any(each.id == question.id for each in table.questions.values())
