"""The commands that read games and change nothing: `show`, `settle` and `standings`."""

import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from itertools import chain, islice
from typing import NoReturn

import click

from scorer.api import games
from scorer.cli.flags import Command, Settings, encoding_flag, shared_flags
from scorer.cli.output import FOR_PEOPLE, Report, emit, emit_each, note, show
from scorer.model.amounts import Amount
from scorer.model.errors import FileError, GameError
from scorer.model.results import Record
from scorer.model.sheet import Sheet, Stop
from scorer.report import game as telling
from scorer.report import game_records as records
from scorer.report import score_sheet
from scorer.report import season as tables
from scorer.report.document import Block

_FILE = click.Path(readable=False)


def _date(_: click.Context, __: click.Parameter, text: str | None) -> str:
    try:
        return games.day_in(text) if text else ""
    except ValueError:
        raise click.BadParameter("give the year, the month and the day, such as 2026-03-01.") from None


def date_option(*names: str, help: str) -> Callable[[Command], Command]:
    return click.option(*names, metavar="DATE", callback=_date, help=help)


_since_flag = date_option("--since", help="Count only games from this day on.")
_until_flag = date_option("--until", help="Count only games up to this day.")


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


def sheet_report(path: str, sheet: Sheet, blocks: Callable[[], list[Block]], more: Record) -> Report:
    """`more` is what the JSON has beside the sheet."""
    return Report(
        blocks, lambda: sheet.to_dict() | more, lambda: [records.SHEET_COLUMNS, *records.sheet_rows(path, sheet)]
    )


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
    found = _opened(settings, files, encoding)
    sheets = found.sheets()
    first = list(islice(sheets, 2))  # one log may hold several games
    if len(files) > 1 or len(first) > 1 or os.path.isdir(files[0]):
        emit_each(settings.format, (_shown(settings, path, each) for path, each in chain(first, sheets)))
    else:
        for path, each in first:
            report = _shown(settings, path, each)
            if not isinstance(each, FileError):
                emit(settings.format, report)
    _leave(found)


def _shown(settings: Settings, path: str, opened: Sheet | Stop | FileError) -> Report:
    """A fault that the format has no place for goes to standard error."""
    head = [records.SHEET_COLUMNS]
    if isinstance(opened, FileError):
        note(str(opened))
        return Report(list, lambda: records.unreadable_record(opened) | {"file": path}, lambda: head)
    if isinstance(opened, Sheet):
        note_marks(settings, path, opened)
        return sheet_report(path, opened, partial(sheet_blocks, path, opened), {"file": path})
    if settings.format not in FOR_PEOPLE:
        show(telling.refused(opened), sys.stderr)
    blocks = partial(score_sheet.up_to_the_fault, opened)
    return Report(blocks, lambda: records.stop_record(opened) | {"file": path}, lambda: head)


def _rate(_: click.Context, __: click.Parameter, text: str | None) -> Amount | None:
    try:
        return None if text is None else games.rate_in(text)
    except ValueError:
        raise click.BadParameter("give a number above 0 with at most four decimals, such as 0.5.") from None


@click.command()
@click.argument("files", nargs=-1, required=True, type=_FILE)
@click.option("--rate", metavar="NUMBER", callback=_rate, help="Money for each point of a result.")
@_since_flag
@_until_flag
@encoding_flag
@shared_flags
def settle(
    settings: Settings, files: tuple[str, ...], rate: Amount | None, since: str, until: str, encoding: str | None
) -> None:
    """Total the games, and list the fewest transfers that settle them.

    \b
    Example:
      scorer game settle friday.txt saturday.txt --rate 0.5
    """
    with stopping(settings, files[0]):
        reckoning = _opened(settings, files, encoding).settle(rate, since, until)
    report = Report(lambda: tables.settling(reckoning), reckoning.to_dict, lambda: records.debt_rows(reckoning))
    emit(settings.format, report)
    if settings.format == "csv":
        note(*reckoning.notes)


@click.command()
@click.argument("files", nargs=-1, required=True, type=_FILE)
@_since_flag
@_until_flag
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
    season = found.standings(since, until, rank == "table-points", spreads=True)
    own = None if player is None else games.standing_of(player, season)
    rows = [game._replace(player=own.player) for game in own.showings] if own else season.standings
    report = Report(
        lambda: tables.standings(season, own),
        lambda: [each.to_dict() for each in rows],
        lambda: records.rows_of([each.to_row() for each in rows]),
    )
    emit(settings.format, report)
    if settings.format not in FOR_PEOPLE:
        note(*season.notes, *season.faults)
    _leave(found)


COMMANDS = (show_sheets, settle, standings)
