"""Read text files as people save them: in any usual encoding, with any line end."""

import codecs
import errno
import io
import os
import re
import sys
import time
import warnings
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext, suppress
from functools import lru_cache
from itertools import chain
from typing import IO, NamedTuple, TypeVar

from scorer.model.errors import FileError
from scorer.model.phrases import later
from scorer.text.language import language, tr

T = TypeVar("T")

STDIN = "-"
LINE_END = re.compile(r"\r\n|\n|\r")

_PATIENCE = 3  # seconds
_BLOCK = 16384
_EVIDENCE = 4096  # bytes, after which a file's encoding is settled
_LONGEST_KEPT = 1 << 19  # bytes of a line, which is more than a table's row may have
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_DOCUMENTS = (*_WORKBOOKS, b"%PDF", b"{\\rtf", b"\x89PNG", b"\xff\xd8\xff", b"\x1f\x8b")
_CONTROLS = bytes(set(range(32)) - set(b"\t\n\v\f\r\x1b"))
_WITH_A_MARK = ("utf-8", "utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be", "gb18030")
_WITHOUT_MARK = {"utf-8-sig": "utf-8", "utf-16": "utf-16-le", "utf-32": "utf-32-le"}
_CHINESE, _JAPANESE = ("gb18030", "big5"), ("cp932", "euc-jp")
_USED_BY_READERS = {"en": (*_CHINESE, *_JAPANESE, "cp1252"), "zh": _CHINESE, "zh-hant": _CHINESE, "ja": _JAPANESE}
_USUAL_NAMES = {"big5hkscs": "big5", "cp932": "shift-jis", "euc_jis_2004": "euc-jp", "cp1252": "windows-1252"}
# In GB18030 or Big5 these characters of the notation are also well-formed UTF-8, for letters that no hand holds.
_ALSO_UTF_8 = "[\0-\x7f一元全前十协双同喜圈士头小嵌平庄指效未桐欧直示筒织缺色蓮規託诈財貫賽通邊雀顺飘台翻]*"


class Decoded(NamedTuple):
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
    if sys.platform == "win32":
        reasons[errno.EACCES] = tr("another program has it open, or permission was refused; close it and try again")
    return FileError(f"{path}: {reasons.get(fault.errno or 0, fault.strerror or fault)}")


def patiently(action: Callable[[], T]) -> T:
    """Windows will not move a file that is being read, nor open one that is being moved. Most hold it for a moment."""
    deadline = time.monotonic() + _PATIENCE
    while sys.platform == "win32" and time.monotonic() < deadline:
        with suppress(PermissionError):
            return action()
        time.sleep(0.01)
    return action()


def _opened(path: str) -> AbstractContextManager[IO[bytes]]:
    """Unbuffered, so that a line is scored as soon as it arrives."""
    if "\0" in path:
        raise OSError(errno.ENOENT, "")
    if path == STDIN:
        if sys.stdin is None:
            raise OSError(errno.EBADF, "standard input is closed")
        return nullcontext(getattr(sys.stdin.buffer, "raw", sys.stdin.buffer))
    if os.path.isdir(path):  # which Windows would call a matter of permission
        raise OSError(errno.EISDIR, "")
    return patiently(lambda: open(path, "rb", buffering=0))


def byte_blocks(path: str) -> Iterator[bytes]:
    """The first is long enough to hold a byte-order mark, unless it is a whole line."""
    try:
        with _opened(path) as stream:
            block = stream.read(_BLOCK)
            while 0 < len(block) < 4 and b"\n" not in block and (more := stream.read(_BLOCK)):
                block += more
            while block:
                yield block
                block = stream.read(_BLOCK)
    except OSError as fault:
        raise file_error(path, fault) from None


def joined(blocks: Iterable[bytes], most: int) -> bytes:
    """No more of them than shows that they come to more than `most`."""
    data = bytearray()
    for block in blocks:
        data += block
        if len(data) > most:
            break
    return bytes(data)


def read_bytes(path: str, most: int) -> bytes:
    return joined(byte_blocks(path), most)


@lru_cache(maxsize=8)
def _detected(data: bytes, choices: tuple[str, ...]) -> str | None:
    import chardet  # UTF-8 never waits for it

    return chardet.detect(data, include_encodings=choices, compat_names=False, no_match_encoding=None)["encoding"]


def _encoding_by_itself(data: bytes) -> str | None:
    """UTF-8, if the bytes are that. But 庄 in GB18030 is not the Hebrew letter that chardet takes it for."""
    try:
        is_in_doubt = "\x80" <= max(data.decode(), default="") <= "\u07ff"
    except UnicodeDecodeError:
        return None
    others = (each for each in _CHINESE if is_in_doubt and re.fullmatch(_ALSO_UTF_8, data.decode(each, "replace")))
    return next(others, "utf-8")


