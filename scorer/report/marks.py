"""Marked homework, for a person and as plain data."""

from collections import Counter

from scorer.engine.evaluate import Scored
from scorer.errors import HandError
from scorer.language import tr
from scorer.notation.characters import plain
from scorer.report import breakdown
from scorer.report.document import Block, Excerpt, Text
from scorer.report.records import Origin, Record, error_record, record
from scorer.study.answers import answer_text, paid_text
from scorer.study.marking import Mark, Verdict

CSV_COLUMNS = ("file", "line", "label", "input", "verdict", "answer", "expected", "slips")
_MOST_CAUSES_SHOWN = 4


def mark_record(file: str, origin: Origin, given: str, mark: Mark) -> Record:
    is_unread = mark.verdict == "unreadable" and not mark.fault
    return record(origin, mark.outcome) | {
        "file": file,
        "verdict": mark.verdict,
        "answer": given or None,
        "answer_error": mark.fault and error_record(mark.fault),
        "expected": None if is_unread else answer_text(mark.outcome),
        "slips": [{"id": id, "subjects": subjects, "message": message} for id, subjects, message in mark.causes],
    }


def csv_row(marked: Record) -> list[object]:
    cells = marked | {"slips": " ".join(slip["id"] for slip in marked["slips"])}
    return [cells[column] for column in CSV_COLUMNS]


def _right_answer(outcome: Scored | HandError) -> str:
    is_split = isinstance(outcome, Scored) and not paid_text(outcome).replace(".", "").isdigit()
    return breakdown.gist(outcome) + (f" ({paid_text(outcome)})" if is_split and isinstance(outcome, Scored) else "")


def explanation(given: str, mark: Mark) -> list[Block]:
    """For a wrong answer: the right one, the slips that fit, and the working."""
    outcome, causes = mark.outcome, [cause.message for cause in mark.causes[:_MOST_CAUSES_SHOWN]]
    lines = [tr("You answered: {answer}", answer=given)] * bool(given)
    lines.append(tr("The answer is: {answer}", answer=_right_answer(outcome)))
    if causes:
        lines.append(tr("Likely slip: {slip}", slip=causes[0]))
        lines += [tr("This would also give your answer: {slip}", slip=cause) for cause in causes[1:]]
    elif given and isinstance(outcome, Scored):
        lines.append(tr("No common slip gives your answer. Compare your working with this."))
    if isinstance(outcome, HandError):
        return [Text([*lines, outcome.message]), *breakdown.refusal_details(outcome)]
    return [Text(lines), *breakdown.breakdown(outcome)[1:]]


def blocks(file: str, origin: Origin, given: str, mark: Mark) -> list[Block]:
    place = f"{file}:{origin.line}: "
    name = f"{place}{origin.label}. " if origin.label else place
    if mark.verdict == "right":
        return [Text([name + tr("Right: {answer}", answer=given)], "good")]
    if mark.verdict == "wrong":
        return [Text([name + tr("Wrong")], "bad"), Excerpt(origin.text), *explanation(given, mark)]
    if mark.verdict == "solved":
        why = [mark.outcome.message] if isinstance(mark.outcome, HandError) else []
        return [Text([place + with_answer(origin.text, answer_text(mark.outcome)), *why])]
    fault = mark.fault or mark.outcome
    assert isinstance(fault, HandError)
    return [Text([place + fault.message], "bad"), Excerpt(origin.text, None if mark.fault else fault.column)]


def with_answer(text: str, answer: str) -> str:
    """A line that has no answer, with this one put in before any comment."""
    body, mark, comment = plain(text).partition("#")
    return f"{body.strip().removesuffix('=>').rstrip()} => {answer}" + (f"  #{comment}" if mark else "")


def total(verdicts: Counter[Verdict]) -> Text:
    answered = verdicts["right"] + verdicts["wrong"]
    parts = (
        [tr("{right} of {count} right", right=verdicts["right"], count=answered)] if answered or not verdicts else []
    )
    if verdicts["solved"]:
        parts.append(tr("{count} solved", count=verdicts["solved"]))
    if verdicts["unreadable"]:
        parts.append(tr("{count} could not be read", count=verdicts["unreadable"]))
    return Text([tr(", ").join(parts)], "strong")
