"""Find a table's header, and write its rows as notation. A cell gives what its column says, or its row is refused."""

import re
import warnings
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, zip_longest

from scorer.inputs import columns
from scorer.inputs.columns import ANSWER, BLANKS, HAND, WIN_TILE, Given, column_fault, meaning_of
from scorer.inputs.files.cells import HAND_COLUMN, HEADER_WITHIN, Cells, NoValue, Record, Splitter, names_hands
from scorer.inputs.headings import fields_of, gives_defaults, is_heading
from scorer.model.errors import HandError
from scorer.model.rows import Numbered, Row
from scorer.model.tiles import FLOWERS, SWAPPED_PLANTS, mpsz
from scorer.notation.characters import check_length, is_too_long, plain, shortened
from scorer.notation.parser import terminal, tiles_of
from scorer.notation.values import yes_or_no
from scorer.regions.registry import is_known_word
from scorer.scoring.reader import parse_line
from scorer.text.language import tr

_SEPARATORS = "\t,;|，；"
_NAMED_SEPARATOR = re.compile(r'(?i)"?sep=([^"\w ])"?[,;\t ]*')  # Excel's first line
_COMMENT = re.compile(r" *# +[^ ,;|]")  # but `#,hand` has a column of numbers
_PADDING = ' "' + _SEPARATORS
_MOST_TILES_IN_A_TITLE = 4
_RULE = re.compile("[-:= ]*")  # as under a Markdown table's header
_TOTAL = re.compile(r"(?i)((grand |sub)?totals?|sum|[合总總総小][计計])[:：]?")
_LONGEST_LABEL = 7
_MOST_COLUMNS_LOOKED_OVER = 100  # for near misses, which is slow
_MELD = r"(?:[^ ,、:\[\]()]+: *)?(?:\[[^\]]*\]|\([^)]*\))"
_TILES_ALONE = re.compile(r"((?:[0-9]+[mpsz] ?)+)(?:[\[(][0-9mpsz+@ESWN]+[\])] ?)*")
_NO_RANKS = str.maketrans("", "", "mpsz ")


class TableReader:
    """Takes a file's lines as they come, and gives notation: the same lines, or a `Row` for each row of a table."""

    def __init__(self) -> None:
        self.columns: tuple[str, ...] = ()  # that pass through
        self._top: list[Numbered] | None = []  # None once it is known which the file is
        self._splitter: Splitter | None = None
        self._names: list[str] = []  # as the header's first row gives them
        self._start = 0  # the header's line
        self._table: _Table | None = None  # made once the next row has come, which may be more of it

    def notation(self, lines: list[Numbered], is_last: bool = False) -> list[Numbered]:
        if self._splitter:
            return self._rows(self._splitter, lines, is_last)
        if self._top is None or not lines:
            return lines
        if _sheet_of(lines[0]) != _sheet_of(lines[-1]):
            return self._of_several_sheets(lines)
        seen = self._top + lines
        self._top = seen if len(seen) < HEADER_WITHIN else None
        if not (found := _header_in(seen[:HEADER_WITHIN])):
            return lines
        separator, header = found
        self._splitter, self._start = Splitter(separator), header.number
        over = Splitter(separator).records([each for each in seen if each[0] == header.number - 1], is_last=True)
        pairs = zip_longest(header.cells, next((each.cells for each in over), []), fillvalue="")
        # A name may have been merged down into the header.
        self._names = [name or (upper if at and meaning_of(upper) else "") for at, (name, upper) in enumerate(pairs)]
        above = [(number, kept) for number, text in lines if number < header.number and (kept := _above_header(text))]
        return above + self._rows(self._splitter, [each for each in seen if each[0] >= header.number], is_last)

    def _rows(self, splitter: Splitter, lines: list[Numbered], is_last: bool) -> list[Numbered]:
        records = [each for each in splitter.records(lines, is_last) if each.number > self._start]
        if not self._table and (records or is_last):
            self._table = _Table(self._names, records[0].cells if records else [], splitter.separator)
            self.columns = self._table.passed
        return [(each.number, row) for each in records if self._table and (row := self._table.row(each)) is not None]

    def _of_several_sheets(self, lines: list[Numbered]) -> list[Numbered]:
        """Each is read as a file is. Their lines are numbered on from one to the next."""
        self._top, first = None, lines[0][1]
        assert isinstance(first, Cells)
        sheets = {name: (TableReader(), [text for _, text in group]) for name, group in groupby(lines, _sheet_of)}
        read = {name: sheet.notation([*enumerate(texts, 1)], is_last=True) for name, (sheet, texts) in sheets.items()}
        with_hands = [
            name for name, (sheet, texts) in sheets.items() if sheet._table or any(map(_is_hand, texts[:HEADER_WITHIN]))
        ]
        found: list[Numbered] = []
        before = 0
        for name, (sheet, texts) in sheets.items():
            if with_hands and name not in with_hands:
                message = tr("the sheet `{sheet}` is skipped: it has no column headed `hand`.", sheet=name)
                warnings.warn(f"{first.file}: {message}", stacklevel=1)
                continue
            for number, text in read[name]:
                if isinstance(text, Row) and len(with_hands) > 1:
                    text.place, text.columns = f"{name}:{number}", {"sheet": name, **text.columns}
                found.append((before + number, text))
            before += len(texts)
            if any(not isinstance(text, Row) and gives_defaults(text) for _, text in read[name]):
                found.append((before := before + 1, "set"))  # which ends with its sheet
            own = ("sheet", *sheet.columns) if len(with_hands) > 1 else sheet.columns
            self.columns = tuple(dict.fromkeys((*self.columns, *own)))
        return found