def _local_encoding(path: str, data: bytes) -> str:
    """Of those that the reader's language uses. Where none fits it is UTF-8, which will fail where the fault is."""
    choices = _USED_BY_READERS[language.get()]
    if sys.platform == "win32" and path == STDIN and "cp1252" in choices:
        choices += ("cp850",)  # in which a Western console's `echo` writes José
    encoding = _encoding_by_itself(data) or _detected(data, choices) or "utf-8"
    if encoding != "utf-8":
        message = later("{path}: read as {encoding}. If that looks wrong, name its encoding with --encoding.")
        warnings.warn(tr(message, path=display_name(path), encoding=_USUAL_NAMES.get(encoding, encoding)), stacklevel=1)
    return encoding


def stated_encoding(head: bytes, named: str | None) -> tuple[bytes, str | None]:
    """The byte-order mark and the encoding, where the file or the user has said."""
    for encoding in _WITH_A_MARK:
        if head.startswith(mark := "\ufeff".encode(encoding)):
            return mark, encoding
    name = named and codecs.lookup(named).name
    return b"", _WITHOUT_MARK.get(name, name) if name else None


def _wide_encoding(path: str, head: bytes) -> str | None:
    """What is full of control characters is UTF-16, or else no text."""
    if not head.startswith(_DOCUMENTS):
        if (len(head) - len(head.translate(None, _CONTROLS))) * 20 <= len(head):
            return None
        if wide := _detected(head, ("utf-16-le", "utf-16-be")):
            return wide
    raise FileError(tr("{path}: this is a binary file, not text. Save it as plain text or CSV.", path=path))


def decode(path: str, data: bytes, encoding: str | None = None) -> Decoded:
    """`Decoded.encoded` gives bytes in the same encoding again."""
    mark, encoding = stated_encoding(data, encoding)
    if not (encoding := encoding or _wide_encoding(path, data[:_BLOCK])):
        encoding = _local_encoding(path, b"\n".join(line for line in data.splitlines() if not line.isascii()))
    try:
        return Decoded(data.removeprefix(mark).decode(encoding), encoding, mark)
    except UnicodeError:
        message = later("{path}: this is not {encoding} text. Name its encoding with --encoding.")
        raise FileError(tr(message, path=path, encoding=encoding)) from None


def _recognised(path: str, lines: list[str], evidence: bytearray) -> list[str]:
    """Lines that came as Latin-1. Files are joined, so UTF-8 is read as that, and `evidence` gathers the others."""
    raw = {place: line.encode("latin-1") for place, line in enumerate(lines) if not line.isascii()}
    others = {place: data for place, data in raw.items() if _encoding_by_itself(data) != "utf-8"}
    if len(evidence) < _EVIDENCE:
        evidence += b"".join(data + b"\n" for data in others.values())
    encoding = _local_encoding(path, bytes(evidence)) if others else "utf-8"
    for place, data in raw.items():
        lines[place] = data.decode(encoding if place in others else "utf-8", "replace")
    return lines


def lines_in(path: str, blocks: Iterator[bytes], encoding: str | None = None) -> Iterator[str]:
    return (line for lines, _ in line_blocks(path, blocks, encoding) for line in lines)


def line_blocks(path: str, blocks: Iterator[bytes], encoding: str | None) -> Iterator[tuple[list[str], int]]:
    """Lines or a workbook's rows, a block at a time, with the bytes read. An overlong line is cut, but stays so."""
    head = next(blocks, b"")
    if head.startswith(_WORKBOOKS):
        from scorer.inputs.files.workbook import MAX_PACKED, workbook_lines

        yield from workbook_lines(display_name(path), joined(chain([head], blocks), MAX_PACKED))
        return
    mark, encoding = stated_encoding(head, encoding)
    encoding = encoding or _wide_encoding(path, head)
    decoder = io.IncrementalNewlineDecoder(codecs.getincrementaldecoder(encoding or "latin-1")("replace"), True)
    unfinished, evidence = "", bytearray()
    for block in chain([head.removeprefix(mark)], blocks, [b""]):
        lines = decoder.decode(block, final=not block).split("\n")
        lines[0] = unfinished + lines[0] if len(unfinished) < _LONGEST_KEPT else unfinished
        unfinished = lines.pop() if block or not lines[-1] else ""  # the last line may lack its end
        yield lines if encoding else _recognised(path, lines, evidence), len(block)
