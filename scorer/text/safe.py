"""Keep users' text as text on a terminal, in a spreadsheet and in Markdown; measure and wrap it."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from typing import Literal

from scorer.model.results import UNSAFE

WIDTH = 80

# These patterns are compiled on first use, which most runs never reach.
_MARKUP = r"(?i)[\\`*_\[\]<>|~&#!$@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")


def visible(text: str) -> str:
    """The text with anything that a terminal would obey spelt out instead."""
    if text.isprintable():
        return text
    return re.sub(UNSAFE, lambda found: " " if found[0] == "\t" else ascii(found[0])[1:-1], text)


def for_markdown(text: str) -> str:
    return re.sub(_MARKUP, r"\\\g<0>", visible(text))


def for_spreadsheet(text: str) -> str:
    text = visible(text)
    return "'" + text if text.lstrip(" \xa0\u3000\u200b\ufeff").startswith(_FORMULA_STARTS) else text


def to_csv(rows: Iterable[Sequence[object]]) -> str:
    """Numbers stay numbers. Text that a spreadsheet would run gets a leading apostrophe."""
    buffer = io.StringIO()
    writer = csv.writer(buffer, lineterminator="\n")
    writer.writerows([for_spreadsheet(cell) if isinstance(cell, str) else cell for cell in row] for row in rows)
    return buffer.getvalue()


def width(text: str) -> int:
    if text.isascii():
        return len(text)
    from wcwidth import wcswidth

    return max(wcswidth(text), 0)


def pad(text: str, columns: int, right: bool = False) -> str:
    gap = " " * (columns - width(text))
    return gap + text if right else text + gap


def wrap(text: str, columns: int = WIDTH) -> list[str]:
    if width(text) <= columns:
        return [text]
    import wcwidth

    # Chinese prose has no spaces to break at. Elsewhere only a space will do: `--rules` and 杠上开花 are one word each.
    breaks: Literal["ascii", "unicode"] = "unicode" if re.search("[^ -\u2e7f]{8}", text) else "ascii"
    return wcwidth.wrap(text, columns, line_break=breaks, break_on_hyphens=breaks == "unicode") or [""]


def clipped(text: str, columns: int) -> str:
    """Its start, with an ellipsis if that is not all."""
    from wcwidth import clip

    return text if width(text) <= columns else clip(text, 0, columns - 3).rstrip() + "..."
