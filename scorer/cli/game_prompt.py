"""The prompt that stays open on the table."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from scorer.cli.flags import Settings
from scorer.cli.game import fault_blocks
from scorer.cli.output import note, show, write
from scorer.cli.prompt import Prompt
from scorer.errors import FileError, SettingError
from scorer.game.events import GameError, is_event
from scorer.game.file import GameFile, LineRefused
from scorer.game.replay import Game
from scorer.language import later, listed, tr
from scorer.notation.characters import plain
from scorer.notation.values import fold
from scorer.report import game as sheets
from scorer.report.document import Block, Table, Text
from scorer.rules.registry import NAMES

# Each command, its other spellings, and what it does
_COMMANDS = (
    ("undo", "撤销 撤銷 取消", later("take back the last line")),
    ("show", "记分 記分 表示", later("print the score sheet")),
    ("help", "? 帮助 幫助 ヘルプ", later("print this help")),
    ("quit", "exit q 退出 終了", later("leave; everything is already saved")),
)
_COMMAND_OF = {spelling: name for name, others, _ in _COMMANDS for spelling in (name, *others.split())}


def run(file: GameFile, names: Sequence[str], settings: Settings) -> None:
    prompt = Prompt()
    if os.path.lexists(file.path):
        if names or settings.options or settings.names_rules:
            note(tr("{path} exists, so its own rules and players are used.", path=file.path))
    elif not _start(prompt, file, names, settings):
        return
    with suppress(GameError):
        prompt.remember(played.event.text for played in file.read().history)
    show([Text([tr("Type `help` for examples. Tab completes names and words.")], "quiet")])
    mistyped, cursor = "", None
    while True:
        game = _show_state(file)
        line = prompt.ask("> ", mistyped, partial(_choices, game), cursor)
        command = "quit" if line is None else _COMMAND_OF.get(fold(plain(line).strip()))
        if command == "quit" or line is None:
            return
        mistyped, cursor = "", None
        try:
            if command or is_event(line):
                show(_do(file, command, line))
        except GameError as error:
            show(fault_blocks(file.path, error))
            mistyped = "" if command else line.strip()
            cursor = error.fault.column - 1 if isinstance(error, LineRefused) and error.fault.column else None
        except FileError as fault:
            show([Text([str(fault)], "bad")])
            mistyped = "" if command else line


def _start(prompt: Prompt, file: GameFile, names: Sequence[str], settings: Settings) -> bool:
    if names:
        file.create(names, settings.rules_name, settings.options)
        return True
    show([Text([tr("{path} is a new game.", path=file.path)], "strong")])
    if settings.names_rules or not prompt.is_terminal:
        players = settings.reader().rules.PLAYERS
    else:
        show([Text([tr("The rule sets are {names}.", names=listed(NAMES))], "quiet")])
        while True:
            answer = prompt.ask(tr("Rules (Enter for {rules}): ", rules=settings.rules_name), choices=lambda _: NAMES)
            if answer is None:
                return False
            try:
                chosen = settings._replace(rules_name=plain(answer).strip() or settings.rules_name)
                players, settings = chosen.reader().rules.PLAYERS, chosen
                break
            except SettingError as fault:
                show([Text([fault.message], "bad")])
    typed: str | None = ""
    while (
        typed := prompt.ask(tr("The {count} players, first dealer first: ", count=players), typed or "")
    ) is not None:
        try:
            file.create(
                plain(typed).replace(",", " ").replace("、", " ").split(), settings.rules_name, settings.options
            )
            return True
        except SettingError as fault:
            show([Text([fault.message], "bad")])
    return False


def _show_state(file: GameFile) -> Game | None:
    """Read afresh each time, since the file may be open in an editor too."""
    write("\n")
    try:
        game = file.read()
    except GameError as error:
        show([*sheets.fault(file.path, error), Text([tr("Mend the file in an editor and press Enter, or `undo`.")])])
    except FileError as fault:
        show([Text([str(fault)], "bad")])
    else:
        show([Text([sheets.status(game), sheets.scores_line(game)], "strong")])
        return game
    return None


def _do(file: GameFile, command: str | None, line: str) -> list[Block]:
    if command == "undo":
        return sheets.taken_back(file.undo())
    if command == "show":
        return sheets.sheet(file.path, file.read())[:-1]
    if command == "help":
        return _help(file.read())
    game = file.add(line)
    return sheets.last_line(game) + (sheets.standings(game) if game.state.finished else [])


def _help(game: Game) -> list[Block]:
    lines = [
        *game.flow.EXAMPLES,
        ("adjust {0}:-10 {1}:+10", later("a correction")),
        ("end", later("stop here, and show the results")),
        *((name, help) for name, _, help in _COMMANDS),
    ]
    return [
        Table([tr("Type"), tr("Meaning")], [[line.format(*game.players), tr(help)] for line, help in lines]),
        Text(
            [tr("Tiles may stand in place of a value. `scorer rules {rules}` lists the words.", rules=game.rules.name)]
        ),
    ]


def _choices(game: Game | None, before: str) -> Iterable[str]:
    if game is None:
        return ()
    fields = plain(before).lower().split(" ")
    if not before.strip():
        keywords = (line.split()[0] for line, _ in game.flow.EXAMPLES if not line.startswith("{"))
        return [*game.players, *keywords, "adjust", "end", *(name for name, _, _ in _COMMANDS)]
    if fields[-1].startswith("as:"):
        return [name for pattern in game.rules.patterns.values() for name in (pattern.id, pattern.names[1])]
    if fields[0] == "abort" and len(fields) == 2:
        return game.flow.ABORTS
    if fields[-1] or fields[0] == "adjust" or (fields[0] in ("also", "nagashi", "chombo") and len(fields) == 2):
        return game.players
    return [word for word in game.spellings() if word.removesuffix(":") not in game.rules.options]
