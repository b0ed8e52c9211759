"""Change some lines of a text file, and leave every other byte as it was."""

import re
from collections.abc import Mapping, Sequence
from itertools import accumulate, pairwise

from scorer.inputs.files.reading import LINE_END, Text

Changes = Mapping[int, Sequence[str]]  # by a line's number, what takes its place; the number after the last adds


def lines_of(text: str) -> list[str]:
    lines = LINE_END.split(text)
    return lines if lines[-1] else lines[:-1]


def spliced(data: bytes, old: Text, changes: Changes) -> tuple[bytes, str]:
    """The new bytes and their text. Raises `UnicodeError` if the encoding cannot hold a line."""
    usual_end = (LINE_END.findall(old.text) or ["\n"])[-1]
    # A last line with no line end keeps having none, so that taking a change back restores the file exactly.
    lent = "" if old.text.endswith(("\n", "\r")) else usual_end
    whole = re.findall(f"[^\r\n]*(?:{LINE_END.pattern})", old.text + lent)
    # Cut the bytes themselves, since Big5 and Shift JIS have two codes for some characters.
    source = data + lent.encode(old.encoding)
    cuts = accumulate((len(line.encode(old.encoding)) for line in whole), initial=len(old.mark))
    parts = [(line, source[start:end]) for line, (start, end) in zip(whole, pairwise(cuts), strict=True)] + [("", b"")]
    for number, lines in changes.items():
        end = "".join(LINE_END.findall(parts[number - 1][0])) or usual_end
        text = "".join(line + end for line in lines)
        parts[number - 1] = text, text.encode(old.encoding)
    text, body = "".join(text for text, _ in parts), b"".join(each for _, each in parts)
    if lent and text:
        last_end = LINE_END.findall(text)[-1]
        text, body = text.removesuffix(last_end), body.removesuffix(last_end.encode(old.encoding))
    return old.mark + body if body.decode(old.encoding, "replace") == text else old.encoded(text), text
