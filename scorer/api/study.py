"""The door for learners and teachers: marking, drills and charts, in the language in force."""

import os
import random
from collections.abc import Mapping, Sequence
from itertools import islice

from scorer.api.hands import why_in
from scorer.inputs.files.folders import handed_in
from scorer.inputs.files.reading import byte_blocks, display_name, lines_in
from scorer.inputs.files.saving import already_exists, create
from scorer.inputs.house import load_rules
from scorer.inputs.tables import TableReader
from scorer.model.advice import Why
from scorer.model.errors import FileError
from scorer.model.rows import Numbered, Row, place_of
from scorer.model.study import Drill, Homework, MarkedClass, MarkedLine, Move, PaymentTable, Student, Turn
from scorer.rules.ruleset import RuleSet
from scorer.scoring.reader import Reader, split_label
from scorer.study.chart import payment_table
from scorer.study.homework import answer_key as answer_key
from scorer.study.homework import house_words, marked_homework, marked_line
from scorer.study.practice import Practice, topic_title
from scorer.study.problems import exercise, problems, question_on, topic_named, topics
from scorer.study.students import ProblemSheet
from scorer.text.language import local_name, tr

_MOST_LINES = 2000  # in a class's sheet, or a student's file


class Tutor:
    def __init__(self, rules: str | RuleSet, options: Mapping[str, object] = {}) -> None:
        """`rules` is a rule set, its name, or the path of a house-rules file."""
        self._reader = Reader(load_rules(rules) if isinstance(rules, str) else rules, options)

    def check(self, line: str, answer: str | None = None) -> MarkedLine:
        """One problem. Its answer is given apart, or else after `=>`."""
        return marked_line(self._reader, line, answer)

    def homework(self, path: str, encoding: str | None = None) -> Homework:
        return marked_homework(self._reader, display_name(path), _lines_of(path, encoding))

    def marked_class(self, sheet: str, paths: Sequence[str], encoding: str | None = None) -> MarkedClass:
        """`paths` are the students' files, or folders of them."""
        stem, ending = os.path.splitext(sheet)
        if ending.lower() in (".html", ".htm"):
            message = tr(
                "{path} is for printing. Repeat the drill with the same --seed and a .txt name, and mark against that.",
                path=sheet,
            )
            raise FileError(message)
        advice = tr("Mend the sheet first: `scorer check {file}`.", file=display_name(sheet))
        given = ProblemSheet(self._reader, display_name(sheet), _lines_of(sheet, encoding, _MOST_LINES), advice)
        students = []
        for name, path in handed_in(paths, [sheet, f"{stem}-key{ending}", stem.removesuffix("-key") + ending]):
            try:
                students.append(given.student(name, display_name(path), _lines_of(path, encoding, _MOST_LINES)))
            except FileError as fault:
                students.append(Student(name, display_name(path), len(given.problems), fault=fault))
        if not students:
            raise FileError(tr("{path}: there are no files to mark.", path=paths[0]))
        return given.marked_class(students)

    def drill(self, count: int, seed: int | None = None, topic: str | None = None, level: int | None = None) -> Drill:
        """A `level` counts from 1."""
        rules = self._reader.rules
        rules.require_hands()
        seed = random.randrange(1_000_000) if seed is None else seed
        topic = topic_named(rules, topic) if topic else None
        dealt = enumerate(islice(problems(rules, seed, topic, level), count), 1)
        exercises = (exercise(rules, number, each) for number, each in dealt)
        title = local_name(rules.preset.names)
        return Drill(rules.name, title, seed, question_on(rules, topic), exercises)

    def topics(self) -> dict[str, str]:
        """What a drill may be on: titles by topic, the general ones before the patterns."""
        rules = self._reader.rules
        general, patterns = topics(rules)
        return {topic: topic_title(rules, topic) for topic in (*general, *(each.id for each in patterns))}

    def first_turn(
        self, count: int, seed: int | None = None, topic: str | None = None, level: int | None = None
    ) -> Turn:
        """Of a drill that asks the problems of `drill` one at a time."""
        rules = self._reader.rules
        seed = self.drill(count, seed, topic, level).seed
        return Practice(rules, seed, count, topic_named(rules, topic) if topic else None, level).turn()

    def turn(self, state: str, move: Move | None = None, answer: str = "") -> Turn:
        """`state` is that of the turn before. With no move, it is that turn again."""
        practice = Practice.resumed(self._reader.rules, state)
        return practice.after(move, answer) if move else practice.turn()

    def sheet(self, text: str, name: str = "sheet") -> ProblemSheet:
        """A pasted sheet, for its `exercises`, their `marks`, and the answers as they are `handed_in`."""
        return ProblemSheet(self._reader, name, _lines_of(name, most=_MOST_LINES, data=text.encode()))

    def why(self, pattern: str, line: str) -> Why:
        return why_in(self._reader, pattern, line)

    def house_words(self) -> list[str]:
        """How the rules differ from their rule set, as words of a sheet's `set` line."""
        return house_words(self._reader.rules)

    def chart(self) -> list[PaymentTable]:
        rules = self._reader.rules
        rules.require_hands()
        return [payment_table(rules, chart) for chart in rules.teaching.charts]


def _lines_of(
    path: str, encoding: str | None = None, most: int | None = None, data: bytes | None = None
) -> list[Numbered]:
    """As notation. `data` is that of a file which a page was sent."""
    blocks = byte_blocks(path) if data is None else iter([data])
    try:
        lines = list(islice(lines_in(path, blocks, encoding), most and most + 1))
    except ModuleNotFoundError:  # the app is built without the reader of workbooks
        raise FileError(tr("{path}: the app opens no workbooks. Save it as CSV or text.", path=path)) from None
    if most and len(lines) > most:
        raise FileError(tr("{path}: homework may have at most {limit:,} lines.", path=path, limit=most))
    return TableReader().notation([*enumerate(lines, 1)], is_last=True)


def sheet_text(name: str, data: bytes) -> str:
    """A file in any encoding, a table or a workbook, as lines of notation."""
    text = []
    for number, line in _lines_of(name, data=data):
        if not isinstance(line, Row):
            text.append(line)
        elif line.fault:
            raise FileError(f"{place_of(name, number, line)}: {line.fault}")
        elif line.is_title:
            text.append(f"# {line}")
        else:
            text.append(f"{line.label}. {line}" if line.label and not split_label(line)[0] else line)
    return "\n".join(text)


def write_new(texts: Mapping[str, str]) -> None:
    """By path. If any is taken, none is written."""
    for path in filter(os.path.lexists, texts):
        raise already_exists(path)
    for path, text in texts.items():
        create(path, text.encode())
