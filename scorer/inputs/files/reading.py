"""Read text files as people save them: in any usual encoding, with any line end."""

import codecs
import errno
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from itertools import chain
from typing import IO, NamedTuple

from scorer.inputs.files.cells import MAX_ROW_CHARACTERS
from scorer.inputs.files.encodings import Guess, as_utf_8
from scorer.model.errors import FileError
from scorer.text.language import tr

STDIN = "-"
LINE_END = re.compile(r"\r\n|\n|\r")

_BLOCK = 16384
_LONGEST_KEPT = 4 * (MAX_ROW_CHARACTERS + 1)  # a character is at most four bytes
_ZIP = b"PK\x03\x04"
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF8, "utf-8"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (b"\x84\x31\x95\x33", "gb18030"),
)
_WITHOUT_MARK = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}
_DOCUMENTS = (_ZIP, b"%PDF", b"\xd0\xcf\x11\xe0", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\v\f\r\x1b"))


class Text(NamedTuple):
    text: str
    encoding: str
    mark: bytes  # the byte-order mark, if the file has one

    def encoded(self, text: str) -> bytes:
        return self.mark + text.encode(self.encoding)


def display_name(path: str) -> str:
    return "<stdin>" if path == STDIN else path


def file_error(path: str, fault: OSError) -> FileError:
    reasons = {
        errno.ENOENT: tr("there is no such file or folder"),
        errno.EISDIR: tr("this is a folder; name a file in it"),
        errno.EACCES: tr("permission was refused"),
        errno.EROFS: tr("the disk is read-only"),
        errno.ENOSPC: tr("the disk is full"),
    }
    return FileError(f"{path}: {reasons.get(fault.errno or 0, fault.strerror or fault)}")


@contextmanager
def _opened(path: str) -> Iterator[IO[bytes]]:
    try:
        if "\0" in path:
            raise OSError(errno.ENOENT, "")
        if path != STDIN:
            with open(path, "rb", buffering=0) as stream:
                yield stream
        elif sys.stdin is None:
            raise OSError(errno.EBADF, "standard input is closed")
        else:  # unbuffered, so that a line is scored as soon as it arrives
            yield getattr(sys.stdin.buffer, "raw", sys.stdin.buffer)
    except OSError as fault:
        raise file_error(path, fault) from None


def _marked(path: str, head: bytes, named: str | None) -> tuple[bytes, str | None]:
    """The byte-order mark and the encoding, where the file or the user has said."""
    for mark, encoding in _MARKS:
        if head.startswith(mark):
            return mark, encoding
    if named:
        name = codecs.lookup(named).name
        return b"", _WITHOUT_MARK.get(name, name)
    if head.startswith(_DOCUMENTS):
        raise FileError(tr("{path}: this is a binary file, not text. Save it as plain text or CSV.", path=path))
    if (len(head) - len(head.translate(None, _CONTROLS))) * 20 > len(head):
        raise FileError(tr("{path}: this is a binary file, not text. For UTF-16, add --encoding utf-16-le.", path=path))
    return b"", None


def read_bytes(path: str, most: int) -> bytes:
    """A whole file, but no more of it than shows that it is larger than `most`."""
    return joined(byte_blocks(path), most)


def byte_blocks(path: str) -> Iterator[bytes]:
    """The first is long enough to hold a byte-order mark, unless it is a whole line."""
    with _opened(path) as stream:
        block = stream.read(_BLOCK)
        while 0 < len(block) < 4 and b"\n" not in block and (more := stream.read(_BLOCK)):
            block += more
        while block:
            yield block
            block = stream.read(_BLOCK)


def joined(blocks: Iterable[bytes], most: int) -> bytes:
    """No more of them than shows that they come to more than `most`."""
    data = bytearray()
    for block in blocks:
        data += block
        if len(data) > most:
            break
    return bytes(data)


def decode(path: str, data: bytes, encoding: str | None = None) -> Text:
    mark, encoding = _marked(path, data[:_BLOCK], encoding)
    if encoding is None:
        is_utf_8 = as_utf_8(data) is not None
        encoding = (
            "utf-8" if is_utf_8 else Guess(path).encoding_of([each for each in data.splitlines() if not each.isascii()])
        )
    try:
        return Text(data[len(mark) :].decode(encoding), encoding, mark)
    except UnicodeError:
        message = tr(
            "{path}: this is not {encoding} text. Name its encoding with --encoding.", path=path, encoding=encoding
        )
        raise FileError(message) from None


def _recognised(lines: list[str], guess: Guess) -> list[str]:
    """Lines that came through as Latin-1. Files are joined, so any that is UTF-8 is read as that."""
    raw = {place: line.encode("latin-1") for place, line in enumerate(lines) if not line.isascii()}
    texts = {place: as_utf_8(data) for place, data in raw.items()}
    others = [raw[place] for place, text in texts.items() if text is None]
    encoding = guess.encoding_of(others) if others else "utf-8"
    for place, text in texts.items():
        lines[place] = text or raw[place].decode(encoding, "replace")
    return lines


def stream_lines(path: str, encoding: str | None = None) -> Iterator[tuple[list[str], int]]:
    return lines_in(path, byte_blocks(path), encoding)


def lines_in(path: str, blocks: Iterator[bytes], encoding: str | None) -> Iterator[tuple[list[str], int]]:
    """The lines of a file, a block at a time, with the bytes read. An overlong line is cut, but stays overlong.

    A workbook's lines are its rows.
    """
    block = next(blocks, b"")
    if block.startswith(_ZIP):
        from scorer.inputs.files.archive import MAX_PACKED
        from scorer.inputs.files.workbook import workbook_lines

        yield from workbook_lines(display_name(path), joined(chain([block], blocks), MAX_PACKED))
        return
    mark, encoding = _marked(path, block, encoding)
    # With no known encoding, bytes pass through as Latin-1 and the lines are recognised afterwards.
    decoder = codecs.getincrementaldecoder(encoding or "latin-1")("replace")
    block = block[len(mark) :] or next(blocks, b"")
    unfinished, after_return = "", False
    guess = Guess(display_name(path))
    while True:
        text = decoder.decode(block, final=not block)
        if text:  # a block may end between the two halves of a line end
            text, after_return = text.removeprefix("\n") if after_return else text, text.endswith("\r")
        lines = LINE_END.split(text)
        lines[0] = unfinished + lines[0] if len(unfinished) < _LONGEST_KEPT else unfinished
        unfinished = lines.pop()
        if not block and unfinished:
            lines.append(unfinished)
        if encoding is None:
            lines = _recognised(lines, guess)
        yield lines, len(block)
        if not block:
            return
        block = next(blocks, b"")
