"""Results as JSON that is safe to print."""

import re
from collections.abc import Callable
from functools import cache
from typing import Any

from scorer.model.amounts import for_json

Record = dict[str, Any]
# Control characters, line separators, direction overrides and lone surrogates
UNSAFE = "[\x00-\x1f\x7f-\x9f\u2028\u2029\u202a-\u202e\u2066-\u2069\ud800-\udfff]"


def to_json(record: object, ascii_only: bool = False, indent: bool = False) -> str:
    """With anything that a terminal would obey, or that is not Unicode, as an escape."""
    text = _encoder(ascii_only, indent)(record)
    return text if text.isascii() else re.sub(UNSAFE, _escaped, text)


@cache
def _encoder(ascii_only: bool, indent: bool) -> Callable[[object], str]:
    import json  # a table for a person never waits for it

    spaces, colon = (2, ": ") if indent else (None, ":")
    return json.JSONEncoder(ensure_ascii=ascii_only, indent=spaces, separators=(",", colon), default=for_json).encode


def _escaped(found: re.Match[str]) -> str:
    return "\n" if found[0] == "\n" else f"\\u{ord(found[0]):04x}"
