"""`check --against`"""

import os
import sys
from collections.abc import Sequence
from itertools import islice

from scorer.cli.flags import Settings
from scorer.cli.output import FOR_PEOPLE, Report, columns_of, emit, note, show
from scorer.inputs.files.handed_in import handed_in
from scorer.inputs.files.reading import display_name, stream_lines
from scorer.inputs.sources import Numbered
from scorer.model.errors import FileError
from scorer.report import classroom
from scorer.report.class_records import VIEWS
from scorer.study.homework import notation_of
from scorer.study.problem_sheet import Problem, problems_of
from scorer.study.students import Student, marked_student
from scorer.text.language import tr

_MOST_LINES = 2000


def _lines_of(path: str, encoding: str | None) -> list[Numbered]:
    lines = [*islice((line for block, _ in stream_lines(path, encoding) for line in block), _MOST_LINES + 1)]
    if len(lines) > _MOST_LINES:
        raise FileError(tr("{path}: homework may have at most {limit:,} lines.", path=path, limit=_MOST_LINES))
    return notation_of(lines)


def _note_wrong_keys(sheet: str, problems: Sequence[Problem]) -> None:
    for problem in problems:
        if problem.marked(problem.origin.answer or "").mark.verdict == "wrong":
            message = tr("the sheet's own answer is wrong, and is not used. `scorer check` says why.")
            note(f"{sheet}:{problem.origin.number}: {message}")


def mark_class(settings: Settings, sheet: str, paths: Sequence[str], by: str, encoding: str | None) -> int:
    """Gives the exit status."""
    if sheet.lower().endswith((".html", ".htm")):
        message = tr(
            "{path} is for printing. Repeat the drill with the same --seed and a .txt name, and mark against that.",
            path=display_name(sheet),
        )
        raise FileError(message)
    lines = _lines_of(sheet, encoding)
    problems = problems_of(settings.reader(), display_name(sheet), lines)
    _note_wrong_keys(display_name(sheet), problems)
    numbers = {problem.origin.number for problem in problems}
    headings = {text.strip() for number, text in lines if number not in numbers}
    stem, ending = os.path.splitext(sheet)
    students = []
    for name, path in handed_in(paths, [sheet, f"{stem}-key{ending}", stem.removesuffix("-key") + ending]):
        try:
            students.append(marked_student(name, display_name(path), _lines_of(path, encoding), problems, headings))
        except FileError as fault:
            students.append(Student(name, display_name(path), fault=fault))
    if not students:
        raise FileError(tr("{path}: there are no files to mark.", path=paths[0]))
    records, rows = VIEWS[by]
    columns = columns_of(sys.stdout) if settings.format == "table" else None
    report = Report(
        lambda: classroom.blocks(problems, students, columns),
        lambda: records(problems, students),
        lambda: rows(problems, students),
    )
    emit(settings.format, report)
    if settings.format not in FOR_PEOPLE:
        show([*classroom.doubts(students), classroom.total(problems, students)], sys.stderr)
    if any(student.fault for student in students):
        return 2
    return int(any(student.right < len(problems) for student in students))
