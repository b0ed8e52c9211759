import sys

import click

from scorer.api import games
from scorer.cli.flags import Settings, encoding_flag, output_flags, shared_flags
from scorer.cli.game_totals import COMMANDS, date_option, note_marks, sheet_blocks, sheet_report, stopping
from scorer.cli.output import FOR_PEOPLE, Report, already_saved, emit, emit_each, note, write
from scorer.model.results import Record
from scorer.model.sheet import Sheet
from scorer.report import game as telling
from scorer.report import game_records as records
from scorer.report import score_sheet
from scorer.report.breakdown import read_as
from scorer.report.document import Block, Text
from scorer.text.language import tr
from scorer.text.safe import visible

_FILE = click.Path(readable=False)


def _saved_file(_: click.Context, __: click.Parameter, path: str) -> str:
    if path in ("", games.STDIN):
        raise click.BadParameter("name a file to keep the game in, such as friday.txt.")
    return path


_file_argument = click.argument("file", type=_FILE, callback=_saved_file)
_date_flag = date_option("--date", "day", help="The day of the game. The default is today.")


@click.group("game", commands=COMMANDS)
def command() -> None:
    """Keep score for a whole game, in a plain text file.

    \b
    Examples:
      scorer game play friday.txt
      scorer game new friday.txt Ann Ben Cho Dev --rules tenhou
      scorer game add friday.txt Ben 3han 40fu from:Cho
    """


def _started(settings: Settings, path: str, sheet: Sheet) -> None:
    report = sheet_report(path, sheet, lambda: sheet_blocks(path, sheet), {"file": path})
    with already_saved(tr("The game is started, but its sheet could not be shown.")):
        emit(settings.format, report)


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
@_file_argument
@click.argument("line", nargs=-1, required=True)
@click.option("--full", is_flag=True, help="Show the working and the standings too.")
@encoding_flag
@output_flags
def add(settings: Settings, file: str, line: tuple[str, ...], full: bool, encoding: str | None) -> None:
    """Check a line, save it, and show who pays whom.

    \b
    Examples:
      scorer game add friday.txt Ben 3han 40fu from:Cho riichi:Dev
      scorer game add friday.txt draw tenpai:Ann,Cho
    """
    with stopping(settings, file):
        sheet = games.OpenGame.existing(file, encoding).add(" ".join(line))
    row = sheet.book.happenings[-1]
    blocks = [
        *read_as(sheet.read_as),
        *(telling.in_full(row) if full else telling.in_brief(row, sheet.read_as)),
        telling.marks(sheet.faults),
        *(score_sheet.standings(sheet) if full or sheet.ending else [Text([telling.scores_line(sheet)])]),
        telling.next_up(sheet),
    ]
    report = sheet_report(file, sheet, lambda: blocks, {"wins": [win.to_dict() for win in sheet.wins]})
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
        with stopping(settings, file):
            game = games.OpenGame.existing(file, encoding)
            was_over, line = game.is_over(), game.undo()
    except games.NothingToUndo as nothing:
        note(str(nothing))
        sys.exit(1)
    with already_saved(tr("This line is taken back, but that could not be shown: {line}", line=line)):
        if was_over and not game.is_over():
            note(telling.reopened())
        if settings.format == "table":  # alone and unwrapped, so that it can be given to `add` again
            note(tr("Took back:"))
            write(visible(line) + "\n")
        else:
            record = {"ok": True, "removed": line}
            report = Report(lambda: telling.taken_back(line), lambda: record, lambda: [["removed"], [line]])
            emit(settings.format, report)


