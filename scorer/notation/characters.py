"""Bring a typed or pasted line down to the characters that the grammar knows."""

import re

from scorer.model.errors import HandError
from scorer.text.language import tr

MAX_LINE_BYTES = 4096
MAX_DIGITS = 9

_SPACES = "\t\n\r\v\f\x85\xa0\u1680\u2028\u2029\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B)))
# Zero-width characters, direction marks, and the selectors that follow an emoji such as 🀄.
_INVISIBLE = frozenset(
    [0xAD, 0x180E, 0xFE0E, 0xFE0F, 0xFEFF, *range(0x200B, 0x2010), *range(0x202A, 0x202F), *range(0x2060, 0x206A)]
)
_JOINERS = "\u200c\u200d\ufe0e\ufe0f"
_PLAIN: dict[int, int | None] = {
    **{wide: wide - 0xFEE0 for wide in range(0xFF01, 0xFF5F)},
    **str.maketrans("【】“”。−–", '[]"".--'),
    **dict.fromkeys(map(ord, _SPACES), ord(" ")),
    **dict.fromkeys(_INVISIBLE),
}
# A spreadsheet quotes some cells, and pads its rows.
_CELL = r' *(?:"[^"]*" *|[^",;#]*)'
_ROW = f"(?>{_CELL}[,;])*+(?>{_CELL})(?=#|$)"
_CELL_MARKS = '("[^"]*")|;'
# Its first may be a number. One space after it is too like a slip, unless tiles follow: 1 3han, but 1 123m.
_FIRST_NUMBER = re.compile(r' *"?[0-9]{1,7}"?(?=[\t;, ])')
_COLUMN_ENDS = (
    r"(?i)(?:[\t;]|,(?![0-9]{3}(?![0-9mpsz万萬筒饼餅条條索]))| (?= |[0-9]+[mpsz万萬筒饼餅条條索]|as:))"
    r"(?! *(?:han|fu|faa?n|tai|yakuman|honba|番|翻|飜|符|[台臺]|倍?役|本))"
)
_TEN_DIGITS = re.compile("[0-9][0-9]{9}")  # so written, the search skips to each digit
_LONG_NUMBER = r"(?i)(?<![0-9])[0-9]{10,}+(?![一二三四五六七八九0-9]*(?:[mpsz万萬筒饼餅条條索]|f(?![ua])))"


def plain(text: str) -> str:
    """The line with ASCII in place of look-alikes. Only dropping an invisible character moves a column."""
    cells = text
    if not (text.isascii() and text.isprintable()):
        text, cells = text.translate(_PLAIN), text.replace("\t", ",").translate(_PLAIN)
    if '"' in text and (row := re.match(_ROW, cells)):
        unquoted = re.sub(_CELL_MARKS, lambda mark: mark[0].replace('"', " ") if mark[1] else " ", text[: row.end()])
        return unquoted + text[row.end() :]
    return text


def with_label(text: str) -> str:
    """`plain`, with a spreadsheet's number column as a label, and without its padding."""
    line = plain(text)
    if number := _FIRST_NUMBER.match(text):
        end = number.end()
        if re.match(_COLUMN_ENDS, text[end:]) and text[end:].strip(" \t,;"):
            line = number[0].replace('"', "").rjust(end) + "." + line[end + 1 :]
    return line.rstrip("; ") if ";" in line else line


def column_in(text: str, plain_column: int) -> int:
    """Where a column of `plain(text)` lies in `text` itself."""
    kept = [column for column, character in enumerate(text, 1) if ord(character) not in _INVISIBLE]
    return kept[plain_column - 1] if plain_column <= len(kept) else len(text) + 1


def with_joiners(text: str, start: int, length: int) -> str:
    """A field of `plain(text)`, with the joiners and selectors that shape it as a name."""
    typed = text[column_in(text, start + 1) - 1 : column_in(text, start + length + 1) - 1]
    return "".join(each if each in _JOINERS else each.translate(_PLAIN) for each in typed)


def is_too_long(text: str) -> bool:
    return len(text.encode(errors="replace")) > MAX_LINE_BYTES


def shortened(text: str) -> str:
    """Enough of an overlong line to know it by."""
    return text[: MAX_LINE_BYTES // 50] + "..."


def check_length(text: str) -> None:
    if len(text) * 4 > MAX_LINE_BYTES and is_too_long(text):  # a character is at most four bytes
        message = tr("The line is longer than {limit:,} bytes. Write one hand a line.", limit=MAX_LINE_BYTES)
        raise HandError("too-large", message)


def check_readable(text: str) -> None:
    if not _TEN_DIGITS.search(text) and "\ufffd" not in text:
        return
    body = text.partition("#")[0]
    if "\ufffd" in body:
        message = tr("This line is in no encoding that is recognised. Name its encoding with --encoding.")
        raise HandError("syntax", message, body.index("\ufffd") + 1)
    if number := re.search(_LONG_NUMBER, body):
        message = tr("A number may have at most {limit} digits.", limit=MAX_DIGITS)
        raise HandError("too-large", message, number.start() + 1)
