"""JSON and CSV."""

import csv
import io
import json
from collections.abc import Iterable, Sequence

from scorer.report.text import UNSAFE, for_spreadsheet

_COMPACT = json.JSONEncoder(ensure_ascii=False, check_circular=False, separators=(",", ":"))
_INDENTED = json.JSONEncoder(ensure_ascii=False, indent=2)


def to_json(record: object, ascii_only: bool = False, indent: bool = False) -> str:
    if ascii_only:
        return json.dumps(record, indent=2 if indent else None, separators=None if indent else (",", ":"))
    text = (_INDENTED if indent else _COMPACT).encode(record)
    if text.isascii():
        return text
    return UNSAFE.sub(lambda found: "\n" if found[0] == "\n" else f"\\u{ord(found[0]):04x}", text)


def to_csv(rows: Iterable[Sequence[object]]) -> str:
    """Numbers stay numbers. Text that a spreadsheet would run gets a leading apostrophe."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerows([for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return buffer.getvalue()
