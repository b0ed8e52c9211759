import os
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial, wraps
from itertools import chain, islice
from typing import Any, NoReturn

import click

from scorer.api import games
from scorer.api.games import OpenGame, Snapshot
from scorer.api.hands import STDIN
from scorer.cli.flags import Command, Settings, encoding_flag, output_flags, shared_flags
from scorer.cli.output import FOR_PEOPLE, Report, already_saved, as_rows, emit, emit_each, note, show, write
from scorer.model.amounts import Amount
from scorer.model.errors import FileError, GameError
from scorer.model.results import Record
from scorer.model.sheet import CLIMB_COLUMNS, SHEET_COLUMNS, Sheet, Stop, unreadable_record
from scorer.report import game as telling
from scorer.report import score_sheet
from scorer.report import season as tables
from scorer.report.breakdown import read_as
from scorer.report.document import Block, Text
from scorer.text.language import tr
from scorer.text.safe import visible


def _saved_file(_: click.Context, __: click.Parameter, path: str) -> str:
    if path in ("", STDIN):
        raise click.BadParameter("name a file to keep the game in, such as friday.txt.")
    return path


def _date(_: click.Context, flag: click.Parameter, text: str | None) -> str:
    return games.day_in(text or "", flag.opts[0])


def _rate(_: click.Context, flag: click.Parameter, text: str | None) -> Amount | None:
    return None if text is None else games.rate_in(text, flag.opts[0])


_file_argument = click.argument("file", type=click.Path(readable=False), callback=_saved_file)
_files_argument = click.argument("files", nargs=-1, required=True, type=click.Path(readable=False))
_date_option = partial(click.option, metavar="DATE", callback=_date)
_date_flag = _date_option("--date", "day", help="The day of the game. The default is today.")
_since_flag = _date_option("--since", help="Count only games from this day on.")
_until_flag = _date_option("--until", help="Count only games up to this day.")


@contextmanager
def _stopping(settings: Settings, path: str) -> Iterator[None]:
    """Reports a line's fault, and leaves."""
    try:
        yield
    except GameError as error:
        stop = games.stop_of(path, error)
        emit(settings.format, Report(lambda: telling.refused(stop), stop.to_dict, stop.rows))
        sys.exit(1)


def _on_a_game(action: Command) -> Command:
    """Adds FILE and the flags, and calls the action with the game open."""

    @wraps(action)
    def run(settings: Settings, file: str, encoding: str | None, **own: Any) -> None:
        with _stopping(settings, file):
            action(settings, OpenGame.existing(file, encoding), **own)

    return _file_argument(encoding_flag(output_flags(run)))


def _report(path: str, sheet: Sheet, blocks: Callable[[], list[Block]], more: Record) -> Report:
    """`more` is what the JSON has beside the sheet."""
    return Report(lambda: [*blocks(), telling.next_up(sheet)], lambda: sheet.to_dict() | more, lambda: sheet.rows(path))


def _whole(path: str, sheet: Sheet) -> Report:
    return _report(path, sheet, lambda: score_sheet.whole(path, sheet), {"file": path})


def _started(settings: Settings, path: str, sheet: Sheet) -> None:
    with already_saved(tr("The game is started, but its sheet could not be shown.")):
        emit(settings.format, _whole(path, sheet))


def _line_saved() -> AbstractContextManager[None]:
    return already_saved(tr("The line is saved, but its result could not be shown. Do not add it again."))


def _corrected(settings: Settings, path: str, sheet: Sheet, blocks: list[Block], more: Record) -> None:
    emit(settings.format, _report(path, sheet, blocks.copy, more | {"ending": sheet.ending} if sheet.ending else more))


def _note_marks(settings: Settings, path: str, sheet: Sheet) -> None:
    """A marked `players` line has no row of CSV."""
    if settings.format == "csv":
        note(*(f"{path}:{fault.line}: {fault.message}" for fault in sheet.faults))


def _opened(settings: Settings, files: Sequence[str], encoding: str | None) -> games.GameFiles:
    rules = settings.rules_name if settings.names_rules else None
    return games.GameFiles(files, encoding, rules, settings.options, note)


