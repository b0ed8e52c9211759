"""What the learner's commands need of a game: charts, drills, answers and the usual mistakes."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import NamedTuple

from scorer.model.facts import Facts
from scorer.model.payments import Transfer
from scorer.model.phrases import later
from scorer.notation.words import FAN, Flag, Word
from scorer.readings.shapes import Wait
from scorer.rules.base import Rules, Value
from scorer.rules.patterns import Pattern

RARE_WINS = ((0.03, "rinshan"), (0.003, "chankan"), (0.01, "wall-end"), (0, "tenhou"), (0, "chiihou"), (0, "renhou"))


class Slip(NamedTuple):
    """A mistake that a learner might make, and what it would lead to."""

    id: str
    text: str  # {what} stands for the subject
    value: Value
    subject: str = ""
    transfers: Sequence[Transfer] | None = None  # where the mistake is in the paying
    about: Sequence[Pattern] = ()  # counted, though the hand does not score them


class Chart(NamedTuple):
    """A payment table. A cell is the words of its column, its row and the chart, scored both ways."""

    title: str
    rows: Sequence[str]
    words: str = ""
    columns: Sequence[str] = ("",)


class Topic(NamedTuple):
    """A drill that asks for one number, whose unit is the topic's name."""

    name: str
    question: str
    word: Flag  # which asks it on a problem's line
    answer: Callable[[Value], int | None]
    is_worth_asking: Callable[[Value], bool]


def _same_fan(stated: Facts, value: Value, alone: bool) -> bool:
    return stated[FAN] in (None, value.fan)


class Teaching(NamedTuple):
    charts: Sequence[Chart] = ()
    # For practice problems: the chance of some words. `study/problems.py` fills in {tile}, {other} and the like.
    drill_words: Sequence[tuple[float, str]] = RARE_WINS
    topics: Sequence[Topic] = ()
    # The game's own mistakes. Missed patterns and worse readings are tried for every game.
    slips: Callable[[Rules, Value], Iterable[Slip]] = lambda rules, value: ()
    how_to_answer: str = later("Answer with the total or the shares: `12`, `4all`, `2/4`.")
    # Whether the value that an answer states is this one. The flag says that the answer has nothing else.
    is_stated_rightly: Callable[[Facts, Value, bool], bool] = _same_fan
    own_discards: Word[tuple[int, ...]] | None = None  # where they can bar a win
    declarations: Sequence[Flag] = ()  # what a player may choose to say, which can turn a hand into a win
    # Words that say less in an answer than on a line. `as:a|b` stands for whichever of those the hand has.
    in_answers: Mapping[str, str] = {}
    # By a word of the notation, what players count beside the patterns: the dealer's tai
    extras: Mapping[str, Callable[[Value], int]] = {}
    # Names of a pattern that also say what the wait was
    wait_names: Mapping[str, Wait] = {}
    # What may be looked up as one pattern, though it is scored as these: its one need is what they have in common
    families: Mapping[Pattern, Sequence[str]] = {}
    how_to_pay: str = later(
        "Work out one share from the hand's value. Then ask who pays, and whether anyone pays more."
    )
    # Numbers that sound working may pass through, beside the value and the payments
    on_the_way: Callable[[Value], Iterable[int]] = lambda value: ()
    calls_fan_points: bool = False  # as the rule book does, so that `17 points` may be either
