"""What a learner's answer says, and the ways in which it can be read."""

from dataclasses import dataclass, field
from typing import NamedTuple

from scorer.model.amounts import Amount
from scorer.model.facts import Facts
from scorer.notation.characters import plain

INVALID = "invalid"


class Named(NamedTuple):
    """A pattern in an answer, with what is said of it."""

    ids: tuple[str, ...]  # several for a word such as `yakuhai`
    times: Amount | None = None
    worth: Amount | None = None
    bare: Amount | None = None  # either of those
    pung: int | None = None  # in place of ids: whatever a pung of this honour scores
    is_aside: bool = False  # `tsumo` may only say how the hand was won


@dataclass
class Answer:
    stated: Facts = field(default_factory=Facts)  # by the words of a stated value
    total: Amount | None = None
    splits: list[list[Amount]] = field(default_factory=list)
    shares: list[tuple[str, Amount]] = field(default_factory=list)  # who pays what; nobody is named in `4000all`
    named: list[Named] = field(default_factory=list)
    refusals: set[str] = field(default_factory=set)  # `invalid`, or codes
    circumstances: set[str] = field(default_factory=set)  # words of the notation, such as `ron` and `dealer`
    fu_parts: list[tuple[str, Amount | None]] = field(default_factory=list)  # each by a part of its id
    extras: list[tuple[str, Amount]] = field(default_factory=list)  # by the words of `Teaching.extras`
    factors: list[Amount] = field(default_factory=list)  # 8倍
    working: list[Amount] = field(default_factory=list)  # results on the way
    waits: set[str] = field(default_factory=set)  # that the names of its patterns imply
    is_partial: bool = False  # a reason for a yes or a no, which need not name every pattern
    patterns: dict[str, Amount | None] = field(default_factory=dict)  # `named` as ids, once the hand is known

    @property
    def refusal(self) -> bool:
        return bool(self.refusals)

    @property
    def gives_points(self) -> bool:
        return self.total is not None or bool(self.splits or self.shares or self.factors)


def is_blank(text: str) -> bool:
    """Whether a sheet has only left room for an answer, as in `=> ____` or `=> ?`."""
    return not plain(text).strip(" ,;_?.-()")
