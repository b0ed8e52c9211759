"""Choose each file's source, and cut what it gives into chunks that can be scored apart."""

import os
from collections.abc import Generator, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from scorer.inputs.entries import last_set_line
from scorer.inputs.files.cells import HEADER_WITHIN
from scorer.inputs.files.reading import STDIN, byte_blocks, display_name, lines_in
from scorer.inputs.headings import is_heading
from scorer.inputs.logs.finding import peeked
from scorer.inputs.sources import Block, Numbered
from scorer.inputs.tables import Sheet
from scorer.model.errors import FileError
from scorer.notation.characters import is_too_long
from scorer.rules.ruleset import RuleSet


class Chunk(NamedTuple):
    file: str
    lines: list[Numbered]
    columns: tuple[str, ...]
    set_line: Numbered | None  # the last one above the chunk
    size: int  # bytes read
    fault: str = ""  # why the file could not be read further
    note: str = ""
    is_damaged: bool = False


def source(path: str, encoding: str | None, chosen: RuleSet | None) -> Iterator[Block]:
    """Raises `FileError` where the file cannot be read further. `chosen` is the rule set, if the user named one."""
    file = peeked(byte_blocks(path), encoding)
    if file.format:
        from scorer.inputs.logs.wins import log_blocks

        yield from log_blocks(display_name(path), file, encoding, chosen)
        return
    sheet, first = Sheet(), 1
    for lines, size in lines_in(path, file.blocks, encoding):
        yield Block(sheet.notation(list(enumerate(lines, first))), size, sheet.columns)
        first += len(lines)
    yield Block(sheet.notation([], is_last=True), 0, sheet.columns)


def _chunks_of(path: str, encoding: str | None, chosen: RuleSet | None) -> Generator[Chunk, None, None]:
    name, set_line, unreported = display_name(path), None, 0
    try:
        for lines, size, columns, note, is_damaged in source(path, encoding, chosen):
            unreported += size
            if lines or note:
                yield Chunk(name, lines, columns, set_line, unreported, "", note, is_damaged)
                set_line, unreported = last_set_line(lines) or set_line, 0
    except FileError as fault:
        yield Chunk(name, [], (), None, unreported, str(fault))


def chunks(paths: Sequence[str], encoding: str | None, chosen: RuleSet | None) -> Iterator[Chunk]:
    return chain.from_iterable(_chunks_of(path, encoding, chosen) for path in paths)


def _may_be_title(number: int, text: str) -> bool:
    return number < HEADER_WITHIN and not is_too_long(text) and is_heading(text)


def chunks_with_columns(
    paths: Sequence[str], encoding: str | None, chosen: RuleSet | None
) -> tuple[Iterator[Chunk], tuple[str, ...]]:
    """Also the columns of all the files, for which the start of each is read first."""
    names: dict[str, None] = {}
    files: list[Iterator[Chunk]] = []
    for path in paths:
        rest, start = _chunks_of(path, encoding, chosen), []
        for chunk in rest:
            start.append(chunk)
            names |= dict.fromkeys(chunk.columns)
            # A pipe may give a title some time before the header.
            if chunk.columns or not all(_may_be_title(*each) for each in chunk.lines):
                break
        if path != STDIN and os.path.isfile(path):  # read again, so that only one is open at a time
            rest.close()
            rest, start = _chunks_of(path, encoding, chosen), []
        files.append(chain(start, rest))
    return chain.from_iterable(files), tuple(names)
