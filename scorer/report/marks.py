"""Marked homework and a marked class, for a person and as rows."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import groupby
from math import ceil

from scorer.model.phrases import later
from scorer.model.results import Record
from scorer.model.study import CommonSlip, Mark, MarkedClass, MarkedLine, Problem, Reply, Student, Turn, Verdict
from scorer.report import breakdown
from scorer.report.document import Block, Excerpt, Table, Text, with_columns
from scorer.text.display import how_read
from scorer.text.language import listed, tr, with_aside
from scorer.text.safe import visible, width, wrap

_CSV_COLUMNS = ("file", "line", "label", "input", "verdict", "answer", "expected", "slips")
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


def _right_answer(problem: Problem) -> str:
    if not problem.asks_score:
        return problem.solution
    gist = breakdown.gist(problem.outcome)
    return with_aside(gist, problem.shares) if problem.outcome.ok else with_aside(problem.solution, gist)


def _has_steps(mark: Mark) -> bool:
    """An answer of one claim has no step to point to."""
    return mark.wrong_step is not None and mark.wrong_step.text != mark.answer.strip(" .。")


def _steps(mark: Mark, says_why: bool) -> Iterator[str]:
    if mark.right_steps:
        yield tr("What was right: {steps}", steps=tr("; ").join(step.text for step in mark.right_steps))
    if mark.wrong_step and mark.wrong_step.kind == "omission":  # the name before the gap is not at fault
        if not any(cause.id == "pattern-missed" for cause in mark.causes):
            yield mark.wrong_step.why if says_why else tr("A pattern is missing.")
    elif mark.wrong_step and _has_steps(mark):
        yield tr("The first wrong step: {step}", step=mark.wrong_step.text)
        if says_why:
            yield mark.wrong_step.why


def _slips(mark: Mark) -> Iterator[str]:
    if len(mark.causes) == 1:
        yield tr("Likely slip: {slip}", slip=mark.causes[0].message)
    elif mark.causes:
        yield tr("Any one of these slips gives your answer, the likeliest first:")
        yield from (f"{number}) {cause.message}" for number, cause in enumerate(mark.causes, 1))


def replied(reply: Reply) -> list[Block]:
    """In a drill. While there is another try, the answer is kept back."""
    problem, mark = reply.problem, reply.mark
    if mark.fault:
        return [Text([mark.fault.message], "bad")]
    if mark.verdict == "right":
        return [Text([tr("Right: {answer}", answer=problem.solution)], "good")]
    if reply.is_over:
        return explanation(problem, mark)
    likeliest = mark._replace(causes=mark.causes[:1])
    return [Text([tr("Not right. Try again."), *_steps(mark, says_why=False), *_slips(likeliest)], "bad")]


def drill_ending(turn: Turn) -> list[Block]:
    parts = [tr("{right} of {count} right", right=turn.right, count=turn.answered)] if turn.answered else []
    if turn.skipped:
        parts.append(tr("{count} skipped", count=turn.skipped))
    lines = [tr(", ").join(parts) or tr("There was nothing to mark.")]
    if turn.to_practise:
        lines.append(tr("To practise: {topics}", topics=listed(turn.to_practise.values())))
    return [Text(lines, "strong")]


def explanation(problem: Problem, mark: Mark) -> list[Block]:
    """For a miss: the right answer, the slips that fit, and the working."""
    outcome = problem.outcome
    lines = [tr("You answered: {answer}", answer=mark.answer)] if mark.answer else []
    lines.append(tr("The answer is: {answer}", answer=_right_answer(problem)))
    lines += [*_steps(mark, says_why=True), *_slips(mark)]
    if mark.answer and outcome.ok and problem.asks_score and not (mark.causes or mark.reasons or _has_steps(mark)):
        lines.append(tr("No common slip gives your answer. Compare your working with this."))
    lines += mark.reasons
    if not outcome.ok:
        return [
            Text([*lines, outcome.error.message if problem.is_refused else ""]),
            *breakdown.refusal_details(outcome),
        ]
    read_as = breakdown.read_as(outcome.read_as)
    return [Text(lines), *read_as, *breakdown.breakdown(outcome)[len(read_as) + 1 :]]  # less its headline


def _labelled(marked: MarkedLine, text: str) -> str:
    label = marked.problem.outcome.label
    return f"{label}. {text}" if label else text


def _wrong(marked: MarkedLine, place: str = "") -> list[Block]:
    head = Text([place + _labelled(marked, tr("Wrong"))], "bad")
    return [head, Excerpt(marked.problem.outcome.input), *explanation(marked.problem, marked.mark)]


def fault_line(marked: MarkedLine) -> str:
    outcome = marked.problem.outcome
    return f"{marked.place}: {marked.mark.fault if marked.mark.fault or outcome.ok else outcome.error}"


def _blocks(marked: MarkedLine) -> list[Block]:
    place, problem, mark, outcome = f"{marked.place}: ", marked.problem, marked.mark, marked.problem.outcome
    spoken = [how_read(problem.read_as)] if problem.read_as else []
    if mark.verdict == "right":
        return [Text([place + _labelled(marked, tr("Right: {answer}", answer=mark.answer)), *spoken], "good")]
    if mark.verdict == "wrong":
        return _wrong(marked, place)
    if mark.verdict == "solved":
        why = [outcome.error.message] if problem.is_refused and not outcome.ok else spoken
        return [Text([place + marked.filled.strip(), *why])]
    column = None if mark.fault or outcome.ok else outcome.error.column
    return [Text([fault_line(marked)], "bad"), Excerpt(outcome.input, column)]


def homework(lines: Sequence[MarkedLine]) -> Iterator[Block]:
    """Right answers that follow one another have no blank line between."""
    for is_right, run in groupby(lines, lambda each: each.mark.verdict == "right"):
        blocks = [block for each in run for block in _blocks(each)]
        if is_right:
            blocks = [Text([line for block in blocks if isinstance(block, Text) for line in block.lines], "good")]
        yield from blocks


def homework_rows(lines: Sequence[MarkedLine]) -> Iterator[Sequence[object]]:
    yield _CSV_COLUMNS
    for each in lines:
        cells = each.to_dict() | {"slips": " ".join(cause.id for cause in each.mark.causes)}
        yield [cells[column] for column in _CSV_COLUMNS]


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


def _grid(labels: Sequence[str], students: Sequence[Student], columns: int | None) -> list[Block]:
    """With `columns`, for a terminal: if a column for each problem is too wide, five share one."""
    signs = {verdict: sign for verdict, (sign, _) in _SIGNS.items()} | ({} if columns else _ON_A_PAGE)
    names = [visible(student.name) for student in students]
    if columns:
        names = [name if width(name) <= _WIDEST_NAME else wrap(name, _WIDEST_NAME - 3)[0] + "..." for name in names]
    scores = ["?" if student.fault else f"{student.right}/{len(labels)}" for student in students]
    first = [tr("Student"), tr("Right")]
    needed = sum(max(map(width, column)) + 2 for column in ([first[0], *names], [first[1], *scores]))
    needed += sum(width(label) + 2 for label in labels) - 2
    size = _GROUP if columns and needed > columns else 1
    groups = [slice(start, start + size) for start in range(0, len(labels), size)]
    ends = [(labels[group][0], labels[group][-1]) for group in groups]
    rows = [
        [name, score, *(" ".join(signs[each.mark.verdict] for each in student.marks[group]) for group in groups)]
        for name, score, student in zip(names, scores, students, strict=True)
    ]
    legend = tr("; ").join(f"{signs[verdict]} {tr(meaning)}" for verdict, (_, meaning) in _SIGNS.items())
    headers = [*first, *("-".join(dict.fromkeys(pair)) for pair in ends)]
    table = Table(headers, rows, "lr" + ("r" if size == 1 else "l") * len(groups), keys=len(first))
    return [*([table] if columns else _page_wide(table)), Text([legend], "quiet")]


def _page_wide(table: Table) -> list[Table]:
    """In equal parts, each of which can be printed."""
    own = range(table.keys, len(table.headers))
    step = ceil(len(own) / ceil(len(own) / _MOST_ACROSS_A_PAGE))
    return [with_columns(table, [*range(table.keys), *own[at : at + step]]) for at in range(0, len(own), step)]


def _found_hard(marked: MarkedClass) -> list[Block]:
    hardest = [
        [
            str(problem.outcome.label),
            f"{verdicts['right']}/{verdicts.total()}",
            problem.solution,
            "".join(f"{answer[:40]} ({times})" for answer, times in wrong.most_common(1)),
        ]
        for problem, verdicts, wrong in marked.hardest[:_MOST_SHOWN]
        if verdicts["right"] < verdicts.total()
    ]
    slips = [[slip.message, str(slip.times), str(len(slip.students)), listed(slip.problems)] for slip in marked.slips]
    return [
        Table([tr("Hardest problems"), tr("Right"), tr("Answer"), tr("Commonest wrong answer")], hardest, "lr"),
        Table([tr("Commonest slips"), tr("Made"), tr("Students"), tr("Problems")], slips[:_MOST_SHOWN], "lrr"),
    ]


def _to_look_at(student: Student) -> Iterator[str]:
    """What only a person can settle."""
    if student.fault:
        yield str(student.fault)
    for each in student.marks:
        if each.mark.fault:
            shown = f"{each.mark.answer[:60]}: " if each.mark.verdict == "unreadable" else ""
            yield f"{each.place}: " + _labelled(each, f"{shown}{each.mark.fault}")
    yield from student.notes


def class_ending(marked: MarkedClass) -> list[Block]:
    """What a teacher must see, whatever the format."""
    read = [student for student in marked.students if not student.fault]
    parts = [
        tr("Students: {count}", count=len(read)),
        tr("{right} of {count} right", right=sum(each.right for each in read), count=sum(each.of for each in read)),
    ]
    if unread := len(marked.students) - len(read):
        parts.append(tr("files that could not be read: {count}", count=unread))
    doubts = [line for student in marked.students for line in _to_look_at(student)]
    return [Text([tr("To look at")] if doubts else [], "strong"), Text(doubts), Text([tr("; ").join(parts)], "strong")]


def classroom(marked: MarkedClass, columns: int | None) -> list[Block]:
    """One student gets each wrong answer explained, in place of what the class found hard."""
    first, *others = marked.students
    wrong = (block for each in first.marks if each.mark.verdict == "wrong" for block in _wrong(each))
    middle = _found_hard(marked) if others else wrong
    return [*_grid(marked.labels, marked.students, columns), *middle, *class_ending(marked)]


def class_records(marked: MarkedClass, by: str) -> list[Record]:
    parts = marked.students if by == "student" else marked.hardest if by == "problem" else marked.slips
    return [each.to_dict() for each in parts]


def class_rows(marked: MarkedClass, by: str) -> Iterator[Sequence[object]]:
    if by == "problem":
        records = class_records(marked, by)
        yield from [[*records[0]], *([*record.values()] for record in records)]
    elif by == "slip":
        yield CommonSlip._fields
        for slip in marked.slips:
            yield [slip.id, slip.message, slip.times, "; ".join(slip.students), "; ".join(slip.problems)]
    else:
        yield ["student", "right", "of", *marked.labels, "slips", "file_error"]
        for student in marked.students:
            verdicts: list[str] = [each.mark.verdict for each in student.marks] or [""] * student.of
            slips = " ".join(cause.id for each in student.marks for cause in each.mark.causes[:1])
            right, fault = (None, str(student.fault)) if student.fault else (student.right, None)  # and not 0
            yield [student.name, right, student.of, *verdicts, slips, fault]
