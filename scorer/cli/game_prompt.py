"""The prompt that stays open on the table."""

import os
import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from functools import partial

from scorer.cli.flags import Settings
from scorer.cli.game import fault_blocks
from scorer.cli.output import note, show, write
from scorer.cli.prompt import Prompt, Synonym
from scorer.errors import FileError, SettingError
from scorer.files.reading import LINE_END
from scorer.game.events import GameError, is_event
from scorer.game.file import GameFile, LineRefused
from scorer.game.replay import Game
from scorer.notation.characters import plain
from scorer.notation.values import fold
from scorer.regions.registry import NAMES
from scorer.report import game as sheets
from scorer.report.document import Block, Table, Text
from scorer.report.problems import example_line
from scorer.text.language import is_chinese, later, listed, local_name, tr

# Each command, its other spellings, and what it does
_COMMANDS = (
    ("undo", "撤销 撤銷 取消", later("take back the last line")),
    ("show", "记分 記分 表示", later("print the score sheet")),
    ("help", "帮助 幫助 ヘルプ ?", later("print this help")),
    ("quit", "退出 終了 exit q", later("leave; everything is already saved")),
)
_FEW_PATTERNS = 30  # more would push the examples off the screen
_COMMAND_OF = {spelling: name for name, others, _ in _COMMANDS for spelling in (name, *others.split())}


def run(file: GameFile, names: Sequence[str], settings: Settings) -> None:
    prompt = Prompt()
    if os.path.lexists(file.path):
        if names or settings.options or settings.names_rules:
            note(tr("{path} exists, so its own rules and players are used.", path=file.path))
    elif not _start(prompt, file, names, settings):
        return
    with suppress(GameError):
        game = file.read()
        prompt.remember(played.event.text for played in game.history)
        show([sheets.title(file.path, game)])
    show([Text([tr("Type `help` for examples. Tab completes names and words. Ctrl-D leaves.")], "quiet")])
    unsaved, cursor = "", None
    while (typed := prompt.ask("> ", unsaved, partial(completions, _show_state(file)), cursor)) is not None:
        unsaved, cursor = "", None
        lines = LINE_END.split(typed)  # several, if they were pasted
        for index, line in enumerate(lines):
            command = _COMMAND_OF.get(fold(plain(line).strip()))
            if command == "quit":
                return
            try:
                if command or is_event(line):
                    show(_do(file, command, line.strip()))
            except (GameError, FileError) as error:
                show(_why_not(file, error))
                unsaved = "\n".join(lines[index + bool(command) :]).strip()
                if isinstance(error, LineRefused) and error.fault.column and error.text == line.strip():
                    cursor = _end_of_field(error.text, error.fault.column)
                break


def _why_not(file: GameFile, error: GameError | FileError) -> list[Block]:
    if isinstance(error, FileError):
        return [Text([str(error)], "bad")]
    if isinstance(error, LineRefused):
        return fault_blocks(file.path, error)
    return [Text([tr("Nothing was changed.")], "bad")]  # the file's own fault is shown with the next prompt


def _end_of_field(line: str, column: int) -> int:
    """Where the cursor waits, so that Backspace or Ctrl-W takes out the word at fault."""
    return column - 1 + len(re.split(r"\s", line[column - 1 :])[0])


def _start(prompt: Prompt, file: GameFile, names: Sequence[str], settings: Settings) -> bool:
    if names:
        _ = settings.reader().rules  # refuses a wrong option in the words of -o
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
    question = tr("The {count} players in turn order, first dealer first: ", count=players)
    typed: str | None = ""
    while (typed := prompt.ask(question, typed or "")) is not None:
        try:
            file.create(re.findall("[^ ,、]+", plain(typed)), settings.rules_name, settings.options)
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
        advice = tr("Mend the file in an editor, then press Enter. If it is the last line, `undo` takes it out.")
        show([*sheets.fault(file.path, error), Text([advice])])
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
        return sheets.sheet(file.path, file.read())
    if command == "help":
        return _help(file.read())
    game = file.add(line)
    return sheets.last_line(game) + (sheets.standings(game) if game.state.finished else [])


def _help(game: Game) -> list[Block]:
    rules = game.rules
    words = (f"{word.name}:" for word in (*rules.words, *game.flow.WORDS) if word.value)
    naming = [word for word in words if game.takes_names(word)]
    patterns = [f"{each.id} {each.names[1]}" for each in rules.patterns.values() if rules.TAKES_NAMED_PATTERNS]
    lines = [
        *game.flow.examples(),
        ("adjust {0}:-10 {1}:+10", later("a correction")),
        ("end", later("stop here, and show the results")),
        *((local_name((name, others.split()[0])) if is_chinese() else name, help) for name, others, help in _COMMANDS),
    ]
    rows = [[example_line(rules, line).format(*game.players), tr(help)] for line, help in lines]
    return [
        Table([tr("Type"), tr("Meaning")], rows),
        Text(
            [
                tr("Tiles may stand in place of a value. `scorer rules {rules}` lists the words.", rules=rules.name),
                tr("Words that name players: {words}", words=listed(naming)),
                tr("Patterns for `as:`: {names}", names=listed(patterns)) if 0 < len(patterns) <= _FEW_PATTERNS else "",
            ]
        ),
    ]


def completions(game: Game | None, before: str) -> Iterable[str]:
    if game is None:
        return ()
    *fields, begun = plain(before).lower().replace("=", ":").lstrip().split(" ")
    key = begun.partition(":")[0]
    if not fields and not begun:
        keywords = (line.split()[0] for line, _ in game.flow.examples() if not line.startswith("{"))
        return [*game.players, *keywords, "adjust", "end", *(name for name, _, _ in _COMMANDS)]
    if fields == ["abort"]:
        return game.flow.ABORTS
    if begun.endswith("@") or game.takes_names(key) or fields in (["also"], ["nagashi"], ["chombo"]):
        return game.players
    if key == "as":
        return [name for pattern in game.rules.patterns.values() for name in (pattern.id, pattern.names[1])]
    if fields[:1] == ["adjust"]:
        return [f"{name}:" for name in game.players]
    spellings = {} if begun else game.spellings()
    return [each if each.rstrip(":") == name else Synonym(each) for each, name in spellings.items()]
