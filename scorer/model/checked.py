"""What the library returns for a marked answer."""

from dataclasses import dataclass, field

from scorer.model.records import Record
from scorer.model.results import Refusal, Result
from scorer.model.study import Cause, MarkedLine, Verdict


@dataclass(frozen=True)
class Checked:
    verdict: Verdict
    answer: str | None
    expected: str | None
    slips: tuple[Cause, ...]  # that would give a wrong answer, the likeliest first
    reasons: tuple[str, ...]
    outcome: Result | Refusal  # of the hand itself
    _marked: MarkedLine = field(repr=False, compare=False)

    @classmethod
    def of(cls, marked: MarkedLine) -> "Checked":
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
