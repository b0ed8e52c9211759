"""A marked class: the grid of students by problems, the hardest problems and the commonest slips."""

from collections.abc import Iterator, Sequence
from math import ceil

from scorer.model.phrases import later
from scorer.report import marks
from scorer.report.document import Block, Excerpt, Table, Text, with_columns
from scorer.study.marking import Verdict
from scorer.study.problem_sheet import Problem
from scorer.study.students import Student
from scorer.study.tallies import commonest_slips, hardest_first
from scorer.text.language import listed, tr
from scorer.text.safe import visible, width, wrap

_SIGNS: dict[Verdict, tuple[str, str]] = {
    "right": (".", later("right")),
    "wrong": ("x", later("wrong")),
    "blank": ("-", later("blank")),
    "miscopied": ("c", later("miscopied")),
    "unreadable": ("?", later("cannot be read")),
}
_ON_A_PAGE: dict[Verdict, str] = {"right": "·", "wrong": "✘"}
_MOST_ACROSS_A_PAGE = 12
_GROUP = 5
_WIDEST_NAME = 26
_MOST_SHOWN = 5  # problems, and slips


def _grid(problems: Sequence[Problem], students: Sequence[Student], columns: int | None) -> list[Block]:
    """With `columns`, for a terminal: if a column for each problem is too wide, five share one."""
    signs = {verdict: sign for verdict, (sign, _) in _SIGNS.items()} | ({} if columns else _ON_A_PAGE)
    names = [visible(student.name) for student in students]
    if columns:
        names = [name if width(name) <= _WIDEST_NAME else wrap(name, _WIDEST_NAME - 3)[0] + "..." for name in names]
    scores = ["?" if student.fault else f"{student.right}/{len(problems)}" for student in students]
    first = [tr("Student"), tr("Right")]
    needed = sum(max(map(width, column)) + 2 for column in ([first[0], *names], [first[1], *scores]))
    needed += sum(width(problem.label) + 2 for problem in problems) - 2
    size = _GROUP if columns and needed > columns else 1
    groups = [slice(start, start + size) for start in range(0, len(problems), size)]
    ends = [(problems[group][0].label, problems[group][-1].label) for group in groups]
    rows = [
        [name, score, *(" ".join(signs[each.mark.verdict] for each in student.work[group]) for group in groups)]
        for name, score, student in zip(names, scores, students, strict=True)
    ]
    legend = tr("; ").join(f"{signs[verdict]} {tr(meaning)}" for verdict, (_, meaning) in _SIGNS.items())
    headers = [*first, *("-".join(dict.fromkeys(pair)) for pair in ends)]
    table = Table(headers, rows, "lr" + "r" * len(groups) * (size == 1), keys=len(first))
    return [*([table] if columns else _page_wide(table)), Text([legend], "quiet")]


def _page_wide(table: Table) -> list[Table]:
    """In equal parts, each of which can be printed."""
    own = range(table.keys, len(table.headers))
    step = ceil(len(own) / ceil(len(own) / _MOST_ACROSS_A_PAGE))
    return [with_columns(table, [*range(table.keys), *own[at : at + step]]) for at in range(0, len(own), step)]


def _hardest(problems: Sequence[Problem], students: Sequence[Student]) -> list[Block]:
    rows = [
        [
            problem.label,
            f"{verdicts['right']}/{verdicts.total()}",
            marks.solution(problem.outcome, problem.hand),
            "".join(f"{answer[:40]} ({times})" for answer, times in wrong[:1]),
        ]
        for problem, verdicts, wrong in hardest_first(problems, students)[:_MOST_SHOWN]
        if verdicts["right"] < verdicts.total()
    ]
    headers = [tr("Hardest problems"), tr("Right"), tr("Answer"), tr("Commonest wrong answer")]
    return [Table(headers, rows, "lr")]


def _slips(problems: Sequence[Problem], students: Sequence[Student]) -> list[Block]:
    rows = [
        [slip.message, str(slip.times), str(len(slip.students)), listed(slip.problems)]
        for slip in commonest_slips(problems, students)[:_MOST_SHOWN]
    ]
    return [Table([tr("Commonest slips"), tr("Made"), tr("Students"), tr("Problems")], rows, "lrr")]


def _to_look_at(student: Student) -> Iterator[str]:
    """What only a person can settle."""
    if student.fault:
        yield str(student.fault)
    for problem, line, given, mark in student.work:
        if line and mark.fault:
            shown = f"{given[:60]}: " if mark.verdict == "unreadable" else ""
            yield f"{student.file}:{line.number}: {problem.label}. {shown}{mark.fault}"
    yield from student.notes


def _explained(student: Student) -> Iterator[Block]:
    for problem, _, given, mark in student.work:
        if mark.verdict == "wrong":
            yield Text([f"{problem.label}. " + tr("Wrong")], "bad")
            yield Excerpt(problem.text)
            yield from marks.explanation(given, mark)


def total(problems: Sequence[Problem], students: Sequence[Student]) -> Text:
    read = [student for student in students if not student.fault]
    parts = [
        tr("Students: {count}", count=len(read)),
        tr("{right} of {count} right", right=sum(each.right for each in read), count=len(read) * len(problems)),
    ]
    if len(read) < len(students):
        parts.append(tr("files that could not be read: {count}", count=len(students) - len(read)))
    return Text([tr("; ").join(parts)], "strong")


def doubts(students: Sequence[Student]) -> list[Block]:
    lines = [line for student in students for line in _to_look_at(student)]
    return [Text([tr("To look at")], "strong"), Text(lines)] if lines else []


def blocks(problems: Sequence[Problem], students: Sequence[Student], columns: int | None) -> list[Block]:
    """One student gets each wrong answer explained, in place of what the class found hard."""
    summary = [*_hardest(problems, students), *_slips(problems, students)]
    middle = [*_explained(students[0])] if len(students) == 1 else summary
    return [*_grid(problems, students, columns), *middle, *doubts(students), total(problems, students)]
