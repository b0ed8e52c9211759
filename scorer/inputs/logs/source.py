"""A log's bytes as text, a block at a time."""

import codecs
import zlib
from collections.abc import Iterator
from itertools import chain

from scorer.inputs.logs.damage import Damage, cut_short
from scorer.text.language import tr

MOST_UNPACKED = 64 << 20
MOST_IN_ONE_PIECE = 4 << 20  # an XML file, a JSON value or a line

_GZIP = b"\x1f\x8b"
_BLOCK = 65536
_MARKS = {codecs.BOM_UTF16_LE: "utf-16", codecs.BOM_UTF16_BE: "utf-16"}


def text_of(blocks: Iterator[bytes], encoding: str | None) -> Iterator[str]:
    """The first block must hold the file's first few bytes."""
    first = next(blocks, b"")
    if first.startswith(_GZIP):
        blocks = filter(None, _unpacked(chain([first], blocks)))
        first = next(blocks, b"")
    decoder = codecs.getincrementaldecoder(_MARKS.get(first[:2]) or encoding or "utf-8")("replace")
    try:
        yield decoder.decode(first).removeprefix("\ufeff")
        yield from map(decoder.decode, blocks)
    except UnicodeError:  # UTF-16 was named, and the file has no mark
        raise cut_short() from None


def _unpacked(blocks: Iterator[bytes]) -> Iterator[bytes]:
    unpacker, size = zlib.decompressobj(wbits=31), 0
    for packed in blocks:
        while packed:
            if unpacker.eof:  # joined files are one gzip file
                unpacker = zlib.decompressobj(wbits=31)
            before = unpacker.copy()
            try:
                block = unpacker.decompress(packed, _BLOCK)
            except zlib.error:
                yield b"".join(_until_the_fault(before, packed))
                raise Damage(tr("The gzip data is damaged, so what came before may be wrong too.")) from None
            if (size := size + len(block)) > MOST_UNPACKED:
                limit = MOST_UNPACKED >> 20
                raise Damage(tr("This unpacks to more than {limit} MB. If it is real, unpack it first.", limit=limit))
            yield block
            packed = unpacker.unused_data.lstrip(b"\0") if unpacker.eof else unpacker.unconsumed_tail
    yield unpacker.flush()
    if not unpacker.eof:
        raise cut_short()


def _until_the_fault(unpacker: "zlib._Decompress", packed: bytes) -> Iterator[bytes]:
    """A call that fails gives nothing back, so the sound part is fed again in small pieces."""
    try:
        for start in range(0, len(packed), 16):
            yield unpacker.decompress(packed[start : start + 16])
    except zlib.error:
        return


def too_large() -> Damage:
    return Damage(tr("This part is over {limit} MB, far more than a game takes.", limit=MOST_IN_ONE_PIECE >> 20))
