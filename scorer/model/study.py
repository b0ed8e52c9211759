"""What a learner or a teacher is given: problems, marks, a marked class, drills and charts."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import Literal, NamedTuple

from scorer.model.amounts import Amount, for_json, tidy
from scorer.model.errors import FileError, HandError
from scorer.model.hand import DEALER, Hand
from scorer.model.results import Record, Refusal, Result

Verdict = Literal["right", "wrong", "solved", "unreadable", "blank", "miscopied"]  # the last two, against a sheet
CLASS_VERDICTS: tuple[Verdict, ...] = ("right", "wrong", "blank", "miscopied", "unreadable")
Move = Literal["answer", "hint", "skip", "show"]  # in a drill
LEVELS = ("easy", "medium", "hard")


class Problem(NamedTuple):
    """A line, solved."""

    outcome: Result | Refusal  # with the line's text, number and label
    expected: str | None  # in ids. None if the line cannot be read
    solution: str  # the same in the reader's words
    shares: str  # of a self-draw that several pay
    asks_score: bool  # and not for the waits, the patterns or the like
    is_refused: bool  # which a hand whose waits are asked for is not
    read_as: str | None  # the notation, where the line was speech


class Cause(NamedTuple):
    """A slip that gives a wrong answer."""

    id: str
    subjects: tuple[str, ...]  # each of which alone would explain the answer
    message: str


class MarkedStep(NamedTuple):
    """One claim of an answer, as it was typed."""

    text: str
    start: int  # in the answer, from 0
    end: int
    kind: str  # what it is about: such as pattern, fu-item, sum or share
    why: str = ""  # it is wrong


class Mark(NamedTuple):
    verdict: Verdict
    answer: str = ""
    causes: Sequence[Cause] = ()  # the likeliest first
    fault: HandError | None = None  # in the answer itself
    reasons: Sequence[str] = ()  # why the hand lacks what the answer counted
    wrong_step: MarkedStep | None = None  # the first
    right_steps: Sequence[MarkedStep] = ()  # of a wrong answer
    topic: str = ""  # of a drill that would help


class MarkedLine(NamedTuple):
    file: str
    line: int | None  # None where a student wrote nothing
    place: str  # both, for a person: with its sheet and row, in a workbook of several
    problem: Problem
    mark: Mark
    filled: str = ""  # of a solved line, its text with the answer put in
    columns: Mapping[str, str] | None = None  # that a table's row passes through

    def to_dict(self) -> Record:
        mark, fault = self.mark, self.mark.fault
        record = self.problem.outcome.to_dict() | {
            "line": self.line,
            "file": self.file,
            "verdict": mark.verdict,
            "answer": mark.answer or None,
            "answer_error": fault and {"code": fault.code, "message": fault.message, "column": fault.column},
            "expected": self.problem.expected,
            "slips": [cause._asdict() | {"subjects": list(cause.subjects)} for cause in mark.causes],
            "reasons": list(mark.reasons),
            "wrong_step": mark.wrong_step and mark.wrong_step._asdict(),
            "right_steps": [step.text for step in mark.right_steps],
        }
        return record if self.columns is None else record | {"columns": self.columns}


class Homework(NamedTuple):
    """A file of problems, marked by the answers written beside them."""

    file: str
    lines: Sequence[tuple[int, str]]  # a table's rows as notation
    marks: Sequence[MarkedLine]
    notes: Sequence[str]

    @property
    def is_all_right(self) -> bool:
        return bool(self.marks) and all(
            each.mark.verdict == "right" or (each.mark.verdict == "solved" and not each.problem.is_refused)
            for each in self.marks
        )


class Student(NamedTuple):
    name: str
    file: str
    of: int
    marks: Sequence[MarkedLine] = ()  # in the sheet's order
    notes: Sequence[str] = ()
    fault: FileError | None = None  # the file could not be read

    @property
    def right(self) -> int:
        return sum(each.mark.verdict == "right" for each in self.marks)

    def to_dict(self) -> Record:
        head = {"student": self.name, "file": self.file, "right": self.right, "of": self.of}
        marks = [each.to_dict() for each in self.marks]
        return head | {"marks": marks, "notes": list(self.notes), "file_error": self.fault and str(self.fault)}


class ProblemTally(NamedTuple):
    problem: Problem
    verdicts: Counter[Verdict]
    wrong_answers: Counter[str]

    def to_dict(self) -> Record:
        outcome, wrong = self.problem.outcome, self.wrong_answers.most_common(1)
        record: Record = {"label": outcome.label, "input": outcome.input, "expected": self.problem.expected}
        record.update((verdict, self.verdicts[verdict]) for verdict in CLASS_VERDICTS)
        return record | {"commonest_wrong": wrong[0][0] if wrong else None}


class CommonSlip(NamedTuple):
    id: str
    message: str
    times: int
    students: list[str]
    problems: list[str]  # their labels

    def to_dict(self) -> Record:
        return self._asdict()


class MarkedClass(NamedTuple):
    labels: Sequence[str]  # of the sheet's problems
    students: Sequence[Student]
    hardest: Sequence[ProblemTally]  # every problem, the hardest first
    slips: Sequence[CommonSlip]  # the commonest first
    notes: Sequence[str]  # on the sheet


class Exercise(NamedTuple):
    """A dealt problem, with what it takes to show it in pictures and plain words."""

    problem: Problem
    hand: Hand
    seat: int
    value: str  # shown in place of the tiles, if there are none
    facts: Sequence[tuple[str, tuple[int, ...]]]  # how it was won: each a phrase, and any tiles that follow it
    completed: Sequence[Result]  # by each of its waits, where those are asked for
    question: str
    players: int


class Drill(NamedTuple):
    rules: str
    title: str  # of the rules
    seed: int
    question: str
    exercises: Iterator[Exercise]  # dealt as they are asked for


class Choices(NamedTuple):
    """Answers to tap."""

    labels: Mapping[str, str] = {}  # by the answer that each gives
    are_many: bool = False  # so that the answer is all that are chosen, with commas between


class Reply(NamedTuple):
    """What a drill says to an answer."""

    problem: Problem
    mark: Mark  # `solved` where the learner asked to be shown
    is_over: bool  # or else the learner tries again, and must not be shown the answer


class Turn(NamedTuple):
    """Where a drill stands."""

    state: str  # all that it takes to go on, under the same rules. It is safe in an address
    seed: int
    number: int
    of: int
    is_again: bool  # a kind that was missed has come round
    exercise: Exercise | None  # None at the end
    choices: Choices
    hints: Sequence[str]  # given so far
    has_hint: bool  # to give
    reply: Reply | None  # to the move that led here
    right: int  # at the first try
    answered: int
    skipped: int
    to_practise: Mapping[str, str]  # titles by topic, the most missed first


class ChartWin(NamedTuple):
    result: Result
    paid: str  # the total or the shares, as an answer gives them

    @property
    def shares(self) -> list[Amount]:
        transfers = self.result.account.transfers
        return sorted((tidy(each.amount) for each in transfers if each.reason.for_the_hand), reverse=True)

    def to_dict(self) -> Record:
        result, account = self.result, self.result.account
        head = {"input": result.input, "dealer": account.winner == DEALER, "self_draw": account.discarder is None}
        value = {"fan": result.fan, "fu": result.fu, "limit": result.limit, "points": for_json(result.points)}
        return {**head, **value, "shares": list(map(for_json, self.shares))}


class ChartCell(NamedTuple):
    on_discard: ChartWin | None  # None where the rules allow no such win
    self_drawn: ChartWin | None


class PaymentTable(NamedTuple):
    title: str
    columns: Sequence[str]
    rows: Sequence[tuple[str, Sequence[ChartCell]]]  # each with its heading, which a table of one column has not
    names_patterns: bool