@command.command()
@_file_argument
@click.argument("number", type=int)
@click.argument("line", nargs=-1)
@encoding_flag
@output_flags
def edit(settings: Settings, file: str, number: int, line: tuple[str, ...], encoding: str | None) -> None:
    """Replace the line with that number, or remove it. Later lines must still hold.

    \b
    Examples:
      scorer game edit friday.txt 5 Ben 2han 30fu from:Cho
      scorer game edit friday.txt 5
    """
    with stopping(settings, file):
        sheet, old = games.OpenGame.existing(file, encoding).swap(number, " ".join(line))
    with already_saved(tr("The edit is saved, but could not be shown. The line was: {line}", line=old)):
        _corrected(settings, file, sheet, score_sheet.edited(file, sheet, number, old), {"removed": old})


def _corrected(settings: Settings, path: str, sheet: Sheet, blocks: list[Block], more: Record) -> None:
    if sheet.ending:
        more = more | {"ending": sheet.ending}
    emit(settings.format, sheet_report(path, sheet, lambda: [*blocks, telling.next_up(sheet)], more))


@command.command()
@_file_argument
@click.argument("number", type=int)
@click.argument("line", nargs=-1, required=True)
@encoding_flag
@output_flags
def insert(settings: Settings, file: str, number: int, line: tuple[str, ...], encoding: str | None) -> None:
    """Put a forgotten line before the one with that number. Later lines must still hold.

    \b
    Example:
      scorer game insert friday.txt 5 Ben 2han 30fu from:Cho
    """
    with stopping(settings, file):
        sheet = games.OpenGame.existing(file, encoding).insert(number, " ".join(line))
    with already_saved(tr("The line is saved, but its result could not be shown. Do not add it again.")):
        _corrected(settings, file, sheet, score_sheet.inserted(file, sheet, number), {})


@command.command()
@click.argument("old")
@click.argument("new")
@click.argument("files", nargs=-1, required=True, type=_FILE)
@encoding_flag
@output_flags
def rename(settings: Settings, old: str, new: str, files: tuple[str, ...], encoding: str | None) -> None:
    """Rename a player in each game that has them. If one game refuses, none is changed.

    \b
    Example:
      scorer game rename Anne "Ann Lee" friday.txt saturday.txt
    """
    with stopping(settings, files[0]):
        done = games.rename_in(files, old, new, encoding)
    what = score_sheet.renamed(old, new)
    with already_saved(what):
        if len(files) == 1 and done[0][0] == files[0]:
            path, sheet = done[0]
            _corrected(settings, path, sheet, score_sheet.changed(path, sheet, what), {"file": path})
        elif settings.format in FOR_PEOPLE:
            emit(settings.format, Report(lambda: [Text([f"{path}: {what}" for path, _ in done])], list, list))
        else:
            emit_each(settings.format, (sheet_report(path, sheet, list, {"file": path}) for path, sheet in done))


@command.command("next")
@_file_argument
@_date_flag
@encoding_flag
@output_flags
def start_next(settings: Settings, file: str, day: str, encoding: str | None) -> None:
    """Start the next game's file, with the same players and rules.

    \b
    Example:
      scorer game next friday.txt
    """
    last = games.OpenGame.existing(file, encoding)
    with stopping(settings, file):
        is_over = last.sheet().finished
        path, sheet = games.next_game(last, day)
    if not is_over:
        note(telling.not_over(file))
    _started(settings, path, sheet)


@command.command("needs")
@_file_argument
@encoding_flag
@output_flags
def show_needs(settings: Settings, file: str, encoding: str | None) -> None:
    """Show the least win that lifts each player to each higher place.

    \b
    Example:
      scorer game needs friday.txt
    """
    with stopping(settings, file):
        comeback = games.OpenGame.existing(file, encoding).comeback()
    data = list(map(records.climb_record, comeback.climbs))
    report = Report(
        lambda: [*telling.needs(comeback), telling.marks(comeback.sheet.faults)],
        lambda: {"ok": True, "needs": data, "faults": [fault.to_dict() for fault in comeback.sheet.faults]},
        lambda: [records.CLIMB_COLUMNS, *(list(each.values()) for each in data)],
    )
    note_marks(settings, file, comeback.sheet)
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
