"""The commands that read games and change nothing: `show`, `settle` and `standings`."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import NoReturn

import click

from scorer.cli.flags import Command, Settings, encoding_flag, output_flags
from scorer.cli.output import FOR_PEOPLE, Report, emit, note, show, write
from scorer.game.folder import Opened, Replayed, open_games
from scorer.game.header import read_date
from scorer.game.season import Season, Standing
from scorer.game.sheet import Sheet, game_of
from scorer.game.table import Game
from scorer.inputs.files.reading import display_name
from scorer.model.amounts import Amount
from scorer.model.errors import FileError, GameError, LogError, SettingError
from scorer.model.records import Record
from scorer.notation.characters import plain
from scorer.notation.values import player_key, positive_amount
from scorer.notation.vocabulary import nearest
from scorer.report import game as telling
from scorer.report import game_records, score_sheet
from scorer.report import season as tables
from scorer.report.document import Block, Text
from scorer.report.settlement import Totals
from scorer.text.language import sentences, tr
from scorer.text.safe import to_csv

_FILE = click.Path(readable=False)


def _date(_: click.Context, __: click.Parameter, text: str | None) -> str:
    try:
        return read_date(plain(text)) if text else ""
    except ValueError:
        raise click.BadParameter("give the year, the month and the day, such as 2026-03-01.") from None


def date_option(*names: str, help: str) -> Callable[[Command], Command]:
    return click.option(*names, metavar="DATE", callback=_date, help=help)


def stop(settings: Settings, path: str, error: GameError) -> NoReturn:
    rows: list[list[object]] = [
        ["file", "line", "error", "message"],
        [path, error.line, error.fault.code, error.fault.message],
    ]
    emit(
        settings.format,
        Report(lambda: telling.refused(path, error), lambda: game_records.fault_record(error), lambda: rows),
    )
    sys.exit(1)


def sheet_blocks(path: str, sheet: Sheet) -> list[Block]:
    return [*score_sheet.sheet(path, game_of(sheet)), telling.next_up(game_of(sheet))]


def csv_rows(games: Sequence[tuple[str, Sheet]]) -> list[Sequence[object]]:
    return [game_records.CSV_COLUMNS, *(row for path, game in games for row in game_records.csv_rows(path, game))]


@dataclass
class _Games:
    """Opens them one at a time, passes on what is noted of a log, and keeps the exit status."""

    files: Sequence[str]
    encoding: str | None
    counts_once: bool = False
    status: int = 0
    sheets: int = 0

    def __iter__(self) -> Iterator[Opened]:
        for path, opened in open_games(self.files, self.encoding, note if self.counts_once else None):
            if isinstance(opened, Replayed):
                self.sheets += 1
                note(*(f"{display_name(path)}: {each}" for each in opened.notes or ()))
            is_sound = isinstance(opened, Replayed) and not opened.damage
            self.status = max(self.status, 0 if is_sound else 2 if isinstance(opened, FileError) else 1)
            yield path, opened


@click.command("show")
@click.argument("files", nargs=-1, required=True, type=_FILE)
@encoding_flag
@output_flags
def show_sheets(settings: Settings, files: tuple[str, ...], encoding: str | None) -> None:
    """Print the score sheet and the standings.

    \b
    Example:
      scorer game show friday.txt
    """
    format, games = settings.format, _Games(files, encoding)
    faults: list[tuple[str, GameError]] = []
    records: list[Record] = []
    blocks: list[Block] = []
    are_several, count = len(files) > 1 or os.path.isdir(files[0]), 0
    for path, found in games:
        opened = found.sheet() if isinstance(found, Replayed) else found
        if isinstance(opened, GameError):
            faults.append((path, opened))
        elif isinstance(opened, FileError):
            note(str(opened))
            if not (are_several or count):
                continue
        # A folder may hold thousands, so each is printed as it comes where the format allows.
        if format == "jsonl":
            emit(format, Report(list, partial(_record, path, opened), list))
        elif format == "json":
            records.append(_record(path, opened))
        elif format == "csv":
            write(to_csv(csv_rows([(path, opened)] if isinstance(opened, Sheet) else [])[bool(count) :]))
        elif isinstance(opened, Sheet) and format == "table":
            write("\n" * (games.sheets > 1))
            show(sheet_blocks(path, opened))
        elif isinstance(opened, Sheet):
            blocks += sheet_blocks(path, opened)
        count += 1
    if faults and format not in FOR_PEOPLE:
        show([block for each in faults for block in telling.fault(*each)], sys.stderr)
    elif faults:
        blocks += [block for each in faults for block in score_sheet.up_to_the_fault(*each)]
        write("\n" * (format == "table" and games.sheets > 0))
    if blocks or records:
        emit(format, Report(lambda: blocks, lambda: records if are_several or count > 1 else records[0], list))
    sys.exit(games.status)


def _record(path: str, opened: Sheet | GameError | FileError) -> Record:
    if isinstance(opened, Sheet):
        return opened.to_dict() | {"file": path}
    record = (
        game_records.fault_record(opened) if isinstance(opened, GameError) else game_records.unreadable_record(opened)
    )
    return record | {"file": path}


def _rate(_: click.Context, __: click.Parameter, text: str | None) -> Amount | None:
    try:
        return None if text is None else positive_amount(plain(text))
    except ValueError:
        raise click.BadParameter("give a number above 0 with at most four decimals, such as 0.5.") from None


@click.command()
@click.argument("files", nargs=-1, required=True, type=_FILE)
@click.option("--rate", metavar="NUMBER", callback=_rate, help="Money for each point of a result.")
@encoding_flag
@output_flags
def settle(settings: Settings, files: tuple[str, ...], rate: Amount | None, encoding: str | None) -> None:
    """Total the games, and list the fewest transfers that settle them.

    \b
    Example:
      scorer game settle friday.txt saturday.txt --rate 0.5
    """
    games = _Games(files, encoding, counts_once=True)

    def sound() -> Iterator[tuple[str, Game]]:
        for path, opened in games:
            if isinstance(opened, LogError):
                note(tr("Not counted: {fault}", fault=opened))
            elif isinstance(opened, FileError):
                raise opened
            elif isinstance(opened, GameError):
                stop(settings, path, opened)
            else:
                yield path, opened.game

    settlement = Totals(sound(), rate)
    if games.sheets:
        emit(settings.format, Report(settlement.blocks, settlement.record, settlement.rows))
    sys.exit(games.status)


@click.command()
@click.argument("files", nargs=-1, required=True, type=_FILE)
@date_option("--since", help="Count only games from this day on.")
@date_option("--until", help="Count only games up to this day.")
@click.option("--player", metavar="NAME", help="List one player's games.")
@click.option("--rank", type=click.Choice(["total", "table-points"]), default="total", help="What the order goes by.")
@encoding_flag
@output_flags
def standings(
    settings: Settings,
    files: tuple[str, ...],
    since: str,
    until: str,
    player: str | None,
    rank: str,
    encoding: str | None,
) -> None:
    """Print a season's table, from game files or folders of them.

    \b
    Examples:
      scorer game standings club --since 2026-01-01
      scorer game standings club --format html > season.html
    """
    season, faults, games = Season(since, until), [], _Games(files, encoding, counts_once=True)
    for path, opened in games:
        if isinstance(opened, Replayed):
            season.add(path, opened.game)
        else:
            fault = f"{path}:{opened.line}: {opened}" if isinstance(opened, GameError) else str(opened)
            faults.append(tr("Not counted: {fault}", fault=fault))
    table, most = season.standings(rank == "table-points"), season.most_players
    notes = season.notes(table)
    if player is None:
        records = [tables.record(each, most) for each in table]
        blocks = partial(tables.blocks, table, most)
    else:
        own = _standing_of(player, table)
        records = [tables.game_record(own.player, game) for game in own.games]
        blocks = partial(tables.player_blocks, own, most)
    report = Report(
        lambda: [*blocks(), Text(notes, "quiet"), Text(faults, "bad")], lambda: records, lambda: tables.rows(records)
    )
    emit(settings.format, report)
    if settings.format not in FOR_PEOPLE:
        note(*notes, *faults)
    sys.exit(games.status)


def _standing_of(name: str, table: Sequence[Standing]) -> Standing:
    for each in table:
        if player_key(each.player) == player_key(name):
            return each
    hint = nearest(name, (each.player for each in table))
    raise SettingError("unknown-word", sentences(tr("{name} has no game that counts here.", name=name), hint))


COMMANDS = (show_sheets, settle, standings)