def _leave(found: games.GameFiles) -> NoReturn:
    sys.exit(2 if found.has_unreadable else 1 if found.has_faults else 0)


@click.group("game")
def command() -> None:
    """Keep score for a whole game, in a plain text file.

    \b
    Examples:
      scorer game play friday.txt
      scorer game new friday.txt Ann Ben Cho Dev --rules tenhou
      scorer game add friday.txt Ben 3han 40fu from:Cho
    """


@command.command()
@_file_argument
@click.argument("names", nargs=-1, required=True)
@_date_flag
@shared_flags
def new(settings: Settings, file: str, names: tuple[str, ...], day: str) -> None:
    """Start a game file. Name the players in turn order, the first dealer first.

    \b
    Example:
      scorer game new friday.txt Ann Ben Cho Dev --rules harbin -o stake=2
    """
    _started(settings, file, games.new_game(file, names, settings.rules_name, settings.options, day))


@command.command()
@click.option("--full", is_flag=True, help="Show the working and the standings too.")
@_on_a_game
@click.argument("line", nargs=-1, required=True)
def add(settings: Settings, game: OpenGame, line: tuple[str, ...], full: bool) -> None:
    """Check a line, save it, and show who pays whom.

    \b
    Examples:
      scorer game add friday.txt Ben 3han 40fu from:Cho riichi:Dev
      scorer game add friday.txt draw tenpai:Ann,Cho
    """
    sheet = game.add(" ".join(line))
    row = sheet.book.happenings[-1]
    blocks = [
        *read_as(sheet.read_as),
        *(telling.in_full(row) if full else telling.in_brief(row, sheet.read_as)),
        telling.marks(sheet.faults),
        *(score_sheet.standings(sheet) if full or sheet.ending else [Text([telling.scores_line(sheet)])]),
    ]
    with _line_saved():
        emit(settings.format, _report(game.path, sheet, blocks.copy, {"wins": [win.to_dict() for win in sheet.wins]}))


@command.command()
@_on_a_game
def undo(settings: Settings, game: OpenGame) -> None:
    """Take back the last line, and print it.

    \b
    Example:
      scorer game undo friday.txt
    """
    try:
        old, new = game.save(Snapshot.without_last)
    except games.NothingToUndo as nothing:
        note(str(nothing))
        sys.exit(1)
    _, line = old.events()[-1]
    with already_saved(tr("This line is taken back, but that could not be shown: {line}", line=line)):
        if old.is_over and not new.is_over:
            note(telling.reopened())
        if settings.format == "table":  # alone and unwrapped, so that it can be given to `add` again
            note(tr("Took back:"))
            write(visible(line) + "\n")
        else:
            record = {"ok": True, "removed": line}
            emit(settings.format, Report(lambda: telling.taken_back(line), record.copy, columns=["removed"]))


@command.command()
@_on_a_game
@click.argument("number", type=int)
@click.argument("line", nargs=-1)
def edit(settings: Settings, game: OpenGame, number: int, line: tuple[str, ...]) -> None:
    """Replace the line with that number, or remove it. Later lines must still hold.

    \b
    Examples:
      scorer game edit friday.txt 5 Ben 2han 30fu from:Cho
      scorer game edit friday.txt 5
    """
    old, new = game.save(lambda now: now.edited(number, " ".join(line)))
    sheet, was = new.sheet_after(old), old.lines[number - 1]
    with already_saved(tr("The edit is saved, but could not be shown. The line was: {line}", line=was)):
        _corrected(settings, game.path, sheet, score_sheet.edited(game.path, sheet, number, was), {"removed": was})


@command.command()
@_on_a_game
@click.argument("number", type=int)
@click.argument("line", nargs=-1, required=True)
def insert(settings: Settings, game: OpenGame, number: int, line: tuple[str, ...]) -> None:
    """Put a forgotten line before the one with that number. Later lines must still hold.

    \b
    Example:
      scorer game insert friday.txt 5 Ben 2han 30fu from:Cho
    """
    sheet = game.insert(number, " ".join(line))
    with _line_saved():
        _corrected(settings, game.path, sheet, score_sheet.inserted(game.path, sheet, number), {})


