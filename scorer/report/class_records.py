"""A marked class as plain data: a record for each student, problem or slip."""

from collections.abc import Sequence

from scorer.inputs.entries import Entry
from scorer.model.records import Record
from scorer.report.marks import mark_record
from scorer.study.marking import Verdict
from scorer.study.problem_sheet import Problem
from scorer.study.solutions import answer_text
from scorer.study.students import Student, Work
from scorer.study.tallies import CommonSlip, commonest_slips, hardest_first

Rows = list[Sequence[object]]
_VERDICTS: tuple[Verdict, ...] = ("right", "wrong", "blank", "miscopied", "unreadable")
_PROBLEM_COLUMNS = ("label", "input", "expected", *_VERDICTS, "commonest_wrong")


def _mark(file: str, work: Work) -> Record:
    problem, line, given, mark = work
    record = mark_record(file, Entry(0, problem.text, problem.label, given, None), given, mark)
    return record | {"line": line and line.number}


def student_records(problems: Sequence[Problem], students: Sequence[Student]) -> list[Record]:
    return [
        {
            "student": student.name,
            "file": student.file,
            "right": student.right,
            "of": len(problems),
            "marks": [_mark(student.file, work) for work in student.work],
            "notes": list(student.notes),
            "file_error": student.fault and str(student.fault),
        }
        for student in students
    ]


def student_rows(problems: Sequence[Problem], students: Sequence[Student]) -> Rows:
    """A file that could not be read has no score, rather than 0."""
    rows: Rows = [["student", "right", "of", *(problem.label for problem in problems), "slips", "file_error"]]
    for student in students:
        verdicts: list[str] = [work.mark.verdict for work in student.work] or [""] * len(problems)
        slips = " ".join(cause.id for work in student.work for cause in work.mark.causes[:1])
        right, fault = (None, str(student.fault)) if student.fault else (student.right, None)
        rows.append([student.name, right, len(problems), *verdicts, slips, fault])
    return rows


def problem_records(problems: Sequence[Problem], students: Sequence[Student]) -> list[Record]:
    return [
        {
            "label": problem.label,
            "input": problem.text,
            "expected": answer_text(problem.outcome, problem.hand),
            **{verdict: verdicts[verdict] for verdict in _VERDICTS},
            "commonest_wrong": wrong[0][0] if wrong else None,
        }
        for problem, verdicts, wrong in hardest_first(problems, students)
    ]


def problem_rows(problems: Sequence[Problem], students: Sequence[Student]) -> Rows:
    return [_PROBLEM_COLUMNS, *([*record.values()] for record in problem_records(problems, students))]


def slip_records(problems: Sequence[Problem], students: Sequence[Student]) -> list[Record]:
    return [slip._asdict() for slip in commonest_slips(problems, students)]


def slip_rows(problems: Sequence[Problem], students: Sequence[Student]) -> Rows:
    slips = commonest_slips(problems, students)
    return [CommonSlip._fields, *([*slip[:3], "; ".join(slip.students), "; ".join(slip.problems)] for slip in slips)]


VIEWS = {
    "student": (student_records, student_rows),
    "problem": (problem_records, problem_rows),
    "slip": (slip_records, slip_rows),
}
