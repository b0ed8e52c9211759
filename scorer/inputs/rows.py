"""Write a table's rows as notation. Each cell gives what its column says and nothing else, or its row is refused."""

import re
import warnings
from collections.abc import Iterable, Sequence
from functools import lru_cache

from scorer.inputs.columns import ANSWER, BLANKS, HAND, WIN_TILE, Given, WordColumn, column_fault, meaning_of, near_miss
from scorer.inputs.files.cells import Record, names_hands
from scorer.inputs.headings import gives_defaults, is_heading
from scorer.inputs.sources import Numbered, Row, refused_row, shortened, title_row
from scorer.inputs.win_tile import with_win_tile
from scorer.model.errors import HandError
from scorer.notation.characters import check_length, is_too_long, plain
from scorer.notation.parser import terminal
from scorer.text.language import tr

_RULE = re.compile("[-:= ]*")  # as under a Markdown table's header
_TOTAL = re.compile(r"(?i)((grand |sub)?totals?|sum|[合总總総小][计計])[:：]?")
_LONGEST_LABEL = 7
_MOST_COLUMNS_LOOKED_OVER = 100  # for near misses, which is slow


def _distinct(names: Iterable[str]) -> list[str]:
    """A column with no name gets its number, and a repeated one has that added."""
    found: dict[str, None] = {}
    for number, name in enumerate(names, 1):
        name = name or f"column {number}"
        while name in found:
            name = f"{name} {number}"
        found[name] = None
    return [*found]


@lru_cache(maxsize=256)
def _one_tile(cell: str) -> str:
    tile = plain(cell).strip(" +")
    if not terminal("WINNING").fullmatch("+" + tile):
        raise HandError("syntax", tr("It takes one tile, such as 5m, not `{text}`.", text=cell[:40]))
    return tile