def _sheet_of(line: Numbered) -> str:
    return line[1].sheet if isinstance(line[1], Cells) else ""


def _two_rows_joined(upper: Sequence[str], lower: Sequence[str]) -> list[str] | None:
    """The names, if the row under the header is more of it, as `dora` and `honba` are under `bonus`."""
    pairs = [(top.strip(), under.strip()) for top, under in zip_longest(upper, lower, fillvalue="")]
    if any(under and not names_hands(under) for top, under in pairs if names_hands(top)):
        return None
    if any(under[:1].isdigit() or yes_or_no(under) is not None for top, under in pairs if under != top):
        return None
    names, group = [], ""
    for top, under in pairs:
        group = top or group
        choices = (f"{group} {under}", under, top) if under else (top,)
        names.append(next((each for each in choices if names_hands(each) or meaning_of(each)), under or top))
    is_merged = any(under and (under == top or not top) for top, under in pairs)
    return names if is_merged or any(meaning_of(under) for _, under in pairs[1:]) else None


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
    """A `set` line holds for the rows. A hand is scored, and anything else is a title."""
    if is_too_long(text):
        return _title_row(shortened(text))
    if _NAMED_SEPARATOR.fullmatch(text) or not fields_of(text := text.strip(_PADDING)):
        return None
    return text if gives_defaults(text) or _is_hand(text) else _title_row(text)


def _title_row(text: str) -> Row:
    row = Row(text)
    row.is_title = True
    return row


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


def _tidied(cells: Sequence[str], width: int) -> list[str]:
    return [cell.strip() for cell in cells] + [""] * (width - len(cells))


