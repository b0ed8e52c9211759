"""What a class found hard."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from scorer.study.marking import Verdict
from scorer.study.problem_sheet import Problem
from scorer.study.students import Student


class Tally(NamedTuple):
    problem: Problem
    verdicts: Counter[Verdict]
    wrong_answers: list[tuple[str, int]]  # the commonest first


class CommonSlip(NamedTuple):
    id: str
    message: str
    times: int
    students: list[str]
    problems: list[str]  # their labels


def hardest_first(problems: Sequence[Problem], students: Sequence[Student]) -> list[Tally]:
    """A file that could not be read counts for nothing."""
    tallies = []
    for place, problem in enumerate(problems):
        work = [student.work[place] for student in students if student.work]
        wrong = Counter(each.given for each in work if each.mark.verdict == "wrong")
        tallies.append(Tally(problem, Counter(each.mark.verdict for each in work), wrong.most_common()))
    return sorted(tallies, key=lambda tally: tally.verdicts["right"])


def commonest_slips(problems: Sequence[Problem], students: Sequence[Student]) -> list[CommonSlip]:
    """Each wrong answer counts once, for its likeliest slip."""
    made: dict[tuple[str, str], list[tuple[str, Problem]]] = {}
    for student in students:
        for work in student.work:
            for cause in work.mark.causes[:1]:
                made.setdefault((cause.id, cause.message), []).append((student.name, work.problem))
    found = []
    for (id, message), times in made.items():
        names, where = zip(*times, strict=True)
        labels = [problem.label for problem in problems if problem in where]
        found.append(CommonSlip(id, message, len(times), [*dict.fromkeys(names)], labels))
    return sorted(found, key=lambda slip: -slip.times)
