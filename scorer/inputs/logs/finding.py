"""From a file's bytes to its games. A log is told by its content, and the readers are imported only for a log."""

import codecs
import gzip
import json
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from io import BytesIO
from itertools import chain
from typing import Any
from urllib.parse import unquote

from scorer.inputs.files.cells import names_hands
from scorer.inputs.files.folders import files_in
from scorer.inputs.files.reading import byte_blocks, joined, stated_encoding
from scorer.inputs.headings import is_heading
from scorer.inputs.logs.records import CUT_SHORT, MOST_HANDS, MOST_IN_ONE_PIECE, TOO_LARGE, Damage, Log, located
from scorer.model.errors import FileError, LogError
from scorer.text.language import sentences, tr

MOST_UNPACKED = 64 << 20
_HEAD = 4096
_MAY_START_A_LOG = rb"\x1f|(?:\xef\xbb\xbf)?\s*(?:[<{]|Match |http)"
_FORMATS = (
    r"\s*(?:(?P<xml><(?:mjloggm|\?xml|!DOCTYPE|!--))|(?P<botzone>Match .*\s+Wind )"
    r'|(?P<json>\{\s*"|\[\s*[{\[]|[^\s#]+#json=))'
)
# As other XML and JSON are not. Other programs have a `log` too, but it is no list of lists of lists.
_TELLING = r'<mjloggm|"log"\s*:(?:\s*\[){3}|"(?:start_game|start_kyoku|dahai)"|^\s*(?:Match |\S+#json=)'
_FENCE = re.compile(r"(?m)```\w*(?=\r?$)")  # as around a log that was copied from a chat
_DECODER = json.JSONDecoder(strict=False)
_GAP = re.compile(r"[\s\ufeff]*")  # joined files may each have a byte-order mark
_LINK = re.compile(r"[^\s#{]+#json=(.*?)(\r|\n| (?=https?://)|\Z)")
_BEFORE_A_LINK = re.compile(r"[^{]{0,2000}?(?=[^\s#{]++#json=)")


@dataclass
class Peeked:
    """An open file. A pipe can be read only once, so what was peeked at is put back."""

    unread: Iterator[bytes]
    format: str | None  # `xml`, `json` or `botzone`, if it may be a log
    is_plainly_a_log: bool
    size: int = 0  # of what has been read

    @property
    def blocks(self) -> Iterator[bytes]:
        for block in self.unread:
            self.size += len(block)
            yield block


def peeked(blocks: Iterator[bytes], encoding: str | None = None) -> Peeked:
    head = next(blocks, b"")
    while len(head) < _HEAD and re.match(_MAY_START_A_LOG, head) and (more := next(blocks, b"")):
        head += more
    text, blocks = "", chain([head], blocks)
    with suppress(Damage):
        text = next(_text_of(iter([head]), encoding), "")
    if found := re.match(_FORMATS, text):
        return Peeked(blocks, found.lastgroup, bool(re.search(_TELLING, text)))
    # A file of hands may cite a link too. The head may stop in the middle of one.
    is_of_links = "#json=" in text and _are_titles(re.sub(r"(?m)^([^#\n]*?)https?://[^\s#]+(#json=.*|\Z)", r"\1", text))
    return Peeked(blocks, "json" if is_of_links else None, is_of_links)


def _are_titles(text: str) -> bool:
    """A link that holds no game is none, and nor is a piece of JSON, or a table's header."""
    if len(text) > _HEAD or re.search("://|#json=|[{}]|%7[BD]", text):
        return False
    return not any(map(names_hands, re.split("[,;|\t\r\n]", text))) and all(map(is_heading, text.splitlines()))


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


def logs_in(path: str, file: Peeked, encoding: str | None = None) -> Iterator[Log]:
    """Each game, with any damage that ended it. A file that gives nothing at all is a `LogError`."""
    from scorer.inputs.logs import botzone, mjlog

    readers = {"xml": mjlog.read, "json": _read_json, "botzone": botzone.read}
    games = readers[file.format](_text_of(file.blocks, encoding)) if file.format else ()
    log, count = Log(), 0
    try:
        for begun in games:  # a reader gives a game first, and then fills it
            if log.deals or log.damage:
                count += 1
                yield log
            log = begun
    except Damage as damage:
        log.damage = sentences(log.damage, str(damage))
    if not (count or log.deals or file.is_plainly_a_log):
        message = tr("{path}: this is no log in a known format: mjlog XML, tenhou.net/6, mjai or Botzone.", path=path)
        raise LogError(message)
    if not count and not any(deal.is_over or not log.damage for deal in log.deals):
        raise LogError(f"{path}: {log.damage or tr('The log holds no hand.')}")
    if log.deals or log.damage:
        yield log


