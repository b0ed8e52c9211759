import os
import sys
from collections.abc import Iterator, Sequence
from functools import partial

import click

from scorer.api.hands import attempted
from scorer.cli.flags import Settings, encoding_flag, shared_flags
from scorer.cli.output import Report, emit, note
from scorer.cli.score import report
from scorer.inputs.entries import Entry, entries, heading_note
from scorer.inputs.files.reading import STDIN, display_name, stream_lines
from scorer.model.errors import HandError
from scorer.model.records import Record
from scorer.model.results import Refusal
from scorer.model.waits import Waits
from scorer.report import waits
from scorer.report.breakdown import read_as, refusal
from scorer.report.document import Block, Text
from scorer.scoring.outcomes import refusal_of
from scorer.scoring.waits import waits_of
from scorer.study.homework import notation_of


@click.command("waits")
@click.argument("hand", nargs=-1, required=True)
@encoding_flag
@shared_flags
def command(settings: Settings, hand: tuple[str, ...], encoding: str | None) -> None:
    """Show what 13 tiles win on, or compare the discards from 14.

    It also takes part of a hand, or files with a hand on each line.

    \b
    Examples:
      scorer waits "123m456p789s34m11z riichi seen:255m"
      scorer waits "123m456p789s346m11z"
      scorer waits 3456667m
      scorer waits hands.txt
    """
    if all(each == STDIN or os.path.isfile(each) for each in hand):
        sys.exit(_for_files(settings, hand, encoding))
    found = attempted(settings.scorer().waits, " ".join(hand))
    if not found.ok:
        emit(settings.format, report(found))
        sys.exit(1)
    emit(settings.format, Report(lambda: _blocks(found), found.to_dict, lambda: waits.csv_rows(found)))


def _blocks(found: Waits | Refusal) -> list[Block]:
    return [*read_as(found.read_as), *waits.blocks(found)] if found.ok else refusal(found)


def _each_line(settings: Settings, path: str, encoding: str | None) -> Iterator[tuple[Entry, Waits | Refusal]]:
    lines = [line for block, _ in stream_lines(path, encoding) for line in block]
    for entry in entries(settings.reader(), notation_of(lines)):
        if entry.content is None:
            note(heading_note(display_name(path), entry.number, entry.text))
        elif isinstance(entry.content, HandError):
            yield entry, refusal_of(entry.content, entry.text, entry.number, entry.label)
        else:
            yield entry, attempted(partial(waits_of, *entry.content), entry.text)


def _for_files(settings: Settings, paths: tuple[str, ...], encoding: str | None) -> int:
    every = [(display_name(path), *each) for path in paths for each in _each_line(settings, path, encoding)]

    def blocks() -> Iterator[Block]:
        for file, entry, found in every:
            yield Text([f"{file}:{entry.number}: {entry.text.strip()}"], "good" if found.ok else "bad")
            yield from _blocks(found)

    def records() -> list[Record]:
        return [
            found.to_dict() | {"file": file, "line": entry.number, "label": entry.label} for file, entry, found in every
        ]

    def rows() -> Iterator[Sequence[object]]:
        yield ("file", "line", *waits.CSV_COLUMNS, "error")
        for file, entry, found in every:
            own = (
                [[*row, None] for row in waits.csv_rows(found)][1:]
                if found.ok
                else [[*[None] * len(waits.CSV_COLUMNS), found.error.code]]
            )
            yield from ([file, entry.number, *row] for row in own)

    emit(settings.format, Report(blocks, records, rows))
    return int(not all(found.ok for _, _, found in every))
