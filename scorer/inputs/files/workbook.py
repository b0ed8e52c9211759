"""The rows of a workbook (.xlsx, .xls or .ods), as text. Imported only for one."""

import io
import re
import zipfile
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import IO
from xml.parsers import expat

from python_calamine import CalamineWorkbook, CellError, SheetTypeEnum

from scorer.inputs.files.cells import Cells, NoValue
from scorer.model.errors import FileError
from scorer.text.language import tr

MAX_PACKED = 64 << 20
MAX_UNPACKED = 256 << 20
MAX_PARTS = 10_000
MAX_DEPTH = 64
MAX_CELLS = 20_000_000  # with the empty ones above and to the left of any that is filled
MAX_CHARACTERS = 1 << 26  # a shared string is stored once, however many cells show it

_MAX_RATIO, _ANY_RATIO_BELOW = 200, 16 << 20  # a real sheet packs to about a tenth
_MAX_TEXT = 1 << 20  # bytes between two tags
_CELL_TAGS = ("c", "table-cell", "covered-table-cell")
_REFERENCE = re.compile("([A-Z]+)([0-9]+)")
_ROWS_AT_ONCE = 250

Place = tuple[int, int]  # row and column, from 0


def _too_large() -> FileError:
    return FileError(tr("this workbook holds more than can be read safely. Save the sheet as CSV."))


