"""The prompt that stays open on the table."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from scorer.cli.flags import Settings
from scorer.cli.output import already_saved, note, show, write
from scorer.cli.prompt import Prompt
from scorer.errors import FileError, GameError, SettingError
from scorer.files.reading import LINE_END
from scorer.game import hints
from scorer.game.open_game import LineRefused, OpenGame, create_game
from scorer.game.sheet import game_of
from scorer.game.table import Game
from scorer.notation.characters import plain
from scorer.notation.game_lines import is_event
from scorer.notation.values import fold
from scorer.regions.registry import NAMES
from scorer.report import game as sheets
from scorer.report.breakdown import read_as
from scorer.report.document import Block, Table, Text
from scorer.report.problems import example_line
from scorer.text.language import is_chinese, later, listed, local_name, tr

# Each command, its other spellings, and what it does
_COMMANDS = (
    ("undo", "撤销 撤銷 取消", later("take back the last line")),
    ("show", "记分 記分 表示", later("print the score sheet")),
    ("why", "明细 明細 詳細 details", later("show the full working of the last line")),
    ("help", "帮助 幫助 ヘルプ ?", later("print this help")),
    ("quit", "退出 終了 exit q", later("leave; everything is already saved")),
)
_FEW_PATTERNS = 30  # more would push the examples off the screen
_COMMAND_OF = {spelling: name for name, others, _ in _COMMANDS for spelling in (name, *others.split())}


def run(file: OpenGame, names: Sequence[str], settings: Settings) -> None:
    prompt = Prompt()
    if os.path.lexists(file.path):
        if names or settings.options or settings.names_rules:
            note(tr("{path} exists, so its own rules and players are used.", path=file.path))
    elif not _start(prompt, file, names, settings):
        return
    with suppress(GameError):
        game = game_of(file.sheet())
        prompt.remember(played.line.text for played in game.history)
        show([sheets.title(file.path, game)])
    show([Text([tr("Type `help` for examples. Tab completes names and words. Ctrl-D leaves.")], "quiet")])
    unsaved, cursor = "", None
    while (typed := prompt.ask("> ", unsaved, partial(_choices, _show_state(file)), cursor)) is not None:
        unsaved, cursor = "", None
        lines = LINE_END.split(typed)  # several, if they were pasted
        for index, line in enumerate(lines):
            command = _COMMAND_OF.get(fold(plain(line).strip()))
            if command == "quit":
                return
            try:
                if command or is_event(line):
                    blocks = _do(file, command, line.strip())
                    with already_saved(tr("Everything is saved, but the screen could not be written to.")):
                        show(blocks)
            except (GameError, FileError) as error:
                show(_why_not(file, error))
                unsaved = "\n".join(lines[index + bool(command) :]).strip()
                if isinstance(error, LineRefused) and error.fault.column and error.text == line.strip():
                    cursor = _end_of_field(error.text, error.fault.column)
                break


def _why_not(file: OpenGame, error: GameError | FileError) -> list[Block]:
    if isinstance(error, FileError):
        return [Text([str(error)], "bad")]
    if isinstance(error, LineRefused):
        return sheets.refused(file.path, error)
    return [Text([tr("Nothing was changed.")], "bad")]  # the file's own fault is shown with the next prompt


def _end_of_field(line: str, column: int) -> int:
    """Where the cursor waits, so that Backspace or Ctrl-W takes out the word at fault."""
    return column - 1 + len(re.split(r"\s", line[column - 1 :])[0])


def _start(prompt: Prompt, file: OpenGame, names: Sequence[str], settings: Settings) -> bool:
    if names:
        _ = settings.reader().rules  # refuses a wrong option in the words of -o
        create_game(file.path, names, settings.rules_name, settings.options)
        return True
    show([Text([tr("{path} is a new game.", path=file.path)], "strong")])
    if settings.names_rules or not prompt.is_terminal:
        players = settings.reader().rules.table_size_text
    else:
        show([Text([tr("The rule sets are {names}.", names=listed(NAMES))], "quiet")])
        while True:
            answer = prompt.ask(tr("Rules (Enter for {rules}): ", rules=settings.rules_name), choices=lambda _: NAMES)
            if answer is None:
                return False
            try:
                chosen = settings._replace(rules_name=plain(answer).strip() or settings.rules_name)
                players, settings = chosen.reader().rules.table_size_text, chosen
                break
            except SettingError as fault:
                show([Text([fault.message], "bad")])
    question = tr("The {count} players in turn order, first dealer first: ", count=players)
    typed: str | None = ""
    while (typed := prompt.ask(question, typed or "")) is not None:
        try:
            create_game(file.path, re.findall("[^ ,、]+", plain(typed)), settings.rules_name, settings.options)
            return True
        except SettingError as fault:
            show([Text([fault.message], "bad")])
    return False


def _show_state(file: OpenGame) -> Game | None:
    """Read afresh each time, since the file may be open in an editor too."""
    write("\n")
    try:
        game = game_of(file.sheet())
    except GameError as error:
        advice = tr("Mend the file in an editor, then press Enter. If it is the last line, `undo` takes it out.")
        show([*sheets.fault(file.path, error), Text([advice])])
    except FileError as fault:
        show([Text([str(fault)], "bad")])
    else:
        show([Text([sheets.status(game), sheets.scores_line(game)], "strong")])
        return game
    return None


def _do(file: OpenGame, command: str | None, line: str) -> list[Block]:
    if command == "undo":
        return sheets.taken_back(file.undo())
    if command == "show":
        return sheets.sheet(file.path, game_of(file.sheet()))
    if command == "help":
        return _help(game_of(file.sheet()))
    if command == "why":
        game = game_of(file.sheet())
        return sheets.last_line(game) if game.history else []
    sheet = file.add(line)
    game = game_of(sheet)
    return [
        *read_as(sheet.read_as),
        *sheets.in_brief(game, sheet.read_as),
        *(sheets.standings(game) if game.state.finished else []),
    ]


def _help(game: Game) -> list[Block]:
    rules = game.rules
    patterns = [f"{each.id} {each.names[1]}" for each in rules.patterns.values()]
    lines = [
        *hints.examples(game),
        *((local_name((name, others.split()[0])) if is_chinese() else name, help) for name, others, help in _COMMANDS),
    ]
    rows = [[example_line(rules, line).format(*game.players), tr(help)] for line, help in lines]
    return [
        Table([tr("Type"), tr("Meaning")], rows),
        Text(
            [
                tr(
                    "Or say it in your own words, as in `{example}`.",
                    example=tr("{loser} deals in to {winner}, …", loser=game.players[1], winner=game.players[0]),
                ),
                tr("Tiles may stand in place of a value. `scorer rules {rules}` lists the words.", rules=rules.name)
                * rules.scoring.SCORES_HANDS,
                tr("Words that name players: {words}", words=listed(hints.naming_words(game))),
                tr("Patterns for `as:`: {names}", names=listed(patterns)) if 0 < len(patterns) <= _FEW_PATTERNS else "",
            ]
        ),
    ]


def _choices(game: Game | None, before: str) -> Iterable[str]:
    commands = [] if before.strip() else [name for name, _, _ in _COMMANDS]
    return [*hints.completions(game, before), *commands] if game else []
