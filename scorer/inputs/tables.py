"""Tell a table from a file of hands, by a header near its top."""

import re
from typing import TYPE_CHECKING

from scorer.inputs.files.cells import HAND_COLUMN, HEADER_WITHIN, Cells, Record, Splitter, names_hands
from scorer.inputs.headings import fields_of, gives_defaults
from scorer.inputs.sources import Numbered, shortened, title_row
from scorer.model.errors import HandError
from scorer.notation.characters import is_too_long, plain
from scorer.notation.parser import terminal
from scorer.regions.registry import is_known_word
from scorer.scoring.reader import parse_line

if TYPE_CHECKING:
    from scorer.inputs.rows import Header

_SEPARATORS = "\t,;|，；"
_NAMED_SEPARATOR = re.compile(r'(?i)"?sep=([^"\w ])"?[,;\t ]*')  # Excel's first line
_COMMENT = re.compile(r" *# +[^ ,;|]")  # but `#,hand` has a column of numbers
_PADDING = ' "' + _SEPARATORS
_MOST_TILES_IN_A_TITLE = 4


class Sheet:
    """Takes a file's lines as they come, and gives notation: the same lines, or a `Row` for each row of a table."""

    def __init__(self) -> None:
        self._top: list[Numbered] | None = []  # None once it is known which the file is
        self._table: tuple[Splitter, Header] | None = None

    @property
    def columns(self) -> tuple[str, ...]:
        return self._table[1].passed if self._table else ()

    def notation(self, lines: list[Numbered], is_last: bool = False) -> list[Numbered]:
        if self._table:
            splitter, header = self._table
            return header.rows(splitter.records(lines, is_last))
        if self._top is None or not lines:
            return lines
        top = (self._top + lines)[:HEADER_WITHIN]
        self._top = top if len(top) < HEADER_WITHIN else None
        if not (found := _header_in(top)):
            return lines
        from scorer.inputs.rows import Header  # a file of hands never waits for it

        separator, (start, names, _) = found
        self._top = None
        self._table = splitter, header = Splitter(separator), Header(names, separator, isinstance(top[0][1], Cells))
        above = [(number, kept) for number, text in lines if number < start and (kept := _above_header(text))]
        below = [each for each in top if start <= each[0] < lines[0][0]] + [each for each in lines if each[0] >= start]
        return above + header.rows(splitter.records(below, is_last))


def _header_in(top: list[Numbered]) -> tuple[str, Record] | None:
    if not HAND_COLUMN.search("\n".join(text for _, text in top)):
        return None
    named = next(filter(None, (_NAMED_SEPARATOR.fullmatch(text) for _, text in top)), None)
    texts = dict(top)
    found = [
        (separator, record)
        for separator in (named[1] if named else _SEPARATORS)
        for record in Splitter(separator).records(top, is_last=True)
        if any(map(names_hands, record.cells))
        and not _COMMENT.match(texts[record.number])
        # `Hand` alone heads a file of hands as well as it does a table.
        and (len(record.cells) > 1 or named or isinstance(texts[record.number], Cells))
    ]
    if not found:
        return None
    separator, header = min(found, key=lambda each: (each[1].number, -len(each[1].cells)))
    if isinstance(texts[header.number], Cells):
        return separator, header
    below = [text for number, text in top if number > header.number and text.strip()]
    # `Tiles, melds and waits` is a title.
    is_prose = f"{separator} " in texts[header.number] and below and separator not in below[0] and _is_hand(below[0])
    if is_prose or any(_is_hand(text) for number, text in top if number < header.number):
        return None
    return separator, header


def _is_hand(text: str) -> bool:
    """Plainly one. A title may well be `Riichi` or `Mangan practice`."""
    if is_too_long(text) or gives_defaults(text):
        return False
    try:
        line = parse_line(text)
    except HandError:
        return False
    fields = [word for word, _ in line.each_word()]
    states_value = bool(terminal("COUNT").search(plain(text))) or len(fields) > 1
    return len(line.tiles) > _MOST_TILES_IN_A_TITLE or (states_value and all(map(is_known_word, fields)))


def _above_header(text: str) -> str | None:
    """A `set` line holds for the rows. Anything else is a title."""
    if is_too_long(text):
        return title_row(shortened(text))
    if _NAMED_SEPARATOR.fullmatch(text) or not fields_of(text := text.strip(_PADDING)):
        return None
    return text if gives_defaults(text) else title_row(text)
