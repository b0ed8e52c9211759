"""JSON and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence

import orjson

from scorer.report.text import UNSAFE, for_spreadsheet


def to_json(record: object, ascii_only: bool = False, indent: bool = False) -> str:
    if not ascii_only:
        try:
            text = orjson.dumps(record, option=orjson.OPT_INDENT_2 if indent else None).decode()
        except TypeError:  # an amount past 64 bits, or text that is not Unicode
            pass
        else:
            return text if text.isascii() else re.sub(UNSAFE, _escaped, text)
    return json.dumps(record, indent=2 if indent else None, separators=None if indent else (",", ":"))


def _escaped(found: re.Match[str]) -> str:
    return "\n" if found[0] == "\n" else f"\\u{ord(found[0]):04x}"


def to_csv(rows: Iterable[Sequence[object]]) -> str:
    """Numbers stay numbers. Text that a spreadsheet would run gets a leading apostrophe."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerows([for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return buffer.getvalue()
