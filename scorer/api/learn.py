"""The tutor for a page, which finds its own rules and has no file but the text that it was sent."""

from collections.abc import Sequence

from scorer.api.study import Tutor
from scorer.inputs.entries import one_hand
from scorer.inputs.files.reading import lines_in
from scorer.inputs.headings import gives_defaults
from scorer.inputs.tables import TableReader
from scorer.model.advice import Why
from scorer.model.errors import FileError
from scorer.model.rows import Row, place_of
from scorer.scoring.reader import split_label
from scorer.scoring.why import why
from scorer.study.glossary import pattern_named
from scorer.study.homework import homework_entries
from scorer.study.students import ProblemSheet
from scorer.text.language import tr


class PageTutor(Tutor):
    def why(self, pattern: str, line: str) -> Why:
        said = one_hand(self._reader, line)
        return why(said.rules, pattern_named(said.rules, pattern), said.hand, line)

    def answers_in(self, text: str) -> list[str]:
        """What already stands after each problem's arrow, as in a file that was saved half done."""
        entries = homework_entries(self._reader, [*enumerate(text.splitlines(), 1)])
        return [(each.answer or "").strip(" ,_?") for each in entries if each.content]


def as_handed_in(text: str, sheet: ProblemSheet, answers: Sequence[str]) -> str:
    """With the sheet's `set` lines, so that the file opens again under the same rules."""
    lines = {number: line + "\n" for number, line in enumerate(text.splitlines(), 1) if gives_defaults(line)}
    numbers = (each.solved.outcome.line for each in sheet.problems)
    lines.update(zip(numbers, sheet.handed_in(answers).splitlines(keepends=True), strict=True))
    return "".join(lines[number] for number in sorted(lines))


def sheet_text(name: str, data: bytes) -> str:
    """A file in any encoding, a table or a workbook, as lines of notation."""
    try:
        lines = [line for block, _ in lines_in(name, iter([data]), None) for line in block]
    except ModuleNotFoundError:  # the app is built without the reader of workbooks
        raise FileError(tr("{path}: the app opens no workbooks. Save it as CSV or text.", path=name)) from None
    text = []
    for number, line in TableReader().notation([*enumerate(lines, 1)], is_last=True):
        if not isinstance(line, Row):
            text.append(line)
        elif line.fault:
            raise FileError(f"{place_of(name, number, line)}: {line.fault}")
        elif line.is_title:
            text.append(f"# {line}")
        else:
            text.append(f"{line.label}. {line}" if line.label and not split_label(line)[0] else line)
    return "\n".join(text)