class _Table:
    def __init__(self, header: Sequence[str], next_row: Sequence[str], separator: str) -> None:
        joined = _two_rows_joined(header, next_row)
        cells = [cell.strip() for cell in joined or header]
        self._own_rows = [_tidied(row, len(cells)) for row in ([header, next_row] if joined else [header])]
        self._names = names = _distinct(" ".join(cell.split()) for cell in cells)
        meanings = [HAND if names_hands(cell) else meaning_of(cell) for cell in cells]
        self._fault = _repeated(names, meanings)
        self._hand, self._win_tile, self._answer = (
            meanings.index(each) if each in meanings else None for each in (HAND, WIN_TILE, ANSWER)
        )
        self._words = [
            (at, columns.WordColumn(names[at], meaning, separator))
            for at, meaning in enumerate(meanings)
            if meaning and meaning not in (HAND, WIN_TILE, ANSWER)
        ]
        self._passed = [(names[at], at, bool(cells[at])) for at, meaning in enumerate(meanings) if not meaning]
        self._used = [(names[at], at) for at, meaning in enumerate(meanings) if meaning]
        self._has_label = not meanings[0]
        self.passed = tuple(name for name, _, _ in self._passed)
        self._others: list[tuple[int, columns.OtherColumn]] = []
        for name, at, _ in self._passed:
            if columns.only_describes(name):
                continue
            if near := columns.near_miss(name) if at < _MOST_COLUMNS_LOOKED_OVER else None:
                message = tr(
                    "The column `{column}` is not scored. To score it, name it `{word}`.", column=name, word=near
                )
                warnings.warn(message, stacklevel=1)
            self._others.append((at, columns.OtherColumn(name, near, separator)))

    def row(self, record: Record) -> Row | None:
        cells = _tidied(record.cells, width := len(self._names))
        if _RULE.fullmatch("".join(cells)) or cells in self._own_rows:
            return None
        try:
            if fault := record.fault or self._fault:
                raise fault.with_traceback(None)
            if any(cells[width:]):
                message = tr(
                    "The row has more cells than the header. Put quotes round a cell that holds the separator."
                )
                raise HandError("syntax", message)
            if NoValue in map(type, record.cells):
                self._check_values(record.cells)
            row = self._notation(cells)
        except HandError as fault:
            text = " ".join(filter(None, cells))
            row = Row(shortened(text) if is_too_long(text) else text)
            row.fault = fault
        row.columns = {name: cells[at] for name, at, is_named in self._passed if is_named or cells[at]}
        used = {name: cells[at] for name, at in self._used}
        row.used = used | {self._names[at]: word.group(cells[at]) for at, word in self._words}
        if self._has_label and cells[0].isdecimal() and len(cells[0]) <= _LONGEST_LABEL:
            row.label = cells[0]
        return row

    def _check_values(self, cells: list[str]) -> None:
        for name, at in self._used:
            if at < len(cells) and isinstance(cells[at], NoValue) and not _TOTAL.fullmatch(next(filter(None, cells))):
                message = tr(
                    "Column `{column}`: `{text}` has no value. Work it out in a spreadsheet, and save the file again.",
                    column=name,
                    text=cells[at][:80],
                )
                raise HandError("syntax", message)

    def _notation(self, cells: list[str]) -> Row:
        hand, _, comment = plain(cells[self._hand or 0]).partition("#")
        hand, arrow, answer = hand.partition("=>")
        hand = hand.strip(" ,;")
        if not hand[:1].isdigit():
            if _TOTAL.fullmatch(hand or next(filter(None, cells))):  # its sums of han and fu would score
                return _title_row(" ".join(filter(None, cells)))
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
                hand = _with_win_tile(hand, _one_tile(cells[self._win_tile]))
            except HandError as fault:
                raise column_fault(self._names[self._win_tile], fault) from None
        others = [other.given(cells[at]) for at, other in self._others if cells[at]]
        for field in (field for each in others for field in each.word.split()):
            if field.lower() not in f"{hand} {words}".lower().split():
                words = f"{words} {field}".lstrip()
        # The comma keeps a dangling `dora:` or `2` from taking the next word for its own.
        joint = ", " if hand[-1:] in "0123456789:=@+" else " "
        text = hand + joint + words if hand and words else hand or words
        if arrow:
            text += f" => {answer.strip()}"
        if comment:
            text += f" #{comment}"
        check_length(text)
        row = Row(text)
        row.denied = [word for _, each in given for word in each.denied]
        row.doubts = [each.doubt for each in others if each.doubt]
        row.may_be_title = cells.count("") == len(cells) - 1 and not (words or arrow)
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
        return _title_row(text)


def _repeated(names: Sequence[str], meanings: Sequence[str | None]) -> HandError | None:
    for meaning in (HAND, WIN_TILE, ANSWER):
        if len(alike := [name for name, each in zip(names, meanings, strict=True) if each == meaning]) > 1:
            message = tr("The columns `{one}` and `{other}` mean the same. Rename one.", one=alike[0], other=alike[1])
            return HandError("conflict", message)
    return None


def _with_win_tile(hand: str, tile: str) -> str:
    """`tile` is as after a +. It goes before any words."""
    if (simple := _TILES_ALONE.fullmatch(hand)) and len(simple[1].translate(_NO_RANKS)) % 3 != 2:
        return f"{hand}+{tile}"
    try:
        line = parse_line(hand)
    except HandError:
        return f"{hand} +{tile}"  # speech, or a fault that will be named
    (winning,) = tiles_of(tile)
    if line.winning is not None:
        if line.winning == winning:
            return hand
        raise HandError("conflict", tr("The hand has another winning tile than `{tile}`.", tile=tile))
    end = min((start for _, start in (*line.words, *line.rules)), default=len(hand))
    tiles, words = hand[:end].rstrip(" ,"), hand[end:]
    if sum(each not in FLOWERS and each not in SWAPPED_PLANTS for each in line.tiles) % 3 == 2:
        tiles = _without(winning, tiles)
    return f"{tiles}+{tile} {words}".rstrip()


def _without(tile: int, text: str) -> str:
    concealed = re.sub(f"{_MELD}|[^ :=]+[:=] *[^ ]+", lambda meld: "#" * len(meld[0]), text)
    for run in reversed([*terminal("TILES").finditer(concealed)]):
        # Flowers stay as they were written: the number of 菊 depends on the set.
        for part in reversed([*re.finditer("[^春夏秋冬梅兰蘭竹菊🀢-🀩]+", run[0])]):
            if tile in (tiles := [*tiles_of(part[0])]):
                tiles.remove(tile)
                return text[: run.start() + part.start()] + mpsz(tiles) + text[run.start() + part.end() :]
    return text