@command.command()
@click.argument("old")
@click.argument("new")
@_files_argument
@encoding_flag
@output_flags
def rename(settings: Settings, old: str, new: str, files: tuple[str, ...], encoding: str | None) -> None:
    """Rename a player in each game that has them. If one game refuses, none is changed.

    \b
    Example:
      scorer game rename Anne "Ann Lee" friday.txt saturday.txt
    """
    with _stopping(settings, files[0]):
        done = games.rename_in(files, old, new, encoding)
    what = score_sheet.renamed(old, new)
    with already_saved(what):
        if len(files) == 1 and done[0][0] == files[0]:
            path, sheet = done[0]
            _corrected(settings, path, sheet, score_sheet.changed(path, sheet, what), {"file": path})
        elif settings.format in FOR_PEOPLE:
            emit(settings.format, Report(lambda: [Text([f"{path}: {what}" for path, _ in done])], list))
        else:
            emit_each(settings.format, (_whole(path, sheet) for path, sheet in done))


@command.command("next")
@_date_flag
@_on_a_game
def start_next(settings: Settings, game: OpenGame, day: str) -> None:
    """Start the next game's file, with the same players and rules.

    \b
    Example:
      scorer game next friday.txt
    """
    is_over = game.sheet().finished
    path, sheet = games.next_game(game, day)
    if not is_over:
        note(telling.not_over(game.path))
    _started(settings, path, sheet)


@command.command("needs")
@_on_a_game
def show_needs(settings: Settings, game: OpenGame) -> None:
    """Show the least win that lifts each player to each higher place.

    \b
    Example:
      scorer game needs friday.txt
    """
    comeback = game.comeback()
    data = [climb.to_dict() for climb in comeback.climbs]
    report = Report(
        lambda: [*telling.needs(comeback), telling.marks(comeback.sheet.faults)],
        lambda: {"ok": True, "needs": data, "faults": [fault.to_dict() for fault in comeback.sheet.faults]},
        lambda: [CLIMB_COLUMNS, *(list(each.values()) for each in data)],
    )
    _note_marks(settings, game.path, comeback.sheet)
    emit(settings.format, report)


@command.command()
@_file_argument
@click.argument("names", nargs=-1)
@encoding_flag
@shared_flags
def play(settings: Settings, file: str, names: tuple[str, ...], encoding: str | None) -> None:
    """Keep score at a prompt. Starts the file, or goes on with it.

    \b
    Example:
      scorer game play friday.txt --rules harbin
    """
    from scorer.cli.game_prompt import run

    run(file, encoding, names, settings)


@command.command("show")
@_files_argument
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
    if isinstance(opened, FileError):
        note(str(opened))
        return Report(list, lambda: unreadable_record(path, opened), lambda: [SHEET_COLUMNS])
    if isinstance(opened, Sheet):
        _note_marks(settings, path, opened)
        return _whole(path, opened)
    if settings.format not in FOR_PEOPLE:
        show(telling.refused(opened), sys.stderr)
    blocks = partial(score_sheet.up_to_the_fault, opened)
    return Report(blocks, lambda: opened.to_dict() | {"file": path}, lambda: [SHEET_COLUMNS])


@command.command()
@_files_argument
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
    with _stopping(settings, files[0]):
        reckoning = _opened(settings, files, encoding).settle(rate, since, until)
    rows = as_rows([debt.to_row() for debt in reckoning.transfers], ("from", "to", "amount"))
    emit(settings.format, Report(lambda: tables.settling(reckoning), reckoning.to_dict, rows.copy))
    if settings.format == "csv":
        note(*reckoning.notes)


@command.command()
@_files_argument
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
        lambda: as_rows([each.to_row() for each in rows]),
    )
    emit(settings.format, report)
    if settings.format not in FOR_PEOPLE:
        note(*season.notes, *season.faults)
    _leave(found)
