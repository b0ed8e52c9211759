"""What a learner's answer says: a chain of claims, each of which may be meant in several senses.

Reading settles nothing that the hand can settle. `East` may be a pung, the payer or the winner, and the 2 of `tsumo 2`
may be fu or han: a claim keeps every such sense, and is true if one of them is.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from scorer.model.amounts import Amount
from scorer.notation.characters import plain

INVALID = "invalid"
Ids = tuple[str, ...]
# fmt: off
SenseKind = Literal[
    "pattern", "absent", "wait", "limit", "no-limit", "how", "refusal", "omission",
    "worth", "once", "times", "running", "price",  # of a number by a name
    "fan", "fan-part", "payers-fan", "fu", "fu-part", "fu-item", "fu-sum", "value",
    "winner", "player", "payer", "alone", "share", "each", "stage", "base",  # of a player
    "total", "split", "paid", "listed", "recap", "step", "base-points", "factor", "sum", "rounding",
]
# fmt: on


class Named(NamedTuple):
    """A pattern in an answer."""

    ids: Ids  # several for a word such as `yakuhai`
    times: int | None = None  # as in ドラドラ
    pung: int | None = None  # in place of ids: whatever a pung of this honour scores
    is_aside: bool = False  # `tsumo` may only say how the hand was won


class Sense(NamedTuple):
    """One thing that a claim may mean. `claims.py` says when each kind is true."""

    kind: SenseKind
    subject: str = ""  # who pays, the wait, a word of the notation, or what fu are for
    named: tuple[Named, ...] = ()


class Assertion(NamedTuple):
    """A word or a number of an answer. It is true if it is so in any of its senses."""

    start: int
    end: int
    senses: Sequence[Sense]  # the likeliest first
    numbers: tuple[Amount, ...] = ()
    is_clear: bool = True  # it has a shape that cannot be misread
    is_in_a_sentence: bool = False  # so that a number which is true of the hand may be said of something else

    @property
    def kind(self) -> SenseKind:
        return self.senses[0].kind


@dataclass
class Answer:
    claims: Sequence[Assertion]  # in the order written
    named: Sequence[Named] = ()  # every pattern that it may be counting
    amounts: Sequence[Amount] = ()  # of points, with or without a payer
    is_a_list: bool = False  # `tsumo, dora 2, 2000all` does not set out to name the patterns
    must_be_whole: bool = False  # that list
    tells_of_cover: bool = False  # that one player pays for all
    halves: bool = False  # or speaks of more or less in some other way
    denies_cover: bool = False  # it says that each pays their own
    adds_extras: bool = False  # it speaks of honba, sticks or the like

    def senses(self, *kinds: str) -> Iterator[tuple[Sense, Assertion]]:
        return ((sense, claim) for claim in self.claims for sense in claim.senses if sense.kind in kinds)

    def gives(self, *kinds: str) -> bool:
        return any(claim.kind in kinds for claim in self.claims)

    @cached_property
    def numbers(self) -> set[Amount]:
        return {number for each in self.claims for number in each.numbers}

    @property
    def payments(self) -> list[Assertion]:
        return [each for each in self.claims if each.kind in ("total", "split", "share", "each")]

    @property
    def refusal(self) -> bool:
        return self.gives("refusal") or [each.numbers for each in self.payments] == [(0,)]

    @property
    def gives_points(self) -> bool:
        return any(any(each.numbers) for each in self.payments)

    @property
    def gives_value(self) -> bool:
        return self.gives("fan", "fu", "value", "limit", "fu-item")

    @property
    def answers(self) -> bool:
        """Whether it answers any question."""
        return self.gives_value or self.gives_points or self.refusal or bool(self.named)


def is_blank(text: str) -> bool:
    """Whether a sheet has only left room for an answer, as in `=> ____` or `=> ?`."""
    return not plain(text).strip(" ,;_?.-()")


def rounds_up_to(exact: Amount, rounded: Amount) -> bool:
    """Fu to ten, or a payment to a hundred."""
    step = 100 if rounded > 200 else 10
    return not rounded % step and 0 < rounded - exact < step
