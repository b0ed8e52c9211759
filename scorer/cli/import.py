import sys

import click

from scorer.api.logs import import_logs
from scorer.cli.flags import Settings, encoding_flag, files_or_pipe, shared_flags
from scorer.cli.output import FOR_PEOPLE, Report, emit, note, write
from scorer.model.errors import FileError
from scorer.model.results import Record
from scorer.model.sheet import unreadable_record
from scorer.report.document import Text
from scorer.text.language import tr
from scorer.text.safe import visible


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
    records: list[Record] = []
    status, count, rules = 0, 0, settings.rules_name if settings.names_rules else None
    for path, game in import_logs(files, into, encoding, rules, settings.options):
        if isinstance(game, FileError):
            note(str(game))
            record, status = unreadable_record(path, game), 2
        else:
            note(*(f"{game.source}: {each}" for each in game.notes))
            record = {"ok": True, "file": path, "saved": game.saved, "text": game.text, "notes": game.notes}
            status, count = max(status, game.is_damaged), count + 1
            if settings.format == "table":
                write(f"{visible(game.saved)}\n" if game.saved else f"\n{game.text}" if count > 1 else game.text)
        if settings.format == "jsonl":
            emit("jsonl", Report(list, record.copy))
        elif settings.format != "table":
            records.append(record)
    if records:
        blocks = [Text(str(each["saved"] or each["text"]).splitlines()) for each in records if each["ok"]]
        data = records if len(records) > 1 else records[0]
        emit(settings.format, Report(blocks.copy, lambda: data, columns=("file", "saved", "text")))
    if count > 1 and into is None and settings.format in FOR_PEOPLE:
        note(tr("These are {count:,} games, and a game file holds one. Save them with --into FOLDER.", count=count))
    sys.exit(int(status))
