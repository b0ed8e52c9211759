import itertools
import os
import re
import sys
from collections.abc import Iterator, Sequence

import click

from scorer.cli.flags import Settings, encoding_flag, files_or_pipe, shared_flags
from scorer.cli.output import FOR_PEOPLE, Report, emit, note, write
from scorer.game.imported.files import games_in
from scorer.game.imported.transcript import Imported
from scorer.inputs.files import saving
from scorer.inputs.files.reading import STDIN, byte_blocks, display_name, file_error
from scorer.inputs.logs.finding import peeked, with_logs_in_folders
from scorer.model.errors import FileError
from scorer.model.records import Record
from scorer.report.game_records import unreadable_record
from scorer.text.language import tr
from scorer.text.safe import visible

_COLUMNS = ("file", "saved", "text")


@click.command("import")
@files_or_pipe
@click.option("--into", metavar="FOLDER", help="Save each game there as a file. None is ever overwritten.")
@encoding_flag
@shared_flags
def command(settings: Settings, files: tuple[str, ...], into: str | None, encoding: str | None) -> None:
    """Write Tenhou, Mahjong Soul and mjai logs as game files.

    Every score is worked out from the tiles. A comment says where the log has another.

    \b
    Examples:
      scorer import game.mjlog
      scorer import downloads --into club
      scorer import bots.jsonl --rules mleague
    """
    if settings.names_rules and settings.rules_name.lower().endswith(".toml"):
        raise FileError(tr("Import with a rule set's name, and then put the house-rules file on the `game` line."))
    if settings.names_rules or settings.options:
        _ = settings.reader().rules  # refuses a wrong option in the words of -o
    records: list[Record] = []
    status, count, names = 0, 0, set[str]()
    for path, game in _games(settings, files, encoding):
        try:
            if isinstance(game, FileError):
                raise game
            note(*(f"{display_name(path)}: {each}" for each in game.notes))
            saved = None if into is None else _save(into, _file_name(path, names), game.text)
        except FileError as fault:
            note(str(fault))
            record, status = unreadable_record(fault) | {"file": path}, 2
        else:
            record = {"ok": True, "file": path, "saved": saved, "text": game.text, "notes": game.notes}
            status, count = max(status, bool(game.damage)), count + 1
            if settings.format in FOR_PEOPLE:
                write(f"{visible(saved)}\n" if saved else "\n" * (count > 1) + game.text)
        if settings.format == "jsonl":
            emit("jsonl", Report(list, record.copy, list))
        elif settings.format not in FOR_PEOPLE:
            records.append(record)
    if records:
        rows = [_COLUMNS, *([each.get(key) for key in _COLUMNS] for each in records)]
        emit(settings.format, Report(list, lambda: records if len(records) > 1 else records[0], lambda: rows))
    if count > 1 and into is None and settings.format in FOR_PEOPLE:
        note(tr("These are {count:,} games, and a game file holds one. Save them with --into FOLDER.", count=count))
    sys.exit(int(status))


def _games(
    settings: Settings, files: Sequence[str], encoding: str | None
) -> Iterator[tuple[str, Imported | FileError]]:
    preset = settings.rules_name if settings.names_rules else None
    for path in with_logs_in_folders(files, encoding):
        try:
            yield from games_in(path, peeked(byte_blocks(path), encoding), encoding, preset, settings.options)
        except FileError as fault:
            yield path, fault


def _file_name(path: str, taken: set[str]) -> str:
    """`a.xml.gz` gives `a.txt`. A further game of that name in this run gives `a-2.txt`."""
    stem = re.sub(r"(?i)(\.[a-z]{1,6})??(\.gz)?(#[0-9]+)?$", "", os.path.basename(path), count=1)
    stem = "game" if stem in ("", STDIN) else stem
    numbered = (f"{stem}{f'-{number}' if number > 1 else ''}.txt" for number in itertools.count(1))
    taken.add((name := next(each for each in numbered if each.lower() not in taken)).lower())
    return name


def _save(folder: str, name: str, text: str) -> str:
    try:
        os.makedirs(folder or os.curdir, exist_ok=True)
    except OSError as fault:
        raise file_error(folder, fault) from None
    saving.create(path := os.path.join(folder, name), text.encode())
    return path
