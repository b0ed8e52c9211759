import os
import sys
from collections.abc import Iterator, Sequence
from itertools import islice

import click

from scorer.api.files import waits_in_file
from scorer.api.hands import STDIN, attempted
from scorer.cli.flags import Settings, encoding_flag, shared_flags
from scorer.cli.output import Report, emit, note
from scorer.cli.score import report
from scorer.model.advice import Waits
from scorer.model.results import Record, Refusal
from scorer.report import waits
from scorer.report.breakdown import read_as, refusal
from scorer.report.document import Block, Text
from scorer.text.language import tr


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


def _for_files(settings: Settings, paths: tuple[str, ...], encoding: str | None) -> int:
    every = [each for path in paths for each in waits_in_file(settings.scorer(), path, encoding, note)]
    empty = [path for path in paths if path != STDIN and all(each.file != path for each in every)]
    note(*(tr("{path}: there is no hand in this file.", path=path) for path in empty))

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
            if found.ok:
                yield from ([file, entry.number, *row, None] for row in islice(waits.csv_rows(found), 1, None))
            else:
                yield [file, entry.number, *(None for _ in waits.CSV_COLUMNS), found.error.code]

    emit(settings.format, Report(blocks, records, rows))
    return int(bool(empty) or not every or not all(found.ok for _, _, found in every))