class Header:
    def __init__(self, cells: Sequence[str], separator: str, is_ragged: bool = False) -> None:
        """`is_ragged` is for a workbook, where a cell beyond the header cannot be half of another."""
        self._cells = cells = [cell.strip() for cell in cells]
        self._is_ragged = is_ragged
        self._names = names = _distinct(" ".join(cell.split()) for cell in cells)
        meanings = [HAND if names_hands(cell) else meaning_of(cell) for cell in cells]
        self._fault = _repeated(names, meanings)
        self._hand, self._win_tile, self._answer = (
            meanings.index(each) if each in meanings else None for each in (HAND, WIN_TILE, ANSWER)
        )
        self._words = [
            (at, WordColumn(names[at], meaning, separator))
            for at, meaning in enumerate(meanings)
            if meaning and meaning not in (HAND, WIN_TILE, ANSWER)
        ]
        self._passed = [(names[at], at, bool(cells[at])) for at, meaning in enumerate(meanings) if not meaning]
        self._used = [(names[at], at) for at, meaning in enumerate(meanings) if meaning]
        self._has_label = not meanings[0]
        self.passed = tuple(name for name, _, _ in self._passed)
        for name in self.passed[:_MOST_COLUMNS_LOOKED_OVER]:
            if word := near_miss(name):
                message = tr(
                    "The column `{column}` is not scored. To score it, name it `{word}`.", column=name, word=word
                )
                warnings.warn(message, stacklevel=1)

    def rows(self, records: Iterable[Record]) -> list[Numbered]:
        return [(each.number, row) for each in records if (row := self._row(each)) is not None]

    def _row(self, record: Record) -> Row | None:
        cells, width = [cell.strip() for cell in record.cells], len(self._names)
        cells += [""] * (width - len(cells))
        if _RULE.fullmatch("".join(cells)) or cells == self._cells:
            return None
        try:
            if fault := record.fault or self._fault:
                raise fault.with_traceback(None)
            if len(cells) > width and any(cells[width:]) and not self._is_ragged:
                message = tr(
                    "The row has more cells than the header. Put quotes round a cell that holds the separator."
                )
                raise HandError("syntax", message)
            row = self._notation(cells)
        except HandError as fault:
            text = " ".join(filter(None, cells))
            row = refused_row(shortened(text) if is_too_long(text) else text, fault)
        row.columns = columns = {name: cells[at] for name, at, is_named in self._passed if is_named or cells[at]}
        if len(cells) > width:
            columns |= {f"column {at}": cell for at, cell in enumerate(cells[width:], width + 1) if cell}
        used = {name: cells[at] for name, at in self._used}
        row.used = used | {self._names[at]: word.group(cells[at]) for at, word in self._words}
        if self._has_label and cells[0].isdecimal() and len(cells[0]) <= _LONGEST_LABEL:
            row.label = cells[0]
        return row

    def _notation(self, cells: list[str]) -> Row:
        hand, _, comment = plain(cells[self._hand or 0]).partition("#")
        hand, arrow, answer = hand.partition("=>")
        hand = hand.strip(" ,;")
        if not hand[:1].isdigit():
            if _TOTAL.fullmatch(hand or next(filter(None, cells))):  # its sums of han and fu would score
                return title_row(" ".join(filter(None, cells)))
            self._check_is_a_row(hand, cells)
        given = [(at, word.given(cells[at])) for at, word in self._words if cells[at]]
        words = " ".join([each.word for _, each in given if each.word])
        if self._answer is not None and cells[self._answer]:
            arrow, answer = "=>", self._checked_answer(plain(cells[self._answer]), answer)
        stated = next((at for at, each in given if each.states_value), None)
        if not hand and stated is None:
            return self._without_hand(cells, [each for _, each in given], answer)
        if stated is not None and terminal("TILES").match(hand):
            message = tr("Give either the tiles or a stated value, not both.")
            raise column_fault(self._names[stated], HandError("conflict", message))
        if self._win_tile is not None and cells[self._win_tile] not in BLANKS:
            try:
                hand = with_win_tile(hand, _one_tile(cells[self._win_tile]))
            except HandError as fault:
                raise column_fault(self._names[self._win_tile], fault) from None
        # The comma keeps a dangling `dora:` or `2` from taking the next word for its own.
        text = f"{hand}{',' * (hand[-1:] in '0123456789:=@+')} {words}" if hand and words else hand or words
        text += f" => {answer.strip()}" * bool(arrow) + f" #{comment}" * bool(comment)
        check_length(text)
        row = Row(text)
        if denied := [word for _, each in given for word in each.denied]:
            row.denied = denied
        if cells.count("") == len(cells) - 1:
            row.may_be_title = not (words or arrow)
        return row

    def _check_is_a_row(self, hand: str, cells: list[str]) -> None:
        if terminal("SET").match(hand) and gives_defaults(hand):
            raise HandError("syntax", tr("A `set` line goes above the header. Or give each word a column."))
        if names_hands(hand) and cells.count("") < len(cells) - 1:
            self._fault = HandError("syntax", tr("This is under a second header. Put each table in its own file."))
            raise self._fault

    def _checked_answer(self, answer: str, in_hand: str) -> str:
        if in_hand.strip() or answer.startswith("#"):  # #N/A would be a comment
            both = f"{in_hand} {answer}".strip()[:80]
            fault = HandError("syntax", tr("It takes one value, not `{text}`.", text=both))
            raise column_fault(self._names[self._answer or 0], fault)
        return answer

    def _without_hand(self, cells: list[str], given: list[Given], answer: str) -> Row:
        """`Week 2` is skipped, but not a hand in the wrong column."""
        text = " ".join(filter(None, cells))
        check_length(text)
        has_words = answer or any(each.word and not each.denied for each in given)
        if has_words or not is_heading(text):
            raise HandError("tile-count", tr("The column `{column}` is empty.", column=self._names[self._hand or 0]))
        return title_row(text)


def _repeated(names: Sequence[str], meanings: Sequence[str | None]) -> HandError | None:
    for meaning in (HAND, WIN_TILE, ANSWER):
        if len(alike := [name for name, each in zip(names, meanings, strict=True) if each == meaning]) > 1:
            message = tr("The columns `{one}` and `{other}` mean the same. Rename one.", one=alike[0], other=alike[1])
            return HandError("conflict", message)
    return None