class _Survey:
    """A pass over a zipped workbook's XML before calamine, which builds every cell at once, is let at it.

    It also notes what calamine does not tell: formulas that were never run, and the merged cells of an .ods.
    """

    def __init__(self) -> None:
        self.merged: dict[str, list[tuple[Place, Place]]] = defaultdict(list)  # by the sheet's name
        self._never_run: dict[str, dict[Place, tuple[str, str]]] = defaultdict(dict)  # each with its saved value
        self._ids: dict[str, str] = {}  # of the sheets, by name
        self._parts: dict[str, str] = {}  # by id
        self._asks_to_be_run = False
        self._corners: dict[str, Place] = {}
        self._lengths: list[int] = []  # of the shared strings
        self._uses: Counter[int] = Counter()
        self._characters = self._length = 0

    def measure(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > MAX_PARTS:
            raise _too_large()
        archive = zipfile.ZipFile(io.BytesIO(data))
        parts = archive.infolist()
        if sum(part.file_size for part in parts) > min(MAX_UNPACKED, max(_ANY_RATIO_BELOW, len(data) * _MAX_RATIO)):
            raise _too_large()
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or part.filename.endswith("k.bin"):
                raise zipfile.BadZipFile  # neither another method nor an .xlsb's workbook.bin can be measured
            with archive.open(part) as stream:
                self._read(part.filename, stream)
        shared = sum(length * self._uses[place] for place, length in enumerate(self._lengths))
        cells = sum(rows * columns for rows, columns in self._corners.values())
        if cells > MAX_CELLS or self._characters + shared > MAX_CHARACTERS:
            raise _too_large()

    def never_run(self, name: str) -> dict[Place, str]:
        """A program that runs no formulas saves nothing for each, or saves 0 and asks that all be run on opening."""
        found = self._never_run[self._parts.get(self._ids.get(name, ""), name)]
        return {place: formula for place, (formula, saved) in found.items() if not saved or self._asks_to_be_run}

    def _read(self, part: str, stream: IO[bytes]) -> None:
        self._sheet = part.rpartition("/")[2]
        self._open: list[str] = []
        self._row = self._column = self._since_tag = 0  # the last row and column so far, from 1
        self._rows = self._columns = 1  # how many an .ods makes of this row, and of this cell
        self._cell: dict[str, str] = {}
        self._texts: dict[str, str] = {}  # within the cell, by tag
        parser = expat.ParserCreate()
        parser.buffer_text = True
        parser.StartDoctypeDeclHandler, parser.CharacterDataHandler = self._doctype, self._text
        parser.StartElementHandler, parser.EndElementHandler = self._start, self._end
        try:
            while block := stream.read(1 << 16):
                self._since_tag += len(block)
                parser.Parse(block)
                if self._since_tag > _MAX_TEXT:
                    raise _too_large()
            parser.Parse(b"", True)
        except expat.ExpatError:
            if self._open and not part.endswith(".vml"):  # a picture is no XML, and Excel's notes are not well-formed
                raise

    def _doctype(self, _: str, __: object, ___: object, declares: int) -> None:
        if declares:
            raise FileError(tr("this workbook declares XML entities, which no spreadsheet does, so it is not read."))

    def _start(self, name: str, attributes: dict[str, str]) -> None:
        self._open.append(tag := name.rpartition(":")[2])
        self._since_tag = 0
        if tag in _CELL_TAGS:
            self._cell, self._texts = attributes, {}
            self._columns = int(attributes.get("table:number-columns-repeated", 1))
            self._column += self._columns
            if place := _REFERENCE.fullmatch(attributes.get("r", "").upper()):
                self._row, self._column = int(place[2]), _column_number(place[1])
        elif tag in ("row", "table-row"):
            self._rows = int(attributes.get("table:number-rows-repeated", 1))
            self._row, self._column = int(attributes.get("r", self._row + self._rows)), 0
        elif tag == "si":
            self._length = 0
        elif name == "table:table":
            self._sheet, self._row = attributes.get("table:name", ""), 0
        elif tag == "sheet":
            self._ids |= {attributes.get("name", ""): id for key, id in attributes.items() if key.endswith(":id")}
        elif tag == "Relationship" and self._sheet.startswith("workbook"):
            self._parts[attributes.get("Id", "")] = attributes.get("Target", "").rpartition("/")[2]
        elif tag == "calcPr":
            self._asks_to_be_run = attributes.get("fullCalcOnLoad") in ("1", "true")
        elif tag == "f":
            self._texts["f"] = ""  # a formula that is shared has no text
        elif name == "text:s":  # a run of spaces
            self._characters += int(attributes.get("text:c", 1)) * self._rows * self._columns
        if len(self._open) > MAX_DEPTH or (tag == "sst" and int(attributes.get("uniqueCount", 0)) > MAX_CELLS):
            raise _too_large()

    def _text(self, text: str) -> None:
        if (tag := self._open[-1]) in ("t", "p") or not text.isspace():  # which elsewhere only lays out the XML
            self._texts[tag] = text
            self._length += len(text)
            self._characters += len(text) * self._rows * self._columns

    def _end(self, _: str) -> None:
        tag = self._open.pop()
        if tag == "si":
            self._lengths.append(self._length)
        elif tag in _CELL_TAGS:
            self._count_cell(self._cell, self._texts.get("v", "").strip())
            self._columns = 1
        elif tag == "table-row":
            self._rows = 1

    def _count_cell(self, cell: dict[str, str], saved: str) -> None:
        has_value = "office:value-type" in cell
        if not (self._texts or has_value or "table:formula" in cell):
            return
        rows, columns = self._corners.get(self._sheet, (0, 0))
        self._corners[self._sheet] = max(rows, self._row), max(columns, self._column)
        place = self._row - 1, self._column - 1
        if cell.get("t") == "s" and saved:
            self._uses[int(saved)] += 1
        elif "f" in self._texts and (saved == "0" or not (saved or cell.get("t") == "str")):
            self._never_run[self._sheet][place] = "=" + self._texts["f"], saved
        elif "table:formula" in cell and not has_value:
            self._never_run[self._sheet][place] = cell["table:formula"].removeprefix("of:"), ""
        if spanned := cell.get("table:number-rows-spanned"):
            self.merged[self._sheet].append((place, (place[0] + int(spanned) - 1, place[1])))


def _column_number(letters: str) -> int:
    return sum((ord(letter) - ord("A") + 1) * 26**power for power, letter in enumerate(reversed(letters[:8])))


def _cell_text(value: object) -> str:
    """As a spreadsheet would save it in a CSV: 2 and not 2.0, 0.3 and not 0.30000000000000004."""
    if isinstance(value, bool):
        return "TRUE" if value else "FALSE"
    if isinstance(value, float):
        return f"{value:.15g}"
    if isinstance(value, CellError):
        return NoValue(value.value)
    return str(value).removesuffix(" 00:00:00") if isinstance(value, datetime) else str(value)


def _grid(book: CalamineWorkbook, name: str, survey: _Survey, is_ods: bool) -> list[list[str]]:
    """A cell that is merged down over several rows is in each of them that has anything else."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=not is_ods)
    rows = [[*map(_cell_text, row)] for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    if never_run := survey.never_run(name):  # which may lie beyond the last value
        rows.extend([] for _ in range(len(rows), max(never_run)[0] + 1))
        width = max(len(rows[0]), *(column + 1 for _, column in never_run))
        rows = [cells + [""] * (width - len(cells)) for cells in rows]
        for (row, column), formula in never_run.items():
            rows[row][column] = NoValue(formula)
    for (top, left), (bottom, _) in survey.merged[name] if is_ods else sheet.merged_cell_ranges:
        for cells in rows[top + 1 : bottom + 1]:
            if left < len(cells) and any(cells):
                cells[left] = cells[left] or rows[top][left]
    return rows


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    if len(data) > MAX_PACKED:
        raise _too_large()
    survey, is_ods = _Survey(), False
    if data.startswith(b"PK"):  # an .xls is not packed, and its format bounds a sheet
        survey.measure(data)
        is_ods = "content.xml" in zipfile.ZipFile(io.BytesIO(data)).namelist()
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = (each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet)
    return {name: rows for name in names if any(map(any, rows := _grid(book, name, survey, is_ods)))}


def workbook_lines(path: str, data: bytes) -> Iterator[tuple[list[str], int]]:
    """As `stream_lines` gives a text. Several sheets come in one block, since which to read depends on them all."""
    try:
        sheets = _sheets(data)
    except FileError as fault:
        raise FileError(f"{path}: {fault}") from None
    except KeyboardInterrupt:
        raise
    except BaseException:  # a panic in calamine is no `Exception`
        unknown = tr("this is a binary file, and no workbook that can be read. Save it again as .xlsx or CSV.")
        raise FileError(f"{path}: {unknown}") from None
    lines: list[str] = [Cells(cells, path, name) for name, rows in sheets.items() for cells in rows]
    step = len(lines) if len(sheets) > 1 else _ROWS_AT_ONCE
    for start in range(0, len(lines), step):
        yield lines[start : start + step], len(data) * min(step, len(lines) - start) // len(lines)
    yield [], 0
