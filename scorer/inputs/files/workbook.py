"""The rows of an .xlsx workbook, as text. Imported only for one."""

import io
import warnings
from collections.abc import Iterator
from datetime import datetime
from functools import cached_property
from itertools import count, islice
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.utils import range_boundaries

from scorer.inputs.files.archive import Archive, PastLimit, too_large
from scorer.inputs.files.cells import HEADER_WITHIN, Cells, names_hands
from scorer.model.errors import FileError
from scorer.text.language import listed, tr

MAX_ROWS = 1 << 20  # Excel's own
MAX_CELLS = 50_000_000  # with the empty ones

_MAX_CHARACTERS = 1 << 26  # a shared string is stored once, however many cells show it
_ROWS_AT_ONCE = 250


def cell_text(value: object, number_format: str | None = None) -> str:
    """As a spreadsheet would save it in a CSV: 2 and not 2.0, 0.3 and not 0.30000000000000004."""
    if isinstance(value, str):
        return value
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, int) and number_format and not number_format.strip("0"):
        return str(value).zfill(len(number_format))  # an id such as 007
    if isinstance(value, float):
        return f"{value:.15g}"
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)


class _Workbook:
    def __init__(self, data: bytes) -> None:
        self._data, self._archive = data, Archive(data)
        self._cells = self._characters = 0
        self.sheets = self._sheets(data_only=False)

    def _sheets(self, data_only: bool) -> list[Any]:
        reader = ExcelReader(io.BytesIO(self._data), read_only=True, data_only=data_only, keep_links=False)
        reader.archive = self._archive
        reader.read()
        sheets: list[Any] = [sheet for sheet in reader.wb.worksheets if sheet.sheet_state == "visible"]
        for sheet in sheets:
            sheet.reset_dimensions()  # some programs state too few rows
        return sheets

    @cached_property
    def _worked_out(self) -> list[Any]:
        """The same sheets, with each formula's saved value in its place. Most workbooks never need them."""
        return self._sheets(data_only=True)

    def _texts(self, place: int) -> Iterator[list[str]]:
        values = None
        for at, row in enumerate(self.sheets[place].rows):
            self._cells += len(row)
            if at >= MAX_ROWS or self._cells > MAX_CELLS:
                raise too_large()
            if any(cell.data_type == "f" for cell in row):
                values = values or enumerate(self._worked_out[place].rows)
                saved = next(each for number, each in values if number == at)
                # A formula that was never worked out stays a formula, so that it cannot pass for an empty cell.
                row = [
                    own if value.value is None and value.data_type == "n" else value
                    for own, value in zip(row, saved, strict=True)
                ]
            yield ["" if cell.value is None else _text_of(cell) for cell in row]

    def rows(self, place: int) -> Iterator[Cells]:
        """A cell that is merged down over several rows is in each of them."""
        spans: dict[int, list[tuple[int, int]]] = {}
        for merged in self._archive.merged[self.sheets[place]._worksheet_path]:
            left, top, _, bottom = range_boundaries(merged)
            if left and top and bottom and bottom > top:
                spans.setdefault(top, []).append((left - 1, bottom))
        above: dict[int, tuple[int, str]] = {}
        for number, cells in enumerate(self._texts(place), 1):
            above = {column: span for column, span in above.items() if span[0] >= number}
            for column, (_, text) in above.items() if any(cells) else ():
                cells += [""] * (column + 1 - len(cells))
                cells[column] = cells[column] or text
            above |= {left: (bottom, cells[left]) for left, bottom in spans.get(number, ()) if left < len(cells)}
            self._cells += len(above)
            yield self._line(cells)

    def _line(self, cells: list[str]) -> Cells:
        while cells and not cells[-1]:
            cells.pop()
        self._characters += sum(map(len, cells))
        if self._characters > _MAX_CHARACTERS:
            raise too_large()
        line = Cells("\t".join(cells))
        line.cells = cells
        return line

    def has_header(self, place: int) -> bool:
        return any(any(map(names_hands, cells)) for cells in islice(self._texts(place), HEADER_WITHIN))


def _text_of(cell: Any) -> str:
    if cell.data_type == "f" and not isinstance(cell.value, str):
        return str(getattr(cell.value, "text", None) or "=")  # an array formula
    return cell_text(cell.value, cell.number_format if type(cell.value) is int else None)


def _cause(fault: Exception, otherwise: str) -> str:
    """openpyxl has no error of its own for a damaged file, and wraps some of ours."""
    return next((str(each) for each in (fault, fault.__cause__) if isinstance(each, PastLimit)), otherwise)


def _opened(name: str, data: bytes) -> Iterator[Cells]:
    try:
        book = _Workbook(data)
        places = [place for place in range(len(book.sheets)) if book.has_header(place)]
    except Exception as fault:
        unknown = tr("this is a binary file, and no .xlsx workbook that can be read. Save it as .xlsx or CSV.")
        raise FileError(f"{name}: {_cause(fault, unknown)}") from None
    if not places:
        raise FileError(tr("{path}: no sheet has a column headed `hand`. Put that above the hands.", path=name))
    first, *others = (book.sheets[place].title for place in places)
    if others:
        message = tr("Only the sheet {sheet} is read. Save {others} separately.", sheet=first, others=listed(others))
        warnings.warn(f"{name}: {message}", stacklevel=1)
    return book.rows(places[0])


def workbook_lines(name: str, data: bytes) -> Iterator[tuple[list[str], int]]:
    """The first sheet that has a column of hands, a block of rows at a time, as `stream_lines` gives a text."""
    warnings.filterwarnings("ignore", module="openpyxl")  # about styles and extensions
    rows = _opened(name, data)
    for start in count(1, _ROWS_AT_ONCE):
        block: list[str] = []
        try:
            block.extend(islice(rows, _ROWS_AT_ONCE))
        except Exception as fault:
            yield block, 0
            cause = _cause(fault, tr("the workbook is damaged from here on. Save it again."))
            raise FileError(f"{name}:{start + len(block)}: {cause}") from None
        yield block, 0 if block else len(data)
        if not block:
            return