def _text_of(blocks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """The first block must hold the file's first few bytes."""
    first = next(blocks, b"")
    if first.startswith(b"\x1f\x8b"):
        blocks = _unpacked(joined(chain([first], blocks), MOST_UNPACKED))
        first = next(blocks, b"")
    mark, encoding = stated_encoding(first, encoding)
    for block in codecs.iterdecode(chain([first.removeprefix(mark)], blocks), encoding or "utf-8", "replace"):
        yield _FENCE.sub("", block)


def _unpacked(packed: bytes) -> Iterator[bytes]:
    stream, limit = gzip.open(BytesIO(packed)), MOST_UNPACKED >> 20  # noqa: SIM115 - it is in memory
    try:
        while stream.tell() <= MOST_UNPACKED and (block := stream.read1(4 * _HEAD)):
            yield block
    except EOFError:
        raise Damage(CUT_SHORT) from None
    except (OSError, zlib.error):
        raise Damage(tr("The gzip data is damaged, so what came before may be wrong too.")) from None
    if stream.tell() > MOST_UNPACKED:
        raise Damage(tr("This unpacks to more than {limit} MB. If it is real, unpack it first.", limit=limit))


def _read_json(text: Iterator[str]) -> Iterator[Log]:
    from scorer.inputs.logs import mjai, tenhou6

    values = _JsonValues(text)
    with located(lambda: tr("line {line}", line=values.line)):
        objects = iter(values)
        first: Any = next(objects, {})
        yield from (tenhou6.read if "log" in first else mjai.read)(chain([first], objects))


def _shared(link: str) -> str:
    """A browser encodes all, some or none of a link. If none, `%41` in a name is just that."""
    return link if '"' in link and not link.isascii() else unquote(link)


def _value_at(text: str, start: int) -> tuple[Any, int]:
    """The value and where it ends. Raises `ValueError` if there is none."""
    if not (link := _LINK.match(text, start)):
        return _DECODER.raw_decode(text, start)
    with suppress(ValueError):
        if link[2]:  # or else more of it may be on its way
            return _DECODER.raw_decode(_shared(link[1]))[0], link.end()
    raise ValueError


def _salvaged(text: str) -> dict[str, Any]:
    """The whole hands of a tenhou.net/6 object that is cut or garbled, with its names and rules if they survive."""
    text = _shared(link[1]) if (link := _LINK.match(text)) else text
    game: dict[str, Any] = {"log": []}
    for key in ("name", "rule"):
        if found := re.search(rf'"{key}"\s*:\s*', text):
            with suppress(ValueError, RecursionError):
                game[key] = _DECODER.raw_decode(text, found.end())[0]
    found, comma = re.search(r'"log"\s*:\s*\[\s*', text), re.compile(r"\s*,\s*")
    with suppress(ValueError, RecursionError):
        while found and len(game["log"]) < MOST_HANDS:
            hand, end = _DECODER.raw_decode(text, found.end())
            game["log"].append(hand)
            found = comma.match(text, end)
    return game


class _JsonValues:
    """The values in a text, however they are laid out in lines or links. A list at the top stands for its items."""

    def __init__(self, blocks: Iterator[str]) -> None:
        self._blocks = chain(blocks, ["\n"])
        self._text, self._start, self._lines_before = "", 0, 0
        self._fault: Damage | None = None  # of the file itself, which comes after the text that was read

    @property
    def line(self) -> int:
        """Where the latest value starts, or where it breaks."""
        return self._lines_before + self._text.count("\n", 0, self._start) + 1

    def __iter__(self) -> Iterator[Any]:
        end, has_links = 0, False
        while True:
            self._start = gap.end() if (gap := _GAP.match(self._text, end)) else end
            if (titles := _BEFORE_A_LINK.match(self._text, self._start)) and _are_titles(titles[0]):
                self._start, has_links = titles.end(), True
            try:
                value, end = _value_at(self._text, self._start)
            except ValueError as fault:
                end, place = 0, getattr(fault, "pos", self._start)
                if not self._read_on():
                    break
            else:
                yield from value if value and isinstance(value, list) else [value]
        if (rest := self._text[self._start :]) and not (has_links and _are_titles(rest)):
            if (game := _salvaged(rest))["log"]:
                yield game
            self._start = min(place, len(self._text.rstrip()))
            is_unended = len(rest) > MOST_IN_ONE_PIECE and self._text.find("\n", place) < 0
            raise self._fault or Damage(TOO_LARGE if is_unended else CUT_SHORT)
        if self._fault:
            raise self._fault

    def _read_on(self) -> bool:
        """At least doubles what is pending, so that a long value is parsed only a few times."""
        text = pending = self._text[self._start :]
        try:
            while len(text) <= 2 * len(pending) <= 2 * MOST_IN_ONE_PIECE and (block := next(self._blocks, "")):
                text += block
        except Damage as fault:
            self._fault = fault
        if has_more := len(text) > len(pending):
            self._lines_before, self._text = self.line - 1, text
        return has_more
