"""The rows of a workbook (.xlsx, .xls or .ods), as text. Imported only for one."""

import io
import re
import zipfile
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime
from math import prod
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
_READ_FIRST = ("workbook.xml.rels", "workbook.xml", "strings", "styles")  # since the sheets refer to them
_ROWS_AT_ONCE = 250

Place = tuple[int, int]  # row and column, from 0


def _too_large() -> FileError:
    return FileError(tr("this workbook holds more than can be read safely. Save the sheet as CSV."))


class _Survey:
    """A pass over a zipped workbook's XML before calamine, which builds every cell at once, is let at it.

    It also notes what calamine does not tell: formulas that were never run, 7 shown as 007, and merges in an .ods.
    """

    def __init__(self) -> None:
        self.merged: dict[str, list[tuple[Place, Place]]] = defaultdict(list)  # by sheet, as are the next two
        self.shown: dict[str, dict[Place, str]] = defaultdict(dict)  # in place of what calamine gives
        self._corners: dict[str, Place] = {}
        self._parts: dict[str, str] = {}  # by id
        self._names: dict[str, str] = {}  # of the sheets, by part
        self._codes: dict[str, str] = {}  # of number formats, by id
        self._formats: dict[str, str] = {}  # the same, by style
        self._lengths: list[int] = []  # of the shared strings
        self._characters = 0
        self.is_ods = self._asks_to_be_run = False

    def measure(self, data: bytes) -> None:
        if data.count(b"PK\x01\x02") > MAX_PARTS:
            raise _too_large()
        archive = zipfile.ZipFile(io.BytesIO(data))
        self.is_ods = "content.xml" in archive.namelist()
        parts = sorted(archive.infolist(), key=lambda part: [name not in part.filename.lower() for name in _READ_FIRST])
        if sum(part.file_size for part in parts) > min(MAX_UNPACKED, max(_ANY_RATIO_BELOW, len(data) * _MAX_RATIO)):
            raise _too_large()
        for part in parts:
            if part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) or part.filename.endswith("k.bin"):
                raise zipfile.BadZipFile  # neither another method nor an .xlsb's workbook.bin can be measured
            with archive.open(part) as stream:
                self._read(part.filename, stream)
        if sum(map(prod, self._corners.values())) > MAX_CELLS or self._characters > MAX_CHARACTERS:
            raise _too_large()

    def _read(self, part: str, stream: IO[bytes]) -> None:
        self._sheet = self._names.get(part.rpartition("/")[2], part)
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
            self._lengths.append(0)
        elif name == "table:table":
            self._sheet, self._row = attributes.get("table:name", ""), 0
        elif tag == "Relationship":
            self._parts[attributes.get("Id", "")] = attributes.get("Target", "").rpartition("/")[2]
        elif tag == "sheet":
            ids = (id for key, id in attributes.items() if key.endswith(":id"))
            self._names |= {self._parts.get(id, ""): attributes.get("name", "") for id in ids}
        elif tag == "numFmt":
            self._codes[attributes.get("numFmtId", "")] = attributes.get("formatCode", "")
        elif tag == "xf" and self._open[-2] == "cellXfs":
            self._formats[str(len(self._formats))] = self._codes.get(attributes.get("numFmtId", ""), "")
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
            self._characters += len(text) * self._rows * self._columns
            if "si" in self._open:
                self._lengths[-1] += len(text)

    def _end(self, _: str) -> None:
        tag = self._open.pop()
        if tag in _CELL_TAGS:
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
        shown, kind = self.shown[self._sheet], cell.get("t", "n")
        # A program that runs no formulas saves nothing for each, or saves 0 and asks that all be run on opening.
        if "f" in self._texts and (not (saved or kind == "str") or (saved == "0" and self._asks_to_be_run)):
            shown[place] = NoValue("=" + self._texts["f"])
        elif "table:formula" in cell and not has_value:
            shown[place] = NoValue(cell["table:formula"].removeprefix("of:"))
        elif kind == "s" and saved:
            self._characters += self._lengths[int(saved)]
        elif kind == "n" and saved.isdigit() and re.fullmatch("00+", code := self._formats.get(cell.get("s", ""), "")):
            shown[place] = saved.zfill(len(code[:255]))
        elif "office:value" in cell and re.fullmatch("0[0-9]+", self._texts.get("p", "")):
            shown[place] = self._texts["p"]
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


def _grid(book: CalamineWorkbook, name: str, survey: _Survey) -> list[list[str]]:
    """A cell that is merged down over several rows is in each of them that has anything else."""
    sheet = book.get_sheet_by_name(name, load_merged_cells=not survey.is_ods)
    rows = [[*map(_cell_text, row)] for row in sheet.to_python(skip_empty_area=False, preserve_errors=True)]
    for (row, column), text in survey.shown[name].items():  # a formula may lie beyond the last value
        rows += ([] for _ in range(len(rows), row + 1))
        rows[row] += [""] * (column + 1 - len(rows[row]))
        rows[row][column] = text
    for (top, left), (bottom, _) in survey.merged[name] if survey.is_ods else sheet.merged_cell_ranges:
        for cells in rows[top + 1 : bottom + 1]:
            if any(cells) and left < min(len(cells), len(rows[top])):
                cells[left] = cells[left] or rows[top][left]
    return rows


def _sheets(data: bytes) -> dict[str, list[list[str]]]:
    if len(data) > MAX_PACKED:
        raise _too_large()
    survey = _Survey()
    if data.startswith(b"PK"):  # an .xls is not packed, and its format bounds a sheet
        survey.measure(data)
    book = CalamineWorkbook.from_filelike(io.BytesIO(data))
    names = (each.name for each in book.sheets_metadata if each.typ == SheetTypeEnum.WorkSheet)
    return {name: rows for name in names if any(map(any, rows := _grid(book, name, survey)))}


def workbook_lines(path: str, data: bytes) -> Iterator[tuple[list[str], int]]:
    """As `line_blocks` gives a text. Several sheets come in one block, since which to read depends on them all."""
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
