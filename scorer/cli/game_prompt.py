"""The prompt that stays open on the table."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from scorer.cli.flags import Settings
from scorer.cli.game_commands import COMMANDS, Scorekeeper
from scorer.cli.output import already_saved, note, show, write
from scorer.cli.prompt import Prompt
from scorer.game import hints
from scorer.game.open_game import GameFile, LineRefused
from scorer.game.starting import create_game
from scorer.game.table import Game
from scorer.inputs.files.reading import LINE_END
from scorer.model.errors import FileError, GameError, SettingError
from scorer.notation.characters import plain
from scorer.regions.registry import NAMES
from scorer.report import game as telling
from scorer.report import score_sheet
from scorer.report.document import Block, Text
from scorer.text.language import listed, tr


def run(file: GameFile, names: Sequence[str], settings: Settings) -> None:
    prompt = Prompt()
    if os.path.lexists(file.path):
        if names or settings.options or settings.names_rules:
            note(tr("{path} exists, so its own rules and players are used.", path=file.path))
    elif not _start(prompt, file, names, settings):
        return
    with suppress(GameError):
        game = file.game()
        prompt.remember(played.line.text for played in game.history)
        show([telling.title(file.path, game)])
    show([Text([tr("Type `help` for examples. Tab completes names and words. Ctrl-D leaves.")], "quiet")])
    keeper = Scorekeeper(file)
    unsaved, cursor = "", None
    while (typed := prompt.ask("> ", unsaved, partial(_choices, _show_state(keeper.file)), cursor)) is not None:
        unsaved, cursor = "", None
        lines = [line.strip() for line in LINE_END.split(typed)]  # several, if they were pasted
        for index, line in enumerate(lines):
            if keeper.command_of(line) == "quit":
                return
            try:
                blocks, unsaved = keeper.do(line)
                with already_saved(tr("Everything is saved, but the screen could not be written to.")):
                    if blocks:
                        show(blocks)
            except (GameError, FileError, SettingError) as error:
                show(_why_not(keeper.file, error))
                unsaved = "\n".join(lines[index + (keeper.command_of(line) not in (None, "edit")) :]).strip()
                if isinstance(error, LineRefused) and error.fault.column and error.text and line.endswith(error.text):
                    cursor = len(line) - len(error.text) + _end_of_field(error.text, error.fault.column)
                break


def _why_not(file: GameFile, error: GameError | FileError | SettingError) -> list[Block]:
    if not isinstance(error, GameError):
        return [Text([str(error)], "bad")]
    if isinstance(error, LineRefused):
        return telling.refused(file.path, error)
    return [Text([tr("Nothing was changed.")], "bad")]  # the file's own fault is shown with the next prompt


def _end_of_field(line: str, column: int) -> int:
    """Where the cursor waits, so that Backspace or Ctrl-W takes out the word at fault."""
    return column - 1 + len(re.split(r"\s", line[column - 1 :])[0])


def _start(prompt: Prompt, file: GameFile, names: Sequence[str], settings: Settings) -> bool:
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


def _show_state(file: GameFile) -> Game | None:
    """Read afresh each time, since the file may be open in an editor too."""
    write("\n")
    try:
        game = file.game()
    except GameError as error:
        advice = tr("Mend it with `edit N`, or in an editor and then press Enter. `undo` takes out the last line.")
        show([*score_sheet.up_to_the_fault(file.path, error), Text([advice])])
    except FileError as fault:
        show([Text([str(fault)], "bad")])
    else:
        show([Text([telling.status(game), telling.scores_line(game)], "strong")])
        return game
    return None


def _choices(game: Game | None, before: str) -> Iterable[str]:
    commands = [] if before.strip() else list(COMMANDS)
    return [*hints.completions(game, before), *commands] if game else []
