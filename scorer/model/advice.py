"""What the library returns beyond a score: a hand's waits, why it lacks a pattern, and a marked answer."""

from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal

from scorer.model.amounts import Amount
from scorer.model.results import Record, Recorded, Refusal, Result

if TYPE_CHECKING:
    from scorer.model.study import Cause, MarkedLine, Verdict


@dataclass(frozen=True)
class Wait(Recorded):
    tile: str
    left: int
    ron: Result | Refusal
    tsumo: Result | Refusal

    @property
    def points(self) -> list[Amount]:
        """For each way in which it can win."""
        return [way.points for way in (self.ron, self.tsumo) if way.ok]


@dataclass(frozen=True)
class Helpful(Recorded):
    """A tile that brings a hand nearer to ready."""

    tile: str
    left: int


@dataclass(frozen=True)
class Discard(Recorded):
    """What a discard leaves. A hand with nothing to discard has one whose `tile` is empty."""

    tile: str
    shanten: int
    waits: tuple[Wait, ...]
    helpful: tuple[Helpful, ...]
    left: int  # the copies of what would win, or else of what would help
    mean_points: Amount | None  # of its wins
    is_barred: bool = field(repr=False)  # ready in shape, but the rules would let no tile win


@dataclass(frozen=True, kw_only=True)
class Waits(Recorded):
    """For a hand with a tile to discard, `shanten`, `waits`, `helpful` and `left` are those of the best discard."""

    ok: Literal[True]
    input: str
    rules: str
    read_as: str | None = None
    shanten: int
    waits: tuple[Wait, ...]
    helpful: tuple[Helpful, ...]
    left: int
    complete: bool
    discards: tuple[Discard, ...]
    partial: bool
    widest: tuple[str, ...]  # discards, several in a tie
    most_valuable: tuple[str, ...]


@dataclass(frozen=True)
class Checked:
    verdict: "Verdict"
    answer: str | None
    expected: str | None
    slips: "tuple[Cause, ...]"  # that would give a wrong answer, the likeliest first
    reasons: tuple[str, ...]
    outcome: Result | Refusal  # of the hand itself
    _marked: "MarkedLine" = field(repr=False, compare=False)

    @classmethod
    def of(cls, marked: "MarkedLine") -> "Checked":
        mark, problem = marked.mark, marked.problem
        slips, reasons = tuple(mark.causes), tuple(mark.reasons)
        return cls(mark.verdict, mark.answer or None, problem.expected, slips, reasons, problem.outcome, marked)

    def to_dict(self) -> Record:
        """The JSON of `scorer check`."""
        return self._marked.to_dict()

    def to_row(self) -> Record:
        marks = {"verdict": self.verdict, "answer": self.answer, "expected": self.expected}
        slips = " ".join(slip.id for slip in self.slips)
        return {"label": self.outcome.label, "input": self.outcome.input, **marks, "slips": slips}


@dataclass(frozen=True, kw_only=True)
class Why(Recorded):
    """Whether a hand has a pattern."""

    ok: Literal[True]
    input: str
    rules: str
    pattern: str
    name: str
    holds: bool
    reasons: tuple[str, ...]  # empty if it holds
    gloss: str = field(repr=False)
    reading: Result | None = field(repr=False)  # that the reasons speak of
    refusal: str = field(repr=False)  # why that reading is no win, if it is none
