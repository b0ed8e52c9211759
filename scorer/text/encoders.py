"""JSON and CSV."""

import csv
import io
import json
import re
from collections.abc import Iterable, Sequence
from functools import cache

from scorer.model.amounts import for_json
from scorer.text.safe import UNSAFE, for_spreadsheet


def to_json(record: object, ascii_only: bool = False, indent: bool = False) -> str:
    return harmless(_encoder(ascii_only, indent).encode(record))


@cache
def _encoder(ascii_only: bool, indent: bool) -> json.JSONEncoder:
    spaces, colon = (2, ": ") if indent else (None, ":")
    return json.JSONEncoder(ensure_ascii=ascii_only, indent=spaces, separators=(",", colon), default=for_json)


def harmless(encoded: str) -> str:
    """JSON with anything that a terminal would obey, or that is not Unicode, as an escape."""
    return encoded if encoded.isascii() else re.sub(UNSAFE, _escaped, encoded)


def _escaped(found: re.Match[str]) -> str:
    return "\n" if found[0] == "\n" else f"\\u{ord(found[0]):04x}"


def to_csv(rows: Iterable[Sequence[object]]) -> str:
    """Numbers stay numbers. Text that a spreadsheet would run gets a leading apostrophe."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerows([for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return buffer.getvalue()
