"""Fill answers into a learner's file, leaving the rest of it as it was typed."""

import re
from collections.abc import Mapping

from scorer.inputs.sources import Row
from scorer.inputs.tables import Sheet
from scorer.model.errors import FileError
from scorer.notation.characters import MAX_LINE_BYTES, column_in, plain
from scorer.study.homework import with_arrow
from scorer.text.language import tr
from scorer.text.safe import visible


def with_answer(text: str, answer: str) -> str:
    """A line that has no answer, with this one put in before any comment, closing quote or spare commas."""
    text = with_arrow(text)
    hand, arrow, room = plain(text).partition("#")[0].partition("=>")
    start = len(hand) + len(arrow) if arrow else len(hand.rstrip(" ,;"))
    end = start + len(room.rstrip(" ,;"))
    before, after = text[: column_in(text, start + 1) - 1], text[column_in(text, end + 1) - 1 :]
    return f"{before}{'' if arrow else ' =>'} {answer}{' ' * after.startswith(('#', '＃'))}{after}"


def _harmless(line: str) -> str:
    """Control characters are spelt out, but for those that only lay out a page."""
    return re.sub(r"[^\t\f]+", lambda run: visible(run[0]), line)


def _kept(line: str) -> str:
    """The cells of a title or of a refused row are no notation, and must not be read as that."""
    return f"# {line}" if isinstance(line, Row) and (line.fault or line.is_title) else line


def answer_key(file: str, lines: list[str], answers: Mapping[int, str]) -> str:
    """`answers` go by line number. A file that was not read whole is refused, as its copy would lose text.

    A table's key is its rows as notation.
    """
    numbered = Sheet().notation(list(enumerate(lines, 1)), is_last=True)
    for number, line in numbered:
        if "\ufffd" in line:
            problem = tr("This line is in no encoding that is recognised. Name its encoding with --encoding.")
            raise FileError(f"{file}:{number}: {problem}")
        if len(line) > MAX_LINE_BYTES:
            problem = tr("The line is longer than {limit:,} bytes. Write one hand a line.", limit=MAX_LINE_BYTES)
            raise FileError(f"{file}:{number}: {problem}")
    filled = (with_answer(line, answers[number]) if number in answers else _kept(line) for number, line in numbered)
    return "".join(_harmless(line) + "\n" for line in filled)
