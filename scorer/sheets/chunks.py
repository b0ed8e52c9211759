"""Cut files into chunks that can be scored apart."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from scorer.errors import FileError
from scorer.files.reading import display_name, stream_lines
from scorer.sheets.entries import Numbered, last_set_line


class Chunk(NamedTuple):
    file: str
    first_line: int
    lines: list[str]
    set_line: Numbered | None  # the last one above the chunk
    size: int  # bytes read
    fault: str = ""  # why the file could not be read further


def chunks(paths: Sequence[str], encoding: str | None) -> Iterator[Chunk]:
    for path in paths:
        name = display_name(path)
        first, set_line, unreported = 1, None, 0
        try:
            for lines, size in stream_lines(path, encoding):
                unreported += size
                if lines:
                    yield Chunk(name, first, lines, set_line, unreported)
                    set_line = last_set_line(lines, first) or set_line
                    first, unreported = first + len(lines), 0
        except FileError as fault:
            yield Chunk(name, first, [], None, unreported, str(fault))
