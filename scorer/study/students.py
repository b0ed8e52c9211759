"""Find each problem's answer in a student's file, and mark it."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorer.inputs.headings import gives_defaults
from scorer.inputs.sources import Numbered, Row
from scorer.model.errors import FileError, HandError
from scorer.study.answer_tables import as_numbered_answers
from scorer.study.answers import is_blank
from scorer.study.homework import with_arrow
from scorer.study.labels import Line, labelled
from scorer.study.marking import Mark
from scorer.study.problem_sheet import Problem, has_tiles
from scorer.text.language import tr


class Work(NamedTuple):
    """One student's, on one problem."""

    problem: Problem
    line: Line | None
    given: str
    mark: Mark


class Student(NamedTuple):
    name: str
    file: str
    work: Sequence[Work] = ()  # in the sheet's order
    notes: Sequence[str] = ()
    fault: FileError | None = None  # the file could not be read

    @property
    def right(self) -> int:
        return sum(each.mark.verdict == "right" for each in self.work)


class _Pairing:
    """Takes a file's lines in order, and gives each to its problem."""

    def __init__(self, problems: Sequence[Problem], has_labels: bool) -> None:
        self._problems, self._has_labels = problems, has_labels
        self.lines: list[list[Line]] = [[] for _ in problems]
        self.left_out: list[Line] = []
        self.in_order = 0  # how many were placed by their order alone
        self._last = -1
        self._end = 0  # the line at which its answer has ended so far

    def _next_first(self) -> list[int]:
        """A sheet's numbers may start again in each part."""
        return [*range(self._last + 1, len(self._problems)), *range(self._last + 1)]

    def _copied(self, line: Line, places: Sequence[int]) -> int | None:
        before, arrow, _ = with_arrow(line.body).partition("=>")
        if before.strip() and (has_tiles(before) or not (line.label or self._has_labels)):
            for place in places:
                problem = self._problems[place]
                is_sure = arrow or has_tiles(before) or line.body == problem.text
                if is_sure and problem.is_copied_in(before.strip(" ,")):
                    return place
        return None

    def _is_an_answer(self, line: Line, place: int) -> bool:
        problem = self._problems[min(place, len(self._problems) - 1)]
        return problem.attempt(line.body).mark.verdict != "unreadable"

    def take(self, line: Line) -> None:
        order = self._next_first()
        numbered = [place for place in order if self._problems[place].key == line.label]
        place = self._copied(line, numbered + [each for each in order if not self.lines[each]])
        place = numbered[0] if place is None and numbered else place
        if place is None and not line.label:
            if self._continues(line):
                return
            if not self._has_labels and (line.body[0].isdigit() or self._is_an_answer(line, self._last + 1)):
                place = self._last + 1 if self._last + 1 < len(self._problems) else None
                self.in_order += 1
        if place is not None:
            self.lines[place].append(line)
            self._last, self._end = place, line.number
        elif line.label or self._is_an_answer(line, max(self._last, 0)) or (self._end and _has_a_digit(line.body)):
            self.left_out += [line] * (not is_blank(line.body))

    def _continues(self, line: Line) -> bool:
        """An answer may stand under its problem, or run on to the next line."""
        if self._last < 0 or has_tiles(line.body) or is_blank(line.body):
            return False
        problem, above = self._problems[self._last], self.lines[self._last][-1]
        so_far = problem.attempt(above.body)
        is_open = not so_far.given and (self._has_labels or not is_blank(above.body))
        runs_on = self._has_labels and line.number == self._end + 1
        if not ((is_open or runs_on) and (line.body.startswith("=>") or self._is_an_answer(line, self._last))):
            return False
        start, arrow, answer = with_arrow(f"_ {line.body}").partition("=>")
        answer = answer if arrow and start == "_ " else line.body  # less `=>` or `Answer:`
        joint = ", " if so_far.given else " " if "=>" in with_arrow(above.body) or not above.body else " => "
        self.lines[self._last][-1] = above._replace(body=(above.body.rstrip(" _?") + joint + answer).strip())
        self._end = line.number
        return True


def _has_a_digit(text: str) -> bool:
    return any(map(str.isdigit, text))


def _work(problem: Problem, lines: list[Line]) -> Work:
    tried = [Work(problem, line, *problem.attempt(line.body)) for line in lines]
    tried = [each for each in tried if each.mark.verdict != "blank"] or tried
    if not tried:
        return Work(problem, None, *problem.marked(""))
    last = tried[-1]
    fault = last.line.text.fault if last.line and isinstance(last.line.text, Row) else None
    if len({each.mark.verdict for each in tried}) > 1:
        numbers = tr(", ").join(str(each.line.number) for each in tried if each.line)
        fault = HandError("conflict", tr("It is answered more than once, on lines {lines}. Keep one.", lines=numbers))
    return last._replace(mark=Mark("unreadable", problem.outcome, fault=fault)) if fault else last


def _notes(file: str, pairing: _Pairing, problems: int) -> Iterator[str]:
    for line in pairing.left_out:
        yield f"{file}:{line.number}: " + tr(
            "not marked, as it is under no problem: {text}", text=line.text.strip()[:60]
        )
    if pairing.in_order and sum(map(len, pairing.lines)) + len(pairing.left_out) != problems:
        yield tr("{file}: the answers have no numbers, and are not one for each problem. Taken in order.", file=file)


def marked_student(
    name: str, file: str, lines: list[Numbered], problems: Sequence[Problem], sheet: set[str]
) -> Student:
    """`sheet` has the lines of the sheet that are not problems, which the student may have kept."""
    own = [
        (number, text)
        for number, text in as_numbered_answers(lines)
        if text.strip() not in sheet and not (text.is_title if isinstance(text, Row) else gives_defaults(text))
    ]
    known = {problem.key for problem in problems}
    said = labelled(own, known)
    pairing = _Pairing(problems, any(line.label in known for line in said))
    for line in said:
        pairing.take(line)
    work = [_work(problem, found) for problem, found in zip(problems, pairing.lines, strict=True)]
    return Student(name, file, work, [*_notes(file, pairing, len(problems))])
