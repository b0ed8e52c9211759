"""The rows of a table as cells. A quoted cell may hold separators and line ends."""

import csv
import re
from collections import deque
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from scorer.model.errors import HandError
from scorer.text.language import tr

MAX_ROW_CHARACTERS = 65_536
HEADER_WITHIN = 100  # lines
HAND_COLUMN = re.compile("hand|tiles|手牌|ｈａｎｄ|ｔｉｌｅｓ", re.IGNORECASE)

_MOST_LINES_IN_A_ROW = 500
_QUOTED = '(?:[^"]|"")*+'


class Cells(str):
    """A workbook's row: a line that is already split."""

    cells: list[str]
    file: str
    sheet: str

    def __new__(cls, cells: list[str], file: str, sheet: str) -> "Cells":
        line = super().__new__(cls, "\t".join(cells).rstrip("\t"))
        line.cells, line.file, line.sheet = cells, file, sheet
        return line

    def __reduce__(self) -> tuple[object, ...]:
        return Cells, (self.cells, self.file, self.sheet)


class NoValue(str):
    """A workbook's cell that holds an error, or a formula that was never run."""


class Record(NamedTuple):
    number: int  # of its first line
    cells: list[str]
    fault: HandError | None = None


def names_hands(cell: str) -> bool:
    return bool(HAND_COLUMN.fullmatch(cell.strip().strip("\ufeff\u200b:：*")))


def _too_long(number: int, text: str) -> Record:
    message = tr("The row is longer than {limit:,} characters. Shorten its cells.", limit=MAX_ROW_CHARACTERS)
    return Record(number, [text[:80] + "..."], HandError("too-large", message))


class Splitter:
    """Takes lines as they come. `csv.reader` alone would let one stray quote swallow the rows below it."""

    def __init__(self, separator: str) -> None:
        self.separator = separator
        mark = re.escape(separator)
        self._opens = re.compile(f'(?:(?: *"{_QUOTED}"|(?! *"))[^{mark}]*+{mark})*+ *"{_QUOTED}').fullmatch
        self._goes_on = re.compile(f'{_QUOTED}(?:$|" *(?:{mark}|$))').match
        self._held: list[tuple[int, str]] = []  # the lines of a row whose quote is still open
        self._held_size = 0

    def records(self, lines: Iterable[tuple[int, str]], is_last: bool = False) -> Iterator[Record]:
        waiting = deque(lines)
        while waiting or (is_last and self._held):
            if self._held:
                yield from self._continued(waiting)
                continue
            number, text = waiting.popleft()
            if len(text) > MAX_ROW_CHARACTERS:
                yield _too_long(number, text)
            elif isinstance(text, Cells):
                yield Record(number, text.cells)
            elif '"' not in text:
                yield Record(number, text.split(self.separator))
            elif self._opens(text):
                self._held, self._held_size = [(number, text)], len(text)
            else:
                yield Record(number, self._split(text))

    def _continued(self, waiting: deque[tuple[int, str]]) -> Iterator[Record]:
        held, (number, first) = self._held, self._held[0]
        has_room = waiting and self._held_size + len(waiting[0][1]) < MAX_ROW_CHARACTERS
        if has_room and len(held) < _MOST_LINES_IN_A_ROW and self._goes_on(line := waiting[0][1]):
            held.append(waiting.popleft())
            self._held_size += len(line) + 1
            if not self._opens('"' + line):
                self._held = []
                yield Record(number, self._split("\n".join(text for _, text in held)))
        else:
            self._held = []
            waiting.extendleft(reversed(held[1:]))
            message = tr("A quote in this row is never closed. Close it, or take it out.")
            yield Record(number, [first], HandError("syntax", message))

    def _split(self, text: str) -> list[str]:
        return next(csv.reader([text], delimiter=self.separator, skipinitialspace=True))
