"""Keep users' text as text on a terminal, in a spreadsheet and in Markdown; measure and wrap it."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from scorer.model.records import UNSAFE

WIDTH = 80

# These patterns are compiled on first use, which most runs never reach.
_MARKUP = r"(?i)[\\`*_\[\]<>|~&#!$@]|:(?=//)|(?<=www)\.|^[-+=]|(?<=\d)[.)](?= |$)"
_FORMULA_STARTS = tuple("=+-@＝＋－＠")
# A line may break after a space or Chinese punctuation, and within a long run beside any Chinese character.
_PHRASES = r"[^ ，。、；：]*[，。、；：]+ *|[^ ，。、；：]+ *| +"
_SYLLABLES = r"(?:[^ \u2e80-\ud7ff\uff00-\uffef]+|.)[，。、；：）？]* *"
_LONGEST_PHRASE_KEPT_WHOLE = 16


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


def _pieces(text: str, columns: int) -> Iterator[str]:
    for phrase in re.findall(_PHRASES, text):
        is_short = width(phrase.rstrip()) <= min(columns, _LONGEST_PHRASE_KEPT_WHOLE)
        for piece in [phrase] if is_short else re.findall(_SYLLABLES, phrase):
            yield from piece if width(piece.rstrip()) > columns else [piece]


def wrap(text: str, columns: int = WIDTH) -> list[str]:
    if width(text) <= columns:
        return [text]
    lines = [""]
    for piece in _pieces(text, columns):
        if lines[-1] and width(lines[-1] + piece.rstrip()) > columns:
            lines.append("")
        lines[-1] += piece
    return [line.rstrip() for line in lines]
