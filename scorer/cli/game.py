import os
import sys
from collections.abc import Sequence
from typing import NoReturn

import click

from scorer.amounts import Amount
from scorer.cli.flags import Settings, encoding_flag, output_flags, shared_flags
from scorer.cli.output import Report, already_saved, emit, note, show, write
from scorer.errors import FileError, GameError
from scorer.files.reading import STDIN
from scorer.game.open_game import NothingToUndo, OpenGame, create_game
from scorer.game.sheet import Sheet, game_of
from scorer.notation.characters import plain
from scorer.notation.values import positive_amount
from scorer.report import game as sheets
from scorer.report.breakdown import read_as
from scorer.report.document import Block
from scorer.report.settlement import Totals
from scorer.results import Record
from scorer.text.language import tr
from scorer.text.safe import visible

_FILE = click.Path(readable=False)


def _saved_file(_: click.Context, __: click.Parameter, path: str) -> str:
    if path in ("", STDIN):
        raise click.BadParameter("name a file to keep the game in, such as friday.txt.")
    return path


_file_argument = click.argument("file", type=_FILE, callback=_saved_file)


@click.group("game")
def command() -> None:
    """Keep score for a whole game, in a plain text file.

    \b
    Examples:
      scorer game play friday.txt
      scorer game new friday.txt Ann Ben Cho Dev --rules tenhou
      scorer game add friday.txt Ben 3han 40fu from:Cho
    """


def _stop(settings: Settings, path: str, error: GameError) -> NoReturn:
    rows: list[list[object]] = [
        ["file", "line", "error", "message"],
        [path, error.line, error.fault.code, error.fault.message],
    ]
    emit(settings.format, Report(lambda: sheets.refused(path, error), lambda: sheets.fault_record(error), lambda: rows))
    sys.exit(1)


def _blocks(path: str, sheet: Sheet) -> list[Block]:
    return [*sheets.sheet(path, game_of(sheet)), sheets.next_up(game_of(sheet))]


def _rows(games: Sequence[tuple[str, Sheet]]) -> list[Sequence[object]]:
    return [sheets.CSV_COLUMNS, *(row for path, game in games for row in sheets.csv_rows(path, game))]


@command.command()
@_file_argument
@click.argument("names", nargs=-1, required=True)
@shared_flags
def new(settings: Settings, file: str, names: tuple[str, ...]) -> None:
    """Start a game file. Name the players in turn order, the first dealer first.

    \b
    Example:
      scorer game new friday.txt Ann Ben Cho Dev --rules harbin -o stake=2
    """
    _ = settings.reader().rules  # refuses a wrong option in the words of -o
    sheet = create_game(file, names, settings.rules_name, settings.options)
    with already_saved(tr("The game is started, but its sheet could not be shown.")):
        emit(settings.format, Report(lambda: _blocks(file, sheet), sheet.to_dict, lambda: _rows([])))


@command.command()
@_file_argument
@click.argument("line", nargs=-1, required=True)
@encoding_flag
@output_flags
def add(settings: Settings, file: str, line: tuple[str, ...], encoding: str | None) -> None:
    """Check a line, save it, and show who pays whom.

    \b
    Examples:
      scorer game add friday.txt Ben 3han 40fu from:Cho riichi:Dev
      scorer game add friday.txt draw tenpai:Ann,Cho
    """
    try:
        sheet = OpenGame.existing(file, encoding).add(" ".join(line))
    except GameError as error:
        _stop(settings, file, error)
    game = game_of(sheet)
    report = Report(
        lambda: [*read_as(sheet.read_as), *sheets.last_line(game), *sheets.standings(game), sheets.next_up(game)],
        lambda: sheet.to_dict() | {"wins": [win.to_dict() for win in sheet.wins]},
        lambda: _rows([(file, sheet)]),
    )
    with already_saved(tr("The line is saved, but its result could not be shown. Do not add it again.")):
        emit(settings.format, report)


@command.command()
@_file_argument
@encoding_flag
@output_flags
def undo(settings: Settings, file: str, encoding: str | None) -> None:
    """Take back the last line, and print it.

    \b
    Example:
      scorer game undo friday.txt
    """
    try:
        line = OpenGame(file, encoding).undo()
    except GameError as error:
        _stop(settings, file, error)
    except NothingToUndo as nothing:
        note(str(nothing))
        sys.exit(1)
    with already_saved(tr("This line is taken back, but that could not be shown: {line}", line=line)):
        if settings.format == "table":  # alone and unwrapped, so that it can be given to `add` again
            note(tr("Took back:"))
            write(visible(line) + "\n")
        else:
            record = {"ok": True, "removed": line}
            emit(
                settings.format, Report(lambda: sheets.taken_back(line), lambda: record, lambda: [["removed"], [line]])
            )


@command.command("show")
@click.argument("files", nargs=-1, required=True, type=_FILE)
@encoding_flag
@output_flags
def show_sheets(settings: Settings, files: tuple[str, ...], encoding: str | None) -> None:
    """Print the score sheet and the standings.

    \b
    Example:
      scorer game show friday.txt
    """
    games: list[tuple[str, Sheet]] = []
    records: list[Record] = []
    faults: list[Block] = []
    status = 0
    for path in files:
        try:
            games.append((path, OpenGame(path, encoding).sheet()))
            record = games[-1][1].to_dict()
        except GameError as error:
            faults += sheets.fault(path, error)
            record, status = sheets.fault_record(error), status or 1
        except FileError as fault:
            note(str(fault))
            record, status = sheets.unreadable_record(fault), 2
        records.append(record | {"file": path})

    def blocks() -> list[Block]:
        return [*(block for each in games for block in _blocks(*each)), *faults]

    if games or faults or len(files) > 1:
        emit(settings.format, Report(blocks, lambda: records if len(files) > 1 else records[0], lambda: _rows(games)))
    if faults and settings.format not in ("table", "markdown"):
        show(faults, sys.stderr)
    sys.exit(status)


def _rate(_: click.Context, __: click.Parameter, text: str | None) -> Amount | None:
    try:
        return None if text is None else positive_amount(plain(text))
    except ValueError:
        raise click.BadParameter("give a number above 0 with at most four decimals, such as 0.5.") from None


@command.command()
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
    games = []
    seen: set[str] = set()
    for path in files:
        if os.path.realpath(path) in seen:
            note(tr("{path} is named twice, and counts once.", path=path))
            continue
        seen.add(os.path.realpath(path))
        try:
            games.append((path, game_of(OpenGame(path, encoding).sheet())))
        except GameError as error:
            _stop(settings, path, error)
    settlement = Totals(games, rate)
    emit(settings.format, Report(settlement.blocks, settlement.record, settlement.rows))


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

    run(OpenGame(file, encoding), names, settings)
