"""Tell a log by its content. This much is imported for every file, and the readers only for a log."""

import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from scorer.inputs.files.folders import files_in
from scorer.inputs.files.reading import byte_blocks
from scorer.inputs.logs.damage import Damage
from scorer.inputs.logs.source import text_of
from scorer.model.errors import FileError

_HEAD = 4096
_MAY_START_A_LOG = rb"\x1f|(?:\xef\xbb\xbf)?\s*(?:[<{]|Match )"
_FORMATS = r"\s*(?:(?P<xml><(?:mjloggm|\?xml|!DOCTYPE|!--))|(?P<json>\{\s*\"|\[\s*[{\[])|(?P<botzone>Match .*\s+Wind ))"
_TELLING = r'<mjloggm|"log"\s*:\s*\[|"start_(?:game|kyoku)"|^\s*Match '  # as other XML and JSON are not


class Peeked(NamedTuple):
    """An open file. A pipe can be read only once, so its `head` is kept."""

    head: bytes
    rest: Iterator[bytes]
    format: str | None  # `xml`, `json` or `botzone`, if it may be a log
    is_plainly_a_log: bool

    @property
    def blocks(self) -> Iterator[bytes]:
        return chain([self.head], self.rest)


def peeked(blocks: Iterator[bytes], encoding: str | None = None) -> Peeked:
    head = next(blocks, b"")
    while len(head) < _HEAD and re.match(_MAY_START_A_LOG, head) and (more := next(blocks, b"")):
        head += more
    try:
        text = next(text_of(iter([head]), encoding), "")
    except Damage:
        text = ""
    found = re.match(_FORMATS, text)
    return Peeked(head, blocks, found and found.lastgroup, bool(found and re.search(_TELLING, text)))


def log_format(path: str, encoding: str | None) -> str | None:
    """Of a file in a folder, where anything that is not plainly a log is passed over."""
    if not os.path.isfile(path):
        return None
    try:
        file = peeked(byte_blocks(path), encoding)
    except FileError:
        return "unreadable"  # so that it is opened, and reported
    return file.format if file.is_plainly_a_log else None


def with_logs_in_folders(paths: Iterable[str], encoding: str | None) -> Iterator[str]:
    for path in paths:
        logs = [each for each in files_in(path) if log_format(each, encoding)] if os.path.isdir(path) else []
        yield from logs or [path]  # a folder with none is then refused, as any other
