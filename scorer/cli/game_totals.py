"""The commands that read games and change nothing: `show`, `settle` and `standings`."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import NoReturn

import click

from scorer.api import games
from scorer.cli.flags import Command, Settings, encoding_flag, shared_flags
from scorer.cli.output import FOR_PEOPLE, Report, emit, note, show, write
from scorer.model.amounts import Amount
from scorer.model.errors import FileError, GameError
from scorer.model.records import Record
from scorer.model.sheet import Sheet, Stop
from scorer.report import game as telling
from scorer.report import game_records as records
from scorer.report import score_sheet
from scorer.report import season as tables
from scorer.report.document import Block
from scorer.text.safe import to_csv

_FILE = click.Path(readable=False)


def _date(_: click.Context, __: click.Parameter, text: str | None) -> str:
    try:
        return games.day_in(text) if text else ""
    except ValueError:
        raise click.BadParameter("give the year, the month and the day, such as 2026-03-01.") from None


def date_option(*names: str, help: str) -> Callable[[Command], Command]:
    return click.option(*names, metavar="DATE", callback=_date, help=help)


@contextmanager
def stopping(settings: Settings, path: str) -> Iterator[None]:
    """Reports a line's fault, and leaves."""
    try:
        yield
    except GameError as error:
        stop = games.stop_of(error.path if isinstance(error, games.Unsettled) else path, error)
        forms = partial(telling.refused, stop), partial(records.stop_record, stop), partial(records.stop_rows, stop)
        emit(settings.format, Report(*forms))
        sys.exit(1)


def sheet_blocks(path: str, sheet: Sheet) -> list[Block]:
    return [*score_sheet.whole(path, sheet), telling.next_up(sheet)]


def note_marks(settings: Settings, path: str, sheet: Sheet) -> None:
    """A marked `players` line has no row of CSV."""
    if settings.format == "csv":
        note(*(f"{path}:{fault.line}: {fault.message}" for fault in sheet.faults))


def _opened(settings: Settings, files: Sequence[str], encoding: str | None) -> games.GameFiles:
    return games.GameFiles(
        files, encoding, settings.rules_name if settings.names_rules else None, settings.options, note
    )


def _leave(found: games.GameFiles) -> NoReturn:
    sys.exit(2 if found.has_unreadable else 1 if found.has_faults else 0)


@click.command("show")
@click.argument("files", nargs=-1, required=True, type=_FILE)
@encoding_flag
@shared_flags
def show_sheets(settings: Settings, files: tuple[str, ...], encoding: str | None) -> None:
    """Print the score sheet and the standings.

    \b
    Example:
      scorer game show friday.txt
    """
    format, found = settings.format, _opened(settings, files, encoding)
    stops: list[Stop] = []
    data: list[Record] = []
    blocks: list[Block] = []
    are_several, count, sheets = len(files) > 1 or os.path.isdir(files[0]), 0, 0
    for path, opened in found.sheets():
        if isinstance(opened, FileError):
            note(str(opened))
            if not (are_several or count):
                continue
        elif isinstance(opened, Stop):
            stops.append(opened)
        # A folder may hold thousands, so each is printed as it comes where the format allows.
        if format == "jsonl":
            emit(format, Report(list, partial(_record, path, opened), list))
        elif format == "json":
            data.append(_record(path, opened))
        elif format == "csv" and not count:
            write(to_csv([records.SHEET_COLUMNS]))
        count += 1
        if not isinstance(opened, Sheet):
            continue
        note_marks(settings, path, opened)
        if format == "csv":
            write(to_csv(records.sheet_rows(path, opened)))
        elif format == "table":
            write("\n" if sheets else "")
            show(sheet_blocks(path, opened))
        elif format in FOR_PEOPLE:
            blocks += sheet_blocks(path, opened)
        sheets += 1
    if stops and format not in FOR_PEOPLE:
        show([block for stop in stops for block in telling.refused(stop)], sys.stderr)
    elif stops:
        blocks += [block for stop in stops for block in score_sheet.up_to_the_fault(stop)]
        write("\n" if format == "table" and sheets else "")
    if blocks or data:
        emit(format, Report(lambda: blocks, lambda: data if are_several or count > 1 else data[0], list))
    _leave(found)


def _record(path: str, opened: Sheet | Stop | FileError) -> Record:
    if isinstance(opened, FileError):
        return records.unreadable_record(opened) | {"file": path}
    return (opened.to_dict() if isinstance(opened, Sheet) else records.stop_record(opened)) | {"file": path}


def _rate(_: click.Context, __: click.Parameter, text: str | None) -> Amount | None:
    try:
        return None if text is None else games.rate_in(text)
    except ValueError:
        raise click.BadParameter("give a number above 0 with at most four decimals, such as 0.5.") from None


@click.command()
@click.argument("files", nargs=-1, required=True, type=_FILE)
@click.option("--rate", metavar="NUMBER", callback=_rate, help="Money for each point of a result.")
@encoding_flag
@shared_flags
def settle(settings: Settings, files: tuple[str, ...], rate: Amount | None, encoding: str | None) -> None:
    """Total the games, and list the fewest transfers that settle them.

    \b
    Example:
      scorer game settle friday.txt saturday.txt --rate 0.5
    """
    found = _opened(settings, files, encoding)
    with stopping(settings, files[0]):
        reckoning = found.settle(rate)
    if reckoning.totals:
        emit(
            settings.format,
            Report(
                lambda: tables.settling(reckoning),
                lambda: records.reckoning_record(reckoning),
                lambda: records.debt_rows(reckoning),
            ),
        )
    if settings.format == "csv":
        note(*reckoning.notes)
    _leave(found)


@click.command()
@click.argument("files", nargs=-1, required=True, type=_FILE)
@date_option("--since", help="Count only games from this day on.")
@date_option("--until", help="Count only games up to this day.")
@click.option("--player", metavar="NAME", help="List one player's games.")
@click.option("--rank", type=click.Choice(["total", "table-points"]), default="total", help="What the order goes by.")
@encoding_flag
@shared_flags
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
    found = _opened(settings, files, encoding)
    season = found.standings(since, until, rank == "table-points")
    own = None if player is None else games.standing_of(player, season)
    if own:
        data = [records.showing_record(own.player, game) for game in own.games]
    else:
        data = list(map(records.standing_record, season.standings))
    emit(
        settings.format, Report(lambda: tables.standings(season, own), lambda: data, lambda: records.season_rows(data))
    )
    if settings.format not in FOR_PEOPLE:
        note(*season.notes, *season.faults)
    _leave(found)


COMMANDS = (show_sheets, settle, standings)
