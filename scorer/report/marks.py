"""Marked homework, for a person and as plain data."""

from collections import Counter
from collections.abc import Iterable

from scorer.inputs.entries import Entry
from scorer.inputs.sources import columns_of
from scorer.model.errors import HandError
from scorer.model.hand import Hand
from scorer.model.records import Record
from scorer.report import breakdown
from scorer.report.document import Block, Excerpt, Text
from scorer.report.key import with_answer
from scorer.report.problems import answer_line
from scorer.scoring.evaluate import Scored
from scorer.scoring.outcomes import outcome_of, refusal_of, result_of
from scorer.study.marking import Mark, Verdict
from scorer.study.questions import is_asked_otherwise, is_refused
from scorer.study.solutions import answer_text, split_text
from scorer.text.display import how_read
from scorer.text.language import tr, with_aside

CSV_COLUMNS = ("file", "line", "label", "input", "verdict", "answer", "expected", "slips")


def mark_record(file: str, origin: Entry, given: str, mark: Mark) -> Record:
    is_unread = mark.verdict == "unreadable" and not mark.fault
    return outcome_of(mark.outcome, origin.text, origin.number, origin.label).to_dict() | {
        "file": file,
        "verdict": mark.verdict,
        "answer": None if mark.verdict == "solved" else given or None,
        "answer_error": mark.fault and refusal_of(mark.fault).error_record(),
        "expected": None if is_unread else answer_text(mark.outcome, mark.hand),
        "slips": [{"id": id, "subjects": subjects, "message": message} for id, subjects, message, _ in mark.causes],
        "reasons": list(mark.reasons),
        **({} if (columns := columns_of(origin.text)) is None else {"columns": columns}),
    }


def csv_row(marked: Record) -> list[object]:
    cells = marked | {"slips": " ".join(slip["id"] for slip in marked["slips"])}
    return [cells[column] for column in CSV_COLUMNS]


def solution(outcome: Scored | HandError, hand: Hand | None = None) -> str:
    return answer_line(outcome.rules if isinstance(outcome, Scored) else None, answer_text(outcome, hand))


def _right_answer(outcome: Scored | HandError, hand: Hand | None) -> str:
    if is_asked_otherwise(outcome, hand):
        return solution(outcome, hand)
    if isinstance(outcome, HandError):
        return with_aside(solution(outcome), breakdown.gist(outcome_of(outcome)))
    split = answer_line(outcome.rules, split_text(outcome))
    return with_aside(breakdown.gist(outcome_of(outcome)), split or "")


def explanation(given: str, mark: Mark) -> list[Block]:
    """For a wrong answer: the right one, the slips that fit, and the working."""
    outcome, causes = mark.outcome, [cause.message for cause in mark.causes]
    lines = [tr("You answered: {answer}", answer=given)] * (mark.verdict == "wrong")
    lines.append(tr("The answer is: {answer}", answer=_right_answer(outcome, mark.hand)))
    if len(causes) == 1:
        lines.append(tr("Likely slip: {slip}", slip=causes[0]))
    elif causes:
        lines.append(tr("Any one of these slips gives your answer, the likeliest first:"))
        lines += [f"{number}) {cause}" for number, cause in enumerate(causes, 1)]
    elif mark.verdict == "wrong" and isinstance(outcome, Scored) and not (mark.reasons or is_asked_otherwise(outcome)):
        lines.append(tr("No common slip gives your answer. Compare your working with this."))
    lines += mark.reasons
    if isinstance(outcome, HandError):
        return [Text([*lines, outcome.message * is_refused(outcome)]), *breakdown.refusal_details(refusal_of(outcome))]
    how_read = breakdown.read_as(outcome.win.read_as)
    return [Text(lines), *how_read, *breakdown.breakdown(result_of(outcome))[len(how_read) + 1 :]]


def blocks(file: str, origin: Entry, given: str, mark: Mark) -> list[Block]:
    place = f"{file}:{origin.number}: "
    name = f"{place}{origin.label}. " if origin.label else place
    read_as = origin.content[1].read_as if isinstance(origin.content, tuple) else None
    spoken = [how_read(read_as)] if read_as else []
    if mark.verdict == "right":
        return [Text([name + tr("Right: {answer}", answer=given), *spoken], "good")]
    if mark.verdict == "wrong":
        return [Text([name + tr("Wrong")], "bad"), Excerpt(origin.text), *explanation(given, mark)]
    if mark.verdict == "solved":
        why = [str(mark.outcome)] if is_refused(mark.outcome) else spoken
        return [Text([place + with_answer(origin.text, solution(mark.outcome, mark.hand)).strip(), *why])]
    column = mark.outcome.column if isinstance(mark.outcome, HandError) and not mark.fault else None
    return [Text([fault_line(file, origin, given, mark)], "bad"), Excerpt(origin.text, column)]


def fault_line(file: str, origin: Entry, _: str, mark: Mark) -> str:
    return f"{file}:{origin.number}: {mark.fault or mark.outcome}"


def run_together(blocks: Iterable[Block]) -> list[Block]:
    """Right answers that follow one another, with no blank line between."""
    joined: list[Block] = []
    right: list[str] = []
    for block in blocks:
        if isinstance(block, Text) and block.tone == "good":
            joined += [] if right else [Text(right, "good")]
            right += block.lines
        else:
            joined.append(block)
            right = []
    return joined


def total(verdicts: Counter[Verdict]) -> Text:
    if not verdicts:
        return Text([tr("There was nothing to mark.")], "strong")
    answered = verdicts["right"] + verdicts["wrong"]
    parts = [tr("{right} of {count} right", right=verdicts["right"], count=answered)] if answered else []
    if verdicts["solved"]:
        parts.append(tr("{count} solved", count=verdicts["solved"]))
    if verdicts["unreadable"]:
        parts.append(tr("{count} could not be read", count=verdicts["unreadable"]))
    return Text([tr(", ").join(parts)], "strong")
